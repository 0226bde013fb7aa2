# One sign in a maze, on a ground of dark winged tiles.
seed: 3
layers:
  - grid: {columns: 5, rows: 7, scales: {levels: 3, by: {kind: radial, radius: 1}}}
    style: {palette: ["#0c3231", "#12403e"]}
  - grid: {mask: {text: "&"}, columns: 46}
    generator: maze
    style: {name: pipes, width: 0.66, colouring: gradient, palette: ["#0c3231", "#fff1c9", "#f6b545", "#ee6f4a"]}
    size: 76%
    backing: false
product: {arrows: false}
