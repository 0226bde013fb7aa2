# Truchet arcs for a pen plotter: strokes only, with a layer for each pen.
seed: 3
style: truchet
grid: {columns: 14}
product: {title: ARCS}
page: A4
output:
  plotter:                    # or just `plotter: true`
    pen: 0.35mm               # the width of the pen's line
    hatch: 0.8mm              # 0 leaves areas as outlines
    pens: 4                   # similar colours share a pen
