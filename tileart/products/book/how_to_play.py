"""The rules at the front of a book, for only the kinds of puzzle that it has."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tileart.drawing.pages import Item
from tileart.geometry.shapes import NORTH, SOUTH
from tileart.model.tiling import Difficulty, End, Maze, Tiling, tiling_of_poses
from tileart.products import figure
from tileart.products.book.book import ANSWERS, Book
from tileart.products.handout.mazes import has_bridges
from tileart.products.interior import in_black_ink
from tileart.styles import STYLES
from tileart.styles.base import DrawContext, Medium
from tileart.styles.look import Look
from tileart.styles.palettes import PALETTES
from tileart.tilesets import built_in
from tileart.typeset.arrangements import ShrinkToFit, SideBySide
from tileart.typeset.blocks import Figure, Space, Together
from tileart.typeset.frames import Block, Fit, Frame
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import LABEL

_RULE_HEADING = replace(LABEL, ratio=1.1)
_SHARES = (0.62, 0.32)
"""The widths of a rule and of the example beside it."""
_EXAMPLE_HEIGHT = 7.4
"""In ems, so that it shrinks with the type."""
_EXAMPLES = {
    "walls": (
        [[5, 6, 10, 12, 4], [7, 9, 4, 7, 9], [3, 8, 3, 11, 12]],
        [(0, 0), (1, 0), (1, 1), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (2, 4)],
    ),
    "bridges": (
        [[3, 10, 12, 2, 12], [6, 10, 15, 10, 13], [3, 10, 11, 8, 5]],
        [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (1, 1), (1, 2), (1, 3), (1, 4), (2, 4)],
    ),
}
"""Two tiny mazes, as Wang ids and the route, that show the rules and give no real puzzle away."""


class _Instruction(NamedTuple):
    heading: str
    text: str
    example: str = ""


_MAZES = _Instruction(
    "Mazes",
    "Go in at one arrow and come out at the other, without crossing a wall. "
    "Use a pencil: you will want to take some turns back.",
    example="walls",
)
_BRIDGES = _Instruction(
    "Bridges",
    "Where one path passes over another, go straight on, above or below. You cannot jump from one to the other.",
    example="bridges",
)
_GOALS = _Instruction("Goals", "Some mazes finish inside. Find your way in to the star or the picture.")
_PICTURES = _Instruction(
    "Hidden pictures", "Some routes draw a picture. When you are through, colour in your route to see it."
)
_PIECES = _Instruction(
    "Pieces",
    "Fill the shape with the pieces shown, with no overlaps. Any that are drawn in already stay where they are.",
)
_TILES = _Instruction("Tiles", "Put one tile on each empty space, so that all the edges that touch are alike.")
_LEVELS = _Instruction(
    "Levels",
    "Levels run from 1, a gentle start, to 10. "
    "In the harder mazes, the turn that points at the exit is often the wrong one.",
)


def how_to_play(book: Book) -> Block:
    """The author's own rules or else the usual ones, on one page if smaller type allows."""
    if book.options.how_to_play is not None:
        return ShrinkToFit([Paragraph(book.options.how_to_play, setting=("product", "how_to_play"))])
    blocks: list[Block] = []
    for rule in _rules(book):
        words = Together([Paragraph(rule.heading, _RULE_HEADING), Space(ems=0.2), Paragraph(rule.text)])
        if rule.example:
            blocks += [SideBySide([words, _Example(rule.example)], _SHARES), Space(ems=1)]
        else:
            blocks += [words, Space(ems=1.6)]
    return ShrinkToFit(blocks)


def _rules(book: Book) -> Iterator[_Instruction]:
    tilings = [layout for layout in book.layouts if isinstance(layout, Tiling) and layout.maze]
    mazes = [tiling.maze for tiling in tilings if tiling.maze]
    subjects = {chapter.job.subject for chapter in book.chapters}
    if mazes:
        yield _MAZES
    if any(map(has_bridges, tilings)):
        yield _BRIDGES
    if any(maze.finish.opening is None for maze in mazes):
        yield _GOALS
    if any(maze.reveals for maze in mazes):
        yield _PICTURES
    if "pieces" in subjects:
        yield _PIECES
    if "puzzle" in subjects:
        yield _TILES
    if any(isinstance(maze.level, int | float) for maze in mazes):
        yield _LEVELS
    answers = book.references.page_of(ANSWERS)
    yield _Instruction("Stuck?", f"Each puzzle names the page of its answer. The answers begin on page {answers}.")


def example(name: str) -> Tiling:
    """One of the tiny mazes that show the rules."""
    ids, route = _EXAMPLES[name]
    maze = Maze(End(route[0], NORTH), End(route[-1], SOUTH), np.array(route), Difficulty(0, len(route), 0, 0, 0))
    tiling = tiling_of_poses(built_in("wang16"), np.array(ids), "closed", 0)
    return replace(tiling, maze=maze, weave=name == "bridges")


@dataclass(frozen=True)
class _Example:
    """A block with a tiny maze and its route."""

    name: str

    def fit(self, frame: Frame) -> Fit:
        return Figure(self._draw, _EXAMPLE_HEIGHT * frame.scale.body).fit(frame)

    def _draw(self, frame: Frame) -> list[Item]:
        walls = STYLES["walls"]
        look = Look(
            walls,
            walls.options(),
            DrawContext(PALETTES["print"], (), medium=Medium(is_for_pencil=True, wall_width=0.08)),
        )
        items = figure.draw(figure.fit(example(self.name), frame.box, look), look, solution=True)
        return [in_black_ink(item) for item in items]
