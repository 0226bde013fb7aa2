from itertools import combinations

import pytest
from hypothesis import example, given

from tests.generators.support import (
    ahead,
    assert_edges_match,
    assert_sound_maze,
    drawn_cells,
    examples,
    is_one_piece,
    loop_count,
    make,
    masks,
)
from tileart import Impossible


def labyrinth(columns=None, rows=None, tileset="labyrinth6", mask=None, **options):
    return make(tileset, {"method": "labyrinth", **options}, columns, rows, mask=mask)


def or_none(*arguments, **keys):
    try:
        return labyrinth(*arguments, **keys)
    except Impossible:
        return None


def path_ends(cell, left):
    """Where a path from this cell through all the others can end."""
    onward = {ahead(cell, side) for side in range(4)} & left
    return {end for other in onward for end in path_ends(other, left - {other})} if left else {cell}


@pytest.mark.parametrize("columns", [1, 2, 3, 4, 5, 12, 17])
def test_automatic_ends_suit_every_rectangle(columns):
    for rows in (1, 2, 3, 4, 5, 12, 17):
        tiling = labyrinth(columns, rows)
        assert_sound_maze(tiling)
        assert len(tiling.maze.solution) == columns * rows


@pytest.mark.parametrize("size", [(2, 2), (2, 5), (7, 4), (20, 20)])
def test_one_loop(size):
    tiling = labyrinth(*size, loop=True)
    assert_edges_match(tiling)
    assert is_one_piece(tiling)
    assert (loop_count(tiling), tiling.maze) == (1, None)


@pytest.mark.parametrize("size", [(4, 3), (3, 3), (4, 2)])
def test_given_ends_agree_with_brute_force(size):
    cells = {(row, column) for row in range(size[1]) for column in range(size[0])}
    for start, finish in combinations(sorted(cells), 2):
        expected = finish in path_ends(start, cells - {start})
        assert bool(or_none(*size, "wang16", start=start, finish=finish)) == expected


@examples(100)
@example("###\n###\n##.\n###")
@given(masks(most=4))
def test_a_shape_is_refused_only_if_no_path_joins_two_outer_cells(mask):
    cells = drawn_cells(mask)
    outer = {cell for cell in cells if any(ahead(cell, side) not in cells for side in range(4))}
    tiling = or_none(mask=mask)
    assert bool(tiling) == any(path_ends(start, cells - {start}) & outer for start in outer)
    if tiling:
        assert_sound_maze(tiling)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"columns": 5, "rows": 5, "loop": True}, "odd × odd"),
        ({"columns": 6, "rows": 6, "start": "top-left", "finish": "bottom-right"}, "different colours"),
        ({"columns": 6, "rows": 6, "finish": "centre"}, "dead-end tile"),
        ({"mask": "##.##\n##.##"}, "separate parts"),
        ({"mask": ".#.\n###\n.#."}, "parity"),
    ],
)
def test_what_cannot_be_done_is_explained(options, words):
    with pytest.raises(Impossible, match=words):
        labyrinth(**options)
