# Striped ribbons, linked over and under.
seed: 8
grid: 9
style: {name: ribbons, lines: 7, palette: ["#f6ecd9", "#3a2118", "#b8421f", "#e8832a", "#f2bb4b"]}
page: {margin: 30mm}
