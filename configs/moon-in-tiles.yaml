# A picture drawn by the light and dark of the tiles, with every edge still matching.
seed: 3
tileset: wang16
grid: {columns: 108, border: closed}   # the rows follow the picture's proportions
generator:
  method: random
  picture: assets/moon.png            # any photograph or drawing with strong light and shade
style: {name: pipes, palette: ["#101c30", "#f6e7c1", "#f2c14e", "#f6e7c1"]}
product: {kind: poster, title: La Luna}
page: A2
output: {formats: [png, pdf], dpi: 200}
