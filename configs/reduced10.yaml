# Pipes with no dead ends and no crossroads, all in one piece.
seed: 5
tileset:
  name: reduced10
  weights: {3: 3, 6: 3, 9: 3, 12: 3}   # bends three times as often as the rest
grid: {columns: 20, border: closed}
generator: {method: random, connected: true}
style: {name: pipes, palette: lagoon}
product: {kind: poster, title: NO DEAD ENDS}
