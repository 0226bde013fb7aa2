# Every pairing of a hexagon's six sides, with a colour for each strand.
seed: 3
tileset: hex-truchet
grid: {columns: 11}
style: {name: ribbons, palette: harbour, colouring: path}
page: A3
