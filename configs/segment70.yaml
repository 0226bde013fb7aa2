# All 70 ways to shade a square's eight triangles, matched edge to edge.
seed: 6
tileset: segment70
grid: {columns: 12, border: closed}    # closed keeps the rim light
generator: random
style: {name: segments, palette: ink}
product: {kind: poster, title: SEVENTY}
