"""The lines along which a cell is sewn.

A path is sewn along *spokes*, each from a door to the *hub*, where the cell's paths meet or cross.
"""

import math
from collections.abc import Collection
from functools import lru_cache

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import Points
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CellShape, xy
from tileart.styles.bridges import Bridge, distances_to
from tileart.styles.cell_outlines import depth_in, on_outline
from tileart.styles.courses import course, spoke
from tileart.styles.curves import distances_along, points_along

_SHORTEST_PAIR = 1.2
"""The least length that holds two stitches, as a share of the step from one stitch to the next on squares."""
_POINTS_ON_A_SPOKE = 65
_TOLERANCE = 1e-4


class Spoke:
    """A line from a door to the hub, where the cell's paths meet or cross."""

    def __init__(self, points: Points) -> None:
        is_a_new_point = np.append(True, np.abs(np.diff(points)) > 1e-9)
        points = points[is_a_new_point]
        distances = distances_along(points)
        self.length = float(distances[-1])
        self.stops = np.linspace(0, self.length, _POINTS_ON_A_SPOKE)
        self.places: Points = np.interp(self.stops, distances, points)
        self.directions = np.sign(np.gradient(self.places, edge_order=2))
        self.is_straight = math.isclose(abs(points[-1] - points[0]), self.length)
        self.path = paths.polyline(*map(xy, points.tolist()))

    def bend(self, path: Path, door_tilt: float = 0) -> Path:
        """A path whose points are distances along the spoke and to the right of it, as it lies in the cell.

        Points at the door move along by `door_tilt` times their distance across, so as to lie on a door that slants.
        """
        along, across = np.array([point for _, points in path for point in points]).T
        on_the_spoke = np.interp(along, self.stops, self.places)
        to_the_right = 1j * np.interp(along, self.stops, self.directions)
        places = on_the_spoke + across * to_the_right
        is_at_the_door = along == 0
        places[is_at_the_door] += door_tilt * across[is_at_the_door] * self.directions[0]
        moved = map(xy, places.round(9).tolist())
        return paths.map_points(path, lambda _: next(moved))


def _course_places(shape: CellShape, first: int, last: int) -> Points:
    """Evenly spaced places on the smooth way from one side to another."""
    return Spoke(points_along(course(shape, first, last, run_on=False), _TOLERANCE)).places


@lru_cache(maxsize=1024)
def plain_spoke(shape: CellShape, side: int) -> Spoke:
    """The spoke from a side to the cell's centre."""
    return Spoke(points_along(spoke(shape, side, run_on=False), _TOLERANCE))


def _is_a_short_cut(spokes: Collection[Spoke], stitches: int) -> bool:
    """Whether these spokes are one path, too short for a stitch on each. One stitch then runs through the hub."""
    # With an odd number a stitch runs across each door, so a spoke needs room for only half of one.
    least_length = _SHORTEST_PAIR / 2 if stitches % 2 else _SHORTEST_PAIR
    return len(spokes) == 2 and sum(line.length for line in spokes) * stitches < least_length


@lru_cache(maxsize=1024)
def _spokes_through(shape: CellShape, first: int, last: int, stitches: int) -> dict[int, Spoke]:
    """The spokes of a path between two sides. Where they would wind, the halves of one smooth course replace them."""
    spokes = {side: plain_spoke(shape, side) for side in (first, last)}
    follows_the_cell = shape.arc_centre is not None or all(line.is_straight for line in spokes.values())
    if follows_the_cell and not _is_a_short_cut(spokes.values(), stitches):
        return spokes
    places = _course_places(shape, first, last)
    if depth_in(shape, places[1:-1]).min() < 0:  # it cuts across a wavy side
        return spokes
    middle = len(places) // 2
    return {first: Spoke(places[: middle + 1]), last: Spoke(places[middle:][::-1])}


@lru_cache(maxsize=1024)
def _bridge_spokes(shape: CellShape, bridge: Bridge) -> dict[int, Spoke]:
    """For each side of a bridge, the part of its deck up to where the two decks cross."""
    decks = [_course_places(shape, *sides) for sides in bridge]
    distances = np.abs(np.subtract.outer(*decks))
    crossings = np.unravel_index(distances.round(9).argmin(), distances.shape)
    spokes = {}
    for (first, last), places, crossing in zip(bridge, decks, crossings, strict=True):
        spokes[first] = Spoke(places[: crossing + 1])
        spokes[last] = Spoke(places[crossing:][::-1])
    return spokes


@lru_cache(maxsize=1024)
def tilt_of_door(shape: CellShape, side: int) -> float:
    """How far the outline leans from square to a spoke at its door, as a slope. Only a wavy side does."""
    along_outline = on_outline(shape, shape.middle(side)).direction / -shape.outward(side)
    return round(along_outline.real / along_outline.imag, 6)


def spokes_of(shape: CellShape, sides: list[int], bridge: Bridge | None, stitches: int) -> dict[int, Spoke]:
    """The spoke of each open side."""
    if bridge:
        return _bridge_spokes(shape, bridge)
    if len(sides) == 2:
        first, last = sides
        return _spokes_through(shape, first, last, stitches)
    return {side: plain_spoke(shape, side) for side in sides}


@lru_cache(maxsize=4096)
def _crowded_length(line: Spoke, other: Spoke, clearance: float) -> float:
    """For how far from the hub a spoke is within `clearance` of another."""
    is_crowded = distances_to(line.places, other.path) < clearance
    return line.length - float(line.stops[is_crowded].min(initial=line.length))


def gap_at_hub(side: int, spokes: dict[int, Spoke], bridge: Bridge | None, stitches: int, width: float) -> float | None:
    """How far short of the hub a spoke's stitches stop to keep clear of the others, or None if they run through it."""
    if bridge and side in bridge.upper:
        return None
    stitches_end_at_doors = stitches % 2 == 0
    if stitches_end_at_doors and _is_a_short_cut(spokes.values(), stitches):
        return None
    others = bridge.upper if bridge else [other for other in spokes if other != side]
    tip_clearance = 0.45 if stitches == 1 else 0.7  # long stitches taper more, and share their holes
    clearance = (2 if bridge else tip_clearance) * width
    return max((_crowded_length(spokes[side], spokes[other], clearance) for other in others), default=0)
