# A sikku kolam in rice flour on red earth.
seed: 2
grid: {columns: 13, mask: diamond}
generator: {cords: 1, symmetry: quarter-turn, breaks: 0.45}
style: {name: knot, finish: kolam, palette: ["#8a3220", "#fbf3e4"]}
page: {size: [400, 400], margin: 36mm}
