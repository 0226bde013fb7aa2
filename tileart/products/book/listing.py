"""A list of titles with their page numbers, as the contents and the opening of the answers have."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tileart.drawing.fonts import BOLD, REGULAR
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.products import kdp
from tileart.products.book.plan import Book
from tileart.products.book.setting import GREY
from tileart.runtime.errors import ConfigError
from tileart.typeset.lines import mirror_image, shrink_or_wrap, under

_FOR_TITLE = 0.8
"""The share of a row's width that its title may take."""
_LEAST_GAP = 0.3
"""Between the ink of two rows, in ems."""
_DOT_PITCH = 1.8


class Row(NamedTuple):
    """One entry of the list."""

    title: str
    details: str
    """In small type under the title."""
    page: int


def listing(book: Book, rows: Sequence[Row], box: Box) -> list[Item]:
    """Titles, each with any details under it, and dots that lead to its page number.

    A long list closes up and takes smaller type, and a very long one does without its details.
    """
    for shown in (rows, [row._replace(details="") for row in rows]):
        has_details = any(row.details for row in shown)
        usual_pitch = (3.9 if has_details else 2.5) * book.unit
        for pitch in _closer_pitches(min(usual_pitch, box.height / len(rows))):
            size = min(1.15 * book.unit, pitch / (2.6 if has_details else 1.4))
            items, foot = _rows(book, shown, box, pitch, max(size, kdp.LEAST_TYPE))
            if foot <= box.bottom:
                return items
    cause = f"the titles of {len(book.chapters)} chapters do not fit on a page of contents"
    raise ConfigError(cause, "Use fewer chapters, shorter titles or a larger trim.", setting=("product", "chapters"))


def _closer_pitches(pitch: float) -> Iterator[float]:
    while pitch > kdp.LEAST_TYPE:
        yield pitch
        pitch *= 0.9


def _rows(book: Book, rows: Sequence[Row], box: Box, pitch: float, size: float) -> tuple[list[Item], float]:
    """The rows from the top of the box, at least `pitch` apart; and the level that their ink reaches."""
    title_style = book.style(size, BOLD if any(row.details for row in rows) else REGULAR)
    details_style = book.style(0.76 * size, colour=GREY)
    items: list[Item] = []
    baseline = box.top + size
    foot = box.top
    for row in rows:
        title = replace(title_style, text=row.title, at=(box.left, baseline))
        lines = under(shrink_or_wrap(title, _FOR_TITLE * box.width, 0.8 * size), foot)
        last = lines[-1] if lines else title
        level = last.at[1]
        number = replace(book.style(size), text=str(row.page), at=(box.right, level), align="right")
        details = replace(details_style, text=row.details, at=(box.left, level + 1.15 * size))
        texts = [*lines, number.within(box.width), *under(shrink_or_wrap(details, box.width), last.ink.bottom + 0.2)]
        items += (mirror_image(text, box) if book.reads_from_right else text for text in texts)
        items.append(_dots(book, box, last, number))
        foot = max(text.ink.bottom for text in texts) + _LEAST_GAP * size
        baseline = level + pitch
    return items, foot - _LEAST_GAP * size


def _dots(book: Book, box: Box, title: Text, number: Text) -> Shape:
    """From the end of a row's title to its page number."""
    stops = np.arange(box.right - 2.4 * number.size, box.left + title.span + 1.5, -_DOT_PITCH)
    if book.reads_from_right:
        stops = box.left + box.right - stops
    dots = (paths.circle((x, number.at[1] - 0.25), 0.22) for x in stops.tolist())
    return Shape(tuple(step for dot in dots for step in dot), Paint(GREY))
