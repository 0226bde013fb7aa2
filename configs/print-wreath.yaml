# A flowering vine that keeps to a ring round its title.
seed: 4
grid: {columns: 11, mask: "...#####.../..#######../.#########./####...####/###.....###/###.....###/###.....###/####...####/.#########./..#######../...#####...", border: closed}
generator: {method: random, connected: true, symmetry: quarter-turn}
style: {name: vine, corners: false, palette: ["#1d1620", "#9cc08a", "#f0705a", "#5f9460", "#f4c65a"]}
product: {title: "IN\nBLOOM", title_at: [50%, 45.5%], align: centre, title_size: 13mm}
page: [360, 360]
