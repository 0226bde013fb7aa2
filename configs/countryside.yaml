# Your own tiles and artwork: a map of rivers, roads and meadows, from twelve SVG drawings
seed: 3
tileset: assets/countryside.yaml   # the edges and weights; the drawings are in assets/countryside/
grid: {columns: 8, rows: 11}
style: {palette: ["#f7eed6", "#2f5d45"]}   # the paper and the lettering; the artwork keeps its own colours
product: {title: The Vale}
page: A3
