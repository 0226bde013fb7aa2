# Raked sand: a band of fans whose lines run on from great tiles to small.
seed: 11
tileset: truchet2
grid: {columns: 5, rows: 2, scales: {levels: 2, by: {kind: linear, angle: 0, levels: [0.25, 0.95]}}}
style: {name: ribbons, lines: 6, width: 0.58, palette: ["#a83f24", "#fdeed0"]}
product: {title: RAKED, title_at: bottom-right, font: EB Garamond, title_weight: medium}
page: {size: [560, 300], margin: 36mm}
