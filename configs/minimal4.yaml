# Four tiles fill the whole page once the top row and left column are chosen.
seed: 2
tileset: minimal4
grid: {columns: 32}
generator:
  method: seeded
  top: random                 # or the edges themselves, such as "0110"
  left: random
style: pipes
product: {kind: poster, title: FOUR TILES}
