# All 256 minimum sets of the Wang tiles, each grown from the same top row and left column.
seed: 1
tileset: wang16
generator: seeded
product: {kind: contact, over: minimum-sets, title: The 256 minimum sets}
output: pdf
