# The twelve hexiamonds in their rhombus.
seed: 1
generator: {method: polyomino, pieces: hexiamonds}
product: {title: TWELVE HEXIAMONDS}
page: A4
