# A six-fold rosette on hexagons.
seed: 3
grid: {lattice: hex, rows: 17, border: closed}
tileset: {name: hex14, exclude: [63, 31]}
generator: {method: random, symmetry: all}
style: {name: ribbons, palette: midnight}
page: [300, 300]
