version: 1
seed: 5
grid: {columns: 6, rows: 5}
generator: {method: polyomino, pieces: {T4: 2, L3: any, mine: {shape: "##\n#.\n#.", count: 1}}, reflect: false}
product: {kind: handout, hints: 1}
output: [pdf, json]
