# A Celtic carpet page. Three cords, each in a colour of its own, go over and under by turns.
seed: 3
generator: {cords: 3}                      # cords: 1 is a single endless cord
style: {name: knot, colouring: cord, vein: true}
product: {kind: poster, title: INTERLACE}
