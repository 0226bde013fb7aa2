"""The furniture of a handout's pages: heading, slots with captions, and page numbers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.units import INCH, show_mm
from tileart.products import kdp
from tileart.products.base import Defaults, Extent, Forecast, Paper, ProductOptions, Setup
from tileart.products.handout.options import MOST_PAGES, SLOTS, HandoutOptions
from tileart.products.typesetting import flush, further_room, nominal_line_count, stacked, wrapped
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.pupils import Pupil, without_name
from tileart.text.direction import starts_at_right
from tileart.text.names import with_name
from tileart.text.shaping import needs_shaping

_BODY = 3.7
_LEADING = 1.4
_BLANKS = 12.0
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
    cells_across: float = 0
    """Its width and height in cells, whichever takes more of an upright slot."""


@dataclass(frozen=True)
class Series:
    """A run of puzzles of one kind, as handouts and books both take it."""

    title: str
    noun: str
    instructions: Callable[[range], str]
    """What to do, for the puzzles at these places."""
    puzzles: Sequence[Puzzle]


class Caption(NamedTuple):
    name: str
    level: str = ""
    note: str = ""
    """At the right, in small type."""
    short_note: str = ""


class Entry(NamedTuple):
    caption: Caption
    draw: Callable[[Box], tuple[list[Item], Box]]


def keys_per_page(options: HandoutOptions, total: int) -> int:
    return options.answers_per_page or next((count for count in (1, 2, 4) if total <= count), 6)


def page_count(options: HandoutOptions, total: int) -> int:
    """The pages of the main file, if the tasks fit on one. A book's come in pairs."""
    pages = math.ceil(total / options.per_page)
    pages += max(len(options.pupils) // options.each, 1) if options.tasks else 0
    pages += math.ceil(total / keys_per_page(options, total)) if options.answers == "end" else 0
    return max(pages + pages % 2, options.book.pages or 0) if options.book else pages


def forecast(options: HandoutOptions, setup: Setup, extent: Extent) -> Forecast:
    return Forecast(page_count(options, options.total), setup.paper.media, MOST_PAGES)


def page_defaults(options: HandoutOptions) -> Defaults:
    """The page that every kind of handout starts from, which for a book is its trim."""
    trim = options.book and options.book.trim
    return Defaults(trim or "A4", ("pdf",), 0.5 * INCH if options.book else 15.0, page_is_set=bool(trim))


def page_area(options: HandoutOptions, paper: Paper, number: int, total: int) -> Box:
    return kdp.text_area(paper, number, page_count(options, total)) if options.book else paper.area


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


def _title_size(area: Box) -> float:
    return min(8.0, area.width / 18)


def nominal_heading(options: HandoutOptions, title: str, instructions: str, area: Box) -> float:
    """The height that a default grid allows for. Seeds depend on it, so line breaks and shaping do not change it."""
    top = area.top + _BLANKS * bool((options.words.name or options.words.date) and not options.book)
    top += 1.15 * _title_size(area) * bool(title)
    for _ in range(nominal_line_count(instructions, options.face(), _BODY, area.width)):
        top += _LEADING * _BODY
    return top - area.top + (4 if top > area.top else 0)


def heading(
    options: HandoutOptions, title: str, instructions: str, area: Box, colour: Colour, pupil: str | None = None
) -> tuple[list[Item], float]:
    """The top of a page, and its height. Unless `pupil` is None it has a line for the name, which may be left empty."""
    with about("product", "words"):
        items = [] if pupil is None else _blanks(options, area, colour, pupil)
    top = area.top + _BLANKS * bool(items)
    if title:
        size = _title_size(area)
        text = flush(Text(title, (area.left, top + 0.8 * size), size, colour, options.bold), area)
        with about("product", "title"):
            lines = stacked(text, area.width, further_room(title, size, area))
        items += lines
        top += (1.4 if needs_shaping(title) else 1.15) * size + max(lines[-1].at[1] - text.at[1], 0)
    with about("product", "instructions"):
        lines, height = _instructions(options, instructions, area, top, colour)
    items += lines
    return items, top + height - area.top + (4 if items else 0)


def _blanks(options: HandoutOptions, area: Box, colour: Colour, pupil: str) -> list[Item]:
    """Lines for the name and the date. They start from the right if their labels are read from there."""
    words, level = options.words, area.top + 6
    backwards = starts_at_right(words.name + words.date)

    def across(distance: float) -> float:
        return area.right - distance if backwards else area.left + distance

    items: list[Item] = []
    start = 0.0
    for word, share in ((words.name, 0.64), (words.date, 0.36)):
        if word:
            width = area.width * share
            label = Text(word, (across(start), level), _BODY, colour, options.face(), "right" if backwards else "left")
            label = label.within(width / 2)
            ends = start + label.width + 2, start + width - (6 if start + width < area.width - 1 else 0)
            line = paths.polyline(*((across(end), level + 0.3) for end in ends))
            items += [label, Shape(line, Paint(colour, kdp.THINNEST_LINE))]
            if pupil and not start:
                filled_in = replace(label, text=pupil, at=(across(ends[0] + 2), level - 0.7), size=1.15 * _BODY)
                items.append(filled_in.within(ends[1] - ends[0] - 2))
            start += width
    return items


def _instructions(
    options: HandoutOptions, text: str, area: Box, top: float, colour: Colour
) -> tuple[list[Text], float]:
    """The lines and their height. Line breaks may take a fifth of the page, and past that the type shrinks."""
    size, face, leading = _BODY, options.face(), _LEADING + 0.25 * needs_shaping(text)
    most = len(wrapped(text.replace("\n", " "), face, size, area.width)) * leading * size + area.height / 5
    while len(lines := wrapped(text, face, size, area.width)) * leading * size > most:
        size *= 0.95
    texts = (
        Text(line, (area.left, top + (1.1 + number * leading) * size), size, colour, face)
        for number, line in enumerate(lines)
    )
    return [flush(line, area) for line in texts if line.text], len(lines) * leading * size


def _caption(options: ProductOptions, caption: Caption, slot: Box, colour: Colour) -> list[Item]:
    baseline, face = slot.top + _BODY, options.face()
    note = Text(caption.note, (slot.right, baseline), _SMALL, colour, face, "right")
    if note.width > slot.width * 0.55:
        note = replace(note, text=caption.short_note or caption.note).within(slot.width * 0.55)
    room = slot.width - note.width - 2
    name = Text(caption.name, (slot.left, baseline), _BODY, colour, options.bold).within(
        room * (0.6 if caption.level else 1)
    )
    level = Text(caption.level, (slot.left + name.width + 2, baseline), name.size, colour, face)
    return [text for text in (name, level.within(max(room - name.width - 2, 1)), note) if text.text]


def filled(
    options: ProductOptions, entries: Sequence[Entry], boxes: Sequence[Box], colour: Colour, least: float
) -> list[Item]:
    """Each entry in its slot. A caption lines up with its puzzle, but is at least `least` wide."""
    items: list[Item] = []
    for (caption, draw), slot in zip(entries, boxes, strict=False):
        drawn, used = draw(below_caption(slot))
        span = slot.centred(min(slot.width, max(used.width, least)), slot.height)
        with about("product", "words"):
            items += [*_caption(options, caption, span, colour), *drawn]
    return items


def titled(options: HandoutOptions, title: str, pupil: Pupil | None) -> str:
    """A page's title for one pupil or, with none, for the whole class."""
    if not pupil:
        return without_name(title) if options.names else title
    return with_name(f"{{name}}: {title}" if options.title is None else title, pupil)
