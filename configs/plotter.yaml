# A vine for a pen plotter: strokes only, with a layer for each pen.
seed: 3
tileset: vine4
grid: {columns: 8}
product: {title: VINE}
page: A4
output:
  plotter:                    # or just `plotter: true`
    pen: 0.35mm               # the width of the pen's line
    hatch: 0.8mm              # 0 leaves areas as outlines
    pens: 4                   # similar colours share a pen
