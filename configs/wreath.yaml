# One flowering vine that grows up both sides of a ring.
seed: 4
grid: {mask: ring}
style: vine
page: [360, 360]
