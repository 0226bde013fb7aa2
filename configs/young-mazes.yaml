# Twelve mazes for a five-year-old, each with its own pair of pictures.
seed: 1
product: {kind: handout, age: 5, count: 12}
