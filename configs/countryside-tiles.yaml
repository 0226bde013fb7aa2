# Your own artwork as 45 mm tiles to print, cut out and lay by hand
seed: 3
tileset: assets/countryside.yaml
product: {kind: sheet, tile_size: 45mm, copies: 2}   # add `process: laser` to engrave the dark parts
