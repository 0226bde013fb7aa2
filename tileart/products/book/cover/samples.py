"""The mazes on the back cover. Each is in the book, and looks as it does there."""

from functools import partial

from tileart.drawing.pages import Item
from tileart.geometry.boxes import Box
from tileart.geometry.illustrations import ILLUSTRATIONS
from tileart.products.book import cartoons
from tileart.products.book.book import Book, Chapter
from tileart.products.book.ornaments import draw_maze, has_printable_signs
from tileart.products.handout.mazes import MazeOnPage
from tileart.typeset.blocks import draw_in
from tileart.typeset.frames import Frame
from tileart.typeset.galleries import Exhibit, Gallery

_ACROSS = 3
_PADDING = 0.04
"""As a share of a card's width."""
_LEAST_SAMPLE = 15.0


def _choose(book: Book, count: int, size: Box) -> list[MazeOnPage]:
    """Up to so many of the book's mazes, from as many chapters as may be. Those in drawings have first place."""
    chapters = [chapter for chapter in book.chapters if chapter.mazes]
    # A lesson whose signs were too small to print would not look as it does inside.
    chapters = [chapter for chapter in chapters if has_printable_signs(_maze_of(chapter, 0), size)] or chapters
    chapters.sort(key=lambda chapter: chapter.mazes[0].tiling.silhouette not in ILLUSTRATIONS)
    turns = [(chapter, turn) for turn in range(count) for chapter in chapters if turn < len(chapter.mazes)]
    chosen = sorted(turns[:count], key=lambda entry: entry[0].number)
    return [_maze_of(chapter, turn) for chapter, turn in chosen]


def _maze_of(chapter: Chapter, turn: int) -> MazeOnPage:
    """A chapter's sample. Each chapter starts one further in, so that the samples differ in their tints too."""
    return chapter.mazes[(turn + chapter.number - 1) % len(chapter.mazes)]


def samples(book: Book, frame: Frame) -> list[Item]:
    """One or two rows of mazes, each on a card."""
    gap = 0.03 * frame.width
    width = (frame.width + gap) / _ACROSS - gap
    rows = 2 if len(book.mazes) >= 2 * _ACROSS and frame.height >= 1.8 * width + gap else 1
    height = min(1.3 * width, (frame.height + gap) / rows - gap)
    if height <= _LEAST_SAMPLE:
        return []
    mazes = _choose(book, rows * _ACROSS, Box(0, 0, width, height).inset(_PADDING * width))
    cards = [Exhibit(partial(_draw_sample, maze)) for maze in mazes]
    items, _ = draw_in(frame, [Gallery(cards, _ACROSS, row_height=height, column_gap=gap, row_gap=gap)])
    return items


def _draw_sample(maze: MazeOnPage, frame: Frame) -> list[Item]:
    padding = _PADDING * frame.width
    card = cartoons.panel(frame.box, maze.look.palette.paper, padding)
    return [card, *draw_maze(maze, frame.box.inset(padding))]
