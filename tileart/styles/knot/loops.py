"""The loop of cord in one tile. It depends only on the tile's own sides, so it fits any neighbour.

`cords.py` defines loops and stretches.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.shapes import CellShape
from tileart.model.tiling import Tiling
from tileart.styles.courses import each_with_next
from tileart.styles.curves import Curve, Waypoint, distance_ahead, turn_between, waypoint
from tileart.styles.knot import hollows
from tileart.styles.knot.cords import HEAD_ON, SQUARE_SLANT, Crossing, Form, Loop, Stretch, stretch_by_way_of
from tileart.styles.knot.options import KnotOptions

_LEAST_TURN_AT_A_POINT, _MOST_TURN_AT_A_POINT = 68, 130


class Door(NamedTuple):
    """The ways in which cord may pass one side of a tile."""

    crossing: Crossing
    along_wall: Waypoint
    """Where it runs if the side is closed."""

    def ends(self, is_uncrossed: bool, form: Form) -> tuple[Crossing, Crossing]:
        """Where one stretch ends and where the next starts, if the side is open."""
        if not is_uncrossed:
            return self.crossing, self.crossing
        line, side = self.crossing.line, self.crossing.side
        leaving = Crossing(line.shift(-form.half_spacing), HEAD_ON, HEAD_ON, side)
        entering = Crossing(line.shift(form.half_spacing), HEAD_ON, HEAD_ON, side)
        return leaving, entering


def sides_to_close(tiling: Tiling, options: KnotOptions) -> Ints | None:
    """For each cell, the open sides at the border where its cord is to turn back, as bits. None if there are none.

    That finishes the edge. A maze's ends stay open, and so do a puzzle's sides, which have to be seen.
    """
    if tiling.border != "open" or tiling.maze or tiling.puzzle or tiling.weave or options.edge == "whole":
        return None
    return np.asarray(tiling.path_sides & tiling.geometry.outer_sides(tiling.inside), dtype=np.int32)


def middle_of_eye(shape: CellShape) -> complex:
    """The point that a tile's loop runs round."""
    if shape.runs:
        return hollows.middle_of(shape)
    return sum(map(shape.middle, shape.real_sides)) / len(shape.real_sides)


@lru_cache(maxsize=1024)
def doors_of(shape: CellShape, form: Form) -> dict[int, Door]:
    """A tile's doors, by their sides. In a regular polygon, a cord runs straight from each to the next."""
    slant = 180 / shape.sides if shape.is_regular else SQUARE_SLANT
    doors = {}
    for side in shape.real_sides:
        line = waypoint(shape.middle(side), shape.outward(side) * 1j)
        doors[side] = Door(Crossing(line, slant, slant, side), along_wall=line.shift(form.clearance, 90))
    return doors


def _past_walls(walls: list[Door], is_pointed: bool) -> Curve:
    """The waypoints of a cord that passes these closed sides. In a corner between just two, it may come to a point."""
    waypoints = tuple(wall.along_wall for wall in walls)
    if not is_pointed or len(walls) != 2:
        return waypoints
    arriving, leaving = waypoints
    if not _LEAST_TURN_AT_A_POINT < turn_between(arriving.heading, leaving.heading) < _MOST_TURN_AT_A_POINT:
        return waypoints
    if distance_ahead(arriving, leaving) <= 0 or distance_ahead(leaving, arriving) >= 0:
        return waypoints
    tip = arriving.ahead(distance_ahead(arriving, leaving))
    return Waypoint(tip, arriving.heading), Waypoint(tip, leaving.heading)


@lru_cache(maxsize=4096)
def loop_in(shape: CellShape, open_sides: int, uncrossed: int, form: Form) -> Loop:
    """The loop of a tile. Its open sides, and those of them that are uncrossed, are given as bits."""
    doors = doors_of(shape, form)
    sides = list(doors)
    loop = {}
    for first, last in each_with_next([side for side in sides if open_sides >> side & 1]):
        after_first = sides[sides.index(first) + 1 :] + sides
        walls = [doors[side] for side in after_first[: after_first.index(last)]]
        _, start = doors[first].ends(bool(uncrossed >> first & 1), form)
        end, _ = doors[last].ends(bool(uncrossed >> last & 1), form)
        between = hollows.way_between(shape, start, end, form) if shape.runs else _past_walls(walls, form.is_pointed)
        loop[first] = stretch_by_way_of(start, between, end, form.straight)
    if loop:
        return loop
    way_round = hollows.way_round(shape, form) if shape.runs else tuple(door.along_wall for door in doors.values())
    return {sides[0]: _hoop(way_round)}


def _hoop(waypoints: Curve) -> Stretch:
    """The closed cord in a tile that has no open side."""
    join = Crossing(waypoints[0].turn(-HEAD_ON), HEAD_ON, HEAD_ON)
    return Stretch(join, join, (*waypoints, waypoints[0]))
