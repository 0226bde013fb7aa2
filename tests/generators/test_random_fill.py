import random
from collections import Counter

import pytest

from tests.generators.support import ahead, assert_edges_match, drawn_cells, is_one_piece, make
from tests.support import SQUARE_SETS
from tileart import Impossible

BORDERS = ("open", "closed", "wrap")
CONNECTED = {"method": "random", "connected": True}


def fills(poses, cells, columns, rows, border, laid):
    """Every fill, by plain backtracking."""
    if len(laid) == len(cells):
        yield laid
        return
    cell = cells[len(laid)]
    for pose in poses:
        trial, fits = {**laid, cell: pose}, True
        for side in range(4):
            other = beside(cell, side, columns, rows, border)
            if other in trial:
                fits &= trial[other][side ^ 2] == pose[side]
            elif other not in cells and border == "closed":
                fits &= pose[side] == 0
        if fits:
            yield from fills(poses, cells, columns, rows, border, trial)


def beside(cell, side, columns, rows, border):
    row, column = ahead(cell, side)
    return (row % rows, column % columns) if border == "wrap" else (row, column)


def joined(laid, *grid):
    paths = {cell for cell, pose in laid.items() if any(pose)}
    waiting = [paths.pop()] if paths else []
    while waiting:
        cell = waiting.pop()
        reached = {beside(cell, side, *grid) for side in range(4) if laid[cell][side]} & paths
        paths -= reached
        waiting += reached
    return not paths


@pytest.mark.slow
@pytest.mark.parametrize("connected", [False, True])
@pytest.mark.parametrize("border", BORDERS)
def test_solved_and_impossible_agree_with_brute_force(border, connected):
    rng, outcomes = random.Random(7), Counter()
    for seed in range(120):
        labels, rotate = 2 if connected else rng.choice((2, 3)), rng.random() < 0.3
        tiles = [tuple(rng.randrange(labels) for _ in range(4)) for _ in range(rng.randint(1, 2 if rotate else 7))]
        columns, rows = rng.randint(1, 4), rng.randint(1, 3)
        cells = [(r, c) for r in range(rows) for c in range(columns)]
        mask = None
        if not connected and min(rows, columns) > 1 and rng.random() < 0.4:
            cells.remove(rng.choice(cells))
            mask = "\n".join("".join(".#"[(r, c) in cells] for c in range(columns)) for r in range(rows))
        poses = {tile[n:] + tile[:n] for tile in tiles for n in range(4 if rotate else 1)}
        grid = columns, rows, border
        expected = any(not connected or joined(laid, *grid) for laid in fills(poses, cells, *grid, {}))
        tileset = {"tiles": [{"id": n, "edges": tile} for n, tile in enumerate(tiles)], "rotate": rotate}
        try:
            tiling = make(tileset, CONNECTED if connected else "random", columns, rows, seed, border=border, mask=mask)
        except Impossible:
            tiling = None
        assert (tiling is not None) == expected, (tiles, rotate, grid, mask)
        outcomes[expected] += 1
        if tiling:
            assert_edges_match(tiling)
            assert not connected or is_one_piece(tiling)
    assert min(outcomes[True], outcomes[False]) >= 5


@pytest.mark.parametrize("border", BORDERS)
@pytest.mark.parametrize("tileset", SQUARE_SETS)
def test_every_set_and_border(tileset, border):
    if tileset in ("minimal4", "truchet2", "carlson") and border == "closed":
        with pytest.raises(Impossible, match="no tile fits"):
            make(tileset, "random", 12, 10, border=border)
    else:
        assert_edges_match(make(tileset, "random", 12, 10, border=border))


def test_a_large_closed_labyrinth6_fills():
    assert_edges_match(make("labyrinth6", "random", 200, 200, border="closed"))


def test_odd_by_odd_is_refused_with_the_reason():
    with pytest.raises(Impossible, match=r"parity.*odd × odd"):
        make("labyrinth6", "random", 201, 199, border="closed")


@pytest.mark.parametrize("generator", ["random", CONNECTED])
def test_pins_are_kept_even_at_weight_zero(generator):
    pins = [{"cell": [2, 3], "tile": 15}, {"cell": [0, 0], "tile": 6}]
    tiling = make({"name": "wang16", "weights": {15: 0}}, generator, 7, 6, border="closed", pins=pins)
    assert (tiling.ids[2][3], tiling.ids[0][0]) == ("15", "6")
    assert sum(row.count("15") for row in tiling.ids) == 1


def test_a_pin_keeps_its_turn():
    tiling = make("segment70", "random", 4, 4, pins=[{"cell": [1, 1], "tile": "3458"}])
    assert (tiling.ids[1][1], tiling.turns[1, 1]) == ("1236", 1)


def test_pins_that_clash_are_impossible():
    with pytest.raises(Impossible, match="pins"):
        make("wang16", "random", 4, 4, pins=[{"cell": [1, 1], "tile": 15}, {"cell": [1, 2], "tile": 0}])


def test_weights_set_the_odds_among_tiles_that_fit():
    tiles = [{"id": name, "edges": [0] * 4, "weight": weight} for name, weight in (("a", 1), ("b", 3), ("c", 0))]
    counts = Counter(name for row in make({"tiles": tiles}, "random", 60, 60).ids for name in row)
    assert counts["c"] == 0
    assert counts["b"] / counts["a"] == pytest.approx(3, rel=0.12)


@pytest.mark.parametrize("border", BORDERS)
@pytest.mark.parametrize("tileset", ["wang16", "reduced10", "labyrinth6", "vine4"])
def test_connected_fills_are_one_piece(tileset, border):
    for columns, rows in ((2, 2), (7, 6), (20, 15)):
        tiling = make(tileset, CONNECTED, columns, rows, border=border)
        assert_edges_match(tiling)
        assert is_one_piece(tiling)


@pytest.mark.parametrize("generator", ["seeded", "random"])
def test_a_mask_is_filled_exactly(generator):
    mask = "###..#\n#.#..#\n###..."
    tiling = make("wang16", generator, mask=mask)
    assert {(r, c) for r, row in enumerate(tiling.ids) for c, name in enumerate(row) if name} == drawn_cells(mask)
