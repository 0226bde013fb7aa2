# A Celtic knot of three cords, each in its own colour.
seed: 10
grid: {columns: 7, rows: 11}
generator: {cords: 3, breaks: 0.2}
style: {name: knot, colouring: cord, vein: true}
page: {margin: 30mm}
