from dataclasses import replace

import numpy as np
import pytest

from tests.generators.support import job
from tileart import ConfigError
from tileart.model.grid import Grid
from tileart.tilesets import built_in
from tileart.tilesets.unplaceable import describe_unplaceable


def chosen(**section):
    return job(section, "random").spec.tileset


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("wang16", range(16)),
        ("reduced10", [3, 5, 6, 7, 9, 10, 11, 12, 13, 14]),
        ("labyrinth6", [3, 5, 6, 9, 10, 12]),
        ("minimal4", [6, 7, 14, 9]),
    ],
)
def test_a_wang_id_sums_the_sides_that_paths_leave_by(name, ids):
    tileset = built_in(name)
    assert [int(tile.id) for tile in tileset.tiles] == list(ids)
    assert [sum(int(edge[0]) << side for side, edge in enumerate(tile.edges)) for tile in tileset.tiles] == list(ids)
    assert not tileset.rotate


def test_vine4_is_a_minimum_set_that_turns_into_all_but_blank_and_crossroads():
    vine = built_in("vine4")
    assert [int(tile.edges[0][0]) + 2 * int(tile.edges[3][0]) for tile in vine.tiles] == [0, 1, 2, 3]
    assert set(vine.path_sides.ravel().tolist()) == set(range(1, 15))


def test_the_segment_sets_nest():
    full, game, small = (set(built_in(f"segment{size}").numbers) for size in (70, 64, 36))
    assert (len(full), len(game), len(small)) == (70, 64, 36)
    assert full - game == {"0", "12345678", "1357", "2468", "1256", "1458"}
    assert small < full


def test_every_pattern_is_found_by_bits_and_by_digits_the_right_way_up():
    tileset = built_in("segment70")
    for bits in (f"{number:08b}" for number in range(256)):
        digits = "".join(str(n + 1) for n in range(8) if bits[n] == "1") or "0"
        for spelling in (bits, digits):
            number, turns = tileset.find(spelling)
            assert "".join(label for edge in tileset.tiles[number].edges_after_turns(turns) for label in edge) == bits


def test_turns_of_a_tile_share_an_id_and_its_mirror_image_does_not():
    find = built_in("segment70").find
    assert len({find(name)[0] for name in ("1236", "3458", "2567", "1478", "11100100")}) == 1
    assert find("2347")[0] != find("1236")[0]


def test_include_exclude_and_weights():
    tileset = chosen(name="wang16", include=[3, 5, 6], exclude=[5], weights={6: 4})
    assert [(tile.id, tile.weight) for tile in tileset.tiles] == [("3", 1), ("6", 4)]


@pytest.mark.parametrize(
    ("section", "words"),
    [
        ({"name": "wang61"}, "wang16"),
        ({"name": "reduced10", "include": [15]}, "no tile '15'"),
        ({"name": "segment64", "include": ["00000000"]}, "no tile"),
        ({"name": "minimal4", "exclude": [6, 7, 14, 9]}, "no tile is left"),
        ({"name": "wang16", "exclude": [3], "weights": {3: 2}}, "left out"),
        ({"name": "segment70", "weights": {1236: 2, 3458: 3}}, "another spelling"),
        ({"tiles": [{"id": "a", "edges": [0, 0, 0, 0, 0]}]}, "four edges"),
        ({"tiles": [{"id": "a", "edges": [0, 0, 0, 0]}] * 2}, "two tiles"),
    ],
)
def test_faults_are_named(section, words):
    with pytest.raises(ConfigError, match=words):
        chosen(**section)


def test_a_tile_of_twelve_sides_that_fits_nowhere_is_named():
    floor = built_in("3.12.12")
    (plain,) = floor.tiles
    grid = Grid(np.ones((6, 12), dtype=bool), lattice="3.12.12")
    assert not list(describe_unplaceable(floor, grid))

    # Only dodecagons have a twelfth side, but the triangles touch nothing else.
    misfit = replace(plain, edges=(*plain.edges[:11], ("a", "b")))
    (sentence,) = describe_unplaceable(replace(floor, tiles=(misfit,)), grid)
    assert sentence == "tile '0' can never be placed: nothing matches its twelfth side (a, b)"
