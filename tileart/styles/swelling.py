"""Lines that swell and thin with a field.

1. The style draws its tiles' centre lines, which are joined across tiles into strands, so that no joint shows.
2. The field gives each point of a strand its width and, if asked, its colour.
3. The points are grouped by colour and by band of rows. Each unbroken stretch of a group is outlined by a smooth curve
   down its left side and back up its right, and the group becomes one filled shape.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import Colour, lightness
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, TileGrid, VariableWidthLines
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.fields import Field
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.geometry.strands import Strands, join_pieces, sample_evenly
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import progress
from tileart.styles.colouring import colours_at
from tileart.styles.palettes import Palette

MAX_SWELLING_POINTS = 2_500_000
"""Each takes over a kilobyte as part of an outline."""
_POINTS_ACROSS = 260
"""About how many points a line has on its way across the whole picture."""
_FEWEST_POINTS_TO_A_TILE, _MOST_POINTS_TO_A_TILE = 2.5, 9
_THINNEST = 0.05
"""A line's width where the field is 0, as a share of its greatest."""
_COLOUR_STEPS = 96
_ROWS_IN_A_BAND = 5
"""Each shape holds the lines in so many rows of tiles, so that a PNG's band need draw only a few of them."""
_QUARTER_CIRCLE_HANDLE = 0.5523
_TINY = 1e-9


def strands_of(grid: TileGrid, per_tile: float, most_points: float = math.inf) -> tuple[Strands, list[Paint]]:
    """The strokes of a grid's pictures, joined and measured in tiles. Each point's tag is a place among the paints."""
    paints: dict[Paint, int] = {}
    pieces = []
    point_count = 0
    for picture, cells in grid.cells_by_picture():
        origins, turns = (column[:, None] for column in grid.placements(cells))
        for shape in sum(picture.layers, ()):
            for part in paths.subpaths(shape.path):
                points, headings = sample_evenly(part, per_tile)
                point_count += len(cells) * len(points)
                if point_count > most_points:
                    raise ConfigError(
                        f"the swelling lines would have more points than the limit of {most_points:,}",
                        "Use fewer cells, or fewer lines in each.",
                        setting=("style", "vary", "width"),
                    )
                tag = paints.setdefault(shape.paint, len(paints))
                pieces.append((origins + points * turns, headings * turns, tag))
    return join_pieces(pieces), [*paints]


def outline_swelling_lines(
    grid: TileGrid, tiling: Tiling, width: Field, colour: Field | None, palette: Palette
) -> list[Item]:
    """The grid's strokes as filled outlines, whose width follows a field up to that of their paint."""
    progress("swelling the lines")
    per_tile = _POINTS_ACROSS / max(tiling.frame.width, tiling.frame.height)
    per_tile = min(max(per_tile, _FEWEST_POINTS_TO_A_TILE), _MOST_POINTS_TO_A_TILE)
    strands, paints = strands_of(grid, per_tile, MAX_SWELLING_POINTS)
    if not paints:
        return []

    grain = max(1.3 / per_tile, 0.4)  # each point stands for a little more than the step to the next
    darkness = width.at(strands.points, tiling.frame, tiling.seed, grain)
    # With light ink on dark paper, it is the light parts of a photograph that need the most.
    if width.is_photograph and lightness(palette.ink) > lightness(palette.paper):
        darkness = 1 - darkness
    widest = np.array([paint.width for paint in paints])[strands.tags]
    half_widths = widest / 2 * (_THINNEST + (1 - _THINNEST) * darkness)

    if colour:
        colours, tints = colours_at(colour, strands.points, tiling, palette, _COLOUR_STEPS, grain=0.6)
    else:
        colours = tuple(dict.fromkeys(paint.colour for paint in paints))
        tints = np.array([colours.index(paint.colour) for paint in paints])[strands.tags]
    bands = (strands.points.imag // _ROWS_IN_A_BAND).astype(np.int64)
    groups = (bands - bands.min()) * len(colours) + tints

    is_round = np.array([paint.cap == "round" for paint in paints])[strands.tags]
    if tiling.weave:
        is_round &= ~_on_bridges(strands.points, tiling)  # a round end would reach across the gap beside the upper path
    on_page = strands._replace(points=complex(*grid.at) + strands.points * grid.size)
    return [*_Outliner(on_page, half_widths * grid.size, is_round).shapes(groups, colours)]


def _on_bridges(points: Points, tiling: Tiling) -> Bools:
    """Which of the points lie in a bridge's cell or on its edge."""
    is_bridge = np.append(tiling.bridges, False)  # the extra entry is the one that -1 picks
    nudges = (0.01, -0.01, 0.01j, -0.01j)
    return np.asarray(np.any([is_bridge[tiling.geometry.numbers_at(points + nudge)] for nudge in nudges], axis=0))


class _Outliner:
    """The two sides of lines of varying width, from which any stretch can be outlined. Points go by their numbers."""

    def __init__(self, strands: Strands, half_widths: NDArray[Any], is_round: Bools) -> None:
        self.points = strands.points
        self.headings = strands.headings
        self.half_widths = half_widths
        changes_line = np.diff(strands.lines) != 0
        self.starts_line = np.append(True, changes_line)
        ends_line = np.append(changes_line, True)
        self.has_round_start = self.starts_line & is_round
        self.has_round_end = ends_line & is_round
        numbers = np.arange(len(self.points))
        self.before = numbers - ~self.starts_line
        self.after = numbers + ~ends_line
        """Each point's neighbours on its line. At an end, that is the point itself."""
        self.left = self._side(-1)
        self.right = self._side(1)
        self.down_the_left = self._curves(self.left, backwards=False)
        self.up_the_right = self._curves(self.right, backwards=True)

    def _side(self, way: int) -> Points:
        """The points along the lines' left side, for a `way` of -1, or their right."""
        turn = np.angle(self.headings[self.after] / self.headings[self.before])
        curvature = turn / np.maximum(np.abs(self.points[self.after] - self.points[self.before]), _TINY)
        # On the inside of a bend, a side that went past the bend's centre would turn back on itself.
        short_of_centre = 0.98 / np.maximum(way * curvature, _TINY)
        return np.asarray(self.points + way * 1j * self.headings * np.minimum(self.half_widths, short_of_centre))

    def _curves(self, side: Points, backwards: bool) -> list[paths.Segment]:
        """A Catmull-Rom curve from each point of a side to the next or, backwards, from the next to it."""
        handles = (side[self.after] - side[self.before]) / (3 * np.maximum(self.after - self.before, 1))
        controls = [side, side + handles, (side - handles)[self.after], side[self.after]]
        if backwards:
            controls.reverse()
        columns = [zip(points.real.tolist(), points.imag.tolist(), strict=True) for points in controls[1:]]
        return [("C", points) for points in zip(*columns, strict=True)]

    def shapes(self, groups: Ints, colours: Sequence[Colour]) -> Iterator[VariableWidthLines]:
        """A shape for each group of points. A group's colour is its number, modulo the number of colours."""
        starts_stretch = self.starts_line | np.append(True, np.diff(groups) != 0)
        firsts = np.flatnonzero(starts_stretch)
        # A stretch ends on the first point of the next, if they are on one line.
        lasts = self.after[np.append(firsts[1:], len(self.points)) - 1]
        by_group = np.argsort(groups[firsts], kind="stable")
        group_starts = np.flatnonzero(np.diff(groups[firsts][by_group])) + 1
        for stretches in np.split(by_group, group_starts):
            group = groups[firsts[stretches[0]]]
            yield self._shape(firsts[stretches], lasts[stretches], Paint(colours[group % len(colours)]))

    def _shape(self, firsts: Ints, lasts: Ints, paint: Paint) -> VariableWidthLines:
        """One shape for these stretches, with their centre lines for a plotter."""
        outline: list[paths.Segment] = []
        for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True):
            reach = int(self.after[last])  # it runs on a little under the next stretch, to hide the seam
            if first < reach:
                outline.append(("M", (xy(self.left[first]),)))
                outline += self.down_the_left[first:reach]
                outline.append(("L", (xy(self.right[reach]),)))
                outline += self.up_the_right[first:reach][::-1]
                outline.append(paths.CLOSE)
            if self.has_round_start[first]:
                outline += _disc(complex(self.points[first]), float(self.half_widths[first]))
            if self.has_round_end[last]:
                outline += _disc(complex(self.points[last]), float(self.half_widths[last]))

        counts = lasts - firsts + 1
        earlier_points = counts.cumsum() - counts
        numbers = np.arange(counts.sum()) + np.repeat(firsts - earlier_points, counts)
        to_the_left = -1j * self.headings[numbers] * self.half_widths[numbers]
        lines = np.repeat(np.arange(len(firsts)), counts)
        return VariableWidthLines(tuple(outline), paint, self.points[numbers], to_the_left, lines)


def _disc(centre: complex, radius: float) -> Path:
    """`paths.circle`, without its trigonometry, since a maze has a great many."""
    x, y = centre.real, centre.imag
    handle = _QUARTER_CIRCLE_HANDLE * radius
    return (
        ("M", ((x + radius, y),)),
        ("C", ((x + radius, y + handle), (x + handle, y + radius), (x, y + radius))),
        ("C", ((x - handle, y + radius), (x - radius, y + handle), (x - radius, y))),
        ("C", ((x - radius, y - handle), (x - handle, y - radius), (x, y - radius))),
        ("C", ((x + handle, y - radius), (x + radius, y - handle), (x + radius, y))),
        paths.CLOSE,
    )
