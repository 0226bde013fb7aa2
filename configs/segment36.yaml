# A square print from 36 of the eight-segment tiles.
seed: 1
tileset: segment36
grid: {columns: 12, rows: 12}
generator: random
style: {name: segments, palette: plum}
page: {size: [30cm, 30cm], margin: 3cm}
