"""The mazes on the back cover. Each is in the book, and looks as it does there."""

from functools import partial

from tileart.drawing.pages import Item
from tileart.geometry.illustrations import ILLUSTRATIONS
from tileart.products.book import cartoons
from tileart.products.book.book import Book, Chapter
from tileart.products.book.ornaments import draw_maze
from tileart.products.handout.mazes import MazeOnPage
from tileart.typeset.blocks import draw_in
from tileart.typeset.frames import Frame
from tileart.typeset.galleries import Exhibit, Gallery

_ACROSS = 3
_LEAST_SAMPLE = 15.0


def choose_samples(book: Book, count: int) -> list[MazeOnPage]:
    """Up to so many of the book's mazes, chapter by chapter, from as many chapters as may be."""
    chapters = sorted((chapter for chapter in book.chapters if chapter.mazes), key=_appeal, reverse=True)
    turns = [(chapter, place) for place in range(count) for chapter in chapters if place < len(chapter.mazes)]
    chosen = sorted(turns[:count], key=lambda turn: turn[0].number)
    # Each chapter's samples start one further in, so that they differ in their tints too.
    return [chapter.mazes[(place + chapter.number - 1) % len(chapter.mazes)] for chapter, place in chosen]


def _appeal(chapter: Chapter) -> tuple[bool, bool]:
    """How well a chapter shows at a small size. Drawings are best, and letters between walls would be lost."""
    first = chapter.mazes[0]
    has_small_signs = bool(first.maze.signs) and not first.maze.has_rule
    return not has_small_signs, first.tiling.silhouette in ILLUSTRATIONS


def samples(book: Book, frame: Frame) -> list[Item]:
    """One or two rows of mazes, each on a card."""
    gap = 0.03 * frame.width
    width = (frame.width + gap) / _ACROSS - gap
    rows = 2 if len(book.mazes) >= 2 * _ACROSS and frame.height >= 1.8 * width + gap else 1
    height = min(1.3 * width, (frame.height + gap) / rows - gap)
    if height <= _LEAST_SAMPLE:
        return []
    cards = [Exhibit(partial(_draw_sample, maze)) for maze in choose_samples(book, rows * _ACROSS)]
    items, _ = draw_in(frame, [Gallery(cards, _ACROSS, row_height=height, column_gap=gap, row_gap=gap)])
    return items


def _draw_sample(maze: MazeOnPage, frame: Frame) -> list[Item]:
    padding = 0.04 * frame.width
    card = cartoons.panel(frame.box, maze.look.palette.paper, padding)
    return [card, *draw_maze(maze, frame.box.inset(padding))]
