# A maze to hang on the wall: wang16 tiles, woven over and under.
seed: 7                       # another number gives another maze
tileset: wang16
grid: {columns: 26}           # the rows follow from the page
generator:
  method: maze
  algorithm: backtracker      # long winding corridors
  weave: 0.6                  # how often a path passes over another
style: {name: pipes, palette: midnight}
product:
  kind: poster
  title: FIND THE WAY
  subtitle: One way in, one way out, and only one way between them
  solution: false             # true draws the route; page puts it on a second page
page: {size: A3, margin: 22mm}
output: {formats: [svg, png, pdf, json], dpi: 300}
