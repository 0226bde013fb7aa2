# A floor of one tile that never repeats.
seed: 1
grid: {lattice: spectre-curved, columns: 14}   # or spectre, with straight sides
style:
  name: floor
  palette: terracotta
  colour_by: turn
page: A3
