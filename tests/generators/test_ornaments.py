"""The layouts that the ornamental styles take by default: loops, sashiko, wiring and trees."""

from collections import Counter

import numpy as np
import pytest

from tests.support import job_of
from tileart import generate
from tileart.geometry.lattices import LATTICES
from tileart.runtime.errors import Clash
from tileart.solvers.graph import flood
from tileart.styles.alternation import bridges_out_of_turn
from tileart.styles.bridges import upper_sides

QUICK = ("square", "hex", "round", "4.8.8")
every_lattice = pytest.mark.parametrize(
    "lattice", [pytest.param(name, marks=() if name in QUICK else pytest.mark.slow) for name in LATTICES]
)


def usual(style, seed=1, **grid):
    return generate(job_of(style=style, seed=seed, grid=grid))


def degrees(tiling):
    return Counter(np.bitwise_count(tiling.path_sides[tiling.inside]).tolist())


@every_lattice
def test_ribbons_are_closed_loops_that_fill_most_of_the_grid(lattice):
    tiling = usual("ribbons", lattice=lattice)
    counts = degrees(tiling)
    assert tiling.maze is None
    assert tiling.border == "closed"
    assert set(counts) <= {0, 2, 4}
    assert counts[0] < 0.4 * counts.total()
    assert tiling.weave or not counts[4]


@pytest.mark.parametrize("lattice", QUICK)
def test_each_ribbon_goes_over_and_under_by_turns(lattice):
    tiling = generate(job_of(generator="loops", seed=2, style="ribbons", grid={"lattice": lattice}))
    geometry = tiling.geometry
    sides = tiling.path_sides.ravel().tolist()
    upper = upper_sides(tiling)
    upper = np.where(bridges_out_of_turn(tiling), tiling.path_sides ^ upper, upper).ravel().tolist()

    def open_sides(cell):
        return [side for side in range(geometry.sides) if sides[cell] >> side & 1]

    assert tiling.bridges.sum() > 3
    for bridge in np.flatnonzero(tiling.bridges):
        for first_side in open_sides(bridge):
            cell, side = bridge, first_side
            while True:
                cell, entry = geometry.neighbours()[cell, side], int(geometry.back[cell, side])
                if upper[cell]:
                    break
                (side,) = set(open_sides(cell)) - {entry}
            assert upper[bridge] >> first_side & 1 != upper[cell] >> entry & 1


def test_loops_need_not_cross():
    tiling = generate(job_of(generator={"method": "loops", "crossings": False}, grid=10))
    assert set(degrees(tiling)) <= {0, 2}
    assert not tiling.weave


def test_hitomezashi_alternates_along_every_line_and_is_mirrored():
    sides = usual("stitch", columns=24, rows=30).path_sides
    goes_east, goes_south = sides >> 1 & 1, sides >> 2 & 1
    assert (goes_east[:, 1:] != goes_east[:, :-1]).all()
    assert (goes_south[1:] != goes_south[:-1]).all()
    assert (goes_east == goes_east[::-1]).all()
    assert (goes_south == goes_south[:, ::-1]).all()


@pytest.mark.parametrize("lattice", ["square", "hex", "round"])
def test_seeds_give_different_sashiko(lattice):
    assert len({usual("stitch", seed, lattice=lattice).path_sides.tobytes() for seed in range(8)}) >= 6


@every_lattice
def test_no_line_of_stitches_ends_in_the_air(lattice):
    tiling = usual("stitch", lattice=lattice)
    counts = degrees(tiling)
    assert tiling.maze is None
    assert not counts[1]
    assert counts[0] < 0.5 * counts.total()


@every_lattice
def test_a_board_has_packages_and_uses_most_of_its_cells(lattice):
    tiling = usual("circuit", lattice=lattice)
    counts = degrees(tiling)
    assert tiling.maze is None
    assert sum(count for degree, count in counts.items() if degree > 2) > 5
    assert counts[0] < 0.35 * counts.total()


@every_lattice
def test_a_vine_is_one_tree(lattice):
    tiling = usual("vine", lattice=lattice)
    assert tiling.maze is None
    cells = np.flatnonzero(tiling.inside)
    assert (flood(tiling.path_sides, tiling.geometry, cells[:1]).distance[cells] >= 0).all()
    assert np.bitwise_count(tiling.path_sides).sum() == 2 * (len(cells) - 1)


def test_a_vine_of_real_tiles_keeps_to_four_moulds():
    assert job_of(style="vine", product="plan").spec.tileset.name == "vine4"


@pytest.mark.parametrize("style", ["ribbons", "stitch", "circuit", "vine"])
@pytest.mark.parametrize("asked", [{"generator": "maze"}, {"generator": {"weave": 0}}, {"product": {"solution": True}}])
def test_a_maze_is_still_there_for_the_asking(style, asked):
    assert generate(job_of(style=style, grid=6, **asked)).maze


@pytest.mark.parametrize("style", ["ribbons", "stitch", "circuit", "vine"])
@pytest.mark.parametrize(
    "grid",
    [
        {"columns": 1, "rows": 1},
        {"columns": 5, "rows": 1},
        {"columns": 5, "rows": 3, "border": "wrap"},
        {"columns": 4, "border": "open"},
        {"mask": "##..#/##..#/....#"},
    ],
    ids=str,
)
def test_an_awkward_grid_gets_a_layout_that_it_can_hold(style, grid, caplog):
    tiling = usual(style, **grid)
    assert tiling.maze is None
    assert tiling.border == grid.get("border", tiling.border)
    assert not caplog.messages


@pytest.mark.parametrize(
    ("method", "config", "reason"),
    [
        ("loops", {"grid": {"columns": 5, "rows": 1}}, "too narrow"),
        ("loops", {"tileset": "reduced10"}, "blank tile"),
        ("sashiko", {"grid": {"lattice": "penrose"}}, "turns by quarters or sixths"),
        ("sashiko", {"grid": {"columns": 5, "border": "wrap"}}, "even numbers"),
        ("wiring", {"tileset": "labyrinth6"}, "a tile for every way"),
        ("wiring", {"grid": 200}, "at most"),
        ("tree", {"grid": 300}, "at most"),
    ],
)
def test_a_method_that_is_named_refuses_what_it_cannot_lay(method, config, reason):
    with pytest.raises(Clash, match=reason):
        job_of(generator=method, **config)
