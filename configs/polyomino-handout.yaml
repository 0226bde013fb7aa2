# Four pentomino puzzles with pieces to cut out, each with enough hints to leave one solution.
seed: 1
grid: {columns: 10, rows: 6}
generator: {method: polyomino, pieces: pentominoes}
product:
  kind: handout
  title: Pentomino puzzles
  count: 4
  hints: unique               # or a number of pieces to show in place
  tile_size: 14mm             # one cell, of the region and of the pieces alike
page: A4
