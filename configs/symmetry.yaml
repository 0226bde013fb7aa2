# A rug: one eighth is random, and mirrors and turns give the rest.
seed: 5
tileset: segment70
grid: {columns: 16, rows: 16, border: closed}
generator:
  method: random
  symmetry: all               # or left-right, top-bottom, both, half-turn, quarter-turn
style: {palette: terracotta}
page: [300, 300]
