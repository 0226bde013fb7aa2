# A sikku kolam, as it is drawn in rice flour on red earth: one endless line round a diamond of dots.
seed: 1
page: 30cm x 30cm
generator: {cords: 1}
style: {name: knot, finish: kolam, palette: ["#8a3220", "#fbf3e4"]}
