# Striped ribbons that fork, cross and turn back.
seed: 3
tileset: wang16
grid: {columns: 11}
generator: {method: maze, weave: 0.6}
style: {name: ribbons, palette: bauhaus, lines: 6}
product: {kind: poster, title: RIBBONS}
