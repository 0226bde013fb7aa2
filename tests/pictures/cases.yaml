# One line is one case: its name, and its config. `all` holds what a group's cases have unless they say otherwise.
# A case's PDF, SVG and PNG must all match references/NAME.png. DXF and STL files have references of their own.

- all: {tileset: wang16, grid: {columns: 4, rows: 4}, generator: random, page: [100, 100], output: &three {formats: [pdf, svg, png], dpi: 340}}
  cases:
    walls: {style: walls, generator: maze, grid: 7, product: {solution: true}}
    walls-woven: {style: walls, generator: {weave: 1}, grid: 7, product: {solution: true}}
    walls-distance: {style: {name: walls, colouring: distance}, generator: maze, grid: 7}
    pipes-solid: {style: {name: pipes, finish: solid}}
    pipes-inlaid: {style: {name: pipes, finish: inlaid}, generator: {weave: 1}, grid: 6, product: {solution: true}}
    pipes-hollow: {style: {name: pipes, finish: hollow}, generator: {weave: 1}, grid: 6}
    pipes-path: {style: {name: pipes, palette: bauhaus, colouring: path}, tileset: labyrinth6, grid: 8}
    pipes-gradient: {style: {name: pipes, palette: aurora, colouring: gradient}, grid: 6}
    pipes-own-gradient: {style: {name: pipes, palette: ["#f3ede2", "#1b2a41", "#c8553d"], colouring: gradient}, grid: 6}
    wedges: {style: wedges}
    segments: {style: segments, tileset: segment70}
    truchet: {style: truchet, tileset: truchet2}
    truchet-lines: {style: {name: truchet, fill: false, colouring: gradient}, tileset: truchet2}
    truchet-tones: {style: {name: truchet, width: 0}, tileset: truchet2}
    vine: {style: vine, tileset: vine4, grid: 3}
    vine-plain: {style: {name: vine, palette: delft, corners: false, variants: false}, generator: puzzle}
    art: {style: art, tileset: assets/countryside.yaml, grid: 3}
    art-bitmap: {style: art, tileset: {rotate: true, tiles: [{id: a, edges: [0, 0, 0, 1], art: assets/heart.png}]}, grid: 2}
    knot-painted: {style: {name: knot, finish: painted}, grid: 3}
    knot-outlined: {style: {name: knot, finish: outlined, vein: true}, grid: 3}
    knot-solid: {style: {name: knot, finish: solid}, generator: puzzle}
    ribbons: {style: ribbons, generator: puzzle}
    ribbons-overpasses: {style: {name: ribbons, lines: 3, overpasses: true}, tileset: reduced10}
    stitch: {style: stitch, grid: 3}
    stitch-fine: {style: {name: stitch, stitches: 3, cloth: false}, generator: puzzle}
    circuit: {style: circuit, generator: puzzle}
    circuit-woven: {style: {name: circuit, scatter: false}, generator: {weave: 1}, grid: 5}

- all: {generator: polyomino, page: [100, 140], output: *three}
  cases:
    pieces: {style: pieces, product: {title: TWELVE}}
    pieces-neighbours: {style: {name: pieces, colouring: neighbours, rounding: 1, gap: 0.2}, generator: {pieces: {tetrominoes: any}}, grid: 8}
    pieces-loose: {style: {name: pieces, rounding: 0}, generator: {pieces: tetrominoes, exact: false}, grid: {columns: 5, rows: 5}}

- all: {grid: {columns: 8, rows: 10}, page: A5, output: pdf}
  cases:
    poster: {product: {kind: poster, title: The Way, subtitle: One way in}, page: A6, output: *three}
    poster-landscape-bleed: {style: pipes, grid: {columns: 12, rows: 6}, product: {title: Wide}, page: {size: A6, bleed: 3}, output: *three}
    poster-solution-page: {grid: {mask: assets/heart.png, columns: 15}, generator: {finish: centre}, product: {title: Heart, solution: page}}
    poster-text-mask: {grid: {mask: {text: Ab}, columns: 26}, generator: maze}
    poster-full-bleed: {tileset: segment70, grid: 5, product: {title: EDGE, subtitle: To edge, full_bleed: true}, page: {size: A6, bleed: 3}, output: *three}
    poster-split: {style: pipes, product: {title: Split, split: A6}}
    poster-repeat: {style: pipes, grid: {columns: 5, rows: 4, border: wrap}, product: {repeat: {tile_size: 20}}, page: null, output: *three}
    poster-labyrinth: {tileset: labyrinth6, generator: labyrinth}
    poster-puzzle: {tileset: segment36, generator: {challenge: diagonal}, grid: null, product: {title: Puzzle}}
    poster-packing-split: {generator: polyomino, grid: null, product: {title: Pieces, split: A6}}
    poster-packing-full-bleed: {generator: {pieces: {pentominoes: any}}, product: {title: Pieces, full_bleed: true}}

- all: {page: A5, output: pdf}
  cases:
    handout: {product: {kind: handout, difficulty: easy}}
    handout-levels: {page: A4, product: {kind: handout, count: 4, per_page: 4, difficulty: easy..expert, title: Maze Monday}}
    handout-separate-keys: {generator: {weave: true}, grid: 8, product: {kind: handout, count: 2, per_page: 2, answers: separate, words: {name: Prénom}}}
    handout-no-keys: {grid: {mask: assets/heart.png, columns: 15}, product: {kind: handout, answers: none, instructions: Find a way}}
    handout-book: {grid: 7, page: null, product: {kind: handout, book: 6x9in, count: 3, answers_per_page: 4}}
    handout-young: {product: {kind: handout, age: 5, answers: none}}
    handout-heart: {grid: {mask: heart}, product: {kind: handout, difficulty: 4, names: [Ada], tasks: [Count the dead ends.]}}
    book: {page: null, product: {kind: book, title: Turns, author: tileart, copyright: Free to copy, chapters: [{count: 2, difficulty: 1}]}}
    handout-kit: {tileset: segment36, generator: {challenge: diagonal}, page: A4, product: {kind: handout, hints: 4}}
    handout-kit-wrapped: {tileset: wang16, style: wedges, generator: puzzle, grid: {border: wrap}, product: {kind: handout, hints: 2}}
    handout-packing: {generator: polyomino, page: A4, product: {kind: handout, hints: 3}}
    handout-packing-book: {generator: {pieces: {tetrominoes: 2}}, page: null, product: {kind: handout, book: A5, count: 2, hints: 4}}
    contact-seeds: {grid: 5, product: {kind: contact, over: seeds, count: 6, title: Seeds}}
    contact-styles: {grid: {columns: 3, rows: 3}, product: {kind: contact, over: styles}}
    contact-palettes: {grid: {columns: 3, rows: 3}, style: wedges, product: {kind: contact, over: palettes}}
    contact-minimum-sets: {grid: 5, generator: seeded, product: {kind: contact, over: minimum-sets, count: 6}}
    contact-solutions: {generator: polyomino, product: {kind: contact, over: solutions, count: 6}}
    contact-puzzle-solutions: {tileset: wang16, generator: puzzle, product: {kind: contact, over: solutions, count: 4}}
    plan: {tileset: vine4, style: pipes, grid: {columns: 5, rows: 4}, page: A4, product: {kind: plan, tile_size: 95, grout: 3, spares: 15%}}
    plan-split: {tileset: truchet2, grid: {columns: 20, rows: 6}, product: {kind: plan, title: Hall}}

- all: {tileset: vine4, style: pipes, page: A5, output: pdf}
  cases:
    home: {product: {kind: sheet, process: home, copies: 2}}
    home-backs: {style: vine, product: {kind: sheet, process: home, gap: 0, backs: true}}
    home-layout: {grid: {columns: 3, rows: 3}, product: {kind: sheet, copies: layout, spares: 1, tile_size: 25, labels: face}}
    shop: {page: null, product: {kind: sheet, process: shop, corner_radius: 4}}
    shop-ganged-cmyk: {style: {name: knot}, product: {kind: sheet, process: shop, cmyk: true}}
    laser: {page: [100, 110], product: {kind: sheet, process: laser}, output: [pdf, dxf]}
    laser-scored: {page: [100, 100], style: vine, product: {kind: sheet, process: laser, pattern: score, gap: 0, labels: face}, output: [svg, dxf]}
    laser-kerf-test: {style: walls, page: [160, 110], product: {kind: sheet, process: laser, kerf_test: true, corner_radius: 3}}
    ceramic: {product: {kind: sheet, process: ceramic, tile_size: 35, shrinkage: 12%, grout: 3}, output: [pdf, stl]}
    ceramic-ties: {style: knot, product: {kind: sheet, process: ceramic, tile_size: 40, shrinkage: 0, parts: stencil, ties: 1}, output: [pdf, dxf]}
    print3d: {product: {kind: sheet, process: print3d, corner_radius: 3}, output: [pdf, stl]}
    print3d-sunk: {style: knot, product: {kind: sheet, process: print3d, relief: sunk, depth: 2, clearance: 0.4}, output: stl}

- all: {generator: {pieces: {tetrominoes: 1, L3: 1, monominoes: 1}}, grid: {columns: 6, rows: 4}, page: A5, output: pdf}
  cases:
    pieces-home: {product: {kind: sheet, process: home, tile_size: 14, labels: face}}
    pieces-shop: {product: {kind: sheet, process: shop, tile_size: 12, corner_radius: 2}}
    pieces-laser: {page: [200, 140], product: {kind: sheet, process: laser, tile_size: 11, title: SET}, output: [pdf, dxf]}
    pieces-ceramic: {product: {kind: sheet, process: ceramic, tile_size: 18, shrinkage: 12%, grout: 2}}
    pieces-print3d: {product: {kind: sheet, process: print3d, corner_radius: 2}, output: [pdf, stl]}

- all: {grid: {columns: 4, rows: 4}, page: [80, 80], output: {plotter: true}}
  cases:
    plotter-walls: {style: walls, generator: maze, product: {title: A, solution: true}}
    plotter-thin-walls: {style: {name: walls, width: 0.04}, generator: maze, grid: 8}
    plotter-pipes: {style: pipes, generator: {weave: 1}, output: {plotter: {hatch: 0}}}
    plotter-truchet: {style: truchet}
    plotter-vine: {style: vine, tileset: vine4, grid: 2}
    plotter-pieces: {generator: polyomino, grid: null, output: {plotter: {pens: 3}}}

- all: {grid: {lattice: hex, columns: 4, rows: 4}, generator: random, page: [100, 100], output: *three}
  cases:
    swelling: {grid: 7, style: {name: truchet, vary: {width: radial, colour: linear}}}
    winged: {grid: {columns: 2, rows: 2, scales: 3}}
    fans: {grid: {columns: 2, rows: 2, scales: 2}, style: {name: ribbons, lines: 3}}
    knot-woven: {grid: 4, generator: {weave: 1}, style: knot}
    vine-woven: {grid: 4, generator: {weave: 1}, tileset: wang16, style: vine}
    hex-walls: {style: walls, generator: maze, product: {solution: true}}
    hex-pipes: {style: pipes}
    hex-knot: {style: knot}
    hex-vine: {style: vine}
    hex-ribbons: {style: ribbons, tileset: hex-truchet}
    triangle-walls: {style: walls, generator: maze, grid: {lattice: triangle, columns: 9, rows: 5}}
    triangle-truchet: {style: truchet, grid: {lattice: triangle, columns: 7, rows: 4}}
    triangle-wedges: {style: wedges, grid: {lattice: triangle, columns: 7, rows: 4}}
    round-walls: {style: walls, generator: maze, grid: {lattice: round, rows: 5}, product: {solution: true}}
    round-ribbons: {style: ribbons, grid: {lattice: round, rows: 4}}
    islands-corners: {style: {name: islands, finish: islands}, tileset: corner16, grid: 5}
    islands-caves: {style: {name: islands, finish: caves}, tileset: corner16, grid: 5}
    islands-contours: {style: {name: islands, finish: contours}, tileset: corner16, grid: 5}
    islands-blob: {style: islands, tileset: blob47, grid: 5}
    floor-penrose: {style: floor, generator: null, grid: {lattice: penrose, columns: 6, rows: 6}}
    floor-spectre: {style: floor, generator: null, grid: {lattice: spectre, columns: 5, rows: 5}}

- all: {page: [100, 100], output: *three}
  cases:
    stars-interlaced: {style: {name: stars, finish: interlaced}, grid: {lattice: decagon-bowtie, columns: 6}, product: {title: STARS}}
    stars-mosaic: {style: {name: stars, finish: mosaic}, grid: {lattice: 4.8.8, columns: 3}}
    stars-lines: {style: {name: stars, finish: lines, vary: {angle: linear}}, grid: {lattice: hex, columns: 5}}
    screen: {product: {kind: screen, layers: {cut: {width: 0.3}}}, grid: {lattice: 4.8.8}}
    board: {product: {kind: board, size: 90}, grid: {lattice: round}, page: [120, 170], output: [pdf, stl]}
    board-laser: {product: {kind: board, process: laser, size: 60, layers: {cut: {width: 0.3}}}, page: [140, 140], output: [pdf, dxf]}
    kolam: {style: {name: knot, finish: kolam}, grid: {mask: diamond, columns: 5}}
