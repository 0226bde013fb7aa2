# The moon as a maze that can be solved.
seed: 5
grid: {lattice: round, rows: 52}
generator: maze
style:
  name: pipes
  palette: ["#0c1428", "#f6e9c8", "#e9a23b"]
  vary: {width: {image: assets/moon.png, levels: auto, crop: [0.05, 0.05, 0.95, 0.95]}}
product: {title: MARE, title_size: 7mm}
page: {size: [400, 440], margin: 26mm}
