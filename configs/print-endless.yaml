# A Celtic knot of one endless cord.
seed: 3
grid: {columns: 7, rows: 11}
generator: {cords: 1}
style: {name: knot, vein: true}
product: {title: ONE CORD}
page: {margin: 30mm}
