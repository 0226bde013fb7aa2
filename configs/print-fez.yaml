# Twelve-fold and six-fold rosettes, in interlaced straps.
seed: 1
grid: {lattice: 4.6.12}
style: {name: stars, palette: ["#f7f1e3", "#12332e", "#d9a23a", "#2e7d6b", "#b8432c"]}
product: {title: FEZ}
page: {margin: 26mm}
