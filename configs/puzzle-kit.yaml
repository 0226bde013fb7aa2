# A puzzle to print and cut out: the board with its rules, 36 tiles, and the solution.
seed: 2
tileset: segment36
generator: {method: puzzle, challenge: diagonal}
product:
  kind: handout
  hints: 4                    # tiles printed on the board; `unique` prints enough to leave one solution
  answers: end                # or separate, or none
