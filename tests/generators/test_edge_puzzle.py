import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import tileart
from tests.support import job_of
from tileart.checker import check
from tileart.generators import puzzles
from tileart.generators.edge_puzzle import complete
from tileart.generators.spec import request_for
from tileart.model.grid import Grid, Pin
from tileart.model.tiling import EdgePuzzle
from tileart.runtime.errors import CheckFailed, ConfigError, GaveUp, Impossible
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.edge_puzzle import backtrack, formula, solving
from tileart.solvers.edge_puzzle.board import board_for
from tileart.solvers.sat import Sat


def puzzle_job(tileset="segment64", challenge=(), seed=1, **grid):
    return job_of(seed=seed, tileset=tileset, grid=grid, generator={"method": "puzzle", "challenge": challenge})


def solved(*arguments, **keys):
    return tileart.generate(puzzle_job(*arguments, **keys))


def own(*edges, count=1, rotate=True):
    return {"tiles": [{"id": n, "edges": list(e), "count": count} for n, e in enumerate(edges)], "rotate": rotate}


@pytest.mark.parametrize(
    ("name", "border", "size"),
    [
        ("segment36", "open", (6, 6)),
        ("segment64", "open", (8, 8)),
        ("segment64", "closed", (8, 8)),
        ("segment70", "open", (7, 10)),
        ("wang16", "wrap", (4, 4)),
    ],
)
def test_a_set_fills_its_own_board_with_each_tile_once(name, border, size):
    tiling = solved(name, border=border)
    assert (tiling.columns, tiling.rows) == size
    assert sorted(tiling.tiles.ravel()) == list(range(tiling.tiles.size))


@pytest.mark.parametrize("border", ["open", "wrap"])
@pytest.mark.parametrize("challenge", ["diagonal", "x", "diamond", "border", ["diamond", "border"]])
def test_challenges(challenge, border):
    tiling = solved(challenge=challenge, border=border, seed=2)
    assert set(tiling.puzzle.challenges) == set(np.atleast_1d(challenge))
    check(tiling)


def test_a_masked_board_takes_some_of_the_set_and_keeps_its_pins():
    pins = [{"cell": [0, 1], "tile": "3458"}, {"cell": [2, 3], "tile": "15", "turns": 2}]
    tiling = solved(mask=".##.\n####\n####\n.##.", pins=pins)
    assert len(set(tiling.tiles[tiling.inside])) == 12
    assert (tiling.ids[0][1], tiling.turns[0, 1], tiling.turns[2, 3]) == ("1236", 1, 2)
    assert tiling.puzzle.given == {(0, 1), (2, 3)}


def test_a_partly_filled_board_is_completed():
    whole = solved("segment36")
    pins = tuple(Pin(cell, int(whole.tiles[cell]), int(whole.turns[cell])) for cell in product(range(3), range(6)))
    grid = Grid(whole.inside, pins=pins)
    check(complete(whole.tileset, grid, seed=5), grid)


def test_a_seed_gives_one_layout_whether_or_not_the_search_is_compiled(monkeypatch):
    plain = solved(challenge="x", border="wrap")
    monkeypatch.setattr(backtrack, "_COMPILE_AFTER", -1)
    monkeypatch.setattr(backtrack, "_SLICE", 777)
    quick = solved(challenge="x", border="wrap")
    assert (plain.ids, plain.turns.tolist()) == (quick.ids, quick.turns.tolist())
    assert solved(seed=1).ids != solved(seed=2).ids


def test_a_small_job_loads_neither_numba_nor_sat():
    code = (
        "import sys, tileart; tileart.generate(tileart.build_job({'seed': 1, 'generator': 'puzzle'}));"
        "assert not {'numba', 'pysat'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def brute_force(tileset, grid):
    """Every solution, as a map from cells to (id, edges)."""
    cells, found = [tuple(cell) for cell in np.argwhere(grid.inside).tolist()], []
    ways = {(t.id, t.edges_after_turns(n)): t for t in tileset.tiles for n in range(4 if tileset.rotate else 1)}
    pinned = {pin.cell: tileset.tiles[pin.tile].id for pin in grid.pins}

    def fits(laid, cell):
        for side, (down, right) in enumerate([(-1, 0), (0, 1), (1, 0), (0, -1)]):
            other, edge = (cell[0] + down, cell[1] + right), laid[cell][1][side]
            other = (other[0] % grid.rows, other[1] % grid.columns) if grid.border == "wrap" else other
            if other in laid and laid[other][1][side ^ 2] != edge[::-1]:
                return False
            if other not in cells and grid.border == "closed" and set(edge) != {"0"}:
                return False
        return pinned.get(cell, laid[cell][0]) == laid[cell][0]

    def extend(laid):
        if len(laid) == len(cells):
            found.append(laid)
            return
        used, cell = Counter(name for name, _ in laid.values()), cells[len(laid)]
        for way, tile in ways.items():
            if used[tile.id] < tile.count and fits(longer := {**laid, cell: way}, cell):
                extend(longer)

    extend({})
    return found


def orbits(found, tileset, grid):
    def moved(laid):
        rows, columns = grid.rows, grid.columns
        for _ in range(4 if tileset.rotate else 1):
            for down, right in product(range(rows), range(columns)) if grid.border == "wrap" else [(0, 0)]:
                yield tuple(sorted((((r + down) % rows, (c + right) % columns), w) for (r, c), w in laid.items()))
            laid = {(c, rows - 1 - r): (name, edges[-1:] + edges[:-1]) for (r, c), (name, edges) in laid.items()}
            rows, columns = columns, rows

    return len({min(moved(laid)) for laid in found})


def random_job(seed):
    rng = random.Random(seed)
    width, (rows, columns) = rng.choice([1, 1, 2]), rng.choice([(1, 1), (1, 3), (2, 2), (2, 2), (3, 2), (2, 3)])
    tiles = [
        {"id": n, "edges": [[int(rng.random() < 0.3) for _ in range(width)] for _ in range(4)], "count": count}
        for n, count in enumerate(rng.choice([[2, 2, 2], [1, 1, 1, 1], [4, 1, 1], [3, 2, 1, 1]]))
    ]
    grid = {"rows": rows, "columns": columns, "border": rng.choice(["open", "closed", "wrap"])}
    grid |= {"mask": "##\n#.", "rows": 2, "columns": 2} if seed % 7 == 0 else {}
    grid |= {"pins": [{"cell": [0, 0], "tile": 1}]} if seed % 5 == 0 else {}
    return puzzle_job({"tiles": tiles, "rotate": rng.random() < 0.7}, **grid)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(80))
def test_counts_and_both_engines_agree_with_brute_force(seed):
    order = random_job(seed).spec
    request = request_for(order, 1)
    found = brute_force(order.tileset, request.grid)
    if not found:
        for ask in (lambda: puzzles.count(order, 1), lambda: complete(order.tileset, request.grid)):
            with pytest.raises(Impossible):
                ask()
    else:
        counts = puzzles.count(order, 1)
        assert counts.count == len(found)
        if not request.grid.pins:
            assert counts.distinct == orbits(found, order.tileset, request.grid)
        assert len(puzzles.first_solutions(order, 1, 25)) == min(counts.distinct, 25)
    try:
        board = board_for(order.tileset, request.grid, ())
    except Impossible:
        return
    with Sat() as sat:
        choices, models = formula.encode(board, sat, Rng(1), request.deadline), 0
        while models < 300 and sat.solve(request.deadline, "counting"):
            models += 1
            sat.any_of(-cell[pose] for cell, pose in zip(choices, formula.decode(choices, sat), strict=True))
    assert models == min(len(found), 300)


def test_sat_takes_over_when_backtracking_finds_nothing(monkeypatch):
    monkeypatch.setattr(solving, "_RESTARTS_A_ROUND", 0)
    monkeypatch.setattr(solving, "_STEADY_STEPS", 0)
    check(solved(challenge="x", columns=4, rows=4))


def test_pins_and_challenges_take_symmetries_away():
    tiles = {"name": "segment64", "include": ["1234", "2345", "1235", "1236", "12", "26"]}

    def ratio(**keys):
        counts = puzzles.count(puzzle_job(tiles, columns=2, rows=2, **keys).spec, 1)
        return counts.count / counts.distinct

    assert (ratio(), ratio(challenge="diagonal"), ratio(pins=[{"cell": [0, 0], "tile": "12"}])) == (4, 2, 1)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"columns": 9, "rows": 8}, "72 cells, and segment64 has only 64 tiles"),
        ({"tileset": "segment36", "border": "wrap"}, "cannot pair up"),
        ({"challenge": ["x", "diamond"]}, "too few tiles for the challenge"),
        ({"tileset": own([0, 0, 0, 0], [1, 1, 1, 1], count=8), "border": "closed"}, "too few tiles for the closed"),
        ({"pins": [{"cell": [0, n], "tile": "12"} for n in (0, 5)]}, "pinned 2 times"),
        ({"challenge": "x", "pins": [{"cell": [0, 0], "tile": "2"}]}, r"cell \[0, 0\] changes colour"),
        ({"tileset": own([0, 0, 0, 0], [1, 1, 1, 1], count=2)}, "complete search"),
    ],
)
def test_impossible_comes_with_its_reason(keys, reason):
    with pytest.raises(Impossible, match=reason):
        solved(**keys)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"tileset": "wang16", "challenge": "x"}, "two labels"),
        ({"tileset": "segment70", "challenge": "diagonal"}, "square board"),
        ({"challenge": "diamond", "columns": 5, "rows": 5}, "even side"),
        ({"challenge": "x", "mask": "###\n#.#\n###"}, "mask leaves out"),
        ({"challenge": "diamnd"}, "Did you mean 'diamond'"),
    ],
)
def test_a_challenge_says_what_it_needs(keys, reason):
    with pytest.raises(ConfigError, match=reason):
        solved(**keys)


def test_the_time_limit_is_giving_up():
    whole = solved()
    with pytest.raises(GaveUp):
        complete(whole.tileset, Grid(whole.inside), deadline=Deadline(-1))


def test_unique_hints_leave_one_solution():
    (tiling,) = puzzles.puzzle_series(puzzle_job("wang16", border="wrap").spec, 1, 1, "unique")
    pins = [{"cell": list(cell), "tile": tiling.ids[cell[0]][cell[1]]} for cell in tiling.puzzle.given]
    assert puzzles.count(puzzle_job("wang16", border="wrap", pins=pins).spec, 1).count == 1
    assert puzzles.count(puzzle_job("wang16", border="wrap", pins=pins[1:]).spec, 1).count > 1


def test_the_checker_rejects_broken_puzzles():
    repeating = tileart.generate(job_of(tileset="segment64", grid={"columns": 9, "rows": 9}))
    with pytest.raises(CheckFailed, match="times, but the set holds 1"):
        check(replace(repeating, puzzle=EdgePuzzle()))
    plain = solved()
    for challenge in ("diagonal", "x", "diamond", "border"):
        with pytest.raises(CheckFailed, match=f"along the {challenge} line"):
            check(replace(plain, puzzle=EdgePuzzle((challenge,))))
    with pytest.raises(CheckFailed, match="is given"):
        check(replace(plain, puzzle=EdgePuzzle(given=frozenset({(8, 0)}))))
