# A round window, to be cut from one sheet by a laser.
seed: 1
grid: {lattice: 3.12.12, mask: circle}
product: {kind: screen, size: [280, 280], rim: 12mm, kerf: 0.15}
