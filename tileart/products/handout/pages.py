"""The furniture of a handout's pages: heading, slots with captions, and page numbers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tileart.colours import Colour
from tileart.drawing import paths
from tileart.drawing.model import Document, Item, Page, Paint, Shape, Text
from tileart.errors import ConfigError, about
from tileart.products.base import Extent, Forecast, Paper, Setup, require_few_pages
from tileart.products.handout import book
from tileart.products.handout.options import SLOTS, HandoutOptions
from tileart.products.typesetting import wrapped
from tileart.units import Box, show_mm

_BODY = 3.7
_SMALL = 2.6
_CAPTION = 6.5
_FOOTER = 7.0
_GAP = 8.0
_LEAST_PUZZLE = 12.0


@dataclass(frozen=True)
class Puzzle:
    """One puzzle, as functions that draw it and its key in a box and say how much of the box they used."""

    draw: Callable[[Box], tuple[list[Item], Box]]
    draw_key: Callable[[Box], tuple[list[Item], Box]]
    level: str = ""
    code: str = ""


@dataclass(frozen=True)
class Wording:
    title: str
    instructions: str
    noun: str


def keys_per_page(options: HandoutOptions, total: int) -> int:
    return options.answers_per_page or next((count for count in (1, 2, 4) if total <= count), 6)


def page_count(options: HandoutOptions, total: int) -> int:
    """The pages of the main file. A book's come in pairs."""
    pages = math.ceil(total / options.per_page)
    pages += math.ceil(total / keys_per_page(options, total)) if options.answers == "end" else 0
    return max(pages + pages % 2, options.book.pages or 0) if options.book else pages


def forecast(options: HandoutOptions, setup: Setup, extent: Extent) -> Forecast:
    return Forecast(page_count(options, options.total), setup.paper.media)


def page_area(options: HandoutOptions, paper: Paper, number: int, total: int) -> Box:
    return book.text_area(paper, number, page_count(options, total)) if options.book else paper.area


def slots(area: Box, heading: float, count: int, paper: Paper) -> list[Box]:
    """The boxes for a page's puzzles, each with its caption's line at the top."""
    body = area.less(top=heading, bottom=_FOOTER)
    columns, rows = SLOTS[count][:: 1 if paper.height >= paper.width else -1]
    width, height = (body.width + _GAP) / columns - _GAP, (body.height + _GAP / 2) / rows - _GAP / 2
    if min(width, height - _CAPTION) < _LEAST_PUZZLE:
        cause = f"under its heading, a page of {show_mm(paper.width, paper.height)} has no room for {count}"
        remedy = "Put fewer on a page, shorten the instructions, or use a smaller margin or a larger page."
        raise ConfigError(cause, remedy, setting=("product",))
    return [
        Box(body.left + column * (width + _GAP), body.top + row * (height + _GAP / 2), width, height)
        for row in range(rows)
        for column in range(columns)
    ]


def below_caption(slot: Box) -> Box:
    return slot.less(top=_CAPTION)


def heading(
    options: HandoutOptions, wording: Wording, area: Box, colour: Colour, blanks: bool
) -> tuple[list[Item], float]:
    """The top of a page, and its height."""
    items: list[Item] = []
    top, words = area.top, options.words
    labels = [(word, share) for word, share in ((words.name, 0.64), (words.date, 0.36)) if word and blanks]
    left = area.left
    for word, share in labels:
        width = area.width * share
        with about("product", "words"):
            label = Text(word, (left, top + 6), _BODY, colour, options.face()).within(width / 2)
        right = left + width - (6 if left + width < area.right - 1 else 0)
        line = paths.polyline((left + label.width + 2, top + 6.3), (right, top + 6.3))
        items += [label, Shape(line, Paint(colour, book.THINNEST_LINE))]
        left += width
    top += 12 * bool(labels)
    if wording.title:
        size = min(8.0, area.width / 18)
        with about("product", "title"):
            items.append(
                Text(wording.title, (area.left, top + 0.8 * size), size, colour, options.bold).within(area.width)
            )
        top += 1.15 * size
    with about("product", "instructions"):
        for line_of_text in wrapped(wording.instructions, options.face(), _BODY, area.width):
            items.append(Text(line_of_text, (area.left, top + 1.1 * _BODY), _BODY, colour, options.face()))
            top += 1.4 * _BODY
    return items, top - area.top + (4 if items else 0)


def _caption(options: HandoutOptions, noun: str, number: int, puzzle: Puzzle, slot: Box, colour: Colour) -> list[Item]:
    baseline, face = slot.top + _BODY, options.face()
    code = f"{options.words.code} {puzzle.code}".strip() if puzzle.code else ""
    printed = Text(code, (slot.right, baseline), _SMALL, colour, face, "right")
    if printed.width > slot.width * 0.55:
        printed = replace(printed, text=puzzle.code).within(slot.width * 0.55)
    room = slot.width - printed.width - 2
    name = Text(f"{noun} {number}".strip(), (slot.left, baseline), _BODY, colour, options.bold).within(room * 0.6)
    level = Text(puzzle.level, (slot.left + name.width + 2, baseline), name.size, colour, face)
    return [text for text in (name, level.within(max(room - name.width - 2, 1)), printed) if text.text]


def _run_of_pages(
    options: HandoutOptions, setup: Setup, wording: Wording, puzzles: Sequence[Puzzle], keys: bool, first_page: int
) -> list[Page]:
    paper, palette = setup.paper, setup.look.palette
    count = keys_per_page(options, len(puzzles)) if keys else options.per_page
    pages = []
    for number, first in enumerate(range(0, len(puzzles), count), start=first_page):
        area = page_area(options, paper, number, len(puzzles))
        items, height = heading(options, wording, area, palette.text, blanks=not keys and not options.book)
        for place, slot in enumerate(slots(area, height, count, paper)[: len(puzzles) - first], start=first):
            puzzle = replace(puzzles[place], code="") if keys else puzzles[place]
            drawn, used = (puzzle.draw_key if keys else puzzle.draw)(below_caption(slot))
            # The caption lines up with its puzzle, as far as its words allow.
            span = slot.centred(min(slot.width, max(used.width, 32 if keys else 62)), slot.height)
            with about("product", "words"):
                items += [*_caption(options, wording.noun, place + 1, puzzle, span, palette.text), *drawn]
        at = area.centre[0], area.bottom - 0.8
        folio = Text(f"{options.words.page} {number}".strip(), at, _SMALL + 0.4, palette.text, options.face(), "centre")
        with about("product", "words", "page"):
            folio = folio.within(area.width)
        pages.append(Page(paper.width, paper.height, (*items, folio), palette.paper, paper.bleed))
    return pages


def documents(
    options: HandoutOptions, setup: Setup, wording: Wording, puzzles: Sequence[Puzzle]
) -> tuple[Document, ...]:
    require_few_pages(page_count(options, len(puzzles)))
    pages = _run_of_pages(options, setup, wording, puzzles, False, 1)
    answers, others = Wording(options.words.answers, "", wording.noun), []
    if options.answers == "end":
        pages += _run_of_pages(options, setup, answers, puzzles, True, len(pages) + 1)
    elif options.answers == "separate":
        keys = _run_of_pages(options, setup, answers, puzzles, True, 1)
        others.append(Document(tuple(keys), f"{wording.title}: {answers.title}".strip(": "), "-answers"))
    if options.book:
        pages += [replace(pages[0], items=())] * (len(pages) % 2)
        book.warn_of_faults(pages, page_count(options, len(puzzles)))
    return Document(tuple(pages), wording.title), *others
