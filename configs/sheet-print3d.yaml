# Tiles for a 3D printer: one STL for each, and a list of how many to print.
seed: 1
tileset: labyrinth6
style: pipes
product:
  kind: sheet
  process: print3d
  tile_size: 30mm
  thickness: 5mm
  relief: sunk                # a groove, as for a marble; or raised
  depth: 2.5mm
  clearance: 0.2mm            # so that they drop into a tray of 30 mm squares
  corner_radius: 1mm
  copies: 6
