# Winged tiles that shrink towards a horizon, under a sun that is one winding path.
seed: 9
layers:
  - grid: {lattice: round, rows: 15}
    generator: labyrinth
    style: {name: pipes, width: 0.76, palette: ["#f3ecdc", "#d7402b"]}
    at: [39%, 16%]
    size: 135mm
  - grid: {columns: 8, rows: 5, scales: {levels: 4, by: {kind: linear, angle: -90, levels: [0.1, 0.95]}}}
    style: {palette: ["#f3ecdc", "#14213d"]}
    at: [5%, 52%]
    size: [90%, 43%]
product: {arrows: false, designed_for: A3}
