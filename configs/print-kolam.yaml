# A sikku kolam within its border, in rice flour on red earth.
seed: 2
style: {name: knot, finish: kolam, palette: ["#7d2a1c", "#fbf3e4"]}
layers:
  - {grid: {mask: frame, columns: 25, rows: 25}, generator: {symmetry: quarter-turn, breaks: 0.3}, backing: false}
  - {grid: {columns: 15, mask: diamond}, generator: {symmetry: quarter-turn, breaks: 0.45}, size: 54%, backing: false}
page: {size: [400, 400], margin: 28mm}
