"""A book's own puzzles as decoration, for its title page, its openers and its cover."""

import math
from functools import partial

from tileart.drawing.colours import WHITE
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.arrays import cells_of
from tileart.geometry.boxes import Box
from tileart.geometry.illustrations import ILLUSTRATIONS
from tileart.geometry.polyforms import placed_outline
from tileart.model.tiling import Layout, fills_a_rectangle
from tileart.products import figure
from tileart.products.book.book import Book, Chapter, is_maze
from tileart.products.handout.mazes import MazeOnPage
from tileart.products.kdp import FINE_LINE, LEAST_TYPE
from tileart.styles import STYLES
from tileart.styles.look import Look
from tileart.styles.palettes import Palette
from tileart.typeset.blocks import Figure
from tileart.typeset.frames import Frame

_LEAST_ORNAMENT = 10.0
_WALL_SHARE = 0.1
_MOST_FOR_WALL = 0.3
"""The usual thickness of a wall and the greatest, as shares of a cell."""
_STARS = ("dinosaur", "elephant", "whale", "cat", "owl", "rocket", "castle", "turtle")
"""The drawings that look best on a cover."""
_LEADING_STARS = 3
"""The seed picks one of the first so many, so that not every book has the same."""
_MAZE_GREYS = Palette((WHITE, "#a3a3a3"))
_CELL_GREYS = ("#8a8a8a", "#b4b4b4", "#d6d6d6")


def art_look(chapter: Chapter, layout: Layout, palette: Palette, colouring: str | None = None) -> Look:
    """How a puzzle looks as an ornament. A maze shows its paths and not its walls."""
    look = chapter.job.look.with_context(palette=palette)
    if not is_maze(layout):
        return look
    style = STYLES["pipes"]
    return Look(style, style.options(finish="solid", width=0.56, colouring=colouring), look.context)


def art(layout: Layout, look: Look, box: Box) -> list[Item]:
    """Draw a layout as large as the box holds, with no marks at its ends."""
    placed = figure.fill_box(layout, box)
    return look.draw(layout, placed.at, placed.size)


def ornament(chapter: Chapter, layout: Layout) -> Figure:
    """A puzzle in greys, which has the room that a page's words leave. If that is too little, it is left out."""
    return Figure(partial(_draw_ornament, chapter, layout), least=0)


def _draw_ornament(chapter: Chapter, layout: Layout, frame: Frame) -> list[Item]:
    if min(frame.width, frame.height) < _LEAST_ORNAMENT:
        return []
    if is_maze(layout):
        return art(layout, art_look(chapter, layout, _MAZE_GREYS), frame.box)

    # Any other puzzle would give its answer away, so it shows only its cells.
    placed = figure.fill_box(layout, frame.box)
    items: list[Item] = []
    for number, cell in enumerate(cells_of(layout.inside)):
        outline = placed_outline((cell,), layout.lattice, placed.at, placed.size, 0.05)
        grey = _CELL_GREYS[number * number // 3 % len(_CELL_GREYS)]  # with no pattern that the eye would follow
        items.append(Shape(outline, Paint(grey)))
    return items


def showpiece(book: Book, cells: int) -> tuple[Chapter, Layout]:
    """The book's best ornament: a maze of about so many cells, round if there is one, and otherwise not a rectangle."""

    def merit(candidate: tuple[Chapter, Layout]) -> tuple[bool, float]:
        _, layout = candidate
        score = -abs(math.log(layout.inside.sum() / cells))
        if layout.geometry.kind.goal:
            score += 1.0
        if not fills_a_rectangle(layout):
            score += 0.4
        return is_maze(layout), score

    return max(((chapter, layout) for chapter in book.chapters for layout in chapter.layouts), key=merit)


def star_maze(book: Book) -> MazeOnPage | None:
    """The maze for the front of a children's book: one in a drawing if there is any, and with no lesson."""

    favourite = _STARS[book.chapters[0].job.seed % _LEADING_STARS]

    def merit(maze: MazeOnPage) -> tuple[bool, bool, bool, int]:
        shape = maze.tiling.silhouette
        rank = _STARS.index(shape) if shape in _STARS else len(_STARS)
        return not maze.maze.lesson, shape in ILLUSTRATIONS, shape == favourite, -rank

    return max(book.mazes, key=merit, default=None)


def fit_maze(maze: MazeOnPage, box: Box) -> tuple[figure.FittedLayout, Look]:
    """A maze with the pictures at its ends, as large as the box holds, and its look with walls that will print."""
    cell = figure.fill_box(maze.tiling, box).size
    look = maze.look.with_medium(wall_width=min(max(_WALL_SHARE, 1.3 * FINE_LINE / cell), _MOST_FOR_WALL))
    return figure.fit(maze.tiling, box, look, pictures=maze.pair), look


def draw_maze(maze: MazeOnPage, box: Box) -> list[Item]:
    """Draw a maze as its page does, but in full colour and with no words round it."""
    return draw_fitted_maze(*fit_maze(maze, box))


def draw_fitted_maze(fitted: figure.FittedLayout, look: Look) -> list[Item]:
    """Draw what `fit_maze` gives. Signs that would be too small for KDP are left out."""
    items = figure.draw(fitted, look, bold=True)
    return [item for item in items if not _is_too_small(item)]


def has_printable_signs(maze: MazeOnPage, box: Box) -> bool:
    """Whether `draw_maze` keeps all of a maze's signs in this box."""
    return not maze.maze.signs or not any(map(_is_too_small, figure.draw(*fit_maze(maze, box))))


def _is_too_small(item: Item) -> bool:
    return isinstance(item, Text) and item.size < LEAST_TYPE
