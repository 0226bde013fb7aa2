# A whirlpool in white strands on hexagons.
seed: 1
tileset: hex-truchet
grid: 40
style:
  palette: ["#10308f", "#2a62c9", "#8fd6ee", "#ffffff"]
  vary:
    width: [{kind: spiral, turns: 0.9, arms: 2, centre: [0.55, 0.42]}, {kind: radial, centre: [0.55, 0.42], radius: 1, gamma: 0.3}]
    colour: {kind: radial, centre: [0.55, 0.42], radius: 0.95, levels: [0, 0.85]}
product: {full_bleed: true}
