"""Ribbons on Truchet tiles, which may have several sizes: fans of arcs, one over another.

Lines cross every side at the same spacing whatever the tile's size, and their colours read the same from either end of
the smallest tile. So each runs on into any neighbour.
"""

import cmath
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, xy
from tileart.model.tiles import Tile
from tileart.styles.base import DrawContext

_POINTS_ON_A_LINE = 721


class _Fan(NamedTuple):
    """Arcs about one centre, out to a radius. With no sweep, they are straight lines from north to south."""

    centre: complex
    radius: float
    sweep: float
    """In degrees."""


_ACROSS = _Fan(0j, 1, 0)
_NORTH_EAST, _SOUTH_EAST, _SOUTH_WEST, _NORTH_WEST = (_Fan(corner, 1, 90) for corner in (1 + 0j, 1 + 1j, 1j, 0j))
_NORTH, _EAST, _SOUTH, _WEST = (_Fan(middle, 0.5, 180) for middle in (0.5 + 0j, 1 + 0.5j, 0.5 + 1j, 0.5j))
_MOTIFS: dict[str, tuple[_Fan, ...]] = {
    "1": (_SOUTH_EAST, _NORTH_WEST),
    "bar": (_ACROSS, _EAST, _WEST),
    "tee": (_ACROSS, _EAST, _WEST),
    "dots": (_NORTH, _SOUTH, _EAST, _WEST),
    "frown": (_SOUTH, _WEST, _NORTH_EAST),
}
"""Each tile's fans, from the bottom up."""
_USUAL_MOTIF = (_NORTH_EAST, _SOUTH_WEST)


def draw(tile: Tile, colours: Sequence[Colour], inked: float, context: DrawContext) -> Picture:
    """The picture of one tile.

    `colours` are those of the lines across the smallest tile, and `inked` is a line's share of their spacing.
    """
    lines_to_a_side = len(colours) * max(context.cell.span, 1)
    spacing = 1 / lines_to_a_side
    fans = _MOTIFS.get(tile.id, _USUAL_MOTIF)
    lines: dict[Colour, Path] = defaultdict(tuple)
    for depth, fan in enumerate(fans):
        for number in range(math.ceil(fan.radius * lines_to_a_side)):
            colour = colours[number % len(colours)]
            lines[colour] += _visible_line(fan, (number + 0.5) * spacing, fans[depth + 1 :], spacing / 2)
    width = inked * spacing
    strokes = (Shape(path, Paint(colour, width, "round", is_line=True)) for colour, path in lines.items())
    return Picture(context.palette.paper, (tuple(strokes),), overhang=width)


def _visible_line(fan: _Fan, offset: float, above: Sequence[_Fan], clearance: float) -> Path:
    """What shows of the line that lies `offset` from a fan's centre, under the fans `above`."""
    shares = np.linspace(0, 1, _POINTS_ON_A_LINE)
    degrees = math.degrees(cmath.phase(CENTRE - fan.centre)) + fan.sweep * (shares - 0.5)
    points = fan.centre + offset * np.exp(1j * np.radians(degrees)) if fan.sweep else offset + 1j * shares
    shows = np.ones(len(points), dtype=bool)
    for other in above:
        shows &= np.abs(points - other.centre) > other.radius + clearance
    shows[[0, 1, -2, -1]] = True  # so that it always meets its neighbours' lines
    path: Path = ()
    changes = np.flatnonzero(np.diff(shows, prepend=False, append=False))
    for first, after_last in changes.reshape(-1, 2).tolist():
        last = after_last - 1
        if fan.sweep:
            path += paths.arc(xy(fan.centre), offset, degrees[first], degrees[last])
        else:
            path += paths.polyline(xy(points[first]), xy(points[last]))
    return path
