# The classic octagon-and-dot floor. The palette is the grout, and then a colour for each shape, the largest first.
seed: 1
grid: {lattice: 4.8.8}
style: {name: floor, palette: ["#c9c4ba", "#fbfaf6", "#17171a"], joint: 0.025}
