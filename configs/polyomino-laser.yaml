# The twelve pentominoes and their tray, for a laser.
seed: 1
grid: {columns: 6, rows: 10}
generator: {method: polyomino, pieces: pentominoes}
product:
  kind: sheet
  process: laser
  title: PENTOMINOES          # engraved on the tray's frame
  tile_size: 16mm             # one cell
  kerf: 0.2mm                 # about 0.2 in plywood, and 0.15 in acrylic
  clearance: 0.3mm            # between the pieces and each wall of the tray
  corner_radius: 1.5mm
page: {size: [400mm, 250mm], margin: 5mm}   # the stock
output: {formats: [svg, dxf]}
