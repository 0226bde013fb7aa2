"""The stems of a vine in a cell of any shape.

The *main* stem joins the two open doors that are farthest apart, and a *branch* leaves the stems so far for each other
door. A lone door has a stem that coils in to a large flower. Each stem is the best of many that are tried: the one
that bends least and keeps clearest of the outline and of the other stems. `bed.py` defines the bed and depths.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np

from tileart.geometry.shapes import CellShape, xy
from tileart.styles.cell_outlines import cell_polygon, depth_in, on_outline
from tileart.styles.curves import (
    Curve,
    Waypoint,
    bearing,
    coil,
    distances_along,
    polar,
    samples,
    survey,
    through,
    waypoint,
    widths_along,
)
from tileart.styles.vine.bed import Bed, Lengths, index_of_largest
from tileart.styles.vine.growth import SLANT

_CLEARANCE = 0.13
"""How far a stem would like to be from the outline and from other stems."""
_GROWTH_FROM_A_DOOR = 0.6
"""How fast that clearance grows with the distance from a door."""
_GROWTH_FROM_A_ROOT = 1.5
"""How fast it grows with the square of the distance from the root of a branch."""
_COIL_SWEEP, _COIL_END = 240, 295
"""In degrees from a coil's start: where it stops winding in, and where it ends under its flower."""
_BENDING_COST, _LENGTH_COST, _CROWDING_COST, _STRAYING_COST = 0.3, 1.5, 100, 4
"""What a stem pays for its bending energy, its length, lack of clearance, and missing the cell's middle."""
_VIA_OFFSETS = np.append(0, np.outer([0.06, 0.13, 0.21, 0.3, 0.4], np.exp(2j * np.pi * np.arange(12) / 12)))
"""From the cell's middle to the places by which a main stem may go."""
_SAMPLES_TO_A_ROOT = 3
"""From one place where a branch may start to the next."""
_CIRCLE_SPACING = 0.04
_CIRCLES_AT_ONCE = 16
_LARGEST_BLOOM = 0.2
"""As a radius."""
_SMALLEST_COIL, _LARGEST_COIL = 0.24, 0.42
"""The room in which a stem coils round its flower. With less, it runs straight to it."""


def _door(shape: CellShape, side: int) -> Waypoint:
    """Where a stem comes in by a side, and its heading there."""
    return on_outline(shape, shape.middle(side)).turn(90 + SLANT)


@lru_cache(maxsize=256)
def _middle_of(shape: CellShape) -> tuple[complex, float]:
    """The cell's centroid, and how far that is from its outline."""
    centre = complex(*cell_polygon(shape).centroid.coords[0])
    return centre, float(depth_in(shape, np.array([centre]))[0])


def mark_taken(bed: Bed, stem: Curve, *widths: float) -> None:
    """Mark a stem's place in the bed as taken. It has one width, or several that are spread evenly along it."""
    places = np.append(samples(stem)[0], stem[-1].place)
    distances = distances_along(places)
    stops = np.linspace(0, distances[-1], math.ceil(distances[-1] / _CIRCLE_SPACING) + 1)
    centres = np.interp(stops, distances, places)
    radii = np.interp(stops, distances, widths_along(widths, len(places))) / 2
    # A long stem is taken in pieces, since each piece updates all the spots in a box round it.
    for first in range(0, len(centres), _CIRCLES_AT_ONCE):
        piece = slice(first, first + _CIRCLES_AT_ONCE)
        bed.take(centres[piece], radii[piece], is_stem=True)


def best_of(curves: Sequence[Curve], bed: Bed, is_branch: bool = False, extra_costs: Lengths | float = 0) -> Curve:
    """The cheapest of some curves that have equally many waypoints."""
    measures = survey(curves)
    # No stem can be clear of the door that it comes in by, nor a branch of the stem that it has only just left.
    near_start = (
        _GROWTH_FROM_A_ROOT * measures.from_start**2 if is_branch else _GROWTH_FROM_A_DOOR * measures.from_start
    )
    clearances = np.minimum(near_start, _GROWTH_FROM_A_DOOR * measures.from_end).clip(max=_CLEARANCE)
    shortfalls = (clearances - bed.room_at(measures.places)).clip(min=0)
    # The mean counts too, so that a bridge's lower stem crosses the upper squarely and is soon clear of it.
    crowding = shortfalls.max(axis=1) + 4 * shortfalls.mean(axis=1)
    costs = _BENDING_COST * measures.bending + _LENGTH_COST * measures.lengths + _CROWDING_COST * crowding + extra_costs
    return curves[index_of_largest(-costs)]


@lru_cache(maxsize=1024)
def _main_stem_choices(shape: CellShape, first: int, last: int) -> list[Curve]:
    """Stems between two doors, one by way of each of `_VIA_OFFSETS`."""
    start = _door(shape, first)
    end = _door(shape, last)
    middle, depth = _middle_of(shape)
    vias = middle + _VIA_OFFSETS * min(2 * depth, 1)
    return [through(start, [xy(via), end.at], end.heading + 180) for via in vias.tolist()]


def main_stem(shape: CellShape, sides: tuple[int, int], bed: Bed) -> Curve:
    """A stem from one door to another, by way of the cell's middle."""
    return best_of(_main_stem_choices(shape, *sides), bed, extra_costs=_STRAYING_COST * np.abs(_VIA_OFFSETS))


def _branch(door: Waypoint, stems: list[Curve], bed: Bed) -> Curve:
    """A stem that leaves one of these along its tangent, in either direction, and runs to a door."""
    end = door.turn(180)
    choices = []
    for stem in stems:
        places, directions = samples(stem)
        roots = range(0, len(places), _SAMPLES_TO_A_ROOT)
        for root in roots[2:-1]:  # away from the stem's ends
            faces_away = ((door.place - places[root]) / directions[root]).real < 0
            direction = -directions[root] if faces_away else directions[root]
            choices.append((waypoint(places[root], direction), end))
    return best_of(choices, bed, is_branch=True)


def forking_stems(shape: CellShape, sides: list[int], bed: Bed) -> list[Curve]:
    """The main stem and then the branches that join two or more doors."""
    pairs = list(combinations(sides, 2))
    spans = np.array([abs(shape.middle(first) - shape.middle(last)) for first, last in pairs])
    ends = pairs[index_of_largest(spans)]
    stems = [main_stem(shape, ends, bed)]
    mark_taken(bed, stems[0], 0)
    waiting = [_door(shape, side) for side in sides if side not in ends]
    while waiting:
        # The farthest door goes first, so that nearer ones can share its branch.
        grown = np.concatenate([samples(stem)[0] for stem in stems])
        distances = np.array([np.abs(grown - door.place).min() for door in waiting])
        door = waiting.pop(index_of_largest(distances))
        stems.append(_branch(door, stems, bed))
        mark_taken(bed, stems[-1], 0)
    return stems


def bloom_radius(depth: float, is_in_a_coil: bool) -> float:
    """The size of a large flower whose centre is so far from the cell's outline."""
    share = 0.5 if is_in_a_coil and depth >= _SMALLEST_COIL else 0.72
    return min(share * depth, _LARGEST_BLOOM)


def bloom_place(shape: CellShape, side: int, bed: Bed) -> tuple[complex, float]:
    """The place for a large flower, and its depth in the cell.

    That is the deepest spot, with a small penalty for its distance from this side's door.
    """
    middle, depth = _middle_of(shape)
    if depth >= bed.depths.max():
        return middle, depth
    from_door = np.abs(bed.spots - _door(shape, side).shift(0.1).place)
    best = index_of_largest(bed.depths - 0.1 * from_door)
    return complex(bed.spots.flat[best]), float(bed.depths.flat[best])


def tip_stem(shape: CellShape, side: int, bed: Bed) -> Curve:
    """The stem from a lone door to its large flower."""
    door = _door(shape, side)
    middle, depth = bloom_place(shape, side, bed)
    centre = xy(middle)
    if depth < _SMALLEST_COIL:
        halfway = (door.place + middle) / 2
        vias = halfway + _VIA_OFFSETS * abs(middle - door.place) / 2
        return best_of([through(door, [xy(via), centre]) for via in vias.tolist()], bed)
    # The coil may wind either way, and begin more or less far round from the door.
    flower = bloom_radius(depth, is_in_a_coil=True)
    outer_radius = 0.78 * min(depth, _LARGEST_COIL)
    inner_radius = 1.25 * flower
    choices = []
    for direction in -1, 1:
        for lead in 50, 70, 90, 110:
            start = bearing(centre, door.at) + direction * lead
            coil_points = coil(centre, (outer_radius, inner_radius), start, direction * _COIL_SWEEP)
            under_the_flower = polar(centre, 0.7 * flower, start + direction * _COIL_END)
            choices.append(through(door, [*coil_points, under_the_flower]))
    return best_of(choices, bed)
