"""The girih lattice, which is laid another way for each seed. `test_contract.py` has what all lattices must do."""

from collections import Counter

import numpy as np
import pytest
import shapely

import tileart
from tests.support import file_of, job_of, png_pixels
from tileart.checker.floors import check_repeat
from tileart.runtime.errors import CheckFailed

ANGLES = {
    (144,) * 10: "decagon",
    (108,) * 5: "pentagon",
    (72, 72, 108, 108): "rhombus",
    (72, 72, 144, 144, 144, 144): "hexagon",
    (72, 72, 72, 72, 216, 216): "bowtie",
}


def floor(seed, columns=16, rows=16, **grid):
    return tileart.generate(job_of(seed=seed, grid={"lattice": "girih", "columns": columns, "rows": rows, **grid}))


def outlines(tiling):
    return [tiling.outline(cell) @ [1, 1j] for cell in np.argwhere(tiling.inside)]


def name_of(corners):
    edges = np.roll(corners, -1) - corners
    angles = 180 - np.angle(edges / np.roll(edges, 1), deg=True)
    return ANGLES[tuple(sorted(angles.round().astype(int).tolist()))]


def polygon(corners):
    return shapely.Polygon(np.column_stack([corners.real, corners.imag]))


def places(tiles):
    """The tiles' centres about their own mean, in an order that does not depend on their rows."""
    centres = np.array([corners.mean() for corners in tiles])
    return np.sort((centres - centres.mean() + 0.00123 * (1 + 1j)).round(2))


@pytest.mark.parametrize("seed", range(6))
def test_a_panel_has_the_five_tiles_with_equal_edges_and_two_mirrors(seed):
    tiles = outlines(floor(seed))
    assert set(map(name_of, tiles)) == set(ANGLES.values())
    lengths = np.concatenate([np.abs(np.roll(corners, -1) - corners) for corners in tiles])
    assert np.ptp(lengths) < 1e-9
    assert places([corners.conj() for corners in tiles]) == pytest.approx(places(tiles))
    assert places([-corners for corners in tiles]) == pytest.approx(places(tiles))


def test_decagons_take_most_of_the_floor_and_no_tile_is_far_from_one():
    tiles = outlines(floor(1, 30, 30))
    decagons = shapely.union_all([polygon(corners) for corners in tiles if name_of(corners) == "decagon"])
    edge = abs(tiles[0][1] - tiles[0][0])
    assert decagons.area > 0.5 * sum(polygon(corners).area for corners in tiles)
    assert max(decagons.distance(polygon(corners)) for corners in tiles) < 2 * edge


def test_each_seed_lays_them_another_way_and_always_the_same_way():
    assert len({places(outlines(floor(seed, 20, 20))).tobytes() for seed in range(12)}) == 12
    # Layout files and maze codes hold only the seed, so these can never change.
    counts = [Counter(map(name_of, outlines(floor(7, 24, 20, border=border)))) for border in ("open", "wrap")]
    expected = [[123, 40, 50, 124, 142], [92, 40, 50, 114, 128]]
    assert [[count[name] for name in ANGLES.values()] for count in counts] == expected


@pytest.mark.parametrize(("columns", "rows"), [(5, 5), (12, 9), (40, 6), (20, 20)])
def test_a_repeat_covers_its_rectangle_once(columns, rows):
    tiling = floor(3, columns, rows, border="wrap")
    period = tiling.geometry.period
    shifts = [across * period.real + 1j * down * period.imag for across in (-1, 0, 1) for down in (-1, 0, 1)]
    tiles = [polygon(corners + shift) for corners in outlines(tiling) for shift in shifts]
    assert sum(tile.area for tile in tiles) == pytest.approx(9 * period.real * period.imag)
    assert shapely.union_all(shapely.buffer(tiles, 1e-6)).contains(shapely.box(0, 0, period.real, period.imag))


def test_the_checker_finds_a_gap_in_a_repeat():
    lattice = floor(3, 8, 8, border="wrap").geometry
    tiles = lattice.polygons_of(*np.nonzero(lattice.present))
    check_repeat(tiles, lattice.period)
    with pytest.raises(CheckFailed, match="gap"):
        check_repeat(tiles[1:], lattice.period)


def test_a_repeat_has_all_five_tiles_by_default_and_shows_no_join():
    config = {"grid": {"lattice": "girih", "border": "wrap"}, "product": {"repeat": True}, "page": [90, 90]}
    assert len(set(map(name_of, outlines(tileart.generate(job_of(**config)))))) == 5
    pixels = png_pixels(file_of("png", 200, **config)).astype(int)
    # The page's edges lie on mirrors, so each is like the opposite one.
    assert np.abs(pixels[0] - pixels[-1]).mean() < 6
    assert np.abs(pixels[:, 0] - pixels[:, -1]).mean() < 6
    assert pixels[0].std() > 20


@pytest.mark.parametrize("border", ["open", "wrap"])
def test_a_layout_file_opens_on_its_own_tiles_whatever_the_seed(border, tmp_path):
    config = {"seed": 5, "grid": {"lattice": "girih", "border": border, "rows": 12}, "generator": "random"}
    first = tileart.generate(job_of(**config))
    path = tmp_path / "layout.json"
    path.write_bytes(file_of("json", **config))
    again = tileart.generate(job_of(seed=99, generator={"file": str(path)}))
    assert first.path_sides.any()
    assert again.ids == first.ids
    assert np.array_equal(again.geometry.centres, first.geometry.centres)


def test_each_maze_of_a_series_has_tiles_of_its_own_and_its_code_brings_them_back():
    grid = {"lattice": "girih", "columns": 15, "rows": 15}
    mazes = tileart.generate_all(job_of(grid=grid, product={"kind": "handout", "count": 3}))
    again = tileart.generate_all(job_of(seed=77, product={"kind": "handout", "codes": [m.maze.code for m in mazes]}))
    assert len({maze.geometry.centres.tobytes() for maze in mazes}) == 3
    for maze, remade in zip(mazes, again, strict=True):
        assert remade.ids == maze.ids
        assert np.array_equal(remade.geometry.centres, maze.geometry.centres)


@pytest.mark.parametrize("symmetry", ["left-right", "top-bottom", "both", "half-turn"])
@pytest.mark.parametrize("grid", [{}, {"border": "wrap"}, {"mask": "circle"}], ids=str)
def test_paths_can_keep_the_mirrors_of_the_tiles(symmetry, grid):
    grid = {"lattice": "girih", "columns": 14, "rows": 14, **grid}
    tiling = tileart.generate(job_of(seed=2, grid=grid, generator={"method": "random", "symmetry": symmetry}))
    rows, columns = np.nonzero(tiling.inside)
    doors, _ = tiling.geometry.doors_of(rows, columns)
    is_open = (tiling.path_sides[rows, columns, None] >> np.arange(10) & 1).astype(bool)
    open_doors = doors[is_open] - complex(*tiling.geometry.mask_box.centre)
    # A repeat's outer tiles have their images in the next repeat.
    inner_doors = open_doors[np.abs(open_doors) < 4]
    images = {"left-right": -inner_doors.conj(), "half-turn": -inner_doors}.get(symmetry, inner_doors.conj())
    assert 0 < is_open.mean() < 0.5
    assert np.abs(np.subtract.outer(images, open_doors)).min(axis=1).max() < 1e-6


def test_a_repeat_that_is_too_small_a_drop_and_a_quarter_turn_are_refused_by_name():
    with pytest.raises(tileart.ConfigError, match="at least 5 columns and rows"):
        floor(1, 4, 9, border="wrap")
    with pytest.raises(tileart.ConfigError, match=r"grid\.lattice"):
        job_of(grid={"lattice": "girih", "border": "wrap"}, product={"repeat": {"drop": "half"}})
    with pytest.raises(tileart.ConfigError, match=r"grid\.lattice"):
        job_of(grid={"lattice": "girih"}, generator={"symmetry": "quarter-turn"})
