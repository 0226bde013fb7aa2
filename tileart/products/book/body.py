"""A book's chapters, its answers, the author's pages at the back, and any pages for notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

import numpy as np

from tileart.drawing.pages import Item
from tileart.drawing.pictures import Shape
from tileart.geometry import paths
from tileart.products.book import childrens_pages, openers
from tileart.products.book.book import ANSWERS, LAST_IN_USE, RULE, Book, Chapter
from tileart.products.book.options import KEYS_PER_PAGE
from tileart.products.book.own_pages import own_pages
from tileart.products.handout.captions import Caption
from tileart.products.handout.options import SLOTS
from tileart.products.handout.series import PrintedPuzzle, puzzle_gallery, puzzle_size
from tileart.products.handout.template import instruction_style
from tileart.runtime.feedback import warn
from tileart.typeset.blocks import Anchor, Figure, Space, Together, draw_in
from tileart.typeset.flow import NewPage
from tileart.typeset.frames import Block, Fit, Frame
from tileart.typeset.galleries import Exhibit
from tileart.typeset.paper import Paper
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import TITLE

_CHILDRENS_CAPTION = 1.3
"""How much larger it is, over a puzzle that has a page to itself."""
_MOST_WITH_INSTRUCTIONS = 2
"""With more puzzles to a page, only the chapter's opener says what to do."""
_NOTES_PITCH = 9.0

_LEAST_KEY_CELL = 1.8
_LEAST_KEY = 30.0
_LEAST_LARGE_KEY = 62.0
"""In millimetres: the least width of a key's cell, of the key, and of a large key."""
_LARGE = 21
"""A key is large if it has more cells across than this."""
_KEY_ASPECT = 1.2
"""A key's slot is counted on to be this many times as tall as the key is wide."""


def body(book: Book) -> Iterator[Block | NewPage]:
    """Everything after the front matter."""
    for chapter in book.chapters:
        yield from _chapter(book, chapter)
    yield from _childrens_answers(book) if book.options.is_for_children else _answers(book)
    yield from own_pages(book, at_back=True)
    yield Anchor(LAST_IN_USE)

    notes = book.options.words.notes
    for _ in range(_pages_for_notes(book)):
        yield NewPage(book.template_headed(notes))
        yield Together([Space(ems=0.5), Heading(notes, replace(TITLE, ratio=1.8)), Figure(_draw_ruled_lines)])
    yield NewPage(right_hand=True)


def _chapter(book: Book, chapter: Chapter) -> Iterator[Block | NewPage]:
    """A chapter's opener and its puzzles. By custom it opens on the right, but a children's book wastes no page."""
    options = book.options
    yield NewPage(book.display_template, right_hand=options.one_sided or not options.is_for_children)
    yield Anchor(chapter.anchor)
    design = childrens_pages if options.is_for_children else openers
    yield design.chapter_opener(book, chapter)

    template = book.template_headed(chapter.title)
    exhibits = _puzzle_exhibits(book, chapter)
    for first in range(0, len(exhibits), chapter.per_page):
        yield NewPage(template, right_hand=options.one_sided)
        yield puzzle_gallery(exhibits[first : first + chapter.per_page], chapter.per_page, book.paper)


def _answers(book: Book) -> Iterator[Block | NewPage]:
    """An opener on the right, and then each chapter's keys on pages of their own."""
    yield NewPage(book.display_template, right_hand=True)
    yield Anchor(ANSWERS)
    yield from openers.answers_opener(book)
    for chapter in book.chapters:
        yield NewPage(book.template_headed(f"{book.options.words.answers}  ·  {chapter.title}"))
        yield _Keys(_key_exhibits(book, chapter), chapter.series.puzzles, chapter.keys_per_page, book.paper)


def _childrens_answers(book: Book) -> Iterator[Block | NewPage]:
    """The keys under a heading, running on from one chapter to the next."""
    heading = childrens_pages.Banner(book.options.words.answers, ("product", "words", "answers"))
    template = replace(book.template, header=[heading, Space(ems=1)])
    yield NewPage(template, right_hand=book.options.one_sided)
    yield Anchor(ANSWERS)
    for per_page, run in groupby(book.chapters, lambda chapter: chapter.keys_per_page):
        chapters = list(run)
        exhibits = [exhibit for chapter in chapters for exhibit in _key_exhibits(book, chapter)]
        puzzles = [puzzle for chapter in chapters for puzzle in chapter.series.puzzles]
        yield _Keys(exhibits, puzzles, per_page, book.paper)


def _puzzle_exhibits(book: Book, chapter: Chapter) -> list[Exhibit]:
    words = book.options.words
    exhibits = []
    for place, puzzle in enumerate(chapter.series.puzzles):
        key_page = book.references.page_of(chapter.key_anchor(place))
        caption: Block = Caption(
            _name(chapter, place),
            puzzle.level,
            puzzle.grade,
            note=f"{words.answer_on} {key_page}".strip(),
            short_note=f"{words.page} {key_page}".strip(),
        )
        draw = puzzle.draw
        if book.options.is_for_children and chapter.per_page == 1:
            caption = childrens_pages.Enlarged(caption, _CHILDRENS_CAPTION)
        if book.options.is_for_children and chapter.per_page <= _MOST_WITH_INSTRUCTIONS:
            draw = partial(_draw_under_instruction, chapter, place)
        exhibits.append(Exhibit(draw, caption, anchor=chapter.puzzle_anchor(place)))
    return exhibits


def _draw_under_instruction(chapter: Chapter, place: int, frame: Frame) -> list[Item]:
    """A puzzle under its instruction. That has the room of the chapter's longest, so the puzzles are of one size."""
    draw_puzzle = chapter.series.puzzles[place].draw
    if chapter.handout.lesson and chapter.handout.instructions is None:
        return [*draw_puzzle(frame)]  # which says its own task
    style = replace(instruction_style(chapter.handout, frame.width), shrinks_to=0.9)
    setting = ("product", "chapters", chapter.number - 1, "instructions")
    paragraphs = {
        words: Paragraph(words, style, max_height=frame.height / 6, setting=setting)
        for words in set(chapter.instructions)
    }
    room = max(paragraph.fit(frame).height for paragraph in paragraphs.values())
    instruction, _ = draw_in(frame, [paragraphs[chapter.instructions[place]]])
    return [*instruction, *draw_puzzle(frame.less(top=room + 0.4 * frame.scale.body))]


def _key_exhibits(book: Book, chapter: Chapter) -> list[Exhibit]:
    exhibits = []
    for place, puzzle in enumerate(chapter.series.puzzles):
        puzzle_page = book.references.page_of(chapter.puzzle_anchor(place))
        caption = Caption(_name(chapter, place), note=f"{book.options.words.page} {puzzle_page}".strip())
        exhibits.append(Exhibit(puzzle.draw_key, caption, anchor=chapter.key_anchor(place)))
    return exhibits


def _name(chapter: Chapter, place: int) -> str:
    return f"{chapter.series.noun} {chapter.first + place}".strip()


@dataclass(frozen=True)
class _Keys:
    """A block of keys. Each page holds as many as stay easy to read, and a last page with few gives them more room."""

    exhibits: Sequence[Exhibit]
    puzzles: Sequence[PrintedPuzzle]
    per_page: int | None
    """How many to a page, if the author says."""
    paper: Paper

    def fit(self, frame: Frame) -> Fit:
        count = self.per_page or self._most_that_stay_legible(frame)
        shown = self.exhibits[:count]
        slots = min(size for size in SLOTS if size >= len(shown))
        fit = puzzle_gallery(shown, slots, self.paper).fit(frame)
        if len(shown) == len(self.exhibits):
            return fit
        return fit._replace(rest=replace(self, exhibits=self.exhibits[count:], puzzles=self.puzzles[count:]))

    def _most_that_stay_legible(self, frame: Frame) -> int:
        for count in KEYS_PER_PAGE:
            # One key alone on a last page would dwarf the others. So a page holds fewer, and one of four has a gap.
            leaves_one = len(self.exhibits) == count + 1
            if leaves_one and count != 4:
                continue
            cells_across = max(puzzle.cells_across for puzzle in self.puzzles[:count])
            least = max(cells_across * _LEAST_KEY_CELL, _LEAST_LARGE_KEY if cells_across > _LARGE else _LEAST_KEY)
            width, height = puzzle_size(frame, count, self.paper)
            if min(width, height / _KEY_ASPECT) >= least:
                return count - 1 if leaves_one else count
        return 1


def _pages_for_notes(book: Book) -> int:
    """The pages that make the book up to the fewest that KDP binds. A single one is left blank instead."""
    used = book.references.page_of(LAST_IN_USE)
    short_by = book.options.printing.fewest_pages - used
    return short_by if used and short_by > 1 else 0


def warn_of_notes(book: Book) -> None:
    """Tell the author if the book is so short that it has pages for notes."""
    if _pages_for_notes(book):
        used = book.references.page_of(LAST_IN_USE)
        fewest = book.options.printing.fewest_pages
        warn(f"the book has {used} pages, so pages for notes make it up to the {fewest} that KDP asks for")


def _draw_ruled_lines(frame: Frame) -> list[Item]:
    levels = np.arange(_NOTES_PITCH, frame.height - _NOTES_PITCH / 3, _NOTES_PITCH).tolist()
    return frame.put(Shape(paths.polyline((0, level), (frame.width, level)), RULE) for level in levels)
