# Tangled paths, each in a colour that its neighbours do not have.
seed: 5
tileset: labyrinth6
grid: {columns: 24, border: closed}
generator: random
style: {name: pipes, palette: bauhaus, colouring: path, finish: solid, width: 0.62}   # or distance, or gradient
product: {kind: poster, title: LOOPS}
