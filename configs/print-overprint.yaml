# Three closed loops in three inks, overprinted, from broad to fine.
seed: 3
tileset: labyrinth6
generator: {loop: true}
layers:
  - {grid: {columns: 4, rows: 6}, style: {name: pipes, width: 0.72, palette: ["#f8f3e7", "#f7bf35"]}, at: [8%, 7%], size: [180mm, 270mm]}
  - {grid: {columns: 6, rows: 8}, style: {name: ribbons, lines: 4, width: 0.7, palette: ["#f8f3e7", "#e4483f"]}, at: [41%, 12.5%], size: [150mm, 200mm]}
  - {grid: {columns: 16, rows: 16}, style: {name: pipes, width: 0.36, palette: ["#f8f3e7", "#173a6b"]}, at: [34%, 60.5%], size: 135mm}
