"""A traced shape's cells, bent so that their outer corners lie on the shape's own smooth outline."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Cell, Ints, Points, as_points, as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.named_shapes import ShapeName, outlines_of
from tileart.geometry.shapes import xy

_MOST_CELLS = 100_000
"""Past this the steps in an outline are too small to see."""
_BLUNTINGS = (0.1, 0.2, 0.35, 0.5, 0.7, 1.0, 1.5, 2.5)
_LEAST_SIDE, _DOOR = 0.5, 0.9
"""How long an outer side stays, and how wide a door is, as shares of a plain side."""


@dataclass(frozen=True, eq=False)
class Warp:
    corners: Points
    """For each cell, where its corners now lie."""
    centres: Points
    rim: tuple[Points, ...]
    """The outline, with a gap at each door."""
    doors: dict[tuple[Cell, int], tuple[complex, complex]]
    """The middle of each, and the way out."""
    box: Box


def warped(lattice: Lattice, inside: Bools, name: ShapeName, doors: Sequence[tuple[Cell, int]]) -> Warp | None:
    """None if the cells are too few to have the shape's form, or too many to need it."""
    if lattice.size > _MOST_CELLS:
        return None
    area = _area(lattice, inside, name)
    # A notch that is finer than the cells would cut into the paths, so it is rounded until it does not.
    # A horn that is finer than the cells is fattened.
    blunted = (
        area.buffer(radius + fat, join_style="mitre").buffer(-radius) for fat in (0, 0.3) for radius in _BLUNTINGS
    )
    return next(filter(None, (_fitted(lattice, inside, area, doors) for area in blunted)), None)


def _fitted(lattice: Lattice, inside: Bools, area: shapely.Polygon, doors: Sequence[tuple[Cell, int]]) -> Warp | None:
    area, vertices = cast(shapely.Polygon, shapely.orient_polygons(area.simplify(0.002))), lattice.vertices()
    places = np.zeros(vertices.max() + 1, dtype=complex)
    places[vertices] = lattice.corners_of(*lattice.cells)
    rings, loops = [area.exterior, *area.interiors], _loops(lattice, inside, vertices)
    if len(loops) != len(rings):
        return None
    moved, is_outer = places.copy(), np.zeros(len(places), dtype=bool)
    rim: list[Points] = []
    found = {}
    for ring, loop in zip(rings, sorted(loops, key=len, reverse=True), strict=True):
        own = vertices[tuple(np.transpose(loop))]
        sides = [(divmod(cell, lattice.columns), side) for cell, side in loop]
        lengths = np.abs(np.roll(places[own], -1) - places[own])
        is_door = np.array([side in doors for side in sides])
        if (stops := _stops(ring, places[own], lengths * np.where(is_door, _DOOR, _LEAST_SIDE))) is None:
            return None
        moved[own], is_outer[own] = _at(ring, stops[:-1]), True
        middles, halves = (stops[:-1] + stops[1:])[is_door] / 2, np.zeros(is_door.sum())
        for number, place in enumerate(np.flatnonzero(is_door)):
            # At a point of the shape, more of the outline must go to make a gap of the same width.
            tried = np.linspace(lengths[place] * _DOOR, stops[place + 1] - stops[place], 9) / 2
            firsts, lasts = _at(ring, middles[number] - tried), _at(ring, middles[number] + tried)
            best = np.minimum(np.abs(lasts - firsts), 0.95 * _DOOR * lengths[place]).argmax()
            halves[number], first, last = tried[best], complex(firsts[best]), complex(lasts[best])
            found[sides[place]] = (first + last) / 2, (last - first) * -1j / abs(last - first)
        gaps = [*zip(middles - halves, middles + halves, strict=True)] or [(0.0, 0.0)]
        ends = [*(start for start, _ in gaps[1:]), gaps[0][0] + ring.length]
        rim += (_stretch(ring, start, end) for (_, start), end in zip(gaps, ends, strict=True))
    left, top, right, bottom = area.bounds
    corners = (places + _eased(moved - places, is_outer, vertices[inside.ravel()]))[vertices]
    box = Box(left, top, right - left, bottom - top)
    # A cell's centre keeps away from the outline, along which it may have several corners.
    centres = np.average(corners, axis=1, weights=np.where(is_outer[vertices], 1, 1.8))
    return (
        Warp(corners, centres, tuple(rim), found, box)
        if _is_passable(lattice, inside, corners, centres, area)
        else None
    )


def _is_passable(lattice: Lattice, inside: Bools, corners: Points, centres: Points, area: shapely.Polygon) -> bool:
    """Whether the outline keeps clear of the way from each cell's centre to each of its neighbours."""
    cells, sides = np.nonzero(lattice.exits(inside).reshape(-1, 1) >> np.arange(lattice.sides) & 1)
    middles = (corners[cells, sides] + corners[cells, (sides + 1) % lattice.sides]) / 2
    ways = np.stack([centres[cells], middles], axis=1)
    clear = area.buffer(-0.12 * lattice.shapes[-1].width)
    shapely.prepare(clear)
    return bool(shapely.contains(clear, shapely.linestrings(as_rows(ways))).all())


def _area(lattice: Lattice, inside: Bools, name: ShapeName) -> shapely.Polygon:
    """The shape at the size at which it was traced, over the middle of its cells."""
    whole, *cut_out = (shapely.Polygon(as_rows(ring)).buffer(0) for ring in outlines_of(name))
    area, box = whole.difference(shapely.union_all(cut_out)), lattice.mask_box
    left, top, right, bottom = area.bounds
    scale = min(box.width / (right - left), box.height / (bottom - top))
    middle, own = lattice.centres[inside].mean(), np.array(area.centroid.coords[0])
    return cast(shapely.Polygon, shapely.transform(area, lambda points: (points - own) * scale + xy(middle)))


def _loops(lattice: Lattice, inside: Bools, vertices: Ints) -> list[list[tuple[int, int]]]:
    """The outer sides, as cell and side, in order round each part of the border."""
    outer = lattice.outer_sides(inside)
    starting: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for cell, side in np.argwhere(outer.reshape(-1, 1) >> np.arange(lattice.sides) & 1).tolist():
        starting[vertices[cell, side]].append((cell, side))
    loops = []
    for vertex in list(starting):
        loop = []
        while starting[vertex]:
            loop.append(starting[vertex].pop())
            vertex = vertices[loop[-1][0], (loop[-1][1] + 1) % lattice.sides]
        loops.append(loop)
    return [loop for loop in loops if loop]


def _stops(ring: shapely.LinearRing, corners: Points, least: NDArray[np.float64]) -> NDArray[np.float64] | None:
    """How far round the ring each corner goes, and then the first again. They keep their order, and `least` apart."""
    nearest = np.asarray(shapely.line_locate_point(ring, shapely.points(corners.real, corners.imag)))
    along = np.unwrap(np.append(nearest, nearest[0]), period=ring.length)
    if abs(along[-1] - along[0] - ring.length) > 1e-6 or least.sum() >= ring.length:
        return None
    # Three turns of the ring, so that the middle one has no ends.
    spent = np.append(0, np.tile(least, 3).cumsum())[:-1]
    slack = np.concatenate([along[:-1] + turns * ring.length for turns in (-1, 0, 1)]) - spent
    even = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2 + spent
    return np.asarray(even[len(corners) : 2 * len(corners) + 1])


def _at(ring: shapely.LinearRing, distances: NDArray[np.float64]) -> Points:
    return as_points(shapely.get_coordinates(shapely.line_interpolate_point(ring, distances % ring.length)))


def _stretch(ring: shapely.LinearRing, start: float, end: float) -> Points:
    own = np.append(0, np.abs(np.diff(as_points(shapely.get_coordinates(ring)))).cumsum())[:-1]
    bends = np.sort((own - start) % ring.length) + start
    return _at(ring, np.array([start, *bends[bends < end], end]))


def _eased(shifts: Points, is_outer: Bools, cells: Ints) -> Points:
    """Inner corners follow the outer ones part of the way, so that no cell by the border is squeezed."""
    first, second = np.append(cells, np.roll(cells, 1, axis=1)), np.append(np.roll(cells, 1, axis=1), cells)
    count = np.maximum(np.bincount(first, minlength=len(shifts)), 1)
    for _ in range(6):
        total = np.zeros_like(shifts)
        np.add.at(total, first, shifts[second])
        shifts = np.where(is_outer, shifts, 0.9 * total / count)
    return shifts
