# A gilded screen whose rosettes sharpen and brighten towards the light.
seed: 1
grid: {lattice: 3.12.12, columns: 10, rows: 15}
style:
  name: stars
  fill: false
  angle: 48
  swing: 14
  width: 0.11
  palette: ["#0b1a2a", "#2f6478", "#b98f45", "#f1cf7e", "#fff6dc"]
  vary: {angle: radial, colour: {kind: radial, radius: 0.85}}
product: {full_bleed: true}
