# An edge-matching puzzle, solved: each of 64 tiles once, with a diamond through them.
seed: 4
tileset: segment64            # with no grid, the board is the squarest that takes every tile
grid: {border: wrap}          # opposite sides match too; or open, or closed
generator:
  method: puzzle
  challenge: diamond          # diagonal, x, diamond, border, or a list of them
product: {kind: poster, title: SIXTY-FOUR}
