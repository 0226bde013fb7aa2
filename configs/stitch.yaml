# Hitomezashi: white thread on indigo, where the first stitch of each row and column settles the rest.
seed: 2                       # each seed has another pattern
style: stitch                 # try it with `grid: {lattice: 3.12.12}`
product: {kind: poster, title: HITOMEZASHI}
