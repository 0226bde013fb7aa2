"""Puzzles as handouts and books both take them, and the gallery that they go in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tileart.products.handout.captions import Caption
from tileart.products.handout.options import SLOTS
from tileart.typeset.frames import Drawing, Frame
from tileart.typeset.galleries import Exhibit, Gallery
from tileart.typeset.paper import Paper

_COLUMN_GAP = 8.0
_ROW_GAP = 4.0


@dataclass(frozen=True)
class PrintedPuzzle:
    """One puzzle and its key."""

    draw: Drawing
    draw_key: Drawing
    level: str = ""
    """The word before its pips, such as "Level" or "Easy"."""
    grade: float = 0
    """What its pips show. With 0 it has none."""
    code: str = ""
    title: str = ""
    """The heading for a page of such puzzles, if it is not that of their series."""
    cells_across: float = 0
    """Its width or its height in cells, whichever takes more of an upright slot."""


@dataclass(frozen=True)
class Series:
    """A run of puzzles of one kind."""

    title: str
    noun: str
    """What one is called before its number, such as "Maze"."""
    instructions: Callable[[Sequence[int]], str]
    """What to do, for the puzzles at these places."""
    puzzles: Sequence[PrintedPuzzle]

    def title_over(self, places: Sequence[int]) -> str:
        """The heading of a page that has the puzzles at these places."""
        titles = {self.puzzles[place].title for place in places}
        return (titles.pop() if len(titles) == 1 else "") or self.title


def puzzle_gallery(exhibits: Sequence[Exhibit], per_page: int, paper: Paper) -> Gallery:
    """A gallery with so many exhibits to a page."""
    columns, rows = SLOTS[per_page]
    if paper.width > paper.height:
        columns, rows = rows, columns
    return Gallery(exhibits, columns, rows, column_gap=_COLUMN_GAP, row_gap=_ROW_GAP)


def puzzle_size(frame: Frame, per_page: int, paper: Paper) -> tuple[float, float]:
    """The width and height that each of so many puzzles has in this frame, under a caption of one line."""
    width, height = puzzle_gallery((), per_page, paper).slot_size(frame)
    return width, height - Caption.usual_height(frame.scale)
