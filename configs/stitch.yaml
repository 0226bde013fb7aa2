# Hitomezashi: white thread on indigo, where the first stitch of each row and column settles the rest.
seed: 8
tileset: wang16
grid: {columns: 30}
generator:
  method: seeded
  tiles: [6, 3, 12, 9]        # the four bends
  top: random                 # or a repeat, such as "0110"
  left: random
style: {name: stitch, palette: indigo, stitches: 1}   # 2 or 3 make a finer running stitch
product: {kind: poster, title: HITOMEZASHI}
