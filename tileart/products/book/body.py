"""A book's chapters, its answers, and any pages for notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tileart.drawing.colours import BLACK
from tileart.drawing.fonts import BOLD
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.products.book.book import ANSWERS, GREY, RULE, Book, Chapter
from tileart.products.book.contents import Contents, Entry
from tileart.products.book.options import KEYS_PER_PAGE
from tileart.products.book.ornaments import ornament
from tileart.products.handout.captions import Caption
from tileart.products.handout.options import SLOTS
from tileart.products.handout.series import PrintedPuzzle, puzzle_gallery, puzzle_size
from tileart.runtime.errors import Setting
from tileart.runtime.feedback import warn
from tileart.typeset.arrangements import AtFoot, Indented
from tileart.typeset.blocks import Anchor, Figure, Space, Together
from tileart.typeset.flow import NewPage
from tileart.typeset.frames import Block, Fit, Frame
from tileart.typeset.galleries import Exhibit
from tileart.typeset.paper import Paper
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import BODY, PART_TITLE, TITLE

_OVER_TITLE = replace(BODY, colour=GREY, spacing=0.16)
_SUMMARY = replace(BODY, weight=BOLD, shrinks_to=0)
_INSTRUCTIONS = replace(BODY, ratio=0.92, colour=GREY)
_DASH = Paint(BLACK, 0.9)
_DASH_LENGTH = 5
"""In ems."""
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
    """Everything after the front matter. A chapter opens on the right, and so do the answers."""
    for chapter in book.chapters:
        yield NewPage(book.display_template, right_hand=True)
        yield Anchor(chapter.anchor)
        yield _opener(book, chapter)
        yield NewPage(book.template_headed(chapter.title))
        yield puzzle_gallery(_puzzle_exhibits(book, chapter), chapter.per_page, book.paper)

    words = book.options.words
    yield NewPage(book.display_template, right_hand=True)
    yield Anchor(ANSWERS)
    yield from _answers_opener(book)
    for chapter in book.chapters:
        yield NewPage(book.template_headed(f"{words.answers}  ·  {chapter.title}"))
        yield _Keys(_key_exhibits(book, chapter), chapter.series.puzzles, chapter.keys_per_page, book.paper)

    for _ in range(_pages_for_notes(book)):
        yield NewPage(book.template_headed(words.notes))
        yield Together([Space(ems=0.5), Heading(words.notes, replace(TITLE, ratio=1.8)), Figure(_draw_ruled_lines)])
    yield NewPage(right_hand=True)


def _part_title(book: Book, over_title: str, title: str, setting: Setting) -> list[Block]:
    """The top of an opener: a few small words, the title, and a dash."""
    page = book.display_template.frame()
    return [
        Space(0.085 * page.height),
        Paragraph(over_title, _OVER_TITLE, "centre", setting=setting),
        Space(ems=0.8),
        Paragraph(title, PART_TITLE, "centre", 0.17 * page.height, setting),
        Figure(_draw_dash, height=2.3 * page.scale.body),
    ]


def _draw_dash(frame: Frame) -> list[Item]:
    dash = frame.box.with_size(_DASH_LENGTH * frame.scale.body, 0)
    return [Shape(paths.polyline((dash.left, dash.top), (dash.right, dash.top)), _DASH)]


def _opener(book: Book, chapter: Chapter) -> Block:
    """The page that opens a chapter. Its ornament has the room that the words leave."""
    page = book.display_template.frame()
    setting = ("product", "chapters", chapter.number - 1)
    numbered = f"{book.options.words.chapter} {chapter.number}".strip()
    title = _part_title(book, "" if chapter.title == numbered else numbered, chapter.title, setting)

    instructions = chapter.series.instructions(range(len(chapter.layouts)))
    foot: list[Block] = [
        Space(ems=2.2),
        Paragraph(instructions, _INSTRUCTIONS, "centre", 0.12 * page.height, setting),
        Space(0.07 * page.height),
    ]
    below_title = Together(
        [
            Space(ems=0.5),
            Paragraph(book.summary(chapter, "   ·   "), _SUMMARY, "centre", setting=setting),
            Space(ems=0.8),
            Paragraph(chapter.text, BODY, "centre", 0.15 * page.height, setting),
            Space(ems=2.2),
            AtFoot(foot, above=ornament(chapter, chapter.layouts[0])),
        ]
    )
    indent = 0.08 * page.width
    return Together([*title, Indented(below_title, indent, indent)])


def _answers_opener(book: Book) -> list[Block]:
    title = _part_title(book, "", book.options.words.answers, ("product", "words", "answers"))
    entries = [Entry(chapter.title, book.references.page_of(chapter.key_anchor(0))) for chapter in book.chapters]
    indent = 0.1 * book.display_template.frame().width
    return [*title, Space(ems=2.8), Indented(Contents(entries), indent, indent)]


def _puzzle_exhibits(book: Book, chapter: Chapter) -> list[Exhibit]:
    words = book.options.words
    exhibits = []
    for place, puzzle in enumerate(chapter.series.puzzles):
        key_page = book.references.page_of(chapter.key_anchor(place))
        caption = Caption(
            _name(chapter, place),
            puzzle.level,
            puzzle.grade,
            note=f"{words.answer_on} {key_page}".strip(),
            short_note=f"{words.page} {key_page}".strip(),
        )
        exhibits.append(Exhibit(puzzle.draw, caption, anchor=chapter.puzzle_anchor(place)))
    return exhibits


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
            # One key alone on a last page would dwarf the others. Only after a page of four is that the lesser evil.
            if len(self.exhibits) == count + 1 and count != 4:
                continue
            cells_across = max(puzzle.cells_across for puzzle in self.puzzles[:count])
            least = max(cells_across * _LEAST_KEY_CELL, _LEAST_LARGE_KEY if cells_across > _LARGE else _LEAST_KEY)
            width, height = puzzle_size(frame, count, self.paper)
            if min(width, height / _KEY_ASPECT) >= least:
                return count
        return 1


def _last_key_page(book: Book) -> int:
    last = book.chapters[-1]
    return book.references.page_of(last.key_anchor(len(last.layouts) - 1))


def _pages_for_notes(book: Book) -> int:
    """The pages that make the book up to the fewest that KDP binds. A single one is left blank instead."""
    used = _last_key_page(book)
    short_by = book.options.printing.fewest_pages - used
    return short_by if used and short_by > 1 else 0


def warn_of_notes(book: Book) -> None:
    """Tell the author if the book is so short that it has pages for notes."""
    if _pages_for_notes(book):
        used = _last_key_page(book)
        fewest = book.options.printing.fewest_pages
        warn(f"the book has {used} pages, so pages for notes make it up to the {fewest} that KDP asks for")


def _draw_ruled_lines(frame: Frame) -> list[Item]:
    levels = np.arange(_NOTES_PITCH, frame.height - _NOTES_PITCH / 3, _NOTES_PITCH).tolist()
    return frame.put(Shape(paths.polyline((0, level), (frame.width, level)), RULE) for level in levels)
