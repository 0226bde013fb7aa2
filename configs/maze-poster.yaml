# A maze to hang on the wall: wang16 tiles, woven over and under.
seed: 7                       # another number gives another maze
tileset: wang16
grid: {columns: 30}           # the rows follow from the page
generator:
  method: maze
  algorithm: backtracker      # long winding corridors
  weave: 0.4                  # how often a path passes over another
style:
  name: pipes
  palette: aurora
  colouring: distance         # the colour tells how far you have walked from the entrance
  finish: solid
  width: 0.48
product:
  kind: poster
  title: FIND THE WAY
  subtitle: One way in, one way out, and only one way between them
  solution: false             # true draws the route; page puts it on a second page
page: {size: A3, margin: 22mm}
output: {formats: [svg, png, pdf, json], dpi: 300}
