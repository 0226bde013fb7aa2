# A full moon over the hills, in one unbroken line of one width.
seed: 3
generator: {method: labyrinth, density: assets/moonrise.svg}
grid: {columns: 290}
style: {palette: ["#101b2d", "#f6e5b8"], width: 0.74}
product: {title: ONE LINE, font: EB Garamond, title_weight: regular}
page: {margin: 26mm}
