from itertools import product

import pytest

from tests.generators.support import assert_edges_match, edges_of, make, messages
from tileart import ConfigError


def seeded(tileset="minimal4", columns=6, rows=5, seed=1, **options):
    return make(tileset, {"method": "seeded", **options}, columns, rows, seed)


def test_all_256_minimum_sets_fill_a_grid():
    for tiles in product((0, 2, 4, 6), (1, 3, 5, 7), (8, 10, 12, 14), (9, 11, 13, 15)):
        tiling = seeded("wang16", tiles=list(tiles))
        assert_edges_match(tiling)
        assert {int(name) for row in tiling.ids for name in row} <= set(tiles)


@pytest.mark.parametrize(
    ("given", "labels"), [("011", "011011"), ("10...", "100000"), ([1, 0], "101010"), (1, "111111"), (10, "101010")]
)
def test_top_and_left_are_as_given(given, labels):
    edges = edges_of(seeded(rows=6, top=given, left=given))
    assert "".join(edges[0, n][0][0] for n in range(6)) == labels
    assert "".join(edges[n, 0][3][0] for n in range(6)) == labels


def test_the_top_row_may_be_given_as_tiles():
    top = seeded(seed=5).ids[0]
    assert seeded(top=top).ids[0] == top


def test_sierpinski_triangles():
    tiling = seeded("wang16", 16, 16, tiles=[0, 7, 14, 9], top="10...", left="0")
    assert [[name in ("7", "14") for name in row] for row in tiling.ids] == [
        [row & column == 0 for column in range(16)] for row in range(16)
    ]


@pytest.mark.parametrize(("tileset", "most"), [("wang16", 4), ("reduced10", 4), ("labyrinth6", 4), ("segment70", 16)])
def test_a_larger_set_says_which_tiles_it_picked_and_they_can_be_given_back(tileset, most):
    with messages() as heard:
        tiling = seeded(tileset, 12, 12)
    picked = heard[0].split("[")[1].rstrip("]").split(", ")
    assert len(picked) == most
    assert_edges_match(tiling)
    again = seeded(tileset, 12, 12, tiles=picked)
    assert again.ids == tiling.ids


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"tiles": [0, 2, 1, 8]}, r"\(north 1, west 1\).*9, 11, 13, 15"),
        ({"tiles": [0, 2, 1, 8, 9]}, "share the pair"),
        ({"tiles": [6, 7, 14, 9], "top": [6, 6]}, "cannot be in place 1"),
        ({"tiles": [6, 7, 14, 9], "top": [5]}, "not in the minimum set"),
        ({"top": "0101010"}, "7 entries"),
    ],
)
def test_faults_are_named(options, words):
    with pytest.raises(ConfigError, match=words):
        seeded("wang16", **options)
