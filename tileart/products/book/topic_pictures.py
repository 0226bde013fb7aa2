"""A small picture for each topic of How to play. None is a puzzle from the book, so none gives an answer away.

Each fills a square. Places within it are shares of its side, from its top left.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tileart.artwork.end_pictures import PAIRS
from tileart.drawing.colours import BLACK, WHITE, Colour
from tileart.drawing.fonts import BOLD
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import NORTH, SOUTH
from tileart.model.tiling import Difficulty, End, Maze, Tiling, tiling_of_poses
from tileart.products import figure
from tileart.products.book import cartoons
from tileart.products.book.book import Book
from tileart.products.handout.captions import pips
from tileart.products.handout.mazes import has_bridges
from tileart.products.kdp import FINE_LINE
from tileart.styles import STYLES
from tileart.styles.base import DrawContext, Medium
from tileart.styles.look import Look
from tileart.styles.palettes import Palette
from tileart.tilesets import built_in
from tileart.typeset.frames import Frame
from tileart.typeset.lines import CAPITAL
from tileart.typeset.scale import BODY

_ROUTE = "#e5484d"
_PALETTE = Palette((WHITE, BLACK, _ROUTE, WHITE, WHITE))
_EXAMPLES = {
    "walls": (
        [[5, 6, 10, 12], [7, 9, 4, 5], [1, 6, 11, 9], [2, 11, 10, 12]],
        [(0, 0), (1, 0), (1, 1), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (2, 2), (2, 1), (3, 1), (3, 2), (3, 3)],
    ),
    "bridges": (
        [[3, 12, 4], [6, 15, 13], [3, 9, 5]],
        [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0), (1, 0), (1, 1), (1, 2), (2, 2)],
    ),
}
"""Two tiny mazes, as Wang ids and the route."""
_HEART = (".#.#.", "#####", "#####", ".###.", "..#..")
_PIECES = ("aab.", "acb.", "ccbb")
"""Each letter is one piece, and a dot is a cell that is still empty."""


def example(name: str) -> Tiling:
    """One of the tiny mazes that show the rules."""
    ids, route = _EXAMPLES[name]
    maze = Maze(End(route[0], NORTH), End(route[-1], SOUTH), np.array(route), Difficulty(0, len(route), 0, 0, 0))
    tiling = tiling_of_poses(built_in("wang16"), np.array(ids), "closed", 0)
    return replace(tiling, maze=maze, weave=name == "bridges")


@dataclass(frozen=True)
class _Square:
    """The square that a picture fills, and the means to draw in it."""

    frame: Frame

    @property
    def box(self) -> Box:
        return cartoons.square_in(self.frame.box)

    def part(self, left: float, top: float, width: float, height: float) -> Box:
        return Box(left, top, width, height).place((self.box.left, self.box.top), self.box.width)

    def fill(self, path: Path, colour: Colour) -> Shape:
        return Shape(path, Paint(colour)).place((self.box.left, self.box.top), self.box.width)

    def stroke(self, path: Path, colour: Colour = BLACK, width: float = 0.018) -> Shape:
        paint = Paint(colour, max(width * self.box.width, FINE_LINE), "round")
        return replace(self.fill(path, colour), paint=paint)

    def outlined(self, path: Path, colour: Colour = WHITE) -> list[Item]:
        return [self.fill(path, colour), self.stroke(path)]

    def label(self, words: str, centre: Point, size: float = 0.17) -> Item:
        text = self.frame.scale.text(words, replace(BODY, weight=BOLD)).at_size(size * self.box.width)
        x, y = self.part(*centre, 0, 0).centre
        return replace(text, at=(x, y + CAPITAL * text.size / 2), align="centre")

    def stone(self, words: str, centre: Point, colour: Colour = WHITE) -> list[Item]:
        return [*self.outlined(paths.circle(centre, 0.145), colour), self.label(words, centre)]

    def route(self, *points: Point) -> Shape:
        return self.stroke(paths.round_corners(points, 0.1), _ROUTE, 0.05)


def draw_topic(book: Book, topic: str, frame: Frame) -> list[Item]:
    """Draw the picture for one of the keys of `words.topics`."""
    return _PICTURES[topic](book, _Square(frame))


def _tiny_maze(name: str, has_walls: bool, square: _Square, is_solved: bool = True) -> list[Item]:
    style = STYLES["walls" if has_walls else "pipes"]
    medium = Medium(is_for_pencil=True, wall_width=0.09)
    look = Look(style, style.options(), DrawContext(_PALETTE, (), medium=medium))
    return figure.draw(figure.fit(example(name), square.box, look), look, solution=is_solved)


def _ends(book: Book, square: _Square) -> list[Item]:
    has_walls = bool(book.mazes[0].look.wall_of(book.mazes[0].tiling))
    return _tiny_maze("walls", has_walls, square, is_solved=False)


def _pictures(book: Book, square: _Square) -> list[Item]:
    start, finish = next((maze.pair for maze in book.mazes if maze.pair), ("mouse", PAIRS["mouse"]))
    return [
        square.route((0.55, 0.22), (0.9, 0.22), (0.9, 0.5), (0.1, 0.5), (0.1, 0.78), (0.45, 0.78)),
        *cartoons.character(start, square.part(0.02, 0, 0.45, 0.45)),
        *cartoons.character(finish, square.part(0.53, 0.55, 0.45, 0.45)),
    ]


def _bridges(book: Book, square: _Square) -> list[Item]:
    weave = next(maze for maze in book.mazes if has_bridges(maze.tiling))
    return _tiny_maze("bridges", bool(weave.look.wall_of(weave.tiling)), square)


def _goal(book: Book, square: _Square) -> list[Item]:
    middle = (0.5, 0.5)
    way_in = paths.join(paths.polyline((0.5, 0.02), (0.5, 0.15)), paths.arc(middle, 0.35, -90, 90))
    return [
        square.stroke(paths.arc(middle, 0.46, -75, 255), width=0.025),
        square.stroke(paths.arc(middle, 0.24, 115, 425), width=0.025),
        square.stroke(paths.join(way_in, paths.polyline((0.5, 0.85), (0.5, 0.69))), _ROUTE, 0.05),
        *cartoons.star(square.box.centre, 0.15 * square.box.width),
    ]


def _cells(rows: Sequence[str], colours: dict[str, Colour], square: _Square) -> list[Item]:
    """A grid with a colour for each letter. Other cells are white."""
    side = 0.94 / len(rows[0])
    top = (1 - side * len(rows)) / 2
    items: list[Item] = []
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            cell = Box(0.03 + column * side, top + row * side, side, side)
            items += square.outlined(paths.rectangle(cell), colours.get(letter, WHITE))
    return items


def _spelling(book: Book, square: _Square) -> list[Item]:
    items: list[Item] = [square.route((0.02, 0.3), (0.5, 0.2), (0.98, 0.3))]
    for letter, x, y in zip(book.options.words.letters[:3], (0.18, 0.5, 0.82), (0.27, 0.2, 0.27), strict=True):
        items += square.outlined(paths.circle((x, y), 0.125))
        items += square.outlined(paths.rectangle(Box(x - 0.14, 0.6, 0.28, 0.28), 0.04))
        items += [square.label(letter, (x, y), 0.16), square.label(letter, (x, 0.74))]
    return items


def _stones(numbers: str, square: _Square) -> list[Item]:
    """Nine stones, in rows of three, with a route through five of them."""
    centres = [(x, y) for y in (0.16, 0.5, 0.84) for x in (0.16, 0.5, 0.84)]
    stepped_on = (0, 1, 4, 7, 8)
    items: list[Item] = [square.route(*(centres[place] for place in stepped_on))]
    for place, number in enumerate(numbers.split()):
        items += square.stone(number, centres[place], cartoons.SUNNY if place in stepped_on else WHITE)
    return items


def _quiz(book: Book, square: _Square) -> list[Item]:
    return [
        square.label("2 + 3", (0.5, 0.13), 0.24),
        square.stroke(paths.polyline((0.5, 0.5), (0.2, 0.82)), "#999999", 0.05),
        square.route((0.5, 0.33), (0.5, 0.5), (0.8, 0.82)),
        *square.stone("4", (0.2, 0.82)),
        *square.stone("5", (0.8, 0.82), cartoons.SUNNY),
    ]


def _tiles(book: Book, square: _Square) -> list[Item]:
    """Two tiles whose touching edges are alike."""
    dark, middling = "#4d7fb8", cartoons.SUNNY
    items: list[Item] = []
    for left, colours in ((0.02, (WHITE, dark, middling, WHITE)), (0.52, (middling, WHITE, WHITE, dark))):
        tile = Box(left, 0.27, 0.46, 0.46)
        corners = [(tile.left, tile.top), (tile.right, tile.top), (tile.right, tile.bottom), (tile.left, tile.bottom)]
        for side, colour in enumerate(colours):
            items += square.outlined(paths.polygon(corners[side], corners[(side + 1) % 4], tile.centre), colour)
    return items


def _levels(book: Book, square: _Square) -> list[Item]:
    items: list[Item] = []
    for grade, level in ((2, 0.3), (6, 0.58), (10, 0.86)):
        start = square.part(0.02, level, 0, 0).centre
        items += (ring.place(start) for ring in pips(grade, 0.16 * square.box.width, BLACK))
    return items


def _answers(book: Book, square: _Square) -> list[Item]:
    """An open book, with a question mark on one page and a tick on the other."""
    return [
        *square.outlined(paths.polygon((0.03, 0.18), (0.5, 0.25), (0.5, 0.85), (0.03, 0.78))),
        *square.outlined(paths.polygon((0.97, 0.18), (0.5, 0.25), (0.5, 0.85), (0.97, 0.78))),
        square.label("?", (0.265, 0.515), 0.42),
        square.stroke(paths.polyline((0.61, 0.53), (0.7, 0.64), (0.87, 0.38)), "#2f9e44", 0.065),
    ]


_PICTURES: dict[str, Callable[[Book, _Square], list[Item]]] = {
    "ends": _ends,
    "pictures": _pictures,
    "walls": lambda book, square: _tiny_maze("walls", True, square),
    "paths": lambda book, square: _tiny_maze("walls", False, square),
    "bridges": _bridges,
    "goals": _goal,
    "hidden": lambda book, square: _cells(_HEART, {"#": _ROUTE}, square),
    "spell": _spelling,
    "sequence": lambda book, square: _stones("1 2 7 6 3 9 8 4 5", square),
    "multiples": lambda book, square: _stones("2 8 5 7 4 9 3 10 6", square),
    "quiz": _quiz,
    "pieces": lambda book, square: _cells(_PIECES, {"a": "#4d7fb8", "b": cartoons.SUNNY, "c": "#8fc97a"}, square),
    "tiles": _tiles,
    "levels": _levels,
    "answers": _answers,
}
