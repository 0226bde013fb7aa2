"""A book as its pages see it: its chapters with their puzzles, its templates, and where its parts fall."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from tileart.drawing.pictures import Paint
from tileart.geometry.units import INCH
from tileart.model.levels import as_grade
from tileart.model.tiling import Layout, Subject, Tiling
from tileart.products import kdp
from tileart.products.base import Setup
from tileart.products.book.options import BookOptions
from tileart.products.book.words import BookWords
from tileart.products.children import layouts_by_child
from tileart.products.handout import kit, mazes, packings
from tileart.products.handout.mazes import MazeOnPage
from tileart.products.handout.options import HandoutOptions
from tileart.products.handout.series import PrintedPuzzle, Series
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
_PIPS = 5
_GRADES_TO_A_PIP = 2
_SERIES: dict[Subject, Callable[[HandoutOptions, Setup, Any], Series]] = {
    "tiles": mazes.series,
    "pieces": packings.series,
    "puzzle": kit.series,
}

# The anchors of pages that others refer to. A chapter has more.
HOW_TO_PLAY = "how to play"
ANSWERS = "answers"
LAST_IN_USE = "the last page before any for notes"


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
    def handout(self) -> HandoutOptions:
        return cast(HandoutOptions, self.job.options)

    @cached_property
    def instructions(self) -> list[str]:
        """What to do, for each of its puzzles alone."""
        return [self.series.instructions([place]) for place in range(len(self.layouts))]

    @cached_property
    def mazes(self) -> list[MazeOnPage]:
        """Its mazes as its pages print them. A chapter of other puzzles has none."""
        return [
            mazes.maze_on_page(self.handout, self.job, layout, place)
            for place, layout in enumerate(self.layouts)
            if isinstance(layout, Tiling) and layout.maze
        ]


def gather_chapters(options: BookOptions, setup: Setup, layouts: Sequence[Layout]) -> list[Chapter]:
    """Share the layouts out among the chapters, and number the puzzles through the book."""
    chapters: list[Chapter] = []
    first = 1
    for (child, child_layouts), asked in zip(layouts_by_child(setup, layouts), options.all_chapters, strict=True):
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
    return _with_levels_of_their_own(chapters, options.words) if options.is_for_children else chapters


def _with_levels_of_their_own(chapters: list[Chapter], words: BookWords) -> list[Chapter]:
    """The chapters with whole pips, from one for the book's easiest maze to all five for its hardest.

    On the scale that serves every age, a young child's mazes would all have one or two.
    """
    grades = [as_grade(maze.maze.level) for chapter in chapters for maze in chapter.mazes]
    easiest = min(filter(None, grades), default=0)
    span = max(grades, default=0) - easiest

    def with_pips(puzzle: PrintedPuzzle, maze: MazeOnPage) -> PrintedPuzzle:
        grade = as_grade(maze.maze.level)
        if not grade:
            return puzzle
        pips = 1 + round((_PIPS - 1) * (grade - easiest) / span) if span else math.ceil(grade / _GRADES_TO_A_PIP)
        return replace(puzzle, level=puzzle.level or words.level, grade=_GRADES_TO_A_PIP * pips)

    regraded = []
    for chapter in chapters:
        puzzles = [*map(with_pips, chapter.series.puzzles, chapter.mazes)] or chapter.series.puzzles
        regraded.append(replace(chapter, series=replace(chapter.series, puzzles=puzzles)))
    return regraded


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

    @property
    def mazes(self) -> list[MazeOnPage]:
        return [maze for chapter in self.chapters for maze in chapter.mazes]

    @cached_property
    def template(self) -> Template:
        """The template of a page that has a folio and no running head."""
        scale = TypeScale(BODY_SIZE * math.sqrt(self.paper.width / _USUAL_WIDTH), self.options.fonts)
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


def is_maze(layout: Layout) -> bool:
    """Whether the layout has a start, a finish and a route."""
    return isinstance(layout, Tiling) and layout.maze is not None
