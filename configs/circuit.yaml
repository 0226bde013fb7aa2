# A circuit board whose buses are a maze.
seed: 6
tileset: wang16
grid: {columns: 12}
generator: {method: maze, algorithm: prim, weave: 0.4}
style: {name: circuit, palette: circuit}
product: {kind: poster, title: MAINBOARD}
