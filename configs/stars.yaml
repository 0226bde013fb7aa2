# Twelve-fold rosettes, in straps that go over and under by turns.
seed: 1
grid: {lattice: 3.12.12}
style: stars
product: {title: TWELVE}
