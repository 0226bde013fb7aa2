# Faceted diamonds that gather at the heart of a white hexagon.
seed: 7
grid: {lattice: hex, columns: 17, mask: hexagon, border: closed}
generator: {density: {kind: radial, radius: 0.5, levels: [0, 0.7], gamma: 1.5}}
style: {name: wedges, palette: ["#f6f4ef", "#3a1c5e", "#d12f6a", "#f7a58c"]}
page: [400, 400]
