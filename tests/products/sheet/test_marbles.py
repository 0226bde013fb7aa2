"""A marble stays in its maze. The printed meshes are put together, and a ball is rolled over their surface."""

import csv
from collections import Counter

import numpy as np
import pytest
import shapely
import trimesh
from scipy import ndimage

import tileart
from tests.products.sheet.reading import make
from tests.support import job_of
from tileart.processes.print3d.marbles import cups_for_open_ends

SIZE, TRAY_FLOOR = 40, 2
STEP = 0.5
"""The side of a square of the height map, in millimetres."""
MARGIN = 80
"""The bare table round the layout."""


def surface(file):
    """Points all over a mesh: x + iy as on the page, with y down, and their heights."""
    points, _ = trimesh.sample.sample_surface(mesh := trimesh.load(file), int(mesh.area * 20), seed=1)
    return points[:, 0] - 1j * points[:, 1], points[:, 2]


def centred(places, heights):
    """A tile's points, measured from the centre of its underside."""
    underside = places[heights < 1e-6]
    centre = shapely.multipoints(np.column_stack([underside.real, underside.imag])).convex_hull.centroid
    return places - complex(centre.x, centre.y), heights


def side_middles(layout, cell):
    corners = layout.outline(cell) @ (1, 1j) * SIZE
    return (corners + np.roll(corners, -1)) / 2


def fitted(tiles, middles, open_sides):
    """The name of the tile that can be turned to have grooves on just these sides, and its points in that place."""
    centre = middles.mean()
    for name, (places, heights) in tiles.items():
        for turn in np.exp(2j * np.pi * np.arange(len(middles)) / len(middles)):
            tops = [heights[np.abs(places * turn - 0.9 * (middle - centre)) < 1].max() for middle in middles]
            if [top < heights.max() - 1 for top in tops] == list(open_sides):
                return name, (places * turn + centre, heights)
    raise AssertionError(f"no tile has grooves on the sides {open_sides}")


def open_sides(layout, cell):
    return [bool(layout.path_sides[cell] >> side & 1) for side in range(layout.tileset.sides)]


def assembled(layout, files):
    """The points of each piece in its place, the places where two tiles' grooves meet, and the cups that it took."""
    meshes = {file.stem.removeprefix("job-"): surface(file) for file in files if file.suffix == ".stl"}
    tray = meshes.pop("tray", None)
    tiles = {name: centred(*points) for name, points in meshes.items() if "clearance" not in name}
    cups = {name: tiles.pop(name) for name in list(tiles) if "cup" in name}
    middles = {cell: side_middles(layout, cell) for cell in map(tuple, np.argwhere(layout.inside))}
    pieces = [fitted(tiles, own, open_sides(layout, cell))[1] for cell, own in middles.items()]
    doors = [(door, own) for cell, own in middles.items() for door in own[open_sides(layout, cell)]]
    open_ends = [(door, own) for door, own in doors if sum(abs(other - door) < 1 for other, _ in doors) == 1]
    assert open_ends
    ends, cups_used = [door for door, _ in open_ends], Counter()
    if tray:
        corners = np.concatenate([layout.outline(cell) for cell in middles]) * SIZE
        middle = (corners.min(axis=0) + corners.max(axis=0)) @ (1, 1j) / 2
        pieces = [(places, heights + TRAY_FLOOR) for places, heights in pieces]
        pieces.append((centred(*tray)[0] + middle, tray[1]))
        return pieces, [door for door, _ in doors if door not in ends], cups_used
    outside = {np.round(2 * door - own.mean(), 2): own + 2 * (door - own.mean()) for door, own in open_ends}
    for own in outside.values():
        name, points = fitted(cups, own, [any(abs(middle - end) < 1 for end in ends) for middle in own])
        cups_used[name] += 1
        pieces.append(points)
    return pieces, [door for door, _ in doors], cups_used


def square_of(place):
    return tuple(((np.array([place.imag, place.real]) + MARGIN) / STEP).astype(int))


def basins(pieces, radius):
    """A numbered map of the regions within which a marble can roll. It is 0 where the marble would have to climb."""
    places, heights = map(np.concatenate, zip(*pieces, strict=True))
    ground = np.zeros(np.add(square_of(places.real.max() + 1j * places.imag.max()), int(2 * radius / STEP) + 4))
    np.maximum.at(ground, square_of(places), heights)
    across = np.hypot(*np.mgrid[-radius : radius + STEP / 2 : STEP, -radius : radius + STEP / 2 : STEP])
    ball = np.sqrt(np.maximum(radius**2 - across**2, 0))
    resting = ndimage.grey_dilation(ground, footprint=across <= radius, structure=ball)
    tile_top = pieces[0][1].max()
    # In a groove, its centre is 0.2 of its radius above the tiles' tops.
    return ndimage.label(resting < tile_top + 0.7 * radius)[0]


SQUARES = {"grid": {"columns": 3, "rows": 3}, "generator": "maze"}
HEXAGONS = {"grid": {"columns": 3, "rows": 2, "lattice": "hex"}, "generator": "maze"}
OPEN_BORDER = {"grid": {"columns": 2, "rows": 2, "border": "open"}, "tileset": "hex-path", "generator": "random"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sections", "product"),
    [
        (SQUARES, {"marble": 16, "connectors": "tabs", "tray": True}),
        (SQUARES, {"marble": 16, "connectors": "tabs"}),
        (SQUARES, {"marble": 24, "connectors": "magnets", "tray": True}),
        (HEXAGONS, {"marble": 12, "connectors": "tabs", "tray": True}),
        (OPEN_BORDER, {"marble": 12}),
    ],
)
def test_a_marble_can_roll_along_its_paths_and_never_out(tmp_path, sections, product):
    product = {"kind": "sheet", "process": "print3d", "copies": "layout", **product}
    job = job_of(product=product, output="stl,csv", **sections)
    layout, files = tileart.generate(job), tileart.render(job, tmp_path)
    pieces, doors, cups_used = assembled(layout, files)
    listed = csv.DictReader(files[-1].read_text(encoding="utf-8-sig").splitlines())
    assert cups_used == {row["id"]: int(row["total"]) for row in listed if "cup" in row["id"]}
    regions = basins(pieces, product["marble"] / 2)
    at_doors, table = {regions[square_of(door)] for door in doors}, regions[0, 0]
    assert table
    assert not at_doors & {0, table}
    if layout.maze:
        assert len(at_doors) == 1


@pytest.mark.parametrize("tileset", ["labyrinth6", "hex-path", "triangle-path"])
def test_tiles_with_tabs_lie_in_their_tray_with_no_gap_for_a_marble(tmp_path, tileset):
    product = {"process": "print3d", "connectors": "tabs", "tray": [1, 1]}
    tile, *_, tray = map(trimesh.load, make(tmp_path, product, tileset=tileset, output="stl"))
    underside, floor = (
        shapely.union_all(shapely.polygons(mesh.triangles[(abs(mesh.triangles[..., 2] - z) < 1e-4).all(axis=1), :, :2]))
        for mesh, z in ((tile, 0), (tray, TRAY_FLOOR))
    )
    shift = np.subtract(floor.convex_hull.centroid.coords[0], underside.convex_hull.centroid.coords[0])
    laid = shapely.transform(underside, lambda points: points + shift)
    assert tray.is_volume
    assert floor.contains(laid.buffer(0.15))
    # All that is left over is the play, and the sockets' hollows.
    assert floor.difference(laid).buffer(-2.5).is_empty


@pytest.mark.parametrize("lattice", ["square", "hex", "triangle"])
def test_a_maze_needs_a_way_into_a_cup_at_each_end(lattice):
    maze = tileart.generate(job_of(grid={"lattice": lattice, "columns": 5, "rows": 4}, generator="maze"))
    assert sum(len(links) * count for links, count in cups_for_open_ends([maze]).items()) == 2


def test_tiles_that_look_alike_keep_their_own_grooves(tmp_path):
    tiles = {"tiles": [{"id": "straight", "edges": [0, 1, 0, 1]}, {"id": "bend", "edges": [1, 1, 0, 0]}]}
    product = {"kind": "sheet", "process": "print3d", "marble": 16}
    job = job_of(tileset=tiles, style=lambda tile, pen: None, product=product)
    assert [solid.name for solid in tileart.lay_out(job).documents[0].solids] == ["straight", "bend", "cup"]


def test_a_weave_is_refused(tmp_path):
    with pytest.raises(tileart.ConfigError, match="a groove has no bridges"):
        make(tmp_path, {"process": "print3d", "marble": 16, "copies": "layout"}, generator={"weave": 1}, grid=6)
