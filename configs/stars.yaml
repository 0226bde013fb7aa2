# Twelve-fold and six-fold rosettes, in straps that go over and under by turns.
seed: 1
grid: {lattice: 4.6.12}
style: stars
product: {title: TWELVE AND SIX}
