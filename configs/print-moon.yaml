# The moon in one unbroken line of one width.
seed: 3
generator: {method: labyrinth, density: assets/moon.png}
style: {palette: ["#101b2d", "#f3dfa8"], width: 0.72}
product: {title: ONE LINE, font: EB Garamond, title_weight: regular}
page: {margin: 26mm}
