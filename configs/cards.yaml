# One image for each card, to upload to a card printer, with a back and a tuck box.
seed: 1
tileset: wang16
style: ribbons
product:
  kind: sheet
  process: shop
  title: Ribbon Garden
  tile_size: 2.5in
  bleed: 0.125in
  marks: false
  backs: pattern              # or your own artwork file
  copies: 1
  box: true
