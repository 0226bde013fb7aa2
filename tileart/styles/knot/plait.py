"""The course of a knot's strands through one tile.

The tile is four cells. Strands cross at the middle of each side of a cell, and turn back where that side is a wall.
So all the strand within a cell is one ring of arcs, each from a crossing to the next. Every arc runs clockwise round
its cell, from over to under. A strand that goes straight through a crossing passes from the start of one arc to the
start of another, or from an end to an end. So over and under alternate however the tiles are laid or turned.
"""

import math
from dataclasses import dataclass

from tileart.geometry import paths
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import SIDES

HALF = 0.25
"""From a cell's centre to its sides."""
_DIAGONAL = math.sqrt(0.5)
_BOW = 0.125
"""From a cell's centre to a strand that runs along a wall."""
_TIP = (0.135, -0.135)


@dataclass(frozen=True)
class Arc:
    """A strand from one crossing to the next. It is laid out about its cell's centre, starting from the west."""

    centre: Point
    side: int
    """The side of the cell at which it starts."""
    walls: int
    """How many walls it runs along."""
    is_round: bool = False

    def placed(self, path: Path) -> Path:
        """A path from the arc's own frame in the tile's."""
        moved = paths.placed(path, self.centre, 1, 90 * (self.side + 1))
        return paths.mapped(moved, lambda point: (round(point[0], 9), round(point[1], 9)))

    def line(self, straight: float, start: float = 0, end: float = 0) -> Path:
        """The centre line, which is straight for `straight` at each crossing, less `start` and `end`."""
        first, leaving = _along(start), _along(straight)
        last, arriving = (_quarter_turned(_mirrored(_along(n)), self.walls - 1) for n in (end, straight))
        return self.placed((*paths.polyline(first, leaving), *self._curves(straight), *_lines(arriving, last)))

    def _curves(self, straight: float) -> Path:
        x, y = leaving = _along(straight)
        if self.walls == 1:
            rise = (_BOW + y) * 4 / 3
            handle = x + rise, y - rise
            return (("C", (handle, _mirrored(handle), _mirrored(leaving))),)
        if not self.walls:
            return ()
        rise = _BOW + y + 0.015
        handles = (x + rise, y - rise), (0.0, _TIP[1])
        if self.walls == 2 and self.is_round:
            # It runs on from the crossing, and then round most of a circle in the corner.
            apex, pull = 0.098, 0.062
            first = (x + 0.075, y - 0.075), (apex - pull, -apex - pull), (apex, -apex)
            return (("C", first), ("C", tuple((-b, -a) for a, b in (first[1], first[0], leaving))))
        if self.walls == 2:
            back = tuple((-b, -a) for a, b in (*handles[::-1], leaving))
            return (("C", (*handles, _TIP)), ("C", back))
        # A loop comes back to the crossing that it left.
        top, far = (0.0, -_BOW - 0.005), _BOW + 0.005
        out = (x + rise * 0.7, y - rise * 0.7), (-0.06, top[1])
        back = tuple((a, -b) for a, b in (*out[::-1], leaving))
        return (("C", (*out, top)), *paths.arc((0, 0), far, -90, 90)[1:], ("C", back))

    def point(self, width: float) -> Path:
        """What turns the round join in a corner of two walls into a sharp point."""
        (x, y), half = _TIP, width / 2
        corners = (x - 0.004, y + 0.004), (x - 0.004, y - half), (x + half, y - half), (x + half, y + 0.004)
        return self.placed(paths.polygon(*corners))

    def stub(self, width: float, length: float, at_end: bool) -> Path:
        """The strand's first or last stretch, cut off along the side of the cell."""
        (x, y), across, slant = _along(length), width / 2 * _DIAGONAL, width * _DIAGONAL
        stub = paths.polygon((-HALF, slant), (-HALF, -slant), (x - across, y - across), (x + across, y + across))
        if at_end:
            stub = paths.mapped(stub, lambda point: _quarter_turned(_mirrored(point), self.walls - 1))
        return paths.clockwise(self.placed(stub))

    def on_edge(self, at_end: bool) -> bool:
        """Whether the crossing at this end lies on the tile's edge."""
        return not all(0 < value < 1 for value in self.line(0.1)[-1 if at_end else 0][1][0])


def cells(sides: int, broken: int | None, is_round: bool = False) -> list[list[Arc]]:
    """Each cell's arcs, clockwise. `broken` is the side to which a wall runs from the tile's centre."""
    found = []
    for corner, centre in enumerate(((0.75, 0.25), (0.75, 0.75), (0.25, 0.75), (0.25, 0.25))):
        after = (corner + 1) % 4
        crossed = (sides >> corner & 1, sides >> after & 1, broken != after, broken != corner)
        starts = [corner + step for step in SIDES if crossed[step]]
        ends = [*starts[1:], starts[0] + 4]
        found.append(
            [Arc(centre, start % 4, end - start - 1, is_round) for start, end in zip(starts, ends, strict=True)]
        )
    return found


def _along(distance: float) -> Point:
    return -HALF + distance * _DIAGONAL, -distance * _DIAGONAL


def _mirrored(point: Point) -> Point:
    return -point[0], point[1]


def _quarter_turned(point: Point, turns: int) -> Point:
    for _ in range(turns % 4):
        point = -point[1], point[0]
    return point


def _lines(*points: Point) -> Path:
    return tuple(("L", (point,)) for point in points)
