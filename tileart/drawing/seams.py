"""Hiding the seams between shapes that abut.

A viewer paints each path by itself. Where two paths share an edge, each covers half of the pixels along it, and a
quarter of whatever lies beneath still shows, as a hairline. There are two cures.

1. **Merge.** Shapes of one paint become one path (`batches.py`), from which the edges that they share are removed
   (`outlines.py`). Then there is no edge.
2. **Underlay.** Shapes of different paints cannot be merged, and nor can images, or more shapes than one path may
   hold. So a little of one of the two is first painted under the seam, and that is what shows through. The shapes
   themselves are painted over it unchanged, so no boundary moves. This file makes the underlays.

The underlay of two shapes is a strip along their seam, with tapered ends. Each shape says which stretches of its
cell's sides it touches, and how large a strip it would hide there. Where two such *contacts* face each other, the
smaller strip is used. Seams within one picture are found in the same way, from the edges that two fills share.

PNG copies square tiles as whole pixels, so between those there is no seam to hide.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CellShape, xy

_Line = tuple[complex, ...]
"""A polyline. A shape that lies along it is on its right, as a cell is of its sides."""


class GridLayer(NamedTuple):
    """One layer of a whole grid."""

    depth: int
    """Its index among a picture's layers. The grounds have -1."""
    shapes: list[tuple[Shape, ...]]
    """For each picture, its shapes in this layer."""


class _StripSize(NamedTuple):
    reach: float
    """How far it goes to each side of the seam, in tiles."""
    taper: float
    """How far along the seam it takes to get so wide."""


_STRIP_SIZES = (
    _StripSize(0.05, 0.053),  # fits a corner of 45°
    _StripSize(0.05, 0.09),  # and of 30°
    _StripSize(0.04, 0.16),  # and of 15°
    _StripSize(0.02, 0.16),
    _StripSize(0.008, 0.16),
)
"""From the largest down. Each lies within those before it."""
_IMAGE_SHIFT = 0.04
"""How far an image's underlay lies from the image, in tiles."""
_TOLERANCE = 0.001
"""How far a flattened curve may stray, in tiles."""
_TOUCHING = 3 * _TOLERANCE
_SHORTEST_INNER_SEAM = 0.1
"""Traced artwork has thousands of shorter edges, whose strips would be too small to hide anything."""
_DOWN_AND_RIGHT = 1 + 2j


class _Contact(NamedTuple):
    """A stretch of a cell's side that a shape touches, in distances from the side's start."""

    paint: Paint
    start: float
    end: float
    strip_size: int
    """The largest strip that the shape hides there, as an index into `_STRIP_SIZES`: higher is smaller."""


# Under shapes


def underlays(grid: TileGrid, layer: GridLayer, band_rows: int) -> list[tuple[Shape, Ints]]:
    """The strips that go under one layer of a grid, each with the (column, row) of its cells in reading order.

    Shapes of one paint are merged within each band of `band_rows` rows.
    """
    has_several_paints = len({shape.paint for shapes in layer.shapes for shape in shapes}) > 1
    cells_by_strip: dict[Shape, list[Ints]] = defaultdict(list)
    if has_several_paints:
        for shapes, numbers in zip(layer.shapes, grid.numbers_by_picture, strict=True):
            for strip in _strips_within(shapes):
                cells_by_strip[strip].append(numbers)
    if grid.matched and (has_several_paints or band_rows < len(grid.cells)):
        for strip, numbers in _strips_between_cells(grid, layer, band_rows, has_several_paints):
            cells_by_strip[strip].append(numbers)
    return [(strip, grid.columns_and_rows(np.sort(np.concatenate(parts)))) for strip, parts in cells_by_strip.items()]


def _strips_between_cells(
    grid: TileGrid, layer: GridLayer, band_rows: int, has_several_paints: bool
) -> Iterator[tuple[Shape, Ints]]:
    """The strips along cells' sides, each with its cells' numbers. Of two neighbours, the earlier has the strip."""
    lattice = grid.geometry
    pictures = grid.cells.ravel()
    cells_per_band = band_rows * lattice.columns
    # With one paint, only the seams between bands need a strip.
    cells_merged = 1 if has_several_paints else cells_per_band
    cells, sides, neighbours = _later_neighbours(grid, cells_merged)
    if not len(cells):
        return
    is_between_bands = cells // cells_per_band != neighbours // cells_per_band

    # Many pictures touch a side alike, so each different set of contacts gets an id, and pairs are met once.
    # Id 0 stands for no contact.
    id_by_contacts: dict[tuple[_Line, tuple[_Contact, ...]], int] = {((), ()): 0}
    contact_ids = np.zeros((len(grid.pictures), lattice.sides), dtype=np.int64)
    for index, (picture, shapes) in enumerate(zip(grid.pictures, layer.shapes, strict=True)):
        for side, contacts in _contacts_by_side(shapes, picture.shape).items():
            if not _is_stroked_over(picture, side, layer.depth):
                key = _side_lines(picture.shape)[side], contacts
                contact_ids[index, side] = id_by_contacts.setdefault(key, len(id_by_contacts))
    near = contact_ids[pictures[cells], sides]
    far = contact_ids[pictures[neighbours], lattice.back[cells, sides]]
    are_touching = (near > 0) & (far > 0)
    # The two ids and the flag are packed into one key, to group the cells by.
    meetings = ((near * len(id_by_contacts) + far) * 2 + is_between_bands)[are_touching]

    contacts_by_id = list(id_by_contacts)
    for meeting, numbers in _group_by(meetings, cells[are_touching]):
        pair, crosses_bands = divmod(meeting, 2)
        near_number, far_number = divmod(pair, len(id_by_contacts))
        line, near_contacts = contacts_by_id[near_number]
        _, far_contacts = contacts_by_id[far_number]
        for contact, facing in product(near_contacts, far_contacts):
            is_merged = contact.paint == facing.paint and not crosses_bands
            if not is_merged and (strip := _strip_between(line, contact, facing)):
                yield strip, numbers


def _later_neighbours(grid: TileGrid, cells_per_group: int) -> tuple[Ints, Ints, Ints]:
    """Each cell, side and neighbour, where the neighbour is in a later group of so many cells in reading order."""
    is_drawn = grid.cells.ravel() >= 0
    drawn = np.flatnonzero(is_drawn)
    table = grid.geometry.neighbours()[drawn]
    next_group = (drawn // cells_per_group + 1) * cells_per_group
    entries, sides = np.nonzero(table >= next_group[:, None])
    neighbours = table[entries, sides]
    kept = is_drawn[neighbours]
    return drawn[entries[kept]], sides[kept], neighbours[kept]


def _group_by(keys: Ints, values: Ints) -> Iterator[tuple[int, Ints]]:
    """Each different key, with its values."""
    order = np.argsort(keys, kind="stable")
    distinct, starts = np.unique(keys[order], return_index=True)
    return zip(distinct.tolist(), np.split(values[order], starts[1:]), strict=False)


def _strip_between(line: _Line, contact: _Contact, facing: _Contact) -> Shape | None:
    """The strip under as much of a side as both contacts touch. The facing one is measured from the other end."""
    length = _distances_along(line)[-1]
    start = max(contact.start, length - facing.end)
    end = min(contact.end, length - facing.start)
    if end - start < _TOUCHING:
        return None
    return Shape(_strip(line, start, end, max(contact.strip_size, facing.strip_size)), Paint(contact.paint.colour))


def _strips_within(shapes: tuple[Shape, ...]) -> Iterator[Shape]:
    """The strips under the edges that one picture's fills of different paints share."""
    fills = [shape for shape in shapes if not shape.paint.width]
    if len(fills) < 2:
        return
    owners: dict[_Line, Shape] = {}
    for shape in fills:
        for edge in _long_edges(shape.path):
            other = owners.get(edge[::-1])
            if other and other.paint != shape.paint:
                length = abs(edge[1] - edge[0])
                near = _largest_strip_in(shape.path, edge, 0, length)
                far = _largest_strip_in(other.path, edge[::-1], 0, length)
                if near is not None and far is not None:
                    yield Shape(_strip(edge, 0, length, max(near, far)), Paint(other.paint.colour))
            owners[edge] = shape


# Where a shape touches its cell's sides


def _contacts_by_side(shapes: tuple[Shape, ...], cell: CellShape) -> dict[int, tuple[_Contact, ...]]:
    contacts: dict[int, tuple[_Contact, ...]] = defaultdict(tuple)
    for shape in shapes:
        paint = shape.paint
        if not paint.width:
            stretches = _fill_stretches(shape.path, cell)
        elif paint.cap == "butt":
            stretches = _stroke_stretches(shape.path, paint.width, cell)
        else:  # a round cap runs on into the next cell
            continue
        for side, start, end, strip in stretches:
            contacts[side] += (_Contact(paint, round(start, 5), round(end, 5), strip),)
    return contacts


@lru_cache(maxsize=8192)
def _stroke_stretches(path: Path, width: float, cell: CellShape) -> list[tuple[int, float, float, int]]:
    """The side, start, end and largest strip of each place where a stroke stops on a side."""
    open_parts = (part for part in paths.subpaths(path) if part[-1] != paths.CLOSE)
    ends = np.array([complex(*points[-1]) for part in open_parts for _, points in (part[0], part[-1])])
    stretches = []
    for side, line in _side_lines(cell).items():
        along, away = _project(ends, line)
        for middle in along[away < _TOUCHING].tolist():
            stretches.append((side, middle - width / 2, middle + width / 2, 0))
    return stretches


@lru_cache(maxsize=8192)
def _fill_stretches(path: Path, cell: CellShape) -> list[tuple[int, float, float, int]]:
    """The side, start, end and largest strip of each place where a fill's outline runs along a side."""
    stretches = []
    for side, line in _side_lines(cell).items():
        for start, end in _join_intervals(*_edges_on(line, *_edges(path))):
            strip = _largest_strip_in(path, line, start, end)
            if strip is not None:
                stretches.append((side, start, end, strip))
    return stretches


def _is_stroked_over(picture: Picture, side: int, depth: int) -> bool:
    """Whether a stroke above this layer, such as a wall or a floor's joint, hides the whole of a side."""
    strokes = (shape for layer in picture.layers[depth + 1 :] for shape in layer if shape.paint.width)
    return any(side in _sides_followed(stroke.path, picture.shape) for stroke in strokes)


@lru_cache(maxsize=8192)
def _sides_followed(path: Path, cell: CellShape) -> set[int]:
    """The sides that a stroke runs along from end to end."""
    edges: list[tuple[complex, complex]] = []
    for subpath in paths.subpaths(path):
        points = [complex(*point) for point in paths.flatten(subpath, _TOLERANCE)]
        if subpath[-1] == paths.CLOSE:
            points.append(points[0])
        edges += pairwise(points)
    starts, ends = np.array(edges, dtype=np.complex128).reshape(-1, 2).T
    followed = set()
    for side, line in _side_lines(cell).items():
        along_starts, along_ends = _edges_on(line, starts, ends)
        if np.abs(along_ends - along_starts).sum() > _distances_along(line)[-1] - _TOUCHING:
            followed.add(side)
    return followed


def _edges_on(line: _Line, starts: Points, ends: Points) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For those of some edges that lie on a line, how far along it each starts and ends."""
    along, away = _project(np.concatenate([starts, (starts + ends) / 2, ends]), line)
    is_on_line = (away.reshape(3, -1) < _TOUCHING).all(axis=0)
    along_starts, _, along_ends = along.reshape(3, -1)
    return along_starts[is_on_line], along_ends[is_on_line]


def _join_intervals(starts: NDArray[np.float64], ends: NDArray[np.float64]) -> list[tuple[float, float]]:
    """The intervals in order, with those that touch made one. Any that run backwards are left out."""
    joined: list[tuple[float, float]] = []
    for start, end in sorted(zip(starts.tolist(), ends.tolist(), strict=True)):
        if end <= start:
            continue
        if joined and start <= joined[-1][1] + _TOUCHING:
            joined[-1] = joined[-1][0], max(joined[-1][1], end)
        else:
            joined.append((start, end))
    return [(start, end) for start, end in joined if end - start > _TOUCHING]


@lru_cache(maxsize=8192)
def _largest_strip_in(path: Path, line: _Line, start: float, end: float) -> int | None:
    """The first of the strips whose right half lies within a fill, if any does."""
    for index, size in enumerate(_STRIP_SIZES):
        on_line, to_right = _flank(line, start, end, size)
        corners = on_line + to_right
        middle = corners[:-1] / 2 + corners[1:] / 2
        if _encloses(path, np.concatenate([corners, middle])).all():
            return index
    return None


# Geometry


@lru_cache(maxsize=8192)
def _strip(line: _Line, start: float, end: float, size: int) -> Path:
    """The clockwise outline of a strip along part of a line."""
    on_line, to_right = _flank(line, start, end, _STRIP_SIZES[size])
    first, last = _points_at(line, np.array([start, end]))
    corners = np.concatenate([[first], on_line - to_right, [last], (on_line + to_right)[::-1]])
    return paths.polygon(*map(xy, corners.tolist()))


def _flank(line: _Line, start: float, end: float, size: _StripSize) -> tuple[Points, Points]:
    """The points of a line between a strip's tapers, and the step from each to the strip's right edge."""
    taper = min(size.taper, (end - start) / 2)
    reach = size.reach * taper / size.taper
    bends = [distance for distance in _distances_along(line) if start + taper < distance < end - taper]
    stops = np.array([start + taper, *bends, end - taper])
    headings = _points_at(line, stops + _TOLERANCE) - _points_at(line, stops - _TOLERANCE)
    return _points_at(line, stops), 1j * reach * headings / np.abs(headings)


@lru_cache(maxsize=1024)
def _side_lines(cell: CellShape) -> dict[int, _Line]:
    lines = {side: paths.flatten(cell.side_path(side), _TOLERANCE) for side in cell.real_sides}
    return {side: tuple(dict.fromkeys(complex(*point) for point in line)) for side, line in lines.items()}


@lru_cache(maxsize=8192)
def _distances_along(line: _Line) -> list[float]:
    """How far along a line each of its points is."""
    distances = [0.0]
    for start, end in pairwise(line):
        distances.append(distances[-1] + abs(end - start))
    return distances


def _points_at(line: _Line, distances: NDArray[np.float64]) -> Points:
    return np.asarray(np.interp(distances, _distances_along(line), line))


def _project(points: Points, line: _Line) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each point, how far along a line it lies, and how far from it."""
    corners = np.array(line)
    steps = np.diff(corners)
    offsets = points[:, None] - corners[:-1]
    shares = (offsets / steps).real.clip(0, 1)
    along = np.array(_distances_along(line)[:-1]) + shares * np.abs(steps)
    away = np.abs(offsets - shares * steps)
    nearest = np.arange(len(points)), away.argmin(axis=1)
    return along[nearest], away[nearest]


@lru_cache(maxsize=8192)
def _edges(path: Path) -> tuple[Points, Points]:
    """The starts and the ends of a fill's flattened edges, which run clockwise round it."""
    parts = paths.subpaths(paths.clockwise(path))
    rings = [[complex(*point) for point in paths.flatten(part, _TOLERANCE)] for part in parts]
    starts = [point for ring in rings for point in ring]
    ends = [point for ring in rings for point in (*ring[1:], ring[0])]
    return np.array(starts), np.array(ends)


@lru_cache(maxsize=8192)
def _long_edges(path: Path) -> list[_Line]:
    """The edges of a fill that may be seams, rounded so that two fills agree on one that they share."""
    starts, ends = (points.round(6) for points in _edges(path))
    is_long = np.abs(ends - starts) >= _SHORTEST_INNER_SEAM
    return list(zip(starts[is_long].tolist(), ends[is_long].tolist(), strict=True))


def _encloses(path: Path, points: Points) -> Bools:
    """Whether a fill holds each point. Seen from a point within it, its edges turn through a whole circle."""
    starts, ends = _edges(path)
    turning = np.angle((ends - points[:, None]) * np.conj(starts - points[:, None])).sum(axis=1)
    return np.asarray(np.abs(turning) > np.pi)


# Under images


def image_underlays(grid: TileGrid, picture: Picture, numbers: Ints) -> Iterator[tuple[Ints, complex]]:
    """Where to draw a picture's image again, shifted a little under its neighbours: the cells, and the shift.

    A shift towards one side moves the image past every side that faces that way. So it is used only in cells that
    have neighbours on all of those, and only until each side with a later neighbour has been passed.
    """
    neighbours = grid.geometry.neighbours()[numbers]
    has_neighbour = (neighbours >= 0) & (grid.cells.ravel()[neighbours] >= 0)
    is_open_seam = has_neighbour & (neighbours > numbers[:, None])
    ways_out = {side: picture.shape.outward(side) for side in picture.shape.real_sides}
    # Later neighbours mostly lie down and to the right, so starting there takes the fewest copies.
    for way in sorted(ways_out.values(), key=lambda way: -(way / _DOWN_AND_RIGHT).real):
        passed = [side for side, way_out in ways_out.items() if (way_out / way).real > _TOLERANCE]
        chosen = has_neighbour[:, passed].all(axis=1) & is_open_seam[:, passed].any(axis=1)
        if chosen.any():
            is_open_seam[np.flatnonzero(chosen)[:, None], passed] = False
            yield numbers[chosen], way * _IMAGE_SHIFT
