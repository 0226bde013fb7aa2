# A seamless repeat for fabric or wallpaper.
seed: 2
tileset: vine4
grid: {columns: 10, rows: 10, border: wrap}   # opposite sides match
product:
  repeat: {tile_size: 1in}                    # or the whole repeat's width: `repeat: 53cm`
output: {formats: [svg, png, pdf], dpi: 150}
