# Rings of coloured wedges, with six mirrors.
seed: 4
grid: {lattice: round, rows: 10}
generator: {method: random, symmetry: all}
style: wedges
page: [300, 300]
