import json
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.formula import CNF
from pysat.solvers import Glucose4
from typer.testing import CliRunner

import tileart
from tests.support import job_of
from tileart.checker import check
from tileart.cli.app import application
from tileart.generators import puzzles
from tileart.generators.polyomino.catalogue import family, one_sided_family
from tileart.model.packing import Placed
from tileart.runtime.errors import CheckFailed

HOLED_SQUARE = ["########"] * 3 + ["###..###"] * 2 + ["########"] * 3
HOLED_15 = ["#" * 15] * 6 + ["#####.....#####"] * 3 + ["#" * 15] * 6
TWO_EACH = {"pieces": {"one-sided tetrominoes": 2}, "reflect": False}


def job(region, seed=1, pins=(), product="poster", **options):
    grid = {"columns": region[0], "rows": region[1]} if isinstance(region, tuple) else {"mask": region}
    return job_of(seed=seed, grid=grid | {"pins": pins}, generator={"method": "polyomino", **options}, product=product)


def counts(region, **options):
    try:
        found = puzzles.count(job(region, **options).spec, 1)
    except tileart.Impossible:
        return 0, 0
    return found.count, found.distinct


def test_families_have_their_known_sizes():
    assert [len(family(size)) for size in range(1, 9)] == [1, 1, 2, 5, 12, 35, 108, 369]
    assert [len(one_sided_family(size)) for size in (4, 5, 6)] == [7, 18, 60]


@pytest.mark.parametrize(
    ("region", "options", "known"),
    [
        ((6, 10), {}, (9356, 2339)),
        ((20, 3), {}, (8, 2)),
        (HOLED_SQUARE, {}, (520, 65)),
        ((6, 6), {"pieces": {"I2": "any"}}, (6728, 930)),
        ((40, 3), {"pieces": {"I3": "any"}, "rotate": False}, (0, 0)),
        ((3, 70), {"pieces": {"I3": "any"}, "rotate": False}, (1, 1)),
    ],
)
def test_known_counts(region, options, known):
    assert counts(region, **options) == known


def test_two_of_each_one_sided_tetromino():
    assert counts((8, 7), **TWO_EACH)[0] == 233_956


def moves(rotate, reflect):
    turns = [lambda r, c: (r, c), lambda r, c: (c, -r), lambda r, c: (-r, -c), lambda r, c: (-c, r)][
        : 4 if rotate else 1
    ]
    return turns + [lambda r, c, turn=turn: turn(r, -c) for turn in turns] * reflect


def corner(cells):
    return min(r for r, _ in cells), min(c for _, c in cells)


def brute_force(region, pieces, rotate, reflect, exact):
    """Every packing as a set of (name, cells), by trying each subset of the placements."""
    placements = sorted(
        {
            (name, tuple(sorted(cells)))
            for name, (shape, _) in pieces.items()
            for move in moves(rotate, reflect)
            for down in range(-6, 9)
            for across in range(-6, 9)
            if (cells := {(move(*cell)[0] + down, move(*cell)[1] + across) for cell in shape}) <= region
        }
    )
    found = []

    def extend(start, chosen, free):
        used = Counter(name for name, _ in chosen)
        if all(count in ("any", used[name]) for name, (_, count) in pieces.items()) and not (exact and free):
            found.append(frozenset(chosen))
        for place, (name, cells) in enumerate(placements[start:], start):
            if free.issuperset(cells) and pieces[name][1] != used[name]:
                extend(place + 1, [*chosen, (name, cells)], free.difference(cells))

    extend(0, [], region)

    def image(packing, move):
        (top, left), (down, across) = corner(region), corner([move(*cell) for cell in region])
        shifted = lambda cell: (move(*cell)[0] - down + top, move(*cell)[1] - across + left)  # noqa: E731
        return frozenset((name, tuple(sorted(map(shifted, cells)))) for name, cells in packing)

    whole = {("", tuple(sorted(region)))}
    symmetries = [move for move in moves(rotate, reflect) if image(whole, move) == whole]
    return found, len({frozenset(image(packing, move) for move in symmetries) for packing in found})


SHAPES = {name: cells for size in (1, 2, 3, 4) for name, cells in one_sided_family(size).items()}


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    size=st.sampled_from([(3, 3), (2, 4), (4, 3), (2, 2), (1, 5), (3, 4)]),
    holes=st.sets(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=3),
    chosen=st.dictionaries(st.sampled_from(sorted(SHAPES)), st.sampled_from([1, 1, 2, "any"]), min_size=1, max_size=3),
    rules=st.tuples(st.booleans(), st.booleans(), st.booleans()),
)
def test_both_engines_agree_with_brute_force(size, holes, chosen, rules):
    region = frozenset(np.ndindex(size)) - holes or frozenset({(0, 0)})
    found, distinct = brute_force(region, {name: (SHAPES[name], count) for name, count in chosen.items()}, *rules)
    mask = ["".join(".#"[(row, column) in region] for column in range(size[1])) for row in range(size[0])]
    options = {"pieces": chosen, **dict(zip(("rotate", "reflect", "exact"), rules, strict=True))}
    for engine in ("search", "sat")[: 1 + (len(found) < 300)]:
        assert counts(mask, engine=engine, **options) == (len(found), distinct)
        if found:
            packing = tileart.generate(job(mask, engine=engine, **options))
            assert frozenset((piece.name, piece.cells) for piece in packing.pieces) in found
        else:
            with pytest.raises(tileart.Impossible):
                tileart.generate(job(mask, engine=engine, **options))


@pytest.mark.parametrize(
    ("region", "options", "reason"),
    [
        ((8, 8), {}, "pieces cover 60 cells and the region has 64.*exact: false"),
        ((7, 3), {"pieces": {"tetrominoes": "any"}}, "21 cells cannot be split"),
        (["###.#####"], {"pieces": {"I2": "any"}}, r"3 cells of the island at \[0, 0\]"),
        ((14, 15), {"pieces": "hexominoes"}, "checkerboard"),
        ((4, 7), {"pieces": "one-sided-tetrominoes", "reflect": False}, "checkerboard.*may not be flipped"),
        ((6, 6), {"pieces": {"T4": "any"}}, "checkerboard"),
        ([".#######", *["########"] * 6, "#######."], {"pieces": {"domino": "any"}}, "32 cells of one colour and 30"),
        ((30, 2), {}, "piece F5 fits nowhere"),
        (["####", "##..", "##.."], {"pieces": {"O4": 2}}, r"no piece fits over cell \[0, 2\]"),
        ((20, 3), {"reflect": False}, "exhausted.*Allowing reflection would solve it"),
        ((1, 4), {"pieces": "I4", "rotate": False}, "Allowing rotation would solve it"),
    ],
)
def test_impossible_comes_with_its_reason(region, options, reason):
    with pytest.raises(tileart.Impossible, match=reason) as caught:
        tileart.generate(job(region, **options))
    assert "Rules in force" in str(caught.value)
    assert ("Allowing" in str(caught.value)) == ("Allowing" in reason)


@pytest.mark.parametrize("seed", range(3))
def test_the_hexominoes_fill_the_holed_square(seed):
    assert len({piece.name for piece in tileart.generate(job(HOLED_15, seed, pieces="hexominoes")).pieces}) == 35


@pytest.mark.parametrize("pieces", [{"pentominoes": "any"}, {"tetrominoes": "any"}, {"pentominoes": 60}])
def test_a_large_packing_has_an_even_mix(pieces):
    used = Counter(piece.name for piece in tileart.generate(job((60, 60), pieces=pieces)).pieces)
    assert len(used) in (5, 12)
    assert max(used.values()) < 1.35 * min(used.values())


def test_seeds_repeat_and_differ():
    packings = [tileart.generate(job((6, 10), seed)).pieces for seed in (1, 1, 2, 3, 4)]
    assert packings[0] == packings[1]
    assert len(set(packings)) == 4


def test_spare_cells_stay_empty():
    assert (tileart.generate(job((9, 8), exact=False)).owners < 0).sum() == 12


@pytest.mark.parametrize("grid", [{}, {"columns": 17}, {"mask": {"text": "Hi"}}])
def test_a_free_packing_gets_a_region_that_it_can_fill(grid):
    packing = tileart.generate(job_of(grid=grid, generator={"method": "polyomino", "pieces": {"pentominoes": "any"}}))
    assert ((packing.owners >= 0) == packing.inside).all()


def test_pins_are_kept_and_limit_the_symmetries():
    cross = [[1, 2], [2, 1], [2, 2], [2, 3], [3, 2]]
    packing = tileart.generate(job((6, 10), pins=[{"piece": "x5", "cells": cross}, {"piece": "I5", "cell": [9, 0]}]))
    shown = {packing.pieces[place].name: packing.pieces[place].cells for place in packing.given}
    assert shown["X5"] == tuple(map(tuple, cross))
    assert (9, 0) in shown["I5"]
    assert counts((2, 3), pieces={"I2": 3}, pins=[{"piece": "I2", "cells": [[0, 0], [0, 1]]}]) == (2, 2)


@pytest.mark.parametrize("options", [{}, TWO_EACH])
def test_hints_leave_one_solution(options):
    region = (8, 7) if options else (6, 10)
    packing = tileart.generate(job(region, product={"kind": "handout", "hints": "unique"}, **options))
    pins = [{"piece": packing.pieces[place].name, "cells": packing.pieces[place].cells} for place in packing.given]
    assert 0 < len(pins) < len(packing.pieces) - 3
    assert counts(region, pins=pins, **options)[0] == 1


@pytest.mark.parametrize(("region", "asked", "found"), [((6, 10), 30, 30), ((3, 20), 5, 2)])
def test_listed_solutions_are_not_mirror_images(region, asked, found):
    packings = puzzles.first_solutions(job(region).spec, 1, asked)
    names = [np.array([piece.name for piece in packing.pieces])[packing.owners] for packing in packings]
    assert (
        len({min(grid[::a, ::b].tobytes() for a in (1, -1) for b in (1, -1)) for grid in names}) == len(names) == found
    )


@pytest.mark.parametrize(
    ("pieces", "message"),
    [
        ("pentominos5", "Did you mean 'pentominoes'"),
        ({"T": 1}, "T4 or T5"),
        ({"mine": {"shape": "#./.#"}}, "falls into parts"),
        ({"mine": {"shape": "#x"}}, "holds 'x'"),
        ({"T4": "many"}, "or any"),
        ({"T4": 0}, "0 kinds"),
    ],
)
def test_bad_pieces_are_explained(pieces, message):
    with pytest.raises(tileart.ConfigError, match=message):
        job((4, 4), pieces=pieces)


def test_own_pieces_and_overrides():
    pieces = {"trominoes": 1, "I3": 0, "mine": {"shape": "##\n#.", "count": 3}, "bar": "##"}
    assert Counter(p.name for p in tileart.generate(job((7, 2), pieces=pieces)).pieces) == {
        "L3": 1,
        "mine": 3,
        "bar": 1,
    }


def test_the_checker_rejects_broken_packings():
    packing = tileart.generate(job((8, 7), **TWO_EACH))
    first, second, *rest = packing.pieces
    mirrored = [Placed({"S4": "Z4", "Z4": "S4"}.get(piece.name, piece.name), piece.cells) for piece in packing.pieces]
    for pieces in ([second, *rest], [first, first, *rest], mirrored):
        with pytest.raises(CheckFailed):
            check(replace(packing, pieces=tuple(pieces)))


def solve(folder, text, *flags):
    (folder / "p.yaml").write_text(text)
    return CliRunner().invoke(application(), ["solve", str(folder / "p.yaml"), *flags])


def test_solve_has_three_endings(tmp_path):
    counted = solve(tmp_path, "grid: {columns: 20}\ngenerator: polyomino", "--json", "--count")
    assert (counted.exit_code, json.loads(counted.stdout)) == (0, {"status": "solved", "count": 8, "distinct": 2})
    never = solve(tmp_path, "grid: {columns: 30}\ngenerator: polyomino", "--json")
    assert (never.exit_code, json.loads(never.stdout)["status"]) == (3, "impossible")
    endless = "grid: {columns: 30, rows: 30}\ngenerator: {pieces: {I2: any}, time_limit: 0.2}"
    late = solve(tmp_path, endless, "--json", "--count")
    assert (late.exit_code, json.loads(late.stdout)["status"]) == (4, "gave_up")
    assert set(json.loads(late.stdout)) == {"status", "at_least", "searched", "reason"}


def test_solve_draws_the_answer(tmp_path):
    drawn = solve(tmp_path, "grid: {columns: 2, rows: 2}\ngenerator: {pieces: {I2: 2}, rotate: no}").stdout
    assert drawn.splitlines() == ["┏━━━━━━━┓", "┃ I2    ┃", "┣━━━━━━━┫", "┃ I2    ┃", "┗━━━━━━━┛"]


def test_another_solver_can_use_the_dimacs_file(tmp_path):
    solve(tmp_path, "grid: {columns: 4, rows: 4}\ngenerator: {pieces: {T4: 4}}", "--dimacs", str(tmp_path / "f.cnf"))
    formula = CNF(from_file=str(tmp_path / "f.cnf"))
    with Glucose4(bootstrap_with=formula) as solver:
        assert solver.solve()
        lines = [line.split(" ", 3) for line in formula.comments[1:]]
        cells = [line[3].replace("] [", "]|[").split("|") for line in lines if int(line[1]) in solver.get_model()]
    assert sorted(json.loads(cell) for piece in cells for cell in piece) == [list(cell) for cell in np.ndindex(4, 4)]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("engine", ["search", "sat"])
def test_a_long_search_shows_progress_and_stops_at_ctrl_c(tmp_path, engine):
    config = f"grid: {{columns: 10, rows: 12}}\ngenerator: {{pieces: {{pentominoes: 2}}, engine: {engine}}}"
    (tmp_path / "p.yaml").write_text(config)
    command = [sys.executable, "-m", "tileart", "solve", tmp_path / "p.yaml", "--count"]
    restore = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", preexec_fn=restore) as process:
        assert "…" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
