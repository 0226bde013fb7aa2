# A maze in the shape of a picture, with the finish in the middle.
seed: 14
grid:
  columns: 41
  mask: assets/heart.png      # or {text: ADA}, or lines of # and . after a |
generator: {method: maze, start: top-left, finish: centre}
style: {name: walls, palette: plum}
product:
  kind: poster
  title: TO THE HEART
  solution: page              # the route goes on a second page
page: A4
