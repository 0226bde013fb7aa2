# A Penrose floor in a circle, coloured from the middle out.
seed: 1
grid: {lattice: penrose, columns: 34, mask: circle}
style:
  name: floor
  palette: aurora
  vary: {colour: radial}      # or colour_by: kind, turn or supertile
page: {size: [300mm, 300mm]}
