# Tiles for a 3D printer that lock together, with grooves for a marble.
tileset: labyrinth6
seed: 1
product: {kind: sheet, process: print3d, tile_size: 45mm, copies: 4, connectors: tabs, marble: 16mm}
output: {formats: [3mf, pdf]}
