# The 64 eight-segment tiles of the puzzle Izzi, in two colours of your own.
seed: 8
tileset: segment64
grid: {columns: 10, border: wrap}
generator: random             # tiles may repeat
style:
  name: segments
  palette: ["#f8f7f1", "#16337a"]      # the background first; # needs quotes
product: {kind: poster, title: SIXTY-FOUR}
