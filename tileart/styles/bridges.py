"""Bridges: which of two crossing paths is on top, and how the lower one is cut short of it.

In a weave, a cell with four open sides is a bridge (`Tiling.bridges`). Each of its two paths is a *deck*. Before a tile
is turned, its upper deck is the one that leaves by its first open side. So the decks turn with it, as on a
real tile.

A style is told of a bridge by `DrawContext.cell.bridge`. It draws each deck as it would a plain path, in
`DrawContext.for_strand(UPPER)` or `(LOWER)`, and hands the lower one's shapes to `pass_under`. What is drawn over a
tiling, as a route is, asks `upper_sides`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.pictures import Paint, Shape, SlantingEnds, Underpass
from tileart.geometry import paths
from tileart.geometry.arrays import Ints, Points, as_points, as_rows
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.model.tiles import Tile
from tileart.model.tiling import PATHS_OF_A_BRIDGE, Tiling

UPPER, LOWER = 0, 1
"""A bridge's decks, by the numbers that a colouring gives them as strands."""
_TOLERANCE = 2e-4
"""How far a flattened curve may stray, as a share of the tile."""
_STEP = 0.02
"""How far apart the points are at which a line is tested for being hidden."""
_OVERLAP = 0.01
"""How far the fill at a slanting cut runs back over its stroke, so that no seam shows."""
_LEAST_SLANT = 2e-3
"""A cut whose two edges end closer together than this is square."""
_Stretch = tuple[float, float]
"""Part of a line, as two distances along it."""


class Bridge(NamedTuple):
    """The two sides that each deck joins."""

    upper: tuple[int, int]
    lower: tuple[int, int]


def bridge_on(tile: Tile, turns: int = 0) -> Bridge | None:
    """The bridge that a tile is in a weave, once it is turned by so many sides, or None if it is no bridge."""
    count = len(tile.edges)
    open_bits = tile.path_sides()
    sides = [(side + turns) % count for side in range(count) if open_bits >> side & 1]
    if len(sides) != PATHS_OF_A_BRIDGE:
        return None
    return Bridge(upper=(sides[0], sides[2]), lower=(sides[1], sides[3]))


def shown_turns(tiling: Tiling) -> Ints:
    """For each cell, how many sides its tile is turned by as it is drawn.

    A square bridge fits its cell either way round, so every other one is turned. That makes a weave look woven.
    """
    has_square_tiles = tiling.geometry.kind.tile_shape and tiling.geometry.sides == PATHS_OF_A_BRIDGE
    if not tiling.weave or not has_square_tiles:
        return tiling.turns
    chequer = np.add.outer(np.arange(tiling.rows), np.arange(tiling.columns)) % 2
    return np.where(tiling.bridges, chequer.astype(tiling.turns.dtype), tiling.turns)


def upper_sides(tiling: Tiling) -> Ints:
    """For each cell, the two sides that a bridge's upper deck joins, as bits. Any other cell has none."""
    is_bridge = tiling.bridges
    count = tiling.tileset.sides
    poses = tiling.tiles[is_bridge].astype(np.int32) * count + shown_turns(tiling)[is_bridge]
    distinct_poses, places = np.unique(poses, return_inverse=True)
    bits_by_pose = []
    for pose in distinct_poses.tolist():
        number, turns = divmod(pose, count)
        bridge = bridge_on(tiling.tileset.tiles[number], turns)
        assert bridge
        bits_by_pose.append(sum(1 << side for side in bridge.upper))
    sides = np.zeros_like(tiling.path_sides)
    sides[is_bridge] = np.array(bits_by_pose, dtype=sides.dtype)[places]
    return sides


def pass_under(shapes: Iterable[Shape], above: Path, gap: float) -> tuple[Shape, ...]:
    """These shapes without whatever lies within `gap` of the lines `above`.

    A stroke stays a stroke, so that it still merges with the next tile's. Its end is square, so where it meets the gap
    at a slant, a fill makes up the rest.
    """
    kept: list[Shape] = []
    for shape in shapes:
        if not shape.paint.width:
            kept.append(replace(shape, path=_outline_outside_gap(shape.path, above, gap)))
            continue
        strokes, slants = _cut_stroke(shape.path, shape.paint.width, above, gap)
        is_cut = strokes != shape.path
        kept.append(Underpass(strokes, shape.paint, shape.path, above, gap) if is_cut else shape)
        kept.append(SlantingEnds(slants, Paint(shape.paint.colour, is_line=shape.paint.is_line)))
    return tuple(shape for shape in kept if shape.path)


def cut_line(line: Path, width: float, above: Path, gap: float) -> Path:
    """The stretches of a line along which a stroke of this width keeps `gap` from the lines `above`."""
    strokes, _ = _cut_stroke(line, width, above, gap)
    return strokes


def distances_to(points: Points, path: Path, tolerance: float = _TOLERANCE) -> NDArray[np.float64]:
    """How far each point is from the nearest place on a path."""
    lines = [_flatten(part, tolerance) for part in paths.subpaths(path)]
    starts = np.concatenate([line[:-1] for line in lines])
    steps = np.concatenate([np.diff(line) for line in lines])
    # Each point as seen from each step, which then runs from 0 to 1 along the real axis.
    relative = (points[..., None] - starts) / steps
    nearest = relative.real.clip(0, 1)
    return np.asarray((np.abs(relative - nearest) * np.abs(steps)).min(axis=-1))


def _flatten(part: Path, tolerance: float = _TOLERANCE) -> Points:
    """The points of one subpath, with none twice in a row. A closed one ends where it began."""
    points = as_points(np.array(paths.flatten(part, tolerance)))
    if part[-1] == paths.CLOSE:
        points = np.append(points, points[0])
    return np.asarray(points[np.append(True, np.abs(np.diff(points)) > 1e-9)])


class _MeasuredLine:
    """One subpath, on which a place is given by its distance from the start."""

    def __init__(self, part: Path) -> None:
        self.points = _flatten(part)
        self.distances = np.append(0, np.abs(np.diff(self.points)).cumsum())
        self.length = float(self.distances[-1])

    def hidden_stretches(self, offset: float, above: Path, gap: float) -> list[_Stretch]:
        """Where a parallel line, `offset` to one side, is within `gap` of the lines `above`."""
        stops = np.linspace(0, self.length, round(self.length / _STEP) + 2)
        centres = np.interp(stops, self.distances, self.points)
        headings = np.sign(np.gradient(centres))  # the sign of a complex number is its direction
        clearances = distances_to(centres + 1j * headings * offset, above) - gap
        is_hidden = clearances < 0
        # Between a stop that is hidden and one that is not, the edge of the gap is found by proportion.
        before = np.flatnonzero(np.diff(is_hidden))
        shares = clearances[before] / (clearances[before] - clearances[before + 1])
        spacing = stops[1]
        changes = (stops[before] + shares * spacing).tolist()
        if is_hidden[0]:
            changes.insert(0, 0.0)
        if is_hidden[-1]:
            changes.append(self.length)
        return list(zip(changes[::2], changes[1::2], strict=True))

    def between(self, start: float, end: float) -> Path:
        """The part of it between two places."""
        corners = self.distances[(self.distances > start) & (self.distances < end)]
        points = np.interp([start, *corners, end], self.distances, self.points)
        return paths.polyline(*map(xy, points.tolist()))


@lru_cache(maxsize=4096)
def _cut_stroke(path: Path, width: float, above: Path, gap: float) -> tuple[Path, Path]:
    """The stretches of a stroke that show across its whole width, and the outlines of any slanting ends."""
    strokes: Path = ()
    slants: Path = ()
    for part in paths.subpaths(path):
        line = _MeasuredLine(part)
        if not line.length:
            continue
        on_the_left = line.hidden_stretches(-width / 2, above, gap)
        on_the_right = line.hidden_stretches(width / 2, above, gap)
        hidden = list(_merge_stretches([*on_the_left, *line.hidden_stretches(0, above, gap), *on_the_right]))
        if not hidden:
            strokes += part
            continue
        changes = [0, *(change for stretch in hidden for change in stretch), line.length]
        for start, end in zip(changes[::2], changes[1::2], strict=True):
            if end - start > _TOLERANCE:
                strokes += line.between(start, end)
        is_square = len(on_the_left) == len(on_the_right) and np.allclose(on_the_left, on_the_right, atol=_LEAST_SLANT)
        if not is_square:
            for start, end in hidden:
                stretch = line.between(max(start - _OVERLAP, 0), min(end + _OVERLAP, line.length))
                slants += _outline_outside_gap(stretch, above, gap, width)
    return strokes, slants


def _merge_stretches(stretches: Sequence[_Stretch]) -> Iterator[_Stretch]:
    """The stretches in order, with any that overlap made into one."""
    if not stretches:
        return
    (start, end), *later = sorted(stretches)
    for next_start, next_end in later:
        if next_start > end:
            yield start, end
            start = next_start
        end = max(end, next_end)
    yield start, end


def _outline_outside_gap(path: Path, above: Path, gap: float, width: float = 0) -> Path:
    """The outline of what a fill covers, or a stroke of some `width`, beyond `gap` from the lines `above`."""
    import shapely

    from tileart.drawing.areas import Area, as_path, fill_area

    area: Area
    if width:
        area = shapely.LineString(as_rows(_flatten(path))).buffer(width / 2, cap_style="flat")
    else:
        area = fill_area(path, _TOLERANCE)
    lines_above = shapely.MultiLineString([as_rows(_flatten(part)) for part in paths.subpaths(above)])
    return as_path(area.difference(lines_above.buffer(gap)))
