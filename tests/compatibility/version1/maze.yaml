version: 1
seed: 7
tileset: wang16
grid: {columns: 7, rows: 6, border: closed}
generator: {method: maze, algorithm: wilson, braid: 0.3, weave: true, start: top-left, finish: centre}
style: {name: pipes, palette: ink, colouring: distance}
product: {kind: poster, title: Find the way, solution: true}
page: {size: A5, orientation: landscape, margin: 15mm, bleed: 3mm}
output: {formats: [svg, png, pdf, json], dpi: 40}
