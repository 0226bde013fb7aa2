"""The type and the ornaments that a book's pages share."""

import math
from collections.abc import Sequence
from dataclasses import replace

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import cells_of
from tileart.geometry.boxes import Box
from tileart.geometry.polyforms import placed_outline
from tileart.model.tiling import Layout, Tiling
from tileart.products import figure
from tileart.products.book.plan import Book, PlannedChapter
from tileart.products.kdp import FINE_LINE
from tileart.styles import STYLES
from tileart.styles.look import Look
from tileart.styles.palettes import Palette

GREY = "#666666"
RULE = Paint("#999999", FINE_LINE)
HEAD = 9.0
"""The room that the running head takes."""


def furniture(book: Book, page: int, head: str) -> list[Item]:
    """The running head and the page number, both at the outer edge. A page on the left has the book's title."""
    area, font = book.area(page), book.options.face()
    words = head if page % 2 or not book.options.name else " ".join(book.options.name.split())
    edge = Text(
        "", (area.right if page % 2 else area.left, area.top + 2.2), 2.7, GREY, font, "right" if page % 2 else "left"
    )
    rule = Shape(paths.polyline((area.left, area.top + 4.4), (area.right, area.top + 4.4)), RULE)
    heads: list[Item] = [replace(edge, text=words, spacing=0.04).within(area.width), rule] if head else []
    return [*heads, replace(edge, text=str(page), at=(edge.at[0], area.bottom - 0.2), size=3.2, colour=BLACK)]


def art_look(chapter: PlannedChapter, layout: Layout, palette: Palette, colouring: str | None = None) -> Look:
    """How a puzzle looks as an ornament. A maze shows its paths and not its walls."""
    look = chapter.member.setup.look.with_context(palette=palette)
    if not (isinstance(layout, Tiling) and layout.maze):
        return look
    style = STYLES["pipes"]
    return Look(style, style.options(finish="solid", width=0.56, colouring=colouring), look.context)


def art(layout: Layout, look: Look, box: Box) -> list[Item]:
    """A layout as large as the box holds, with no marks at its ends."""
    placed = figure.filling(layout, box)
    return look.draw(layout, placed.at, placed.size)


def ornament(chapter: PlannedChapter, layout: Layout, box: Box) -> list[Item]:
    """A puzzle in greys. Any but a maze would give its answer away, so it shows only its cells."""
    if isinstance(layout, Tiling) and layout.maze:
        return art(layout, art_look(chapter, layout, Palette((WHITE, "#a3a3a3"))), box)
    placed = figure.filling(layout, box)
    cells = ((cell,) for cell in cells_of(layout.inside))
    outlines = (placed_outline(one, layout.lattice, placed.at, placed.size, 0.05) for one in cells)
    return [
        Shape(outline, Paint(("#8a8a8a", "#b4b4b4", "#d6d6d6")[n * n // 3 % 3])) for n, outline in enumerate(outlines)
    ]


def how_many(book: Book, layouts: Sequence[Layout]) -> tuple[str, str]:
    """Such as `100` and `mazes`."""
    are_mazes = all(isinstance(layout, Tiling) and layout.maze for layout in layouts)
    words = book.options.words
    several, one = (words.mazes, words.maze) if are_mazes else (words.puzzles, words.puzzle)
    return str(len(layouts)), several if len(layouts) > 1 else one.lower()


def showpiece(book: Book, cells: int) -> tuple[PlannedChapter, Layout]:
    """The book's best ornament: a maze of about so many cells, round if there is one, and otherwise not a rectangle."""

    def merit(entry: tuple[PlannedChapter, Layout]) -> tuple[bool, float]:
        layout = entry[1]
        bonus = 1.0 * bool(layout.geometry.goal) + 0.4 * (not layout.inside.all())
        return isinstance(layout, Tiling) and bool(layout.maze), bonus - abs(math.log(layout.inside.sum() / cells))

    return max(((chapter, layout) for chapter in book.chapters for layout in chapter.layouts), key=merit)
