# Eight mazes for a five-year-old, each in the shape of another of our drawings.
seed: 1
grid: {mask: [cat, elephant, rocket, owl, turtle, train, fish, snowman]}   # or `mixed`, for all of them
product: {kind: handout, age: 5, count: 8}
