# A maze through hexagons, squares and triangles. Try 4.8.8, 4.6.12, cairo or decagon-bowtie as the lattice.
seed: 3
grid: {lattice: 3.4.6.4, columns: 24}
generator: maze
style: {name: walls, palette: lagoon, colouring: distance}
