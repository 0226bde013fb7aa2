# Ribbons that break up and thin out to bare paper.
seed: 12
grid: {columns: 18, border: closed}
generator: {density: {kind: radial, centre: [0.1, 0.95], radius: 1.35, gamma: 1.25, range: [0, 0.8]}}
style: {name: ribbons, lines: 5, palette: ["#fbf4e6", "#123b3f", "#1f8a80", "#f2b441"]}
product: {title: DRIFT, title_at: top-right, title_size: 7mm}
