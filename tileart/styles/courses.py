"""The ways through a tile of any shape, from the middle of one side to the middle of another."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Points, as_points
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, SQUARE, CellShape, xy
from tileart.model.tiles import Tile
from tileart.styles.base import DrawContext

OVERSHOOT = 0.008
"""How far a stroke runs on into the next tile, so that no seam shows. Squares have other means."""
BEND = 0.45
"""The radius of a square's bends. It is a little under half, so that every path meets the edge on a straight. Some
viewers cut the end of a curve askew, which would leave a crack between tiles."""
_CLEAR = 0.165
"""How far a course tries to keep from a spectre's other sides. A gate leaves it little more."""
_HAIRPIN = math.radians(130)
Strokes = list[tuple[Shape, ...]]
"""One path's shapes, layer by layer."""


def room_in(shape: CellShape) -> float:
    """How wide a path may be in this shape, as a share of what it may be in a square."""
    if shape.mould:
        return 0.38 if len(shape.mould) == 4 else 0.33
    return 1 if shape == SQUARE else 0.7 if shape.arc_centre is None else 0.82


def open_sides(tile: Tile) -> list[int]:
    return [side for side in range(len(tile.edges)) if tile.path_sides() >> side & 1]


def neighbouring(sides: Sequence[int]) -> list[tuple[int, int]]:
    """Each side with the next one clockwise, and a lone one with itself."""
    return list(zip(sides, [*sides[1:], *sides[:1]], strict=True))


@lru_cache(maxsize=8192)
def course(
    shape: CellShape, first: int, last: int, offset: float = 0, run_on: bool = True, true_arc: bool = False
) -> Path:
    """A smooth line that meets both sides squarely, `offset` to the left of the middle way.

    Courses with different offsets are parallel. One that ends where it began turns back round the centre.
    """
    heading, leaving, past = -shape.outward(first), shape.outward(last), OVERSHOOT * (run_on and shape != SQUARE)
    start, end = shape.middle(first), shape.middle(last)
    here, there = -1j * heading * offset, -1j * leaving * offset
    bend = cmath.phase(leaving / heading)
    if first == last:
        turn_at = tip(shape, first)
        curve = _arc(turn_at, turn_at + here, math.pi) if offset else paths.polyline(xy(turn_at))
    elif len(shape.mould) > 4:
        curve = _by_the_middle(shape, first, last, offset)
    elif shape.mould and abs(bend) > _HAIRPIN and not true_arc:
        # One arc round a thin rhomb's blunt corner would run out through the far sides, so two tighter ones turn.
        radius = 0.24 * abs(shape.mould[1] - shape.mould[0])
        curve = _two_arcs(start, heading, end, leaving, offset, radius, bend / 2, bend / 2)
    else:
        # How far it is from each side to where the two straight ways in would meet.
        near, far = (((end - start) / way).imag / (math.sin(bend) or math.inf) for way in (-leaving, heading))
        if min(near, far) > 0.01 and abs(bend) > 0.01:
            reach = min(near, far) - (0.5 - BEND) * (shape == SQUARE and not true_arc)
            begin = start + heading * (near - reach)
            curve = _arc(begin + 1j * heading * reach / math.tan(bend / 2), begin + here, bend)
        elif abs(((end - start) / heading).imag) < 1e-6:
            curve = ()
        elif shape.mould and abs(bend) < 0.01:
            swing = 2 * cmath.phase((end - start) / heading)
            radius = abs(end - start) / 4 / abs(math.sin(swing / 2))
            curve = _two_arcs(start, heading, end, leaving, offset, radius, swing, -swing)
        else:
            handle = abs(end + there - start - here) * 0.42
            points = start + here + heading * handle, end + there - leaving * handle, end + there
            curve = (("M", (xy(start + here),)), ("C", tuple(map(xy, points))))
    ends = [paths.polyline(xy(point)) for point in (start + here - heading * past, end + there + leaving * past)]
    return paths.joined(ends[0], *filter(None, [curve]), ends[1])


def _two_arcs(
    start: complex, heading: complex, end: complex, leaving: complex, offset: float, radius: float, *angles: float
) -> Path:
    """One arc leaves `start` and the other arrives at `end`. Each turns by its angle."""
    inward, outward = (1j * math.copysign(radius, angle) for angle in angles)
    last = end + leaving * outward
    return paths.joined(
        _arc(start + heading * inward, start - 1j * heading * offset, angles[0]),
        _arc(last, last + (end - 1j * leaving * offset - last) / cmath.rect(1, angles[1]), angles[1]),
    )


def _by_the_middle(shape: CellShape, first: int, last: int, offset: float) -> Path:
    """In a tile with bays, a course keeps towards the centre, where there is room."""
    points = _clearest_way(shape, first, last) if first < last else _clearest_way(shape, last, first)[::-1]
    ways = np.array([-shape.outward(first), *(points[2:] - points[:-2]), shape.outward(last)])
    return paths.polyline(*map(xy, (points - 1j * ways / np.abs(ways) * offset).tolist()))


@lru_cache(maxsize=1024)
def _clearest_way(shape: CellShape, first: int, last: int) -> Points:
    """Points along a curve from one side to another, whose middle is moved as little as keeps it clear of the rest."""
    start, end = shape.middle(first), shape.middle(last)
    reach = min(0.6 * abs(end - start), 0.22)
    after_start, before_end = start - shape.outward(first) * reach, end - shape.outward(last) * reach
    halfway = (after_start + before_end) / 2
    middle = halfway + (CENTRE - halfway) * min(0.9 * abs(end - start), 1)
    shifts = np.append(0, np.outer([0.15, 0.3, 0.45, 0.6], np.exp(2j * np.pi * np.arange(12) / 12)))
    controls = np.array([[start, after_start, middle + shift, before_end, end] for shift in shifts])
    along = np.linspace(0, 1, 25)[:, None]
    bernstein = np.array([1, 4, 6, 4, 1]) * along ** np.arange(5) * (1 - along) ** np.arange(4, -1, -1)
    curves = controls @ bernstein.T
    clearances = _clearances(curves, shape, (first, last)).min(axis=1)
    return np.asarray(curves[np.minimum(clearances, _CLEAR).round(3).argmax()])


def _clearances(points: Points, shape: CellShape, ways: tuple[int, ...]) -> NDArray[np.float64]:
    """How far each point is from all of the shape's sides but these."""
    others = (shape.side_path(side) for side in shape.real_sides if side not in ways)
    walls = [as_points(np.array(paths.flattened(wall, 0.01))) for wall in others]
    starts = np.concatenate([wall[:-1] for wall in walls])
    return _distances(points, starts, np.concatenate([np.diff(wall) for wall in walls]))


def _distances(points: Points, starts: Points, steps: Points) -> NDArray[np.float64]:
    """How far each point is from the nearest of these straight lines, each a start and the step to its end."""
    along = (points[..., None] - starts) / steps
    return np.asarray((np.abs(along - along.real.clip(0, 1)) * np.abs(steps)).min(axis=-1))


def tip(shape: CellShape, side: int) -> complex:
    """Where a path that runs straight in from this side ends. In a regular shape it is the centre."""
    start, heading = shape.middle(side), -shape.outward(side)
    depth = ((CENTRE - start) / heading).real
    if len(shape.mould) == 4:
        # A rhomb's slanting side stands in the way, and the more so the thinner the rhomb is.
        depth *= 2 * depth / abs(shape.mould[1] - shape.mould[0])
    elif shape.mould:
        # It stops short of any bay that lies ahead.
        depths = np.linspace(0, depth, 20)
        is_clear = _clearances(start + heading * depths, shape, (side,)) >= _CLEAR
        depth = float(depths[np.logical_and.accumulate(is_clear)].max(initial=0))
    return CENTRE if shape.is_regular else start + heading * depth


def _arc(centre: complex, start: complex, angle: float) -> Path:
    first = math.degrees(cmath.phase(start - centre))
    return paths.arc(xy(centre), abs(start - centre), first, first + math.degrees(angle))


def spoke(shape: CellShape, side: int) -> Path:
    """From a side to the centre, where a path ends."""
    start, heading = shape.middle(side), -shape.outward(side)
    handles = start + heading * abs(CENTRE - start) / 2, CENTRE, CENTRE
    if abs(((CENTRE - start) / heading).imag) < 1e-6:
        return paths.polyline(xy(start - heading * OVERSHOOT * (shape != SQUARE)), xy(CENTRE))
    if shape.arc_centre is not None and abs(abs(start - shape.arc_centre) - abs(CENTRE - shape.arc_centre)) < 1e-6:
        curve = _arc(shape.arc_centre, start, cmath.phase((CENTRE - shape.arc_centre) / (start - shape.arc_centre)))
        return paths.joined(paths.polyline(xy(start - heading * OVERSHOOT)), curve)
    return (*paths.polyline(xy(start - heading * OVERSHOOT), xy(start)), ("C", tuple(map(xy, handles))))


def web(shape: CellShape, sides: Sequence[int]) -> Path:
    """The space between the courses that part at a fork."""
    return (*paths.joined(*(course(shape, *pair, run_on=False) for pair in neighbouring(sides))), paths.CLOSE)


def woven(tile: Tile, context: DrawContext, width: float, draw: Callable[[int, int, DrawContext], Strokes]) -> Picture:
    """A tile with links. `draw` gives the path between two sides, and each passes over earlier ones."""
    strands = [draw(*link, context.strands[n] if context.strands else context) for n, link in enumerate(tile.links)]
    details: list[Shape] = []
    for number, (first, last) in enumerate(tile.links):
        if any((first < a < last) != (first < b < last) for a, b in tile.links[:number]):
            halo = Shape(course(context.shape, first, last), Paint(context.palette.paper, width + 0.07))
            # Each stroke is a little longer than the one under it, whose ends would otherwise show.
            for depth, layer in enumerate([(halo,), *strands[number]]):
                details += (replace(shape, path=_shortened(shape.path, 0.07 - 0.02 * depth)) for shape in layer)
    layers = tuple(tuple(shape for layer in same for shape in layer) for same in zip(*strands, strict=True))
    return Picture(context.palette.paper, layers, tuple(details))


def _shortened(path: Path, by: float) -> Path:
    points = as_points(np.array(paths.flattened(path, 2e-4)))
    along = np.append(0, np.abs(np.diff(points)).cumsum())
    stops = np.array([by, *along[(along > by) & (along < along[-1] - by)], along[-1] - by])
    return paths.polyline(*map(xy, np.interp(stops, along, points).tolist()))


@lru_cache(maxsize=1024)
def largest_circle(outline: Path) -> tuple[complex, float]:
    """The centre and radius of the largest circle within a simple outline.

    Where a symmetric outline has room for two alike, it gives the circle halfway between them, which is symmetric too.
    """
    rim = as_points(np.array(paths.flattened(outline, 1e-4)))
    starts, steps = rim, np.roll(rim, -1) - rim
    starts, steps = starts[np.abs(steps) > 1e-9], steps[np.abs(steps) > 1e-9]

    def room_at(points: Points) -> NDArray[np.float64]:
        along = (points[:, None] - starts) / steps
        is_inside = np.abs(np.angle((along - 1) * along.conj()).sum(axis=1)) > 1
        return np.asarray(_distances(points, starts, steps) * is_inside)

    best, reach = complex(rim.mean()), 0.3
    for _ in range(5):
        tried = best + reach * np.add.outer(np.linspace(-1, 1, 11), 1j * np.linspace(-1, 1, 11)).ravel()
        best, reach = complex(tried[room_at(tried).argmax()]), reach / 4
    # A twin would be its image in a mirror through the tile's centre, or after a half turn about it.
    mirrors = np.exp(2j * np.pi * np.arange(12) / 12)
    images = CENTRE + np.append(mirrors * (best - CENTRE).conjugate(), CENTRE - best)
    candidates = np.append(images, best)
    rooms = room_at(candidates)
    twins = candidates[np.abs(rooms - rooms[-1]) < 3e-4]
    centre = np.unique(twins.round(3)).mean(keepdims=True) if len(twins) > 1 else twins
    return complex(centre[0]), float(room_at(centre)[0])
