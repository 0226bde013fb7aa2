# Hexagonal game tiles for a laser, laid so that neighbours share their cuts.
seed: 1
tileset: hex-truchet
style: {name: ribbons, lines: 3}
product: {kind: sheet, process: laser, tile_size: 40mm, gap: 0, copies: 6}
page: [300, 200]
