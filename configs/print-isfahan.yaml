# Ten-fold rosettes on the five girih tiles, in interlaced straps.
seed: 4
grid: {lattice: girih, columns: 13}
style: {name: stars, palette: ["#f6eedb", "#0e1d45", "#1c7f9a", "#e2a63a", "#b5402a"]}
product: {title: ISFAHAN}
page: {margin: 26mm}
