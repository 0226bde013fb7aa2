# One closed line that visits every cell once.
seed: 11
tileset: labyrinth6
grid: {columns: 26, rows: 34} # a loop needs an even number of cells
generator:
  method: labyrinth
  loop: true                  # false gives the line two ends
style: {name: pipes, palette: terracotta, finish: solid}
product: {kind: poster, title: ONE LINE}
