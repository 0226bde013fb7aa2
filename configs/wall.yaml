# A backsplash with a socket and a pipe: setting out, a cutting list and templates.
seed: 4
tileset: vine4
style: vine
product:
  kind: plan                  # with `kind: sheet, process: ceramic`, the tiles for it
  title: Kitchen
  tile_size: 100mm            # or auto, for the size with the fewest cuts
  grout: 3mm
  wall:
    size: 1560 x 600
    cutouts:
      - {at: [620, 250], size: 146 x 86}
      - {at: [1243, 444], diameter: 28}
