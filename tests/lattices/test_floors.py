"""Penrose and spectre floors, measured with Shapely and trimesh."""

import io
from collections import Counter

import numpy as np
import pytest
import shapely
import trimesh

import tileart
from tests.support import files_of, job_of, pdf_texts
from tileart.checker.floors import check_cover
from tileart.geometry import paths
from tileart.runtime.errors import CheckFailed
from tileart.styles.courses import course, room_in

each_floor = pytest.mark.parametrize("lattice", ["penrose", "spectre", "spectre-curved"])
SPECTRE_AREA = 3 * (1 + 3**0.5)


def floor(lattice, columns=12, rows=9, **config):
    return tileart.generate(job_of(grid={"lattice": lattice, "columns": columns, "rows": rows}, **config))


def outlines(tiling):
    return [tiling.outline(cell) for cell in np.argwhere(tiling.inside)]


@pytest.mark.parametrize("size", [(1, 1), (2, 40), (25, 18)])
@pytest.mark.parametrize("lattice", ["penrose", "spectre"])
def test_there_is_no_gap_or_overlap(lattice, size):
    rings = outlines(floor(lattice, *size))
    whole = shapely.union_all(tiles := [*map(shapely.Polygon, rings)])
    assert (whole.geom_type, len(whole.interiors)) == ("Polygon", 0)
    assert whole.area == pytest.approx(sum(tile.area for tile in tiles))
    points = np.vstack(rings)
    assert len(np.unique(points, axis=0)) == len(np.unique((points + 1e-4 / 7).round(3), axis=0))


def test_thick_rhombs_outnumber_thin_ones_by_the_golden_ratio():
    areas = Counter(round(shapely.Polygon(ring).area, 3) for ring in outlines(floor("penrose", 45, 45)))
    assert areas.keys() == {0.951, 0.588}
    assert areas[0.951] / areas[0.588] == pytest.approx(1.618, rel=0.04)


def test_every_spectre_is_the_same_way_up():
    steps = [np.diff(ring @ [1, 1j], append=ring[0] @ [1, 1j]) for ring in outlines(floor("spectre"))]
    assert len({tuple(np.angle(np.roll(own, 1) / own, deg=True).round()) for own in steps}) == 1
    assert np.abs(steps) == pytest.approx(abs(steps[0][0]))


@pytest.mark.parametrize("lattice", ["penrose", "spectre"])
def test_the_checker_finds_a_gap_and_an_overlap(lattice):
    rings = np.array(outlines(floor(lattice))) @ [1, 1j]
    for spoiled in (
        np.delete(rings, 53, axis=0),
        np.vstack([rings, rings[53]]),
        rings + 0.1 * (np.arange(108) == 53)[:, None],
    ):
        with pytest.raises(CheckFailed, match="gap or an overlap"):
            check_cover(spoiled)


@each_floor
def test_a_maze_steps_between_tiles_that_touch_and_is_stored_whole(lattice, here):
    config = {"grid": {"lattice": lattice, "columns": 9, "rows": 9, "mask": "circle"}, "generator": "maze"}
    maze = tileart.generate(job_of(**config))
    route = shapely.buffer([shapely.Polygon(maze.outline(cell)) for cell in maze.maze.solution], 0.01)
    assert (shapely.area(shapely.intersection(route[1:], route[:-1])) > 0.005).all()
    (here / "maze.json").write_bytes(files_of(output="json", **config)[".json"])
    loaded = tileart.generate(job_of(generator={"file": "maze.json"}))
    assert (loaded.lattice, loaded.ids, loaded.maze.solution.tolist()) == (
        lattice,
        maze.ids,
        maze.maze.solution.tolist(),
    )


@each_floor
def test_paths_meet_from_tile_to_tile(lattice):
    plane = floor(lattice).geometry
    doors, ways = plane.doors_of(*np.divmod(np.arange(plane.size), plane.columns))
    others, met = plane.neighbours(), plane.neighbours() >= 0
    assert doors[others, plane.back][met] == pytest.approx(doors[met])
    assert ways[others, plane.back][met] == pytest.approx(-ways[met])


def test_a_ribbon_keeps_its_width_and_stays_within_its_rhomb():
    plane = floor("penrose").geometry
    for shape in {plane.shape_at(cell) for cell in np.ndindex(9, 12)}:
        tile, half = shapely.Polygon(paths.flatten(shape.outline, 1e-4)), 0.39 * room_in(shape)
        for sides in np.ndindex(4, 4):
            middle, rim = (paths.flatten(course(shape, *sides, by, run_on=False), 1e-4) for by in (0, half))
            assert tile.buffer(1e-3).contains(shapely.LineString(rim))
            assert shapely.distance(shapely.points(rim), shapely.LineString(middle)) == pytest.approx(half, abs=2e-3)


@pytest.mark.parametrize("lattice", ["penrose", "spectre"])
def test_arcs_end_only_at_the_border(lattice):
    tiling = floor(lattice)
    inner = shapely.union_all([*map(shapely.Polygon, outlines(tiling))]).buffer(-0.05)
    loose = [line[end] for line in tiling.strands() if np.hypot(*(line[0] - line[-1])) > 0.05 for end in (0, -1)]
    assert loose
    assert not shapely.contains(inner, shapely.points(loose)).any()


@pytest.mark.parametrize("lattice", ["spectre", "spectre-curved"])
def test_one_mould_makes_a_spectre_floor(lattice):
    product = {"process": "print3d", "tile_size": 20, "thickness": 4, "clearance": 0, "corner_radius": 0}
    (data,) = files_of(grid={"lattice": lattice}, product=product, output="stl").values()
    solid = trimesh.load(io.BytesIO(data), "stl")
    assert solid.is_watertight
    assert solid.volume == pytest.approx(SPECTRE_AREA * 20**2 * 4, rel=0.01)


@each_floor
@pytest.mark.parametrize(
    "product", ["plan", *({"process": one, "copies": "layout"} for one in ("home", "laser", "ceramic"))]
)
def test_a_floor_can_be_made(lattice, product):
    files = files_of(grid={"lattice": lattice, "columns": 4, "rows": 3}, product=product, output="pdf csv")
    rows = [line.split(",") for line in files[".csv"].decode("utf-8-sig").splitlines()[1:]]
    assert sum(int(row[1]) for row in rows) == 12
    assert len(rows) == (2 if lattice == "penrose" else 1)
    assert pdf_texts(files[".pdf"])
