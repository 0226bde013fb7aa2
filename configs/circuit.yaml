# A circuit board, whose buses run from part to part.
seed: 6
style: circuit                # `generator: maze` makes a maze of them
product: {kind: poster, title: MAINBOARD}
