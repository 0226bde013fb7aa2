version: 1
seed: 3
tileset: {name: tiles.yaml, weights: {straight: 2}}
grid:
  border: closed
  mask: |
    .####
    ##.##
    #####
    ####.
  pins: [{cell: [0, 1], tile: bend, turns: 1}]
generator: {method: random, time_limit: 30}
style: {palette: ["#fff", navy, gold]}
product: {kind: sheet, process: laser, tile_size: 1in, copies: layout, kerf: 0.2mm, gap: 0}
page: {size: [300mm, 200mm], margin: 5mm}
output: {formats: [svg, dxf, json]}
