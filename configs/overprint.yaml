# Two inks that multiply where they overlap.
seed: 3
layers:
  - {grid: 7, style: {name: truchet, width: 0, palette: ["#f8f3e7", "#2bb0d8"]}}
  - {grid: {columns: 3, scales: 3}, style: {palette: ["#f8f3e7", "#ff5a8a"]}, overprint: true}
