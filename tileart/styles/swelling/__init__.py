"""Lines that swell and thin with a field.

1. The style draws its tiles' centre lines, which are joined across tiles into strands, so that no joint shows
   (`skeleton.py`).
2. The field gives each point of a strand its width and, if asked, its colour.
3. The points are grouped by colour and by band of rows. Each unbroken stretch of a group is outlined by a smooth curve
   down its left side and back up its right (`outliner.py`), and the group becomes one filled shape.
4. A stretch that passes under another is cut short of it (`underpasses.py`).
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import Colour, rgb
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, TileGrid, VariableWidthLines
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, Points, as_points
from tileart.geometry.fields import Field
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.geometry.strands import Strands, point_keys
from tileart.model.tiling import Tiling
from tileart.runtime.feedback import progress
from tileart.styles.bridges import distances_to
from tileart.styles.colouring import colours_at
from tileart.styles.palettes import Palette
from tileart.styles.swelling.outliner import Outliner
from tileart.styles.swelling.skeleton import Skeleton, read_skeleton

MAX_SWELLING_POINTS = 2_500_000
"""Each takes over a kilobyte as part of an outline."""
_POINTS_ACROSS = 260
"""About how many points a line has on its way across the whole picture."""
_FEWEST_POINTS_TO_A_TILE, _MOST_POINTS_TO_A_TILE = 2.5, 32
_FINEST_GRAIN = 0.25
"""In tiles. The field's finer detail is averaged away, since it would make the lines ragged."""
_FINEST_LINE = 0.2
"""A line's width where the field is 0, in millimetres. A finer one may not print, least of all on a dark ground."""
_THINNEST_SHARES = 0.05, 0.12
"""The limits of that width, as shares of the line's greatest."""
_COLOUR_STEPS = 96
_ROWS_IN_A_BAND = 5
"""Each shape holds the lines in so many rows of tiles, so that a PNG's band need draw only a few of them."""
_OVERLAP = 0.05
"""How far, in millimetres, a square end runs on into the line that it meets, so that no seam shows."""
_CLOSES_A_WEB = 0.4
"""A fork's web is filled where the lines reach this share of the way to its middle, and would leave a mere pinhole."""


def outline_swelling_lines(
    grid: TileGrid, tiling: Tiling, width: Field, colour: Field | None, palette: Palette
) -> list[Item]:
    """The grid's strokes as filled outlines, whose width follows a field up to that of their paint."""
    progress("swelling the lines")
    per_tile = _POINTS_ACROSS / max(tiling.frame.width, tiling.frame.height)
    per_tile = min(max(per_tile, _FEWEST_POINTS_TO_A_TILE), _MOST_POINTS_TO_A_TILE)
    skeleton = read_skeleton(grid, per_tile, MAX_SWELLING_POINTS)
    strands, paints = skeleton.strands, skeleton.paints
    if not len(strands.points):
        return []
    paint_of_point = skeleton.paint_of_piece[strands.tags]

    grain = max(1.3 / per_tile, _FINEST_GRAIN)  # each point stands for a little more than the step to the next
    darkness = width.at(strands.points, tiling.frame, tiling.seed, grain)
    # With light ink on dark paper, it is the light parts of a photograph that need the most.
    if width.is_photograph and palette.has_light_ink:
        darkness = 1 - darkness
    widest = np.array([paint.width for paint in paints])[paint_of_point]
    thinnest = np.clip(_FINEST_LINE / grid.size, *np.outer(_THINNEST_SHARES, widest))
    half_widths = (thinnest + (widest - thinnest) * darkness) / 2

    if colour:
        colours, tints = colours_at(colour, strands.points, tiling, palette, _COLOUR_STEPS, grain=0.6)
    else:
        colours, tints = _blend_along_lines([paint.colour for paint in paints], paint_of_point, strands, per_tile)
    bands = (strands.points.imag // _ROWS_IN_A_BAND).astype(np.int64)
    groups = (bands - bands.min()) * len(colours) + tints

    is_round = np.array([paint.cap == "round" for paint in paints])[paint_of_point]
    if tiling.weave:
        is_round &= ~_on_bridges(strands.points, tiling)  # a round end would reach across the gap beside the upper path
    is_round &= ~_on_through_lines(strands)
    meets_underpass = _ends_at_underpasses(skeleton)
    on_page = strands._replace(points=complex(*grid.at) + strands.points * grid.size)
    on_page = _run_ends_on(on_page, meets_underpass)
    lines = Outliner(on_page, half_widths * grid.size, is_round & ~meets_underpass)

    parts = _outline_groups(on_page, lines, groups, skeleton.pieces_above, grid.size)
    for point, web in _webs_to_fill(grid, strands.points, half_widths):
        parts[int(groups[point])].outline += web
    return [part.as_shape(Paint(colours[group % len(colours)])) for group, part in sorted(parts.items())]


def _blend_along_lines(
    colours: list[Colour], places: Ints, strands: Strands, per_tile: float
) -> tuple[tuple[Colour, ...], Ints]:
    """Average each point's colour over a tile's length of its line, so that a colouring has no tile-sized steps.

    `places` gives each point's colour among `colours`. So does the result.
    """
    channels = np.array([rgb(colour) for colour in colours])[places]
    numbers = np.arange(len(places))
    reach = int(per_tile / 2)
    starts = np.maximum(numbers - reach, np.searchsorted(strands.lines, strands.lines, side="left"))
    stops = np.minimum(numbers + reach + 1, np.searchsorted(strands.lines, strands.lines, side="right"))
    totals = np.concatenate([np.zeros((1, 3), dtype=int), channels.cumsum(axis=0)])
    means = np.rint((totals[stops] - totals[starts]) / (stops - starts)[:, None]).astype(int)
    distinct, tints = np.unique(means @ (0x10000, 0x100, 1), return_inverse=True)
    return tuple(f"#{number:06x}" for number in distinct.tolist()), tints


def _on_bridges(points: Points, tiling: Tiling) -> Bools:
    """Which of the points lie in a bridge's cell or on its edge."""
    is_bridge = np.append(tiling.bridges, False)  # the extra entry is the one that -1 picks
    nudges = (0.01, -0.01, 0.01j, -0.01j)
    return np.asarray(np.any([is_bridge[tiling.geometry.numbers_at(points + nudge)] for nudge in nudges], axis=0))


def _line_ends(strands: Strands) -> Bools:
    changes_line = np.diff(strands.lines) != 0
    return np.asarray(np.append(True, changes_line) | np.append(changes_line, True))


def _on_through_lines(strands: Strands) -> Bools:
    """Which points have a line running through them. A branch that ends at one needs no round end."""
    keys = point_keys(strands.points)
    return np.isin(keys, keys[~_line_ends(strands)])


def _ends_at_underpasses(skeleton: Skeleton) -> Bools:
    """Which points end a line where another line, or its own start, passes under something. Those ends are square."""
    strands = skeleton.strands
    if not skeleton.pieces_above:
        return np.zeros(len(strands.points), dtype=bool)
    changes_line = np.diff(strands.lines) != 0
    is_under = np.isin(strands.tags, [*skeleton.pieces_above])
    is_under[:-1] |= is_under[1:] & ~changes_line  # a piece starts on the last point of the one before
    keys = point_keys(strands.points)
    _, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return np.asarray(_line_ends(strands) & (counts[places] > 1) & np.isin(keys, keys[is_under]))


def _run_ends_on(strands: Strands, is_chosen: Bools) -> Strands:
    starts_line = np.append(True, np.diff(strands.lines) != 0)
    outwards = np.where(starts_line, -strands.headings, strands.headings)
    return strands._replace(points=strands.points + is_chosen * outwards * _OVERLAP)


@dataclass
class _Group:
    """One shape, as it is gathered: its outline and, for a plotter, the runs of points along its middle."""

    outline: list[paths.Segment] = field(default_factory=list)
    centres: list[Points] = field(default_factory=list)
    halves: list[Points] = field(default_factory=list)

    def as_shape(self, paint: Paint) -> VariableWidthLines:
        lines = np.repeat(np.arange(len(self.centres)), [len(run) for run in self.centres])
        centres, halves = (np.concatenate([np.zeros(0, dtype=complex), *runs]) for runs in (self.centres, self.halves))
        return VariableWidthLines(tuple(self.outline), paint, centres, halves, lines)


def _outline_groups(
    strands: Strands, lines: Outliner, groups: Ints, pieces_above: dict[int, list[int]], size: float
) -> dict[int, _Group]:
    """Outline each stretch into its group. A piece that passes under another is a stretch by itself."""
    underpasses = None
    if pieces_above:
        from tileart.styles.swelling.underpasses import Underpasses  # which imports Shapely

        underpasses = Underpasses(strands, lines, pieces_above, size)
    # The step from a point to the next belongs to the next one's piece.
    piece_of_step = strands.tags[lines.after]
    is_under = np.isin(piece_of_step, [*pieces_above])
    changes = (np.diff(groups) != 0) | (np.diff(np.where(is_under, piece_of_step, -1)) != 0)
    firsts = np.flatnonzero(lines.starts_line | np.append(True, changes))
    # A stretch ends on the first point of the next, if they are on one line.
    lasts = lines.after[np.append(firsts[1:], len(groups)) - 1]
    # Where the next is of another shape, one of the two runs on under the other to hide the seam. Only a stretch
    # that is cut may run on into a piece that passes under.
    runs_on = (groups[lasts] != groups[firsts]) & (is_under[firsts] | ~is_under[lasts])
    runs_back = (groups[lines.before[firsts]] != groups[firsts]) & is_under[firsts] & ~is_under[lines.before[firsts]]
    starts = np.where(runs_back, lines.before[firsts], firsts)
    stops = np.where(runs_on, lines.after[lasts], lasts)

    to_the_left = -1j * lines.headings * lines.half_widths
    parts: dict[int, _Group] = defaultdict(_Group)
    for first, last, start, stop in np.transpose([firsts, lasts, starts, stops]).tolist():
        part = parts[int(groups[first])]
        if underpasses and is_under[first]:
            if start < stop:
                underpass = underpasses.cut(start, stop)
                part.outline += underpass.outline
                part.centres += [(run.left + run.right) / 2 for run in underpass.runs]
                part.halves += [(run.left - run.right) / 2 for run in underpass.runs]
            continue
        part.outline += lines.outline(start, stop) + lines.cap(first) + lines.cap(last)
        part.centres.append(lines.points[first : last + 1])
        part.halves.append(to_the_left[first : last + 1])
    return parts


def _webs_to_fill(grid: TileGrid, points: Points, half_widths: NDArray[Any]) -> Iterator[tuple[int, Path]]:
    """The webs that their forks' lines nearly close, on the page, each with a point of one of those lines."""
    forks = [(web.path, cells) for picture, cells in grid.cells_by_picture() for web in picture.details]
    if not forks:
        return
    keys = point_keys(points)
    order = np.argsort(keys)
    for web, cells in forks:
        origins, turns = grid.placements(cells)
        _, (door,) = web[0]
        places = np.searchsorted(keys, point_keys(origins + complex(*door) * turns), sorter=order)
        at_doors = order[places.clip(max=len(order) - 1)]
        depth = _depth_of(web)
        is_closed = half_widths[at_doors] > _CLOSES_A_WEB * depth
        is_closed &= half_widths[at_doors] < 2 * depth  # or else the lines cover it
        for point, origin, turn in zip(at_doors[is_closed], origins[is_closed], turns[is_closed], strict=True):
            at = xy(complex(*grid.at) + origin * grid.size)
            yield int(point), paths.place(paths.clockwise(web), at, grid.size, float(np.angle(turn, deg=True)))


@lru_cache(maxsize=1024)
def _depth_of(web: Path) -> float:
    """About how far the middle of a web is from its sides."""
    corners = as_points(np.array(paths.flatten(web, 1e-3)))
    box = paths.bounds(web)
    shares = np.linspace(0, 1, 21)
    probes = np.add.outer(box.left + shares * box.width, 1j * (box.top + shares * box.height)).ravel()
    to_corners = corners - probes[:, None]
    winding = np.angle(np.roll(to_corners, -1, axis=1) * to_corners.conj()).sum(axis=1)
    return float(distances_to(probes, web, 1e-3).max(initial=0, where=np.abs(winding) > np.pi))
