"""The ways through a cell of any shape, worked out from its geometry alone.

A *door* is where a path crosses a side, and a *bay* is a corner that points into the cell. A *course* runs from the
middle of one door to the middle of another, and meets both squarely, so that it runs on smoothly into the next cell's.
It is the simplest of these that suits the cell:

1. A straight line, if the doors face each other.
2. One arc between two straights, if the ways in would meet. A hairpin that would touch another side takes two arcs.
3. An S of two arcs, if the doors are parallel but not in line.
4. A cubic curve.
5. In a cell with bays, a curve that is searched for, and keeps clear of them.

In a *sector* of a round grid, a course keeps to the ring and to its doors' radii, as `sectors.py` says.

A *spoke* runs from a door to the cell's centre, where a path ends. A *fork* is a cell with three or more open sides.
Its *rims* are the courses from each open side to the next, and its *web* is the space between them.
"""

import cmath
import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.pictures import Picture, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Points, as_points
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, HEXAGON, SQUARE, CellShape, xy
from tileart.model.tiles import Tile
from tileart.styles.base import DrawContext
from tileart.styles.bridges import LOWER, UPPER, distances_to, pass_under
from tileart.styles.sectors import is_on_the_ring, is_sector, sector_way

OVERSHOOT = 0.008
"""How far a stroke runs on into the next tile, so that no seam shows at a slanting door. A square has none."""
TRUE_ARC = 0.5
"""The `bend` of a right-angled turn that is as round as its cell allows. In a square, a bend is the turn's radius."""
BEND = 0.45
"""The usual `bend`. It leaves a short straight at each door, since some viewers cut the end of a curve askew, which
would leave a crack between tiles."""

_ROOM_BY_NARROWEST = {0: 0, HEXAGON.narrowest: 0.7, SQUARE.narrowest: 1}
"""`room_in` by a lattice's narrowest gap, read between these points. A path may fill more of a narrow door."""
_ROOM_FOR_ALL_SIDES = 5
"""`room_in` is at most this over the number of sides, or the paths of a cell with many would merge into a blot."""
_FURTHEST_FORK_REACH = 0.5
"""A fork's rims begin to turn no further from the centre than they do in a square."""
_FORK_REACH, _FORK_RADIUS = 1.2, 0.42
"""As shares of `room_in`: how far out they begin for thin paths, and the least radius of their turns."""
_HAIRPIN = math.radians(130)
_HAIRPIN_RADIUS = 0.73
"""As a share of the narrowest gap."""
_CUBIC_HANDLE = 0.42
"""As a share of the distance between a curve's ends."""
_ENOUGH_CLEARANCE = 0.165
"""How far a course tries to keep from the bays of a cell."""
_SECTOR_BEND = 0.8
"""The radius of a corner in a sector, as a share of that in a square. The narrowest sectors have room for no more."""
_SLIGHT = 0.01
"""A length, or an angle in radians, too small to draw an arc with."""
_TINY = 1e-6

_Item = TypeVar("_Item")
Layers = list[tuple[Shape, ...]]
"""One path's shapes, layer by layer."""


def room_in(shape: CellShape) -> float:
    """How wide a path may be on this shape's lattice, as a share of what it may be in a square."""
    at_the_narrowest = float(np.interp(shape.narrowest, [*_ROOM_BY_NARROWEST], [*_ROOM_BY_NARROWEST.values()]))
    return min(at_the_narrowest, _ROOM_FOR_ALL_SIDES / shape.sides)


def overshoot_in(shape: CellShape) -> float:
    """How far a stroke runs on past a door of this shape."""
    return 0 if shape == SQUARE else OVERSHOOT


def open_sides(tile: Tile, shape: CellShape | None = None) -> list[int]:
    """The sides by which a tile's paths leave. With a `shape`, any sides that it lacks are left out."""
    open_bits = tile.path_sides()
    sides = shape.real_sides if shape else range(len(tile.edges))
    return [side for side in sides if open_bits >> side & 1]


def each_with_next(sides: Sequence[_Item]) -> list[tuple[_Item, _Item]]:
    """Each side, or other thing in a round, with the next one clockwise, and a lone one with itself."""
    return list(zip(sides, [*sides[1:], *sides[:1]], strict=True))


class Ends(NamedTuple):
    """Where a line starts and ends, and its direction at each, with a length of 1."""

    start: complex
    heading: complex
    end: complex
    leaving: complex

    @property
    def turn(self) -> float:
        """The angle from the first direction to the last, in radians clockwise."""
        return cmath.phase(self.leaving / self.heading)

    @property
    def legs(self) -> tuple[float, float]:
        """How far it is from the start and from the end to where the straight ways in meet, or 0 if they never do."""
        if abs(math.sin(self.turn)) < _SLIGHT:
            return 0, 0
        chord = self.end - self.start
        from_start = (chord / -self.leaving).imag / math.sin(self.turn)
        from_end = (chord / self.heading).imag / math.sin(self.turn)
        return from_start, from_end

    def to_the_left(self, offset: float) -> "Ends":
        """The ends of a parallel line, `offset` to the left."""
        return self._replace(start=self.start - 1j * self.heading * offset, end=self.end - 1j * self.leaving * offset)


def _ends_at_doors(shape: CellShape, first: int, last: int) -> Ends:
    return Ends(shape.middle(first), -shape.outward(first), shape.middle(last), shape.outward(last))


@lru_cache(maxsize=8192)
def course(
    shape: CellShape,
    first: int,
    last: int,
    offset: float = 0,
    run_on: bool = True,
    bend: float = BEND,
    in_fork: bool = False,
) -> Path:
    """A smooth line from one door to another, `offset` to the left of the middle way.

    Courses with different offsets are parallel. One that ends where it began turns back round its `tip`. With `run_on`,
    it goes a hair past both doors. `bend` is how round a right-angled turn is, up to `TRUE_ARC`. A course `in_fork`
    keeps towards the centre of a large cell, so that the fork is a hub with spokes and does not fill the cell.
    """
    ends = _ends_at_doors(shape, first, last).to_the_left(offset)
    overshoot = overshoot_in(shape) if run_on else 0
    pieces = (
        paths.polyline(xy(ends.start - ends.heading * overshoot)),
        _curve_between(shape, first, last, offset, bend, in_fork),
        paths.polyline(xy(ends.end + ends.leaving * overshoot)),
    )
    return paths.join(*(piece for piece in pieces if piece))


def _curve_between(shape: CellShape, first: int, last: int, offset: float, bend: float, in_fork: bool) -> Path:
    """The part of a course between its two straights, which is empty if it is all straight."""
    ends = _ends_at_doors(shape, first, last)
    if first == last:
        return _there_and_back(shape, first, offset)
    if is_sector(shape):
        return sector_way(shape, ends.start, ends.end, _SECTOR_BEND * bend, offset)
    both_face_centre = _faces_centre(shape, first) and _faces_centre(shape, last)
    # The cases are numbered as at the top of the file.
    if has_bays(shape) and not both_face_centre:  # 5
        return _round_the_bays(shape, first, last, offset)

    reach = min(ends.legs)
    if reach > _SLIGHT:  # 2
        if math.isclose(abs(ends.turn), math.pi / 2):
            reach *= bend / TRUE_ARC
        if in_fork and both_face_centre:
            reach = min(reach, _fork_reach(room_in(shape), ends.turn))
        if abs(ends.turn) > _HAIRPIN and not _is_clear(_one_arc(ends, reach, 0), shape, (first, last)):
            return _two_arcs(ends, offset, _HAIRPIN_RADIUS * shape.narrowest, ends.turn / 2, ends.turn / 2)
        return _one_arc(ends, reach, offset)

    chord = (ends.end - ends.start) / ends.heading  # as seen from the start, looking ahead
    if abs(chord.imag) < _TINY:  # 1
        return ()
    if abs(ends.turn) < _SLIGHT:  # 3
        swing = 2 * cmath.phase(chord)
        radius = abs(chord) / 4 / abs(math.sin(swing / 2))
        return _two_arcs(ends, offset, radius, swing, -swing)
    return _cubic(ends.to_the_left(offset))  # 4


def _there_and_back(shape: CellShape, side: int, offset: float) -> Path:
    """The curved part of a course that ends where it began: a half circle round its `tip`, and any bend before that."""
    centre = tip(shape, side)
    door = shape.middle(side)
    heading = -shape.outward(side)
    follows_the_ring = is_sector(shape) and is_on_the_ring(shape, door)
    if follows_the_ring:
        heading = math.copysign(1, heading.real)  # a sector lies with the outside above it
    turn = _arc(centre, centre - 1j * heading * offset, math.pi) if offset else paths.polyline(xy(centre))
    if not follows_the_ring:
        return turn
    return paths.join(sector_way(shape, door, centre, 0, offset), turn, sector_way(shape, centre, door, 0, offset))


def _fork_reach(room: float, turn: float) -> float:
    """How far from the centre a rim begins to turn through this angle. A sharp turn must begin early."""
    usual = min(_FORK_REACH * room, _FURTHEST_FORK_REACH)
    return max(usual, _FORK_RADIUS * room * math.tan(abs(turn) / 2))


def smooth_join(ends: Ends) -> Path:
    """A curve between any two ends: one arc if they are symmetric, and otherwise a cubic."""
    first_leg, last_leg = ends.legs
    if first_leg > _SLIGHT and math.isclose(first_leg, last_leg, abs_tol=_TINY):
        return _one_arc(ends, first_leg, 0)
    return _cubic(ends)


def _arc(centre: complex, start: complex, angle: float) -> Path:
    """The arc about a centre from `start`, through an angle in radians."""
    first_degrees = math.degrees(cmath.phase(start - centre))
    return paths.arc(xy(centre), abs(start - centre), first_degrees, first_degrees + math.degrees(angle))


def _one_arc(ends: Ends, reach: float, offset: float) -> Path:
    """The arc that rounds off the corner where the ways in meet, from `reach` before it to as far after it."""
    begin = ends.start + ends.heading * (ends.legs[0] - reach)
    centre = begin + 1j * ends.heading * reach / math.tan(ends.turn / 2)
    return _arc(centre, begin - 1j * ends.heading * offset, ends.turn)


def _two_arcs(ends: Ends, offset: float, radius: float, first_turn: float, last_turn: float) -> Path:
    """An arc that leaves the start and one that arrives at the end, with a straight between them."""
    first_centre = ends.start + 1j * ends.heading * math.copysign(radius, first_turn)
    last_centre = ends.end + 1j * ends.leaving * math.copysign(radius, last_turn)
    parallel = ends.to_the_left(offset)
    last_begins = last_centre + (parallel.end - last_centre) / cmath.rect(1, last_turn)
    return paths.join(_arc(first_centre, parallel.start, first_turn), _arc(last_centre, last_begins, last_turn))


def _cubic(ends: Ends) -> Path:
    handle = abs(ends.end - ends.start) * _CUBIC_HANDLE
    controls = ends.start + ends.heading * handle, ends.end - ends.leaving * handle, ends.end
    return ("M", (xy(ends.start),)), ("C", tuple(map(xy, controls)))


def _faces_centre(shape: CellShape, side: int) -> bool:
    """Whether the straight way in by this side leads to the cell's centre, as in any regular polygon."""
    return abs(((CENTRE - shape.middle(side)) / shape.outward(side)).imag) < _TINY


def has_bays(shape: CellShape) -> bool:
    """Whether any corner of the cell points inwards."""
    corners = shape.mould
    edges = [corners[number] - corners[number - 1] for number in range(len(corners))]
    return any((edges[number] / edges[number - 1]).imag < -_TINY for number in range(len(edges)))


def _clearances(points: Points, shape: CellShape, doors: tuple[int, ...]) -> NDArray[np.float64]:
    """How far each point is from all of the cell's sides, except those with these doors."""
    walls = tuple(segment for side in shape.real_sides if side not in doors for segment in shape.side_path(side))
    return distances_to(points, walls, _SLIGHT)


def _is_clear(curve: Path, shape: CellShape, doors: tuple[int, ...]) -> bool:
    """Whether a path as wide as the narrowest gap could follow the curve."""
    points = as_points(np.array(paths.flatten(curve, 1e-3)))
    return bool(_clearances(points, shape, doors).min() > shape.narrowest / 2 - _SLIGHT)


def _round_the_bays(shape: CellShape, first: int, last: int, offset: float) -> Path:
    """A course through a cell with bays, as a polyline. It is the same line from either end."""
    points = _clearest_way(shape, first, last) if first < last else _clearest_way(shape, last, first)[::-1]
    # The sign of a complex number is its direction.
    headings = np.sign([-shape.outward(first), *(points[2:] - points[:-2]), shape.outward(last)])
    return paths.polyline(*map(xy, (points - 1j * headings * offset).tolist()))


@lru_cache(maxsize=1024)
def _clearest_way(shape: CellShape, first: int, last: int) -> Points:
    """Points along a curve from one door to another that keeps clear of the other sides.

    It is a Bézier curve with five controls. The middle one starts near the cell's centre, where there is most room, and
    is tried at rings of places round that. The nearest that gives enough clearance wins, or else the clearest.
    """
    start, heading, end, leaving = _ends_at_doors(shape, first, last)
    span = abs(end - start)
    handle = min(0.6 * span, 0.22)
    after_start = start + heading * handle
    before_end = end - leaving * handle
    halfway = (after_start + before_end) / 2
    middle = halfway + (CENTRE - halfway) * min(0.9 * span, 1)

    ring = np.exp(2j * np.pi * np.arange(12) / 12)
    shifts = np.append(0, np.outer([0.15, 0.3, 0.45, 0.6], ring))
    controls = np.array([[start, after_start, middle + shift, before_end, end] for shift in shifts])
    along = np.linspace(0, 1, 25)[:, None]
    powers = np.arange(5)
    bernstein = np.array([1, 4, 6, 4, 1]) * along**powers * (1 - along) ** powers[::-1]
    curves = controls @ bernstein.T
    clearances = _clearances(curves, shape, (first, last)).min(axis=1)
    return np.asarray(curves[np.minimum(clearances, _ENOUGH_CLEARANCE).round(3).argmax()])


@lru_cache(maxsize=1024)
def tip(shape: CellShape, side: int) -> complex:
    """Where a path that runs straight in by this side ends: level with the centre, or short of a side in its way."""
    if _faces_centre(shape, side) or (is_sector(shape) and is_on_the_ring(shape, shape.middle(side))):
        return CENTRE
    start = shape.middle(side)
    heading = -shape.outward(side)
    depths = np.linspace(0, ((CENTRE - start) / heading).real, 20)
    is_clear = _clearances(start + heading * depths, shape, (side,)) >= _ENOUGH_CLEARANCE
    return start + heading * float(depths[np.logical_and.accumulate(is_clear)].max(initial=0))


def way_to_tip(shape: CellShape, side: int, offset: float = 0) -> Path:
    """The first half of a course that ends where it began, up to where it turns back."""
    there_and_back = course(shape, side, side, offset)
    follows_the_ring = is_sector(shape) and is_on_the_ring(shape, shape.middle(side))
    return there_and_back[: 3 if follows_the_ring else 2]


def spoke(shape: CellShape, side: int, run_on: bool = True) -> Path:
    """The line from a door to the cell's centre."""
    start = shape.middle(side)
    heading = -shape.outward(side)
    outside = start - heading * (overshoot_in(shape) if run_on else 0)
    if _faces_centre(shape, side):
        return paths.polyline(xy(outside), xy(CENTRE))
    if is_sector(shape):
        return paths.join(paths.polyline(xy(outside)), sector_way(shape, start, CENTRE, _SECTOR_BEND * BEND))
    controls = start + heading * abs(CENTRE - start) / 2, CENTRE, CENTRE
    return (*paths.polyline(xy(outside), xy(start)), ("C", tuple(map(xy, controls))))


def rims(shape: CellShape, sides: Sequence[int], offset: float = 0, run_on: bool = True) -> list[Path]:
    """The courses from each of these sides to the next. A positive `offset` moves them all outwards."""
    in_fork = len(sides) > 2
    return [course(shape, *pair, offset, run_on, in_fork=in_fork) for pair in each_with_next(sides)]


def web(shape: CellShape, sides: Sequence[int]) -> Path:
    """The outline of the space between a fork's rims."""
    return (*paths.join(*rims(shape, sides, run_on=False)), paths.CLOSE)


def separate_paths(tile: Tile, context: DrawContext) -> list[tuple[tuple[int, int], DrawContext]]:
    """The two sides and the context of each path that a bridge or a tile with links keeps apart, the lowest first."""
    if bridge := context.cell.bridge:
        return [(bridge.lower, context.for_strand(LOWER)), (bridge.upper, context.for_strand(UPPER))]
    return [(link, context.for_strand(number)) for number, link in enumerate(tile.links)]


def lines_above(shape: CellShape, sides: tuple[int, int], higher: Sequence[tuple[int, int]]) -> Path:
    """The courses of those `higher` paths that cross the path between these two sides."""
    low, high = sorted(sides)
    crossing = [(first, last) for first, last in higher if (low < first < high) != (low < last < high)]
    return tuple(segment for pair in crossing for segment in course(shape, *pair))


def draw_separate_paths(
    tile: Tile, context: DrawContext, gap: float, draw_path: Callable[[int, int, DrawContext], Layers]
) -> Picture:
    """The picture of a bridge, or of a tile with links. `draw_path` draws one path, between two sides.

    Each path stops `gap` short of the middle of any that passes over it.
    """
    strands = separate_paths(tile, context)
    drawn: list[Layers] = []
    for height, (sides, strand_context) in enumerate(strands):
        layers = draw_path(*sides, strand_context)
        if above := lines_above(context.shape, sides, [pair for pair, _ in strands[height + 1 :]]):
            layers = [pass_under(layer, above, gap) for layer in layers]
        drawn.append(layers)
    merged = tuple(sum(same_depth, ()) for same_depth in zip(*drawn, strict=True))
    return Picture(context.palette.paper, merged)
