# A labyrinth of ribbons, seen through cloud.
seed: 14
tileset: labyrinth6
grid: {columns: 16, rows: 24}
generator: {loop: true}
style:
  name: ribbons
  lines: 6
  width: 0.86
  palette: ["#101418", "#f2ece0"]
  vary: {width: {kind: noise, size: 0.7, levels: [0.15, 0.85], range: [0.12, 1]}}
