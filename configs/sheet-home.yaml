# Tiles to print at home and cut out: the 36-tile puzzle, with backs.
seed: 1
tileset: segment36
product:
  kind: sheet
  process: home
  tile_size: 30mm             # exact: print at 100%, and check the ruler at the foot
  gap: 0                      # tiles share cut lines; with 4mm, each has its id below it
  backs: true                 # id, set and which way is up
  duplex: long-edge           # as your printer flips the paper
page: A4
