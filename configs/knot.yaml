# A carpet page of Celtic knotwork, in which every strand goes over and under by turns.
seed: 5
tileset: reduced10
grid: {columns: 8, border: closed}
generator: {method: random, connected: true}
style: {name: knot, palette: vellum, vein: true}   # finish: outlined or solid for plainer strands
product: {kind: poster, title: INTERLACE}
