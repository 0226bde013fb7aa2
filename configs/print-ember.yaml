# Four sizes of winged tile, smallest and hottest at the core.
seed: 3
grid: {columns: 6, scales: {levels: 4, by: {kind: radial, centre: [0.5, 0.62], radius: 0.75}}}
style:
  palette: ["#120c18", "#3d1d4d", "#74245c", "#c4304f", "#ff8a2b", "#ffe9a8", "#fffdf0"]
  vary: {colour: {kind: radial, centre: [0.5, 0.62], radius: 0.85, gamma: 1.1}}
