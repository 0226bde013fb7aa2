# A round ball maze in one piece for a 3D printer, with the cutting file for its clear lid.
seed: 3
grid: {lattice: round}        # or any other, or a shape such as `mask: cat`
product:
  kind: board
  process: print3d            # or laser, for layers to glue up
  title: Orbit
  marble: 6mm                 # the corridors follow from the ball
  size: 170mm                 # and the grid from the size
