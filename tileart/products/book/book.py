"""A book as its pages see it: its chapters with their puzzles, its templates, and where its parts fall."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from tileart.drawing.pictures import Paint
from tileart.geometry.units import INCH
from tileart.model.tiling import Layout, Subject, Tiling
from tileart.products import kdp
from tileart.products.base import Setup
from tileart.products.book.options import BookOptions
from tileart.products.children import layouts_by_child
from tileart.products.handout import kit, mazes, packings
from tileart.products.handout.options import HandoutOptions
from tileart.products.handout.series import Series
from tileart.products.handout.template import reads_from_right
from tileart.typeset.flow import References
from tileart.typeset.furniture import Folio, RunningHead
from tileart.typeset.paper import Paper
from tileart.typeset.scale import BODY_SIZE, NOTE, TypeScale
from tileart.typeset.template import Template

GREY = "#666666"
RULE = Paint("#999999", kdp.FINE_LINE)
_RUNNING_HEAD = replace(NOTE, colour=GREY, spacing=0.04)
_USUAL_WIDTH = 6 * INCH
"""The trim that has type of the usual size. It grows a little with the page."""
_SERIES: dict[Subject, Callable[[HandoutOptions, Setup, Any], Series]] = {
    "tiles": mazes.series,
    "pieces": packings.series,
    "puzzle": kit.series,
}

# The anchors of pages that others refer to. A chapter has more.
HOW_TO_PLAY = "how to play"
ANSWERS = "answers"


@dataclass(frozen=True)
class Chapter:
    """A chapter whose puzzles are made."""

    number: int
    job: Setup
    text: str
    """The words on its opening page."""
    per_page: int
    keys_per_page: int | None
    layouts: Sequence[Layout]
    series: Series
    first: int
    """The number of its first puzzle."""

    @property
    def title(self) -> str:
        return self.job.label

    @property
    def anchor(self) -> Hashable:
        """That of its opening page."""
        return "chapter", self.number

    def puzzle_anchor(self, place: int) -> Hashable:
        return "puzzle", self.first + place

    def key_anchor(self, place: int) -> Hashable:
        return "key", self.first + place

    @property
    def levels(self) -> str:
        """The range of its puzzles' levels, such as `Level 2 – 5`, or nothing."""
        first, last = self.series.puzzles[0], self.series.puzzles[-1]
        if first.level != last.level:
            return f"{first.level} – {last.level}"
        if not first.grade or first.level != cast(HandoutOptions, self.job.options).words.level:
            return first.level
        grades = dict.fromkeys(str(round(puzzle.grade)) for puzzle in (first, last))
        return f"{first.level} {' – '.join(grades)}".strip()


def gather_chapters(options: BookOptions, setup: Setup, layouts: Sequence[Layout]) -> list[Chapter]:
    """Share the layouts out among the chapters, and number the puzzles through the book."""
    chapters: list[Chapter] = []
    first = 1
    for (child, child_layouts), asked in zip(layouts_by_child(setup, layouts), options.chapters, strict=True):
        handout = cast(HandoutOptions, child.options)
        chapter = Chapter(
            number=len(chapters) + 1,
            job=child,
            text=asked.text or "",
            per_page=handout.per_page,
            keys_per_page=asked.answers_per_page,
            layouts=child_layouts,
            series=_SERIES[child.subject](handout, child, child_layouts),
            first=first,
        )
        chapters.append(chapter)
        first += len(child_layouts)
    return chapters


@dataclass(frozen=True)
class Book:
    """All that a book's pages are written from."""

    options: BookOptions
    paper: Paper
    chapters: Sequence[Chapter]
    references: References

    @property
    def layouts(self) -> list[Layout]:
        return [layout for chapter in self.chapters for layout in chapter.layouts]

    @cached_property
    def template(self) -> Template:
        """The template of a page that has a folio and no running head."""
        scale = TypeScale(BODY_SIZE * math.sqrt(self.paper.width / _USUAL_WIDTH), self.options.font)
        from_right = reads_from_right(self.options.words, self.options.title)
        return kdp.book_template(self.paper, self.references.page_count, scale, from_right, Folio())

    @property
    def display_template(self) -> Template:
        """The template of a title page or an opener, which by custom has no folio."""
        return replace(self.template, footer=())

    def template_headed(self, head: str) -> Template:
        """The template with this running head. A page on the left has the book's title instead."""
        title = " ".join(self.options.name.split())
        left_page = title if title and head else head
        return replace(self.template, header=[RunningHead(left_page, head, _RUNNING_HEAD, RULE)])

    def how_many(self, layouts: Sequence[Layout]) -> tuple[str, str]:
        """The number of these puzzles and the word for them, such as `100` and `mazes`."""
        words = self.options.words
        if all(map(is_maze, layouts)):
            noun = words.mazes if len(layouts) > 1 else words.maze.lower()
        else:
            noun = words.puzzles if len(layouts) > 1 else words.puzzle.lower()
        return str(len(layouts)), noun

    def summary(self, chapter: Chapter, separator: str) -> str:
        """What a chapter holds, such as `12 mazes · Level 2 – 5`."""
        count = " ".join(self.how_many(chapter.layouts))
        return f"{count}{separator}{chapter.levels}" if chapter.levels else count


def is_maze(layout: Layout) -> bool:
    """Whether the layout has a start, a finish and a route."""
    return isinstance(layout, Tiling) and layout.maze is not None
