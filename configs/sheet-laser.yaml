# A set to cut and engrave on a laser, with a piece for measuring the kerf.
seed: 1
tileset: wang16
style: pipes
product:
  kind: sheet
  process: laser
  tile_size: 45mm
  copies: 2                   # two of every tile
  kerf: 0.2mm                 # about 0.2 in plywood, and 0.15 in acrylic
  gap: 3mm                    # with 0, tiles share their cuts
  kerf_test: true
  layers:                     # what your machine expects
    cut: {colour: red, width: 0.1pt}
    score: blue
    engrave: black
page: {size: [400mm, 250mm], margin: 5mm}   # the stock
output: {formats: [svg, dxf]}
