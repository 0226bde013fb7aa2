# A laser-cut puzzle whose edges fit only where they match, with its tray, box and rules.
seed: 2
tileset: wang16
style: pipes
grid: {columns: 4, rows: 4, border: closed}
generator: puzzle
product:
  kind: sheet
  process: laser
  title: Sixteen
  tile_size: 36mm
  thickness: 3mm              # of the stock, as measured
  jigsaw: true
  tray: true
  box: true
  layers: {cut: {width: 0.2mm}}
page: {size: [300mm, 220mm]}
