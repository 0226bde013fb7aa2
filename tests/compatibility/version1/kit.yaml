version: 1
seed: 2
tileset: segment36
generator: {method: puzzle, challenge: diagonal}
product: {kind: handout, hints: 2, answers: separate}
page: letter
output: [pdf, json]
