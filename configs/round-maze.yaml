# A round maze: find the way to the centre.
seed: 4
grid: {lattice: round, rows: 20}    # rows are rings
generator: maze
style: {name: pipes, palette: aurora, colouring: distance, finish: solid, width: 0.5}
product: {title: TO THE CENTRE, subtitle: Twenty rings and one way in}
page: {size: A3, margin: 22mm}
