# Twenty of the 2339 ways to fill a 6 × 10 rectangle with the twelve pentominoes.
seed: 1
grid: {columns: 6, rows: 10}
generator: {method: polyomino, pieces: pentominoes}
product:
  kind: contact
  over: solutions             # no two are turns or mirror images of each other
  count: 20
  title: Twelve pentominoes, twenty ways
