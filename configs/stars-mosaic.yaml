# The eight-fold rosette as cut tiles.
seed: 1
grid: {lattice: 4.8.8}
style: {name: stars, finish: mosaic}
