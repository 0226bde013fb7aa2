"""A traced shape's cells, bent so that their outer corners lie on the shape's own smooth outline.

1. The shape is drawn at the size at which it was traced, with any detail that is finer than the cells rounded off.
2. Each corner on the cells' border moves to the nearest point of that outline. The corners keep their order, and far
   enough apart that no side or door closes up.
3. The inner corners follow part of the way.
4. If the outline then cuts into a path, it all starts again with a rounder shape, or one that is wider just there.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tileart.geometry.arrays import Bools, Cell, Ints, Points, as_points, as_rows
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.lattices.base import Lattice

_MOST_CELLS = 100_000
"""Past this the steps in an outline are too small to see."""
_ROUNDINGS = (0.1, 0.2, 0.35, 0.5, 0.7, 1.0, 1.5, 2.5)
"""The radii with which a notch is filled, since one that is finer than the cells would cut into the paths."""
_FATTENINGS = (0, 0.3)
"""How much is added all round, for a horn that is finer than the cells."""
_PATCHINGS = 6
_PATCH, _ROUNDING_OF_PATCHES = 0.25, 0.35
"""How much room is made round a way that the outline cuts into, and the radius that blends that in."""
_LEAST_SIDE, _DOOR = 0.5, 0.9
"""How long an outer side stays, and how wide a door is, as shares of a plain side."""
_INNER_CORNER_WEIGHT = 1.8
"""Inner corners pull a cell's centre harder, to keep it from the outline, along which it may have several corners."""
_CLEARANCE = 0.12
"""How far the outline keeps from the middle of a path, as a share of a cell's width."""
_EASING_ROUNDS, _FOLLOWING = 6, 0.9

CellSide = tuple[Cell, int]
_Distances = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class BentCells:
    """Where a lattice's cells lie once they are bent to a shape."""

    corners: Points
    """For each cell, where its corners lie."""
    centres: Points
    rim: tuple[Points, ...]
    """The outline, with a gap at each door."""
    doors: dict[CellSide, tuple[complex, complex]]
    """The middle of each, and the way out."""
    box: Box


def bend_to_wall(
    lattice: Lattice, inside: Bools, area: BaseGeometry, doors: Sequence[CellSide], is_intricate: bool
) -> BentCells | None:
    """Bend the cells to the area's outline. None if they are too few to have its form, or too many to need it.

    An intricate area, such as a word, is widened only where it must be, since rounding all of it would blur it.
    """
    if lattice.size > _MOST_CELLS:
        return None
    bend = _bend_with_patches if is_intricate else _bend_with_rounding
    return bend(area, lattice, inside, doors)


def _round_off(area: BaseGeometry, radius: float, fattening: float = 0) -> BaseGeometry:
    """The area with its notches filled to this radius."""
    rounder = area.buffer(radius + fattening, join_style="mitre").buffer(-radius)
    return shapely.orient_polygons(rounder.simplify(0.002))


def _bend_with_rounding(
    area: BaseGeometry, lattice: Lattice, inside: Bools, doors: Sequence[CellSide]
) -> BentCells | None:
    for fattening, radius in product(_FATTENINGS, _ROUNDINGS):
        rounder = _round_off(area, radius, fattening)
        cells = _bend_to(rounder, lattice, inside, doors)
        if cells and not len(_blocked_ways(lattice, inside, cells, rounder)):
            return cells
    return None


def _bend_with_patches(
    area: BaseGeometry, lattice: Lattice, inside: Bools, doors: Sequence[CellSide]
) -> BentCells | None:
    for _ in range(_PATCHINGS):
        area = _round_off(area, _ROUNDING_OF_PATCHES)
        cells = _bend_to(area, lattice, inside, doors)
        if not cells:
            return None
        blocked = _blocked_ways(lattice, inside, cells, area)
        if not len(blocked):
            return cells
        area = shapely.union_all([area, *shapely.buffer(blocked, _PATCH * lattice.typical_shape.width)])
    return None


def _bend_to(area: BaseGeometry, lattice: Lattice, inside: Bools, doors: Sequence[CellSide]) -> BentCells | None:
    vertices = lattice.vertices()
    places = np.zeros(vertices.max() + 1, dtype=complex)
    places[vertices] = lattice.corners_of(*lattice.cells)
    borders = _borders(lattice, inside, vertices)
    rings = _rings_along([places[vertices[tuple(np.transpose(border))]] for border in borders], area)
    if rings is None:
        return None

    shifts = np.zeros_like(places)
    is_outer = np.zeros(len(places), dtype=bool)
    rim: list[Points] = []
    door_places = {}
    for ring, border in zip(rings, borders, strict=True):
        border_vertices = vertices[tuple(np.transpose(border))]
        corners = places[border_vertices]
        sides = [(divmod(cell, lattice.columns), side) for cell, side in border]
        lengths = np.abs(np.roll(corners, -1) - corners)
        is_door = np.array([side in doors for side in sides])
        stops = _stops_round(ring, corners, lengths * np.where(is_door, _DOOR, _LEAST_SIDE))
        if stops is None:
            return None
        shifts[border_vertices] = _points_at(ring, stops[:-1]) - corners
        is_outer[border_vertices] = True
        gaps = []
        for number in np.flatnonzero(is_door):
            gaps.append(_gap_between(ring, stops[number], stops[number + 1], lengths[number] * _DOOR))
            first, last = _points_at(ring, np.array(gaps[-1])).tolist()
            door_places[sides[number]] = (first + last) / 2, (last - first) * -1j / abs(last - first)
        rim += _stretches_between(ring, gaps)

    bent_corners = (places + _spread_inwards(shifts, is_outer, vertices[inside.ravel()]))[vertices]
    starts_a_side = vertices != np.roll(vertices, -1, axis=1)
    weights = np.where(is_outer[vertices], 1, _INNER_CORNER_WEIGHT) * starts_a_side
    centres = np.average(bent_corners, axis=1, weights=weights)
    return BentCells(bent_corners, centres, tuple(rim), door_places, box_around(np.concatenate(rim)))


def _rings_along(borders: list[Points], area: BaseGeometry) -> list[shapely.LinearRing] | None:
    """For the corners of each part of the border, the nearest ring of the area. None if two parts would share one."""
    rings = shapely.get_rings(shapely.get_parts(area))
    nearest = []
    for corners in borders:
        distances = shapely.distance(rings[:, None], shapely.points(corners.real, corners.imag))
        nearest.append(int(distances.mean(axis=1).argmin()))
    return [*rings[nearest]] if len(set(nearest)) == len(nearest) else None


def _borders(lattice: Lattice, inside: Bools, vertices: Ints) -> list[list[tuple[int, int]]]:
    """The outer sides, as cell number and side, in order round each part of the border."""
    starting_at: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for cell, side in np.argwhere(_each_side(lattice.outer_sides(inside), lattice)).tolist():
        starting_at[vertices[cell, side]].append((cell, side))
    borders = []
    for vertex in list(starting_at):
        border = []
        while starting_at[vertex]:
            cell, side = starting_at[vertex].pop()
            border.append((cell, side))
            vertex = vertices[cell, (side + 1) % lattice.sides]
        if border:
            borders.append(border)
    return borders


def _each_side(bits: Ints, lattice: Lattice) -> Ints:
    """Sets of sides, as a row of 0 and 1 for each cell."""
    return np.asarray(bits.reshape(-1, 1) >> np.arange(lattice.sides) & 1)


def _stops_round(ring: shapely.LinearRing, corners: Points, least: _Distances) -> _Distances | None:
    """How far round the ring each corner goes, and then the first again. They keep their order, and `least` apart."""
    nearest = np.asarray(shapely.line_locate_point(ring, shapely.points(corners.real, corners.imag)))
    along = np.unwrap(np.append(nearest, nearest[0]), period=ring.length)
    goes_round_once = abs(along[-1] - along[0] - ring.length) <= 1e-6
    if not goes_round_once or least.sum() >= ring.length:
        return None
    # Less the room that the sides before it need, each stop has some slack, which must never fall. Pushing crowded
    # stops onwards mends that, and so does pushing them back, so we take the mean. The ring is gone round three times,
    # so that the middle turn has no ends.
    needed = np.append(0, np.tile(least, 3).cumsum())[:-1]
    slack = np.concatenate([along[:-1] + turns * ring.length for turns in (-1, 0, 1)]) - needed
    pushed_onwards = np.maximum.accumulate(slack)
    pushed_back = np.minimum.accumulate(slack[::-1])[::-1]
    stops = (pushed_onwards + pushed_back) / 2 + needed
    return np.asarray(stops[len(corners) : 2 * len(corners) + 1])


class _Gap(NamedTuple):
    """How far round the outline a door starts and ends."""

    start: float
    end: float


def _gap_between(ring: shapely.LinearRing, start: float, end: float, width: float) -> _Gap:
    """The gap for a door of this width between two stops. At a point of the shape, it takes more of the outline."""
    middle = (start + end) / 2
    halves = np.linspace(width, end - start, 9) / 2
    widths = np.abs(_points_at(ring, middle + halves) - _points_at(ring, middle - halves))
    first_wide_enough = np.minimum(widths, 0.95 * width).argmax()
    return _Gap(middle - halves[first_wide_enough], middle + halves[first_wide_enough])


def _stretches_between(ring: shapely.LinearRing, gaps: list[_Gap]) -> list[Points]:
    """The ring less its gaps, as lines."""
    gaps = gaps or [_Gap(0, 0)]
    ends = [*(gap.start for gap in gaps[1:]), gaps[0].start + ring.length]
    edge_lengths = np.abs(np.diff(as_points(shapely.get_coordinates(ring))))
    corners_along = np.append(0, edge_lengths.cumsum())[:-1]
    stretches = []
    for gap, end in zip(gaps, ends, strict=True):
        ahead = np.sort((corners_along - gap.end) % ring.length) + gap.end
        stretches.append(_points_at(ring, np.array([gap.end, *ahead[ahead < end], end])))
    return stretches


def _points_at(ring: shapely.LinearRing, distances: _Distances) -> Points:
    return as_points(shapely.get_coordinates(shapely.line_interpolate_point(ring, distances % ring.length)))


def _spread_inwards(shifts: Points, is_outer: Bools, cell_vertices: Ints) -> Points:
    """Let inner vertices follow their neighbours part of the way, so that no cell by the border is squeezed."""
    previous = np.roll(cell_vertices, 1, axis=1)
    vertices = np.append(cell_vertices, previous)
    neighbours = np.append(previous, cell_vertices)
    neighbour_counts = np.maximum(np.bincount(vertices, minlength=len(shifts)), 1)
    for _ in range(_EASING_ROUNDS):
        total = np.zeros_like(shifts)
        np.add.at(total, vertices, shifts[neighbours])
        shifts = np.where(is_outer, shifts, _FOLLOWING * total / neighbour_counts)
    return shifts


def _blocked_ways(lattice: Lattice, inside: Bools, bent: BentCells, area: BaseGeometry) -> NDArray[Any]:
    """The ways that the outline comes too near to: from each cell's doors to its centre, and to each other."""
    corners, centres = bent.corners, bent.centres
    is_door = _each_side(lattice.exits(inside), lattice).astype(bool)
    middles = (corners + np.roll(corners, -1, axis=1)) / 2
    cells, sides = np.nonzero(is_door)
    spokes = np.stack([centres[cells], middles[cells, sides]], axis=1)
    # A route from door to door bends about halfway to the centre. Only a cell by the outline can take it near.
    is_by_the_outline = lattice.outer_sides(inside).reshape(-1, 1, 1) > 0
    cells, first, last = np.nonzero(np.triu(is_door[:, :, None] & is_door[:, None] & is_by_the_outline, 1))
    starts = middles[cells, first]
    ends = middles[cells, last]
    bends = np.stack([starts, (starts + ends) / 4 + centres[cells] / 2, ends], axis=1)

    clear = area.buffer(-_CLEARANCE * lattice.typical_shape.width)
    shapely.prepare(clear)
    ways = [shapely.linestrings(as_rows(points)) for points in (spokes, bends) if len(points)]
    lines = np.concatenate([np.empty(0, dtype=object), *ways])
    return np.asarray(lines[~shapely.contains(clear, lines)])
