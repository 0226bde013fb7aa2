"""`method: knot`, and the cords of any tiling."""

import json
import math
import re
from dataclasses import replace

import numpy as np
import pytest
import shapely

import tileart
from tests.support import job_of, mostly_slow
from tileart import generate
from tileart.checker import check
from tileart.geometry.lattices import LATTICES
from tileart.runtime.errors import CheckFailed, ConfigError, Impossible


def knot(seed=1, grid=None, **generator):
    return generate(job_of(seed=seed, style="knot", grid=grid or {}, generator=generator))


def billiard_paths(tiling):
    """How many ways a ball goes round a grid of squares, bouncing off the breaks. Places are in half cells."""
    uncrossed = np.zeros_like(tiling.path_sides) if tiling.uncrossed is None else tiling.uncrossed

    def bounce(x, y, across, down):
        x, y, cell = x + across, y + down, ((2 * y + down) // 4, (2 * x + across) // 4)
        is_at_upright_side = x % 2 == 0
        side = (1 if across > 0 else 3) if is_at_upright_side else (2 if down > 0 else 0)
        is_wall = not tiling.path_sides[cell] >> side & 1
        if is_wall or uncrossed[cell] >> side & 1:
            return (x, y, -across, down) if is_wall == is_at_upright_side else (x, y, across, -down)
        return x, y, across, down

    unvisited = set()
    for row, column in np.argwhere(tiling.inside).tolist():
        for across, down in (1, 1), (1, -1), (-1, 1), (-1, -1):
            unvisited |= {(2 * column + 1 - across, 2 * row + 1, across, down)}
            unvisited |= {(2 * column + 1, 2 * row + 1 - down, across, down)}
    rounds = 0
    while unvisited:
        rounds += 1
        ball = bounce(*unvisited.pop())
        while ball in unvisited:
            unvisited.remove(ball)
            ball = bounce(*ball)
    return rounds // 2  # each is run both ways


def is_one_piece(cords):
    return shapely.MultiLineString(cords).buffer(0.01).geom_type == "Polygon"


@pytest.mark.parametrize(("columns", "rows"), [(3, 5), (4, 6), (6, 9), (5, 5), (2, 1), (1, 1)])
def test_a_plain_plait_has_as_many_cords_as_the_greatest_common_divisor_of_its_sides(columns, rows):
    assert len(knot(grid={"columns": columns, "rows": rows}, breaks=0).cords()) == math.gcd(columns, rows)


@pytest.mark.parametrize("cords", [1, 2, 3, 4, 7, 12])
@pytest.mark.parametrize("grid", [{}, {"columns": 8, "rows": 8}, {"mask": "cross"}, {"mask": "frame"}], ids=str)
def test_a_knot_has_the_cords_that_are_asked_for_and_keeps_some_symmetry(grid, cords):
    tiling = knot(grid=grid, cords=cords)
    assert len(tiling.cords()) == billiard_paths(tiling) == cords
    assert is_one_piece(tiling.cords())
    assert tiling.symmetry or (grid, cords) == ({"mask": "frame"}, 1)  # which no symmetry allows


@pytest.mark.parametrize("lattice", mostly_slow(LATTICES, 3))
def test_any_lattice_has_a_knot_of_one_closed_cord(lattice):
    (cord,) = knot(grid={"lattice": lattice}, cords=1).cords()
    assert (cord[0] == cord[-1]).all()
    assert len(cord) > 100


def test_a_knot_is_closed_and_symmetric_by_default_and_each_seed_gives_another():
    tilings = [generate(job_of(seed=seed, style="knot")) for seed in range(6)]
    assert len({str(tiling.ids) for tiling in tilings}) == 6
    for tiling in tilings:
        assert (tiling.border, tiling.maze, tiling.symmetry) == ("closed", None, "both")
        cords = shapely.MultiLineString(tiling.cords())
        mirrored = shapely.transform(cords, lambda points: points * (-1, 1) + (tiling.columns, 0))  # noqa: B023
        assert shapely.hausdorff_distance(cords, mirrored) < 0.01


def test_a_large_knot_holds_together_as_one_cord():
    assert billiard_paths(knot(grid={"columns": 70, "rows": 60}, cords=1)) == 1


def test_a_faired_knot_keeps_its_symmetry():
    tiling = knot(grid={"mask": "heart"})
    cords = shapely.MultiLineString(tiling.cords())
    mirrored = shapely.transform(cords, lambda points: points * (-1, 1) + (tiling.columns, 0))
    assert shapely.hausdorff_distance(cords, mirrored) < 0.02


@pytest.mark.parametrize(("side", "symmetry", "cords"), [(8, "quarter-turn", 1), (7, "both", 2), (5, "all", 1)])
def test_a_count_that_a_stated_symmetry_rules_out_is_refused_with_those_that_are_possible(side, symmetry, cords):
    grid = {"columns": side, "rows": side}
    with pytest.raises(Impossible) as refusal:
        knot(grid=grid, cords=cords, symmetry=symmetry)
    offered = re.findall(r"\d+", refusal.value.remedy)
    assert len(offered) >= 2
    for count in map(int, offered):
        tiling = knot(grid=grid, cords=count, symmetry=symmetry)
        assert (billiard_paths(tiling), tiling.symmetry) == (count, symmetry)


def test_the_checker_proves_the_count_and_the_breaks():
    tiling = knot(cords=3)
    with pytest.raises(CheckFailed, match="3 cords, not 2"):
        check(replace(tiling, cord_count=2))
    one_sided = tiling.uncrossed.copy()
    one_sided[np.unravel_index(one_sided.argmax(), one_sided.shape)] = 0
    with pytest.raises(CheckFailed, match="its neighbour has not"):
        check(replace(tiling, uncrossed=one_sided))


@pytest.mark.parametrize("grid", [{}, {"mask": "heart"}, {"mask": "ring"}], ids=str)
def test_the_cords_survive_a_layout_file(grid, tmp_path):
    job = job_of(style="knot", grid=grid, output="json")
    (file,) = tileart.render(job, tmp_path)
    assert "uncrossed" in json.loads(file.read_text("utf-8"))["layouts"][0]
    loaded = generate(job_of(style="knot", generator={"method": "load", "file": str(file)}))
    for before, after in zip(generate(job).cords(), loaded.cords(), strict=True):
        assert before == pytest.approx(after)


def test_a_layout_file_may_list_a_side_as_uncrossed_that_an_edit_has_closed(tmp_path):
    job = job_of(style="knot", output="json")
    (file,) = tileart.render(job, tmp_path)
    data = json.loads(file.read_text("utf-8"))
    data["layouts"][0]["uncrossed"][0][0] |= 1  # the top left cell is closed to the north
    file.write_text(json.dumps(data))
    loaded = generate(job_of(style="knot", generator={"method": "load", "file": str(file)}))
    assert (loaded.uncrossed == generate(job).uncrossed).all()


def test_a_perfect_maze_is_one_cord():
    (cord,) = generate(job_of(style="knot", generator="maze", grid=6)).cords()
    assert (cord[0] == cord[-1]).all()


def test_a_cord_on_a_wrapped_grid_ends_a_whole_number_of_repeats_from_its_start():
    tiling = knot(grid={"columns": 6, "rows": 4, "border": "wrap"}, cords=2)
    assert len(tiling.cords()) == 2
    for cord in tiling.cords():
        repeats = (cord[-1] - cord[0]) / (6, 4)
        assert repeats == pytest.approx(repeats.round())


def test_real_tiles_get_a_knot_that_they_alone_can_show():
    tiling = generate(job_of(style="knot", generator={"cords": 1}, product="plan"))
    assert tiling.uncrossed is None
    assert billiard_paths(tiling) == 1


def test_an_edit_keeps_the_other_breaks():
    tiling = knot()
    edited = tiling.with_tiles({(0, 0): tiling.ids[0][0]})
    assert (edited.uncrossed == tiling.uncrossed).all()


def test_a_set_that_lacks_some_tiles_is_refused():
    with pytest.raises(ConfigError, match="wang16"):
        job_of(tileset="labyrinth6", generator={"cords": 1})
