from itertools import combinations

import pytest
from hypothesis import example, given

from tests.generators.support import (
    ahead,
    assert_edges_match,
    assert_sound_maze,
    count_cells,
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


def route_cells(tiling):
    return {tuple(cell) for cell in tiling.maze.solution.tolist()}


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
        assert (route_cells(labyrinth(*size, "wang16", start=start, finish=finish)) == cells) == expected


@examples(100)
@example("###\n###\n##.\n###")
@given(masks(most=4))
def test_cells_are_left_out_only_if_no_path_joins_two_outer_cells(mask):
    cells = drawn_cells(mask)
    outer = {cell for cell in cells if any(ahead(cell, side) not in cells for side in range(4))}
    tiling = labyrinth(mask=mask)
    assert_sound_maze(tiling)
    assert (route_cells(tiling) == cells) == any(path_ends(start, cells - {start}) & outer for start in outer)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"columns": 5, "rows": 5, "loop": True}, "odd × odd"),
        ({"columns": 6, "rows": 6, "start": "top-left", "finish": "bottom-right"}, "different colours"),
    ],
)
def test_where_parity_forbids_every_cell_one_is_left_out_and_a_note_says_why(options, words, heard):
    tiling = labyrinth(**options)
    assert_edges_match(tiling)
    assert is_one_piece(tiling)
    assert count_cells(tiling, 2) == options["columns"] * options["rows"] - 1
    (note,) = heard.notes
    assert "leaves out 1 of" in note
    assert words in note


def test_separate_parts_are_joined(heard):
    tiling = labyrinth(mask="##.##\n##.##", loop=True)
    assert is_one_piece(tiling)
    assert count_cells(tiling, 2) == 10
    assert "2 parts" in heard.notes[0]


def test_a_lopsided_shape_is_seen_through_without_a_search(heard):
    # It has as many dark cells as light, but not on each side of its middle. SAT takes minutes to prove that.
    tiling = make("labyrinth6", {"method": "labyrinth", "loop": True}, 38, 34, mask="heart")
    assert is_one_piece(tiling)
    assert "2 × 2 blocks" in heard.notes[0]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"columns": 6, "rows": 6, "finish": "centre"}, "dead-end tile"),
        ({"mask": ".#.\n###\n.#.", "loop": True}, "too thin for a loop"),
        ({"columns": 5, "rows": 5, "loop": True, "tileset": {"name": "labyrinth6", "weights": {5: 0}}}, "odd × odd"),
    ],
)
def test_what_cannot_be_done_is_explained(options, words):
    with pytest.raises(Impossible, match=words):
        labyrinth(**options)
