# Twelve seeds side by side, to choose one for a poster.
seed: 1                       # the first seed shown
tileset: reduced10
grid: {columns: 12, rows: 12, border: closed}
generator: {method: random, connected: true, symmetry: quarter-turn}
product:
  kind: contact
  over: seeds                 # or styles, palettes, minimum-sets
  title: Twelve seeds
