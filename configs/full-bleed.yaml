# A poster whose tiles run off all four edges, with bleed for a print shop.
seed: 5
tileset: segment70
grid: {columns: 12}
generator: random
product:
  title: EIGHT SEGMENTS
  subtitle: Every edge matches its neighbour
  full_bleed: true
page: {size: A3, bleed: 3mm}
