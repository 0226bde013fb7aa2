"""Whichever way a layout reaches a product, a wrong one is stopped before any file is written."""

from dataclasses import replace

import numpy as np
import pytest

import tileart
from tests.support import job_of
from tileart.generators import GENERATORS


@pytest.fixture
def spoil(monkeypatch):
    """Makes a method pass all its layouts through `fault`. Only this knows how a generator is called."""

    def spoil(method, fault):
        generator = GENERATORS[method]
        run, puzzles = generator.run, generator.puzzles
        monkeypatch.setitem(vars(generator), "run", lambda *given: fault(run(*given)))
        if puzzles:
            spoilt = replace(puzzles, solutions=lambda *given: map(fault, puzzles.solutions(*given)))
            monkeypatch.setitem(vars(generator), "puzzles", spoilt)

    return spoil


def one_wrong_tile(tiling):
    tiles = tiling.tiles.copy()
    tiles[1, 1] ^= 1
    return replace(tiling, tiles=tiles)


def all_blank(tiling):
    """Every edge matches, so only the other promises are broken."""
    return replace(tiling, tiles=np.zeros_like(tiling.tiles))


def one_row_short(tiling):
    return replace(tiling, tiles=tiling.tiles[:-1], turns=tiling.turns[:-1])


def route_skips_a_cell(tiling):
    return replace(tiling, maze=replace(tiling.maze, solution=np.delete(tiling.maze.solution, 1, axis=0)))


def with_a_loop(tiling):
    """Opens a wall between two cells of the top row. In wang16, 2 is a path to the east and 8 one to the west."""
    tiles = tiling.tiles.copy()
    column = np.flatnonzero(tiles[0, :-1] & 2 == 0)[0]
    tiles[0, column : column + 2] += (2, 8)
    return replace(tiling, tiles=tiles)


def piece_missing(packing):
    return replace(packing, pieces=packing.pieces[1:])


def piece_twice(packing):
    return replace(packing, pieces=(*packing.pieces, packing.pieces[0]))


GRID = {"tileset": "wang16", "grid": {"columns": 8, "rows": 8}}
BOARD = {"tileset": "wang16"}
PIECES = {"generator": {"pieces": {"tetrominoes": 2}}}
SOLUTIONS = {"product": {"kind": "contact", "over": "solutions", "count": 2}}
CASES = {
    "fill": ("random", GRID, one_wrong_tile, "does not match"),
    "fill of another size": ("random", GRID, one_row_short, "size"),
    "pinned fill": ("random", {"grid": {"columns": 4, "pins": [{"cell": [1, 1], "tile": 15}]}}, all_blank, "pinned"),
    "seeded": ("seeded", GRID, one_wrong_tile, "does not match"),
    "plan": ("random", {**GRID, "product": "plan"}, one_wrong_tile, "does not match"),
    "sheet": ("random", {**GRID, "product": {"kind": "sheet", "copies": "layout"}}, one_wrong_tile, "does not match"),
    "thumbnails": ("random", {**GRID, "product": {"kind": "contact", "count": 2}}, one_wrong_tile, "does not match"),
    "maze": ("maze", GRID, route_skips_a_cell, "crosses a wall"),
    "maze with a loop": ("maze", GRID, with_a_loop, "loop"),
    "maze handout": ("maze", {**GRID, "product": "handout"}, route_skips_a_cell, "crosses a wall"),
    "maze code": ("maze", {"product": {"kind": "handout", "codes": "1724-AC1N-Z000"}}, with_a_loop, "loop"),
    "labyrinth": ("labyrinth", GRID, route_skips_a_cell, "crosses a wall"),
    "edge puzzle": ("puzzle", BOARD, all_blank, "used 16 times"),
    "kit": ("puzzle", {**BOARD, "product": "handout"}, all_blank, "used 16 times"),
    "kit with hints": ("puzzle", {**BOARD, "product": {"kind": "handout", "hints": 2}}, all_blank, "used 16 times"),
    "edge puzzle's solutions": ("puzzle", {**BOARD, **SOLUTIONS}, all_blank, "used 16 times"),
    "packing": ("polyomino", PIECES, piece_missing, "not covered"),
    "packing handout": ("polyomino", {**PIECES, "product": "handout"}, piece_twice, "covered twice"),
    "packing's pieces": ("polyomino", {**PIECES, "product": "sheet"}, piece_missing, "not covered"),
    "packing's solutions": ("polyomino", {**PIECES, **SOLUTIONS}, piece_twice, "covered twice"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_wrong_layout_is_never_written(name, spoil, tmp_path):
    method, config, fault, words = CASES[name]
    job = job_of(**{**config, "generator": {"method": method, **config.get("generator", {})}})
    assert tileart.generate_all(job)
    spoil(method, fault)
    with pytest.raises(tileart.TileartError, match=f"failed tileart's own check.*{words}") as caught:
        tileart.render(job, tmp_path)
    assert caught.value.exit_status == 1
    assert list(tmp_path.iterdir()) == []
