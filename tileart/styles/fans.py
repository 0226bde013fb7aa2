"""Ribbons on Truchet tiles, which may have several sizes: fans of arcs, one over another.

Lines cross every side at the same spacing whatever the tile's size, and their colours read the same from either end of
the smallest tile. So each runs on into any neighbour.

Near a corner, a line from the next tile may run up against a fan's outermost arc. Only that tile could stop it in time.
So a layout is drawn whole: its lines are joined from tile to tile, and their ends are cut back (`line_ends.py`). A tile
that is drawn alone, as a real one is, has a dot wherever such a line would end.
"""

import cmath
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Cell, Points
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, xy
from tileart.geometry.strands import join_pieces, point_keys
from tileart.model.tiles import Tile
from tileart.model.tiling import Tiling
from tileart.styles.base import DrawContext
from tileart.styles.line_ends import POINTS_TO_A_SPACING, points_to_keep

_MOST_AREA = 100_000
"""In square spacings. A larger layout is drawn tile by tile, which is far quicker, and its lines are very fine."""
_WRAP_MARGIN = 8
"""In spacings: how far past a repeat's edge the lines of the next copy are heeded."""
_DOT_LENGTH = 0.002
"""In spacings. A dot is a very short line, since some viewers leave out one that has no length."""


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


class _Line(NamedTuple):
    """One line of a fan, in its tile. Lengths are in spacings."""

    number: int
    """Its place in the fan, from the centre out."""
    centre: complex | None
    """That of its arc, or None if it is straight."""
    points: Points
    shows: Bools
    """Which of its points are clear of the fans above."""

    def move(self, turn: complex, shift: complex) -> "_Line":
        """The line turned about the origin, and then shifted."""
        centre = None if self.centre is None else self.centre * turn + shift
        return self._replace(centre=centre, points=self.points * turn + shift)

    def runs(self) -> Iterator[Points]:
        """The points of each unbroken part that shows."""
        changes = np.flatnonzero(np.diff(self.shows, prepend=False, append=False))
        return (self.points[start:stop] for start, stop in changes.reshape(-1, 2).tolist())

    def trace(self, spacing: float) -> Path:
        """What shows of it, as a path in which a spacing has this length."""
        path: Path = ()
        for run in self.runs():
            first, last = complex(run[0]), complex(run[-1])
            if len(run) == 1:
                path += paths.polyline(xy(first * spacing), xy((first + _DOT_LENGTH) * spacing))
            elif self.centre is None:
                path += paths.polyline(xy(first * spacing), xy(last * spacing))
            else:
                start, end = (math.degrees(cmath.phase(point - self.centre)) for point in (first, last))
                sweep = (end - start) % 360
                path += paths.arc(xy(self.centre * spacing), (self.number + 0.5) * spacing, start, start + sweep)
        return path


@lru_cache(maxsize=256)
def _lines_in(tile_id: str, side: int) -> list[_Line]:
    """The lines of a tile that is so many spacings wide."""
    fans = _MOTIFS.get(tile_id, _USUAL_MOTIF)
    lines = []
    for depth, fan in enumerate(fans):
        for number in range(math.ceil(fan.radius * side)):
            points = _points_on(fan, number + 0.5, side)
            shows = np.ones(len(points), dtype=bool)
            for above in fans[depth + 1 :]:
                outermost = math.ceil(above.radius * side) - 0.5
                shows &= np.abs(points - above.centre * side) > outermost + 1
            lines.append(_Line(number, fan.centre * side if fan.sweep else None, points, shows))
    return lines


def _points_on(fan: _Fan, offset: float, side: int) -> Points:
    """Evenly spaced points on the line that lies `offset` from a fan's centre. An arc's run clockwise."""
    length = offset * math.radians(fan.sweep) if fan.sweep else side
    shares = np.linspace(0, 1, math.ceil(length * POINTS_TO_A_SPACING) + 1)
    if not fan.sweep:
        return np.asarray(offset + 1j * side * shares)
    angles = cmath.phase(CENTRE - fan.centre) + math.radians(fan.sweep) * (shares - 0.5)
    return np.asarray(fan.centre * side + offset * np.exp(1j * angles))


def _stroke(lines: Iterable[tuple[_Line, Sequence[Colour]]], spacing: float, inked: float) -> tuple[Shape, ...]:
    """One shape for each colour. Each line comes with the colours across its tile."""
    by_colour: dict[Colour, list[paths.Segment]] = defaultdict(list)
    for line, colours in lines:
        by_colour[colours[line.number % len(colours)]] += line.trace(spacing)
    width = inked * spacing
    return tuple(Shape(tuple(path), Paint(colour, width, "round", is_line=True)) for colour, path in by_colour.items())


def draw(tile: Tile, colours: Sequence[Colour], inked: float, context: DrawContext) -> Picture:
    """The picture of one tile.

    `colours` are those of the lines across the smallest tile, and `inked` is a line's share of their spacing.
    """
    side = len(colours) * max(context.cell.span, 1)
    lines = []
    for line in _lines_in(tile.id, side):
        shows = line.shows.copy()
        shows[[0, -1]] = True  # so that it meets the lines of any neighbour
        lines.append((line._replace(shows=shows), colours))
    return Picture(context.palette.paper, (_stroke(lines, 1 / side, inked),), overhang=inked / side)


def draw_whole(
    tiling: Tiling, count: int, colours_at: Callable[[Cell], Sequence[Colour]], inked: float
) -> tuple[Shape, ...]:
    """All of a layout's lines, with `count` across its smallest tile, or nothing if there are too many."""
    if tiling.tiles.size * count**2 > _MOST_AREA or not tiling.inside.any():
        return ()
    lines: list[_Line] = []
    colours: list[Sequence[Colour]] = []
    for row, column in np.argwhere(tiling.inside).tolist():
        in_cell = _lines_at(tiling, (row, column), count)
        lines += in_cell
        colours += [colours_at((row, column))] * len(in_cell)

    runs = [run for line in lines for run in line.runs() if len(run) > 1]
    if tiling.border == "wrap":
        runs += _runs_beyond(runs, complex(tiling.columns, tiling.rows) * count)
    strands = join_pieces([(run[None], _headings_on(run)[None], np.zeros(1, dtype=int)) for run in runs])
    kept = point_keys(strands.points[points_to_keep(strands)])
    is_kept = np.isin(point_keys(np.concatenate([line.points for line in lines])), kept)
    by_line = np.split(is_kept, np.cumsum([len(line.points) for line in lines])[:-1])
    cut_lines = [line._replace(shows=line.shows & keeps) for line, keeps in zip(lines, by_line, strict=True)]
    return _stroke(zip(cut_lines, colours, strict=True), 1 / count, inked)


def _lines_at(tiling: Tiling, cell: Cell, count: int) -> list[_Line]:
    """The lines of a cell's tile, in their place in the layout."""
    row, column = cell
    side = count * (1 if tiling.spans is None else int(tiling.spans[cell]))
    turn = 1j ** int(tiling.turns[cell])
    shift = complex(column, row) * count + CENTRE * side * (1 - turn)  # it turns about its middle
    tile = tiling.tileset.tiles[tiling.tiles[cell]]
    return [line.move(turn, shift) for line in _lines_in(tile.id, side)]


def _headings_on(run: Points) -> Points:
    """The direction of a run at each of its points."""
    return np.asarray(np.sign(np.gradient(run, edge_order=2 if len(run) > 2 else 1)))


def _runs_beyond(runs: list[Points], period: complex) -> list[Points]:
    """The runs of a repeat's eight neighbours that come near it."""
    lows = np.array([(run.real.min(), run.imag.min()) for run in runs])
    highs = np.array([(run.real.max(), run.imag.max()) for run in runs])
    size = np.array(xy(period))
    copies: list[Points] = []
    for way in product((-1, 0, 1), repeat=2):
        if any(way):
            shift = size * way
            is_near = ((highs + shift > -_WRAP_MARGIN) & (lows + shift < size + _WRAP_MARGIN)).all(axis=1)
            copies += (runs[number] + complex(*shift) for number in np.flatnonzero(is_near))
    return copies
