"""The signs of a maze's lesson, drawn in their cells. Lengths are in millimetres.

A rule's signs are stepping stones, with a line wherever one leads to the next. A fork's sign is its question's number,
on a dark disc. Any other is bare, unless its style has ink where it stands. On a key, the signs that the route passes
stand out.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tileart.drawing.colours import Colour, mix
from tileart.drawing.fonts import MEDIUM
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Cell, as_points
from tileart.geometry.paths import Point
from tileart.model.lessons import CHOICES, LETTERS, Quiz
from tileart.model.tiling import Maze, Tiling
from tileart.products.figure.fitted import FittedLayout
from tileart.styles.courses import course
from tileart.styles.look import Look
from tileart.text.options import childrens_font
from tileart.typeset.lines import CAPITAL

_STONE = 0.77
_DISC = 0.7
"""Their widths, as shares of a cell's room."""
_CLOSEST = 0.86
"""The most that one takes of the way to the next."""
_LARGEST_TYPE = 0.72
_WIDEST_TEXT = 0.76
"""Both are shares of a stone's width."""
_BARE_TEXT = 1.15
"""Text with no ring round it may be so much wider."""
_LINE = 0.04
_LINK = 0.09
"""Both are shares of a stone's width."""
_LINK_FADES = 0.6
_TOLERANCE = 0.005
_X_HEIGHT = 0.62
"""A word in small letters is centred as if it were this many ems tall."""


@dataclass(frozen=True)
class SignType:
    """How signs are lettered."""

    sample: Text
    """Any text in their font, with their least size."""
    letters: str = LETTERS
    """Those that are printed for a quiz's long answers, or for its questions."""


def usual_sign_type() -> SignType:
    """The children's face."""
    return SignType(Text("", (0, 0), 1, font=MEDIUM.as_fallback_for(childrens_font())))


def draw_links(fitted: FittedLayout, tiling: Tiling, maze: Maze, look: Look) -> list[Shape]:
    """For a rule among walls, a line along each path, since it has no walls to show which stones are neighbours."""
    if not maze.has_rule or not look.corridor.wall:
        return []
    lattice = tiling.geometry
    is_open = tiling.path_sides.reshape(-1, 1) >> np.arange(lattice.sides) & 1 == 1
    is_link = is_open & (lattice.neighbours() > np.arange(lattice.size)[:, None])
    cells, sides = np.nonzero(is_link & np.append(tiling.inside, False)[lattice.neighbours()])
    starts = fitted.edge.centres(*np.divmod(cells, tiling.columns))
    ends = fitted.edge.centres(*np.divmod(lattice.neighbours()[cells, sides], tiling.columns))
    lines = [paths.polyline(fitted.point(start), fitted.point(end)) for start, end in zip(starts, ends, strict=True)]
    paint = Paint(
        mix(look.palette.ink, look.palette.paper, _LINK_FADES),
        _LINK * _STONE * fitted.size * lattice.typical_shape.passage,
    )
    return [Shape(tuple(segment for line in lines for segment in line), paint)] if lines else []


def sign_texts(fitted: FittedLayout, maze: Maze, look: Look, sign_type: SignType) -> dict[Cell, Text]:
    """Each sign's text in its place. All have one size, but where a cell is too small or a text too long for that."""
    return _texts_in(_spots(fitted, maze, look), maze, look, sign_type)


def _texts_in(spots: dict[Cell, "_Spot"], maze: Maze, look: Look, sign_type: SignType) -> dict[Cell, Text]:
    forks = _forks(maze)
    printed = _as_printed(maze, sign_type.letters)
    texts = {cell: replace(sign_type.sample, text=text, size=1) for cell, text in printed.items()}
    sizes = {}
    for cell, text in texts.items():
        width = spots[cell].width
        has_ring = _has_stones(maze, look) or cell in forks
        widest = _WIDEST_TEXT * width * (1 if has_ring else _BARE_TEXT)
        sizes[cell] = min(_LARGEST_TYPE * width * (1 if has_ring else _BARE_TEXT), widest / max(text.span, 0.01))
    usual = float(np.percentile(list(sizes.values()), 35)) if sizes else 0
    placed = {}
    for cell, text in texts.items():
        size = min(sizes[cell], usual)
        x, y = spots[cell].centre
        height = _X_HEIGHT if text.text.islower() else CAPITAL
        placed[cell] = replace(text, at=(x, y + height * size / 2), size=size, align="centre")
    return placed


def _as_printed(maze: Maze, letters: str) -> dict[Cell, str]:
    """The text of each sign, with a quiz's labels in these letters."""
    texts = dict(maze.signs)
    quiz = maze.lesson
    if not isinstance(quiz, Quiz):
        return texts
    if not quiz.has_short_answers:
        own_letter = dict(zip(CHOICES, letters, strict=False))
        return {cell: own_letter.get(text, text) for cell, text in texts.items()}
    return texts | {cell: quiz.label(int(texts[cell]), letters) for cell in _forks(maze) if texts[cell].isdecimal()}


def draw_signs(
    fitted: FittedLayout, maze: Maze, look: Look, sign_type: SignType, route_colour: Colour | None
) -> list[Item]:
    """The signs. With a `route_colour`, they are for a key, and lie over its route."""
    palette = look.palette
    forks = _forks(maze)
    on_route = {(row, column) for row, column in maze.solution.tolist()} if route_colour else set()
    spots = _spots(fitted, maze, look)
    items: list[Item] = []
    for cell, text in _texts_in(spots, maze, look, sign_type).items():
        centre, width = spots[cell]
        disc = paths.circle(centre, width / 2)
        colour = route_colour if route_colour and cell in on_route else palette.ink
        if cell in forks:
            items.append(Shape(disc, Paint(colour)))
            colour = palette.paper
        elif route_colour and cell in on_route:
            items += [Shape(disc, Paint(palette.paper)), Shape(disc, Paint(route_colour, 2 * _LINE * width))]
        elif _has_stones(maze, look):
            items += [Shape(disc, Paint(palette.paper)), Shape(disc, Paint(palette.ink, _LINE * width))]
        text = replace(text, colour=colour)
        # In a thumbnail, a sign is part of the picture, and too small to count as type.
        items.append(text if text.size >= text.least else text.outline())
    return items


def _forks(maze: Maze) -> set[Cell]:
    """The cells that hold a question's number. Along the route, they take turns with the right answers."""
    if not isinstance(maze.lesson, Quiz):
        return set()
    signed = {cell for cell, _ in maze.signs}
    passed = [(row, column) for row, column in maze.solution.tolist() if (row, column) in signed]
    return set(passed[::2])


def _has_stones(maze: Maze, look: Look) -> bool:
    """Whether each sign has a disc of paper under it. Only walls and outlined paths leave it a clear floor."""
    return maze.has_rule or not (look.corridor.wall or look.corridor.is_hollow)


class _Spot(NamedTuple):
    """The disc in which a sign stands."""

    centre: Point
    width: float


def _spots(fitted: FittedLayout, maze: Maze, look: Look) -> dict[Cell, _Spot]:
    """Each sign's disc. Where narrow cells lie side by side, it shrinks to keep clear of the next."""
    centres = {cell: _place_of(cell, fitted, maze, look) for cell, _ in maze.signs}
    points = np.array([complex(*centre) for centre in centres.values()])
    spots = {}
    for cell, centre in centres.items():
        distances = np.abs(points - complex(*centre))
        to_next = float(distances[distances > 0].min(initial=math.inf))
        spots[cell] = _Spot(centre, min(_width_at(cell, fitted, maze, look), _CLOSEST * to_next))
    return spots


def _place_of(cell: Cell, fitted: FittedLayout, maze: Maze, look: Look) -> Point:
    """Where a cell's sign stands: at its centre or, where a path bends short of that, halfway along the path."""
    tiling = fitted.layout
    assert isinstance(tiling, Tiling)
    lattice = tiling.geometry
    sides = [side for side in range(lattice.sides) if tiling.path_sides[cell] >> side & 1]
    if maze.has_rule or look.corridor.wall or len(sides) != 2:
        return fitted.point(fitted.edge.centre(cell))
    first, last = sides
    way = lattice.path_at(cell, course(lattice.shape_at(cell), first, last, run_on=False, bend=look.corridor.bend))
    line = fitted.edge.line_across(cell, first, last, as_points(np.array(paths.flatten(way, _TOLERANCE))))
    distances = np.append(0, np.abs(np.diff(line)).cumsum())
    return fitted.point(complex(np.interp(distances[-1] / 2, distances, line)))


def _width_at(cell: Cell, fitted: FittedLayout, maze: Maze, look: Look) -> float:
    """That of the stone or the disc in a cell."""
    room = min(fitted.edge.room_at(cell), fitted.layout.geometry.typical_shape.width)
    if maze.has_rule:
        return _STONE * room * fitted.size
    width = min(_DISC * room, look.corridor.width) if look.corridor.is_hollow else _DISC * room
    return width * fitted.size
