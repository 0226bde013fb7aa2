# Striped ribbons in closed loops, which go over and under by turns.
seed: 2
style: ribbons                # `generator: {weave: 0.6}` makes a maze of them
product: {kind: poster, title: RIBBONS}
