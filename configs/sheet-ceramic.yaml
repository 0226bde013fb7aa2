# Templates, stencils and stamps for a vine panel in clay. plan.yaml is its map.
seed: 4
tileset: vine4
grid: {columns: 8, rows: 5}
generator: {method: maze, algorithm: kruskal}
style: {name: vine, palette: delft}
product:
  kind: sheet
  process: ceramic
  tile_size: 95mm             # after firing
  shrinkage: 12%              # from your clay's data sheet, or a test bar
  grout: 3mm
  ties: 1.2mm                 # they hold the stencils' islands in place
  copies: layout              # what this panel needs
  spares: 15%
output: {formats: [pdf, stl]} # stl: the stamps, to 3D print
