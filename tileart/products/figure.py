"""A tiling fitted into a box, with what is drawn over its tiles: the rim, the end marks and the route."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tileart.colours import Colour, contrast
from tileart.drawing import paths
from tileart.drawing.model import Item, Paint, Shape
from tileart.drawing.paths import Path, Point
from tileart.grid import NORTH, SIDES, SOUTH, STEPS, beyond, occupied
from tileart.products.route import route_shapes
from tileart.styles.look import Look
from tileart.tiling import End, Maze, Tiling
from tileart.units import Box

_ARROW = paths.polygon((-0.5, -0.11), (0.02, -0.11), (0.02, -0.34), (0.5, 0), (0.02, 0.34), (0.02, 0.11), (-0.5, 0.11))
_STAR = paths.polygon(
    *((math.sin(n * math.pi / 5) * r, -math.cos(n * math.pi / 5) * r) for n, r in enumerate((0.5, 0.22) * 5))
)
_ROUTE_RED = "#d1342f"


@dataclass(frozen=True)
class Figure:
    """Where a tiling lies on the page."""

    tiling: Tiling
    at: Point
    """The top left of cell [0, 0]."""
    size: float
    arrow: float
    """The length of the arrows at a maze's openings."""

    def point(self, row: float, column: float) -> Point:
        """The centre of a cell."""
        return self.at[0] + (column + 0.5) * self.size, self.at[1] + (row + 0.5) * self.size

    @property
    def box(self) -> Box:
        """The cells that hold tiles."""
        rows, columns = occupied(self.tiling.inside)
        corner = self.point(rows.start - 0.5, columns.start - 0.5)
        return Box(*corner, (columns.stop - columns.start) * self.size, (rows.stop - rows.start) * self.size)


def arrow_room(box: Box) -> float:
    """What arrows need outside a maze in a box of this size."""
    return math.sqrt(min(box.width, box.height)) / 2


def fit(tiling: Tiling, box: Box, look: Look, room_for_arrows: bool = True) -> Figure:
    """The largest figure that the box holds, rim and all."""
    rows, columns = occupied(tiling.inside)
    down, across = rows.stop - rows.start, columns.stop - columns.start
    reach, rim = arrow_room(box), look.suited_to(tiling).corridor.rim
    sides = {end.opening for end in (tiling.maze.start, tiling.maze.finish)} - {None} if tiling.maze else set()
    upright, level = (
        reach * room_for_arrows * any(side % 2 == n for side in sides if side is not None) for n in (0, 1)
    )
    extra = rim.width if rim else 0
    size = min(max(box.width - 2 * level, 1) / (across + extra), max(box.height - 2 * upright, 1) / (down + extra))
    used = box.centred(across * size, down * size)
    at = used.left - columns.start * size, used.top - rows.start * size
    return Figure(tiling, at, size, arrow=min(0.78 * reach, max(size * 1.1, 0.45 * reach)))


def rim_width(figure: Figure, look: Look) -> float:
    """How far the outer walls stand out beyond the cells."""
    rim = look.suited_to(figure.tiling).corridor.rim
    return rim.width * figure.size / 2 if rim else 0.0


def draw(figure: Figure, look: Look, solution: bool = False) -> list[Item]:
    tiling, look = figure.tiling, look.suited_to(figure.tiling)
    grid = look.grid(tiling, figure.at, figure.size)
    items: list[Item] = [grid]
    if (rim := look.corridor.rim) and (outer_walls := _outer_walls(tiling)):
        items.append(Shape(outer_walls, rim).placed(figure.at, figure.size))
    if tiling.maze:
        if look.corridor.hollow and not _has_coloured_floor(look):
            items += _mouths(figure, tiling.maze, look)
        if solution:
            paint = Paint(_on_floor(look), figure.size * max(0.05, min(0.3, look.corridor.width * 0.5)))
            items += route_shapes(tiling, tiling.maze, figure.point, paint, look.corridor.bend * figure.size)
        items += [_mark(figure, tiling.maze.start, look, False), _mark(figure, tiling.maze.finish, look, True)]
    return items


def _outer_walls(tiling: Tiling) -> Path:
    lines: list[paths.Segment] = []
    for side in SIDES:
        walled = tiling.inside & ~beyond(tiling.inside, side, False) & (tiling.path_sides >> side & 1 == 0)
        across, far = side in (NORTH, SOUTH), max(STEPS[side])
        changes = np.argwhere(np.diff(walled if across else walled.T, axis=1, prepend=False, append=False))
        for (line, first), (_, last) in changes.reshape(-1, 2, 2).tolist():
            lines += paths.polyline(*((at, line + far) if across else (line + far, at) for at in (first, last)))
    return tuple(lines)


def _mouths(figure: Figure, maze: Maze, look: Look) -> Iterator[Shape]:
    """A hollow path is its floor painted over its walls. Where both stop, a hairline would seem to bar the way."""
    paint = Paint(look.corridor.floor, look.corridor.width * figure.size)
    for end in (maze.start, maze.finish):
        if end.opening is not None:
            (row, column), (down, right) = end.cell, STEPS[end.opening]
            across_the_edge = (figure.point(row + down * far, column + right * far) for far in (0.46, 0.54))
            yield Shape(paths.polyline(*across_the_edge), paint)


def _has_coloured_floor(look: Look) -> bool:
    if not look.is_coloured:
        return False
    return look.corridor.floor != look.palette.paper or bool(look.style.tinted(look.brief, look.palette.ink).floor)


def _on_floor(look: Look) -> Colour:
    """A colour that shows in the corridors."""
    palette, floor = look.palette, look.corridor.floor
    if _has_coloured_floor(look):  # it may be any of the palette's colours, or a fainter tint of one
        return palette.paper if floor == palette.ink else palette.text
    choices = (*palette.colours[2:3], *palette.colours[4:5], _ROUTE_RED, palette.paper)
    return next((colour for colour in choices if _distinct(colour, floor)), palette.strongest_on(floor))


def _distinct(first: Colour, second: Colour) -> bool:
    return contrast(first, second) >= 1.35


def _mark(figure: Figure, end: End, look: Look, leaving: bool) -> Shape:
    """An arrow at an opening. Inside the maze, a dot for the start and a star for the finish."""
    centre = figure.point(*end.cell)
    if end.opening is None:
        across = figure.size * max(look.corridor.width, 0.45)
        outline = paths.placed(_STAR, centre, across * 0.85) if leaving else paths.circle(centre, across * 0.32)
        return Shape(outline, Paint(_on_floor(look)))
    down, right = STEPS[end.opening]
    length = min(figure.arrow, 0.8 * figure.size * _free_cells(figure.tiling, end))
    away = figure.size / 2 + length * 0.74
    heading = 90 * end.opening + (-90 if leaving else 90)
    palette = look.palette
    colour = palette.accent if _distinct(palette.accent, palette.paper) else palette.text
    return Shape(
        paths.placed(_ARROW, (centre[0] + right * away, centre[1] + down * away), length, heading), Paint(colour)
    )


def _free_cells(tiling: Tiling, end: End) -> float:
    """How far it is from an opening to the next tile in line with it, as across a hole."""
    (row, column), (down, right) = end.cell, STEPS[end.opening or 0]
    line = tiling.inside[row::down, column] if down else tiling.inside[row, column::right]
    return float(line[1:].argmax()) if line[1:].any() else math.inf
