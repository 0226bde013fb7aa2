# Truchet arcs in two tones, from two tiles that may turn.
seed: 3
grid: {columns: 18}
style: {name: truchet, palette: lagoon}   # try width: 0, fill: false or colouring: gradient
product: {kind: poster, title: TRUCHET}
