# The 16 two-edge Wang tiles as coloured triangles, in a pattern that repeats like wallpaper.
seed: 3
tileset: wang16
grid:
  columns: 12
  border: wrap                # opposite sides match; also open or closed
generator: random
style:
  name: wedges
  palette: bauhaus            # or your own, background first: [ivory, navy, "#d7402b"]
product: {kind: poster, title: SIXTEEN TILES}
