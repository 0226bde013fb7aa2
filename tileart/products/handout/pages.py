"""The furniture of a handout's pages: heading, slots with captions, and page numbers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tileart.drawing.colours import Colour
from tileart.drawing.pages import LEAST_TYPE, Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.generators.orders import Extent
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.units import INCH, show_mm
from tileart.products import kdp
from tileart.products.base import Defaults, Forecast, Setup
from tileart.products.handout import captions
from tileart.products.handout.captions import Caption, CaptionStyle
from tileart.products.handout.options import MOST_PAGES, SLOTS, HandoutOptions, Words
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.pupils import Pupil, without_name
from tileart.text.direction import starts_at_right
from tileart.text.names import with_name
from tileart.text.shaping import needs_shaping
from tileart.typeset.lines import (
    block,
    depth,
    face,
    flush,
    further_room,
    mirror_image,
    nominal_line_count,
    paragraph,
    shrink_or_wrap,
    stacked,
    under,
)
from tileart.typeset.paper import Paper

_BODY = 3.7
_LEADING = 1.4
_ABOVE_INSTRUCTIONS = 0.38 * _BODY
_BLANKS = 12.0
_RULE_LEVEL = 6.3
"""How far down its row the line for a name or a date lies."""
_LEAST_NAME = 3.0
"""A pupil's name shrinks as far as this before it takes more room."""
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


def nominal_area(options: HandoutOptions, paper: Paper) -> Box:
    """The area of the first page that a default grid allows for."""
    return kdp.nominal_area(paper, 1, page_count(options, options.total)) if options.book else paper.area


def slots(area: Box, heading: float, count: int, paper: Paper) -> list[Box]:
    """The boxes for a page's puzzles, each with its caption's line at the top."""
    body = area.less(top=heading, bottom=_FOOTER)
    columns, rows = SLOTS[count][:: 1 if paper.height >= paper.width else -1]
    width, height = (body.width + _GAP) / columns - _GAP, (body.height + _GAP / 2) / rows - _GAP / 2
    if min(width, height - captions.HEIGHT) < _LEAST_PUZZLE:
        cause = f"under its heading, a page of {show_mm(paper.width, paper.height)} has no room for {count}"
        remedy = "Put fewer on a page, shorten the instructions, or use a smaller margin or a larger page."
        raise ConfigError(cause, remedy, setting=("product",))
    return [
        Box(body.left + column * (width + _GAP), body.top + row * (height + _GAP / 2), width, height)
        for row in range(rows)
        for column in range(columns)
    ]


def below_caption(slot: Box) -> Box:
    return slot.less(top=captions.HEIGHT)


def plain_type(options: HandoutOptions, colour: Colour, size: float = _BODY) -> Text:
    """The style of the handout's ordinary text, which in a book has a larger least size."""
    return face(size, options.face(), colour, least=kdp.LEAST_TYPE if options.book else LEAST_TYPE)


def reads_from_right(words: Words, *texts: str | None) -> bool:
    """Whether pages with these words, and such texts as a title, are read from the right. Pupils' names have no say."""
    own_texts = (without_name(text or "") for text in texts)
    return any(map(starts_at_right, (*words.model_dump().values(), *own_texts)))


def caption_style(options: HandoutOptions, colour: Colour) -> CaptionStyle:
    """The style of a handout's captions, which follow the direction of its words."""
    from_right = reads_from_right(options.words, options.title, options.instructions)
    return CaptionStyle(plain_type(options, colour), options.bold, from_right)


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
    items: list[Item] = []
    top = area.top
    if pupil is not None:
        with about("product", "words"):
            items, top = _blanks(options, area, colour, pupil, is_named_in_title=pupil in title)
    if title:
        size = _title_size(area)
        style = replace(plain_type(options, colour, size), font=options.bold)
        text = flush(replace(style, text=title, at=(area.left, top + 0.8 * size)), area)
        with about("product", "title"):
            lines = stacked(text, area.width, further_room(text, area))
        items += lines
        below_baseline = (0.6 if needs_shaping(title) else 0.35) * size
        top = max(max(lines[-1].at[1], text.at[1]) + below_baseline, lines[-1].ink.bottom)
    with about("product", "instructions"):
        lines, top = _instructions(options, instructions, area, top, colour)
    items += lines
    return items, top - area.top + (4 if items else 0)


def _blanks(
    options: HandoutOptions, area: Box, colour: Colour, pupil: str, is_named_in_title: bool
) -> tuple[list[Item], float]:
    """Lines for the name and the date, and the level under them. A long name takes a whole row, and wraps there."""
    words = options.words
    style = plain_type(options, colour)
    from_right = starts_at_right(words.name + words.date)
    name = replace(style, text=pupil, size=1.15 * _BODY)
    name_label = replace(style, text=words.name)
    date_label = replace(style, text=words.date)
    name_box = replace(area, width=0.64 * area.width - 6)
    date_box = area.less(left=0.64 * area.width)
    has_name_line = bool(words.name) or not is_named_in_title
    is_long = name.sized(_LEAST_NAME).span > name_box.width - name_label.span - 4
    is_cramped = not (name_label.fits(name_box.width / 2) and date_label.fits(date_box.width / 2))
    takes_two_rows = has_name_line and (is_long or is_cramped)

    texts: list[Text] = []
    rules: list[Box] = []
    if has_name_line:
        texts, rule = _blank(name_label, name, area if takes_two_rows else name_box)
        rules.append(rule)
    if words.date:
        if takes_two_rows:
            date_box = area.less(top=rules[0].top - area.top + 2)
        elif not has_name_line:
            date_box = area if is_cramped else replace(date_box, left=area.left)
        label, rule = _blank(date_label, style, date_box)
        texts += label
        rules.append(rule)
    if not rules:
        return [], area.top
    if from_right:
        texts = [mirror_image(text, area) for text in texts]
        rules = [replace(rule, left=area.left + area.right - rule.right) for rule in rules]
    lines = (paths.polyline((rule.left, rule.top), (rule.right, rule.top)) for rule in rules)
    paint = Paint(colour, kdp.THINNEST_LINE)
    return [*texts, *(Shape(line, paint) for line in lines)], rules[-1].top + _BLANKS - _RULE_LEVEL


def _blank(label: Text, filled_in: Text, box: Box) -> tuple[list[Text], Box]:
    """A label and what is written after it, at the top of the box; and the line to write on, as a flat box."""
    label = replace(label, at=(box.left, 0)).within(box.width / 2)
    start = box.left + (label.span + 2 if label.text else 0)
    written = shrink_or_wrap(replace(filled_in, at=(start + 2, box.top + 5.3)), box.right - start - 2, _LEAST_NAME)
    written = under(written, box.top)
    # The line passes under the tails of the letters, and does not strike through them.
    level = max([box.top + _RULE_LEVEL, *(line.ink.bottom + 0.3 for line in written)])
    label = label.moved(down=level - 0.3)
    return [text for text in (label, *written) if text.text], Box(start, level, box.right - start, 0)


def _instructions(
    options: HandoutOptions, text: str, area: Box, top: float, colour: Colour
) -> tuple[list[Text], float]:
    """The lines and the level under them. Line breaks may take a fifth of the page, and past that the type shrinks."""
    if not text.strip():
        return [], top
    style = plain_type(options, colour)
    leading = _LEADING + 0.25 if needs_shaping(text) else _LEADING
    unbroken = paragraph(replace(style, text=text.replace("\n", " ")), area.width, leading)
    box = Box(area.left, top + _ABOVE_INSTRUCTIONS, area.width, depth(unbroken) + _BODY + area.height / 5)
    lines, foot = block(text, box, style, leading, spare=area.bottom - box.bottom)
    return lines, foot + (leading - 1.1) * lines[-1].size


def filled(entries: Sequence[Entry], boxes: Sequence[Box], style: CaptionStyle, least_width: float) -> list[Item]:
    """Each entry in its slot. A caption lines up with its puzzle, but is at least so wide.

    All the captions get the height of the tallest, so that a page's puzzles are of one size.
    """
    if style.from_right:
        whole = enclosing(boxes)
        boxes = [replace(box, left=whole.left + whole.right - box.right) for box in boxes]
    with about("product", "words"):
        heights = {caption: captions.height(caption, style, boxes[0].width) for caption, _ in entries}
    tallest = max(heights, key=heights.__getitem__)
    if boxes[0].height - heights[tallest] < _LEAST_PUZZLE:
        cause = f"the caption '{tallest.name}' leaves no room for its puzzle, with {len(boxes)} to a page"
        remedy = "Put fewer on a page, shorten the words, or use a smaller margin or a larger page."
        raise ConfigError(cause, remedy, setting=("product",))
    items: list[Item] = []
    for (caption, draw), slot in zip(entries, boxes, strict=False):
        drawn, used = draw(slot.less(top=heights[tallest]))
        width = min(max(used.width, least_width, captions.natural_width(caption, style)), slot.width)
        # A short caption stays with its puzzle.
        place = slot.centred(width, slot.height).less(top=heights[tallest] - heights[caption])
        items += [*captions.set_in(caption, style, place), *drawn]
    return items


def titled(options: HandoutOptions, title: str, pupil: Pupil | None) -> str:
    """A page's title for one pupil or, with none, for the whole class."""
    if not pupil:
        return without_name(title) if options.names else title
    return with_name(f"{{name}}: {title}" if options.title is None else title, pupil)
