# A maze of hexagons with a hexagon's outline, and its answer.
seed: 2
grid: {lattice: hex, mask: hexagon}
product: {kind: handout, difficulty: hard}
