"""Which page of a book holds what. It is settled first, since pages refer to each other."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.fonts import REGULAR, Font
from tileart.drawing.pages import Text
from tileart.geometry.boxes import Box
from tileart.geometry.units import INCH
from tileart.model.tiling import Layout, Subject
from tileart.products import kdp
from tileart.products.base import Setup
from tileart.products.book.options import FRONT_PAGES, BookOptions
from tileart.products.children import layouts_by_child
from tileart.products.handout import kit, mazes, packings
from tileart.products.handout.options import SLOTS, HandoutOptions
from tileart.products.handout.pages import Series, below_caption, reads_from_right, slots
from tileart.products.kdp import gutter
from tileart.runtime.feedback import warn
from tileart.typeset.lines import face
from tileart.typeset.paper import Paper

_SERIES: dict[Subject, Callable[[HandoutOptions, Setup, Any], Series]] = {
    "tiles": mazes.series,
    "pieces": packings.series,
    "puzzle": kit.series,
}
_LEAST_KEY_CELL, _LEAST_KEY, _LEAST_LARGE_KEY = 1.8, 30.0, 62.0
"""In millimetres: a key's cell, its width, and its width if it is more than `_LARGE` cells across."""
_LARGE = 21


class Leaf(NamedTuple):
    """A page of puzzles or keys."""

    number: int
    places: range
    """Among the chapter's puzzles."""
    slots: int


@dataclass(frozen=True)
class PlannedChapter:
    job: Setup
    text: str
    layouts: Sequence[Layout]
    series: Series
    first: int
    """The number of its first puzzle."""
    opener: int
    puzzles: tuple[Leaf, ...]
    keys: tuple[Leaf, ...] = ()


@dataclass(frozen=True)
class Book:
    options: BookOptions
    paper: Paper
    chapters: tuple[PlannedChapter, ...]
    answers: int
    """The page that opens the keys."""
    pages: int

    def area(self, page: int) -> Box:
        return kdp.text_area(self.paper, page, self.pages)

    @property
    def unit(self) -> float:
        """The size of running text, which grows a little with the page."""
        return 3.7 * math.sqrt(self.paper.width / (6 * INCH))

    def style(
        self, size: float, font: Font = REGULAR, colour: Colour = BLACK, centred: bool = False, spacing: float = 0
    ) -> Text:
        """A style of type, in the book's own font at the weight of this built-in one."""
        return face(size, self.options.face(font), colour, centred, spacing, kdp.LEAST_TYPE)

    @property
    def reads_from_right(self) -> bool:
        return reads_from_right(self.options.words, self.options.title)

    @property
    def layouts(self) -> list[Layout]:
        return [layout for chapter in self.chapters for layout in chapter.layouts]


def planned(options: BookOptions, setup: Setup, layouts: Sequence[Layout]) -> Book:
    chapters, page, done = [], FRONT_PAGES + 1, 0
    for (child, own), chapter in zip(layouts_by_child(setup, layouts), options.chapters, strict=True):
        handout = cast(HandoutOptions, child.options)
        series = _SERIES[child.subject](handout, child, own)
        page |= 1  # a chapter opens on the right
        puzzles = _puzzle_leaves(page + 1, len(own), handout.per_page)
        chapters.append(PlannedChapter(child, chapter.text or "", own, series, done + 1, page, puzzles))
        page, done = page + 1 + len(puzzles), done + len(own)
    answers = page | 1
    page = answers + 1
    for place, (one, chapter) in enumerate(zip(chapters, options.chapters, strict=True)):
        keys = _key_leaves(page, one.series, chapter.answers_per_page, setup.paper)
        chapters[place], page = replace(one, keys=keys), page + len(keys)
    used = page - 1
    fewest = options.printing.fewest_pages
    if used < fewest - 1:
        warn(f"the book has {used} pages, so pages for notes make it up to the {fewest} that KDP asks for")
    return Book(options, setup.paper, tuple(chapters), answers, max(used + used % 2, fewest))


def _puzzle_leaves(first_page: int, total: int, per_page: int) -> tuple[Leaf, ...]:
    starts = enumerate(range(0, total, per_page), start=first_page)
    return tuple(Leaf(number, range(total)[first : first + per_page], per_page) for number, first in starts)


def _key_leaves(first_page: int, series: Series, asked: int | None, paper: Paper) -> tuple[Leaf, ...]:
    """Each page holds as many keys as stay easy to read. A last page that has few gives them more room."""
    area, left, leaves = paper.area.less(left=gutter(1)), range(len(series.puzzles)), list[Leaf]()

    def fits(count: int) -> bool:
        slot, across = (
            below_caption(slots(area, 8, count, paper)[0]),
            max(series.puzzles[n].cells_across for n in left[:count]),
        )
        least = max(across * _LEAST_KEY_CELL, _LEAST_LARGE_KEY if across > _LARGE else _LEAST_KEY)
        return min(slot.width, slot.height / 1.2) >= least

    while left:
        # One key alone on a last page would dwarf the others, so a page of small ones leaves at least two.
        count = asked or next((n for n in (9, 6, 4, 2) if (len(left) - n != 1 or n == 4) and fits(n)), 1)
        leaves.append(Leaf(first_page + len(leaves), left[:count], min(n for n in SLOTS if n >= len(left[:count]))))
        left = left[count:]
    return tuple(leaves)
