# A love knot of two cords, whose outer curves follow the heart.
seed: 2
page: 30cm x 30cm
grid: {mask: heart}                        # also cross, frame, ring, circle, or {text: A}
generator: {cords: 2}
style: {name: knot, colouring: cord, palette: ["#f6eedd", "#2b1a17", "#d9a441", "#b5382a"]}
