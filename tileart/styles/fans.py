"""Ribbons on tiles of several sizes: fans of arcs, one over another.

Lines cross every side at the same spacing whatever the tile's size, and their colours read the same from either end of
the smallest tile. So each runs on into any neighbour.
"""

import cmath
import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, xy
from tileart.model.tiles import Tile
from tileart.styles.base import DrawContext

_Fan = tuple[complex, float]
"""A centre and an outer radius."""
_ACROSS = (0j, 0.0)
"""In place of a fan, straight lines from north to south."""
_NORTH_EAST, _SOUTH_EAST, _SOUTH_WEST, _NORTH_WEST = ((corner, 1.0) for corner in (1 + 0j, 1 + 1j, 1j, 0j))
_NORTH, _EAST, _SOUTH, _WEST = ((middle, 0.5) for middle in (0.5 + 0j, 1 + 0.5j, 0.5 + 1j, 0.5j))
_MOTIFS: dict[str, tuple[_Fan, ...]] = {
    "1": (_SOUTH_EAST, _NORTH_WEST),
    "bar": (_ACROSS, _EAST, _WEST),
    "tee": (_ACROSS, _EAST, _WEST),
    "dots": (_NORTH, _SOUTH, _EAST, _WEST),
    "frown": (_SOUTH, _WEST, _NORTH_EAST),
}
"""From the bottom up. Any other tile has two corner fans."""


def draw(tile: Tile, colours: Sequence[Colour], inked: float, context: DrawContext) -> Picture:
    """`colours` are those of the lines across the smallest tile, and `inked` a line's share of their spacing."""
    count = len(colours) * max(context.cell.span, 1)
    fans, lines = _MOTIFS.get(tile.id, (_NORTH_EAST, _SOUTH_WEST)), defaultdict[Colour, Path](tuple)
    for depth, fan in enumerate(fans):
        for number in range(count if fan[1] != 0.5 else (count + 1) // 2):
            lines[colours[number % len(colours)]] += _line(fan, (number + 0.5) / count, fans[depth + 1 :], 0.5 / count)
    strokes = (Shape(path, Paint(colour, inked / count, "round", is_line=True)) for colour, path in lines.items())
    return Picture(context.palette.paper, (tuple(strokes),), overhang=inked / count)


def _line(fan: _Fan, offset: float, above: Sequence[_Fan], clear: float) -> Path:
    """What shows of one line. Its ends on the tile's sides always do, so that it meets its neighbours'."""
    centre, outer = fan
    shares = np.linspace(0, 1, 721)
    half = 45 if outer == 1 else 90
    degrees = math.degrees(cmath.phase(CENTRE - centre)) + half * (2 * shares - 1)
    points = centre + offset * np.exp(1j * np.radians(degrees)) if outer else offset + 1j * shares
    shown = np.ones(len(shares), dtype=bool)
    for other, radius in above:
        shown &= np.abs(points - other) > radius + clear
    shown[[0, 1, -2, -1]] = True
    path: Path = ()
    for first, after in np.flatnonzero(np.diff(shown, prepend=False, append=False)).reshape(-1, 2).tolist():
        straight = paths.polyline(xy(points[first]), xy(points[after - 1]))
        path += paths.arc(xy(centre), offset, degrees[first], degrees[after - 1]) if outer else straight
    return path
