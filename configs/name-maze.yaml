# A maze through the letters of a name.
seed: 5
grid:
  mask: {text: ZOË}           # separate parts are joined by bridges
generator: {method: maze, start: left, finish: right}
product: {kind: handout, title: A maze for Zoë}
