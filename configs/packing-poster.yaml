# A poster of pentominoes, packed freely, with no two that touch in the same colour.
seed: 3
grid: {columns: 35, rows: 46}
generator:
  method: polyomino
  pieces: {pentominoes: any}  # as many of each as it takes
style:
  name: pieces
  palette: bauhaus
  rounding: 0.7               # from 0 (square) to 1
  gap: 0.14                   # the joint, as a share of a cell
product: {kind: poster, title: PENTOMINOES, subtitle: 'Twelve shapes, 322 pieces'}
page: A3
