# A maze to hang on the wall, which warms from sea green to ember as you walk.
seed: 7                       # another number gives another maze
tileset: wang16
grid: {columns: 22}           # the rows follow from the page
generator:
  method: maze
  algorithm: backtracker      # long winding corridors
style:
  name: pipes
  palette: ["#10202e", "#6fbdb8", "#f6e7c1", "#f0a43c", "#e4572e"]
  colouring: distance         # the colour tells how far you have walked from the entrance
  width: 0.62
product:
  kind: poster
  title: FIND THE WAY
  subtitle: One way in, one way out, and only one way between them
  solution: false             # true draws the route; page puts it on a second page
page: {size: A3, margin: 26mm}
output: {formats: [svg, png, pdf, json], dpi: 300}
