# The assembly map and parts list for the panel of sheet-ceramic.yaml.
seed: 4                       # the same seed, grid and generator give the same layout
tileset: vine4
grid: {columns: 8, rows: 5}
generator: {method: maze, algorithm: kruskal}
style: {name: vine, palette: delft}
product:
  kind: plan
  title: Kitchen panel
  tile_size: 95mm
  grout: 3mm
  spares: 15%
