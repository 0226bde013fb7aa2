# The poster that plain_poster.py also draws.
seed: 1
page: {size: A0, margin: 20mm}
tileset: reduced10
generator: random
grid: {columns: 200, rows: 287, border: open}
style: {name: pipes, palette: ["#f4efe6", "#1d3557"]}
output: {dpi: 300}
