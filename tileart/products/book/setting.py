"""The type and the ornaments that a book's pages share."""

import math
from collections.abc import Sequence
from dataclasses import replace

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pages import Item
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
from tileart.typeset.lines import cut_short

GREY = "#666666"
RULE = Paint("#999999", FINE_LINE)
LEAST_ORNAMENT = 10.0
HEAD = 9.0
"""The room that the running head takes."""


def furniture(book: Book, page: int, head: str) -> list[Item]:
    """The running head and the page number, both at the outer edge. A page on the left has the book's title."""
    area = book.area(page)
    is_right_page = page % 2 == 1
    words = head if is_right_page or not book.options.name else " ".join(book.options.name.split())
    x = area.right if is_right_page else area.left
    edge = replace(book.style(2.7, colour=GREY, spacing=0.04), align="right" if is_right_page else "left")
    number = replace(edge, text=str(page), at=(x, area.bottom - 0.2), size=3.2, colour=BLACK, spacing=0).inside(area)
    if not head:
        return [number]
    # The contents and the title page give a long title whole, and a running head is by custom cut short.
    running_head = cut_short(replace(edge, text=words, at=(x, area.top + 2.2)), area.width).inside(area)
    level = max(area.top + 4.4, running_head.ink.bottom + 0.5)
    return [running_head, Shape(paths.polyline((area.left, level), (area.right, level)), RULE), number]


def art_look(chapter: PlannedChapter, layout: Layout, palette: Palette, colouring: str | None = None) -> Look:
    """How a puzzle looks as an ornament. A maze shows its paths and not its walls."""
    look = chapter.job.look.with_context(palette=palette)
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
    if min(box.width, box.height) < LEAST_ORNAMENT:  # the words have taken its room
        return []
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
