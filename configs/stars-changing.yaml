# Stars that sharpen down the page.
seed: 1
grid: {lattice: 3.4.6.4}
style: {name: stars, palette: delft, vary: {angle: linear}}
