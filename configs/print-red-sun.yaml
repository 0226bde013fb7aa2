# A red sun over a sea whose waves shrink towards the horizon.
seed: 9
layers:
  - grid: {lattice: round, rows: 2}
    style: {name: floor, colour_by: kind, joint: 0, edge: frameless, palette: ["#f3ecdc", "#d7402b", "#d7402b"]}
    at: [39%, 14%]
    size: 135mm
  - tileset: truchet2
    grid: {columns: 6, rows: 4, scales: {levels: 3, by: {kind: linear, angle: -90, levels: [0.15, 0.9]}}}
    style: {name: ribbons, lines: 3, width: 0.58, palette: ["#f3ecdc", "#14213d"]}
    at: [8%, 54%]
    size: [84%, 40%]
product: {designed_for: A3}
