"""The words on the spine."""

from dataclasses import replace

from tileart.drawing.colours import Colour
from tileart.drawing.fonts import HEAVY
from tileart.drawing.pages import Text
from tileart.geometry.boxes import Box
from tileart.products import kdp
from tileart.products.book.book import Book
from tileart.products.book.cover.wrap import SAFE
from tileart.runtime.feedback import warn
from tileart.typeset.lines import cut_short
from tileart.typeset.scale import BODY

_LARGEST_SPINE_TYPE = 9.0
_LINE_HEIGHT = 1.05
"""From the tops of a line's letters to the tips of their tails, in ems."""
_SPINE_TITLE = replace(BODY, weight=HEAVY, spacing=0.04)
_SPINE_AUTHOR = replace(BODY, spacing=0.04)


def spine_words(book: Book, spine: Box, colour: Colour) -> list[Text]:
    """The title and the author, read from the top down. A spine that is too thin for the least type has no words."""
    width = spine.width - 2 * kdp.CLEAR_OF_FOLD
    length = spine.height - 2 * SAFE
    scale = replace(book.template.scale, body=_LARGEST_SPINE_TYPE, colour=colour)
    title = replace(scale.text(" ".join(book.options.name.split()), _SPINE_TITLE), degrees=90)
    author = replace(scale.text(book.options.author or "", _SPINE_AUTHOR), degrees=90, align="right")
    if width < _LINE_HEIGHT * scale.least:
        return []
    # Accents and long tails make a line taller than usual.
    highest = min(title.ink_in_ems.top, author.ink_in_ems.top, -0.75)
    lowest = max(title.ink_in_ems.bottom, author.ink_in_ems.bottom, 0.21)
    size = min(width / max(lowest - highest, _LINE_HEIGHT), scale.body)
    if size < scale.least:
        warn("the spine has no words, since their accents and tails would reach its folds even in type of 7 pt")
        return []
    baseline = spine.centre[0] + (highest + lowest) / 2 * size
    title = replace(title, size=size, at=(baseline, SAFE))
    author = replace(author, size=size, at=(baseline, SAFE + length))
    return _along_spine(title, author, length)


def _along_spine(title: Text, author: Text, length: float) -> list[Text]:
    """The two, made to share this length. The author gives way to a long title, and a longer one is cut short."""
    gap = 0.04 * length
    least_for_title, least_for_author = (text.at_size(text.least).span for text in (title, author))
    if author.text and least_for_title + gap + least_for_author <= length:
        for_author = min(max(0.34 * length, least_for_author), length - gap - least_for_title)
        texts = title.within(length - gap - for_author), author.within(for_author)
        return [text for text in texts if text.text]
    if author.text or not title.fits(length):
        warn("the spine has room only for the title, or the start of it, even in type of 7 pt")
    return [cut_short(title, length)]
