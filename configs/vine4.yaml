# One branching vine, grown from four tiles that may turn.
seed: 4
tileset: vine4
grid: {columns: 8}
style: {name: vine, palette: garden}   # delft is blue and white
product: {kind: poster, title: VINE}
