"""The line that says what a chapter holds: how many puzzles, and their levels as pips."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tileart.drawing.pages import Text
from tileart.drawing.pictures import Shape
from tileart.products.book.book import Book, Chapter
from tileart.products.handout.captions import pips
from tileart.typeset.frames import Fit, Frame
from tileart.typeset.lines import DESCENT, cut_short, smaller_sizes
from tileart.typeset.scale import TextStyle, TypeScale

_PIP = 0.72
_SPACE = 0.45
"""Both are in ems."""


class SetLine(NamedTuple):
    """Words and pips on a baseline that starts at the origin."""

    items: list[Text | Shape]
    width: float


@dataclass(frozen=True)
class Summary:
    """A line of words and pips."""

    parts: tuple[str | int, ...] = ()
    """A number stands for the pips of that grade."""

    def set(self, scale: TypeScale, style: TextStyle, width: float) -> SetLine:
        """The line, shrunk to this width. If even the least type is too wide, only its first words are kept."""
        sample = scale.text("", style)
        for size in smaller_sizes(sample.size, sample.least):
            line = self._set_like(sample.at_size(size))
            if line.width <= width:
                return line
        first_words = cut_short(replace(sample, text=str(self.parts[0])), width)
        return SetLine([first_words], first_words.span)

    def _set_like(self, sample: Text) -> SetLine:
        items: list[Text | Shape] = []
        start = end = 0.0
        for part in self.parts:
            if isinstance(part, str):
                text = replace(sample, text=part, at=(start, 0))
                items.append(text.within(text.span))
                end = start + text.span
            else:
                rings = [ring.place((start, 0)) for ring in pips(part, _PIP * sample.size, sample.colour)]
                items += rings
                end = rings[-1].box.right
            start = end + _SPACE * sample.size
        return SetLine(items, end)


def summary_of(book: Book, chapter: Chapter) -> Summary:
    """The number of a chapter's puzzles, and the levels of its first and its last."""
    parts: list[str | int] = [" ".join(book.how_many(chapter.layouts)).strip()]
    first, last = chapter.series.puzzles[0], chapter.series.puzzles[-1]
    first_grade, last_grade = (int(puzzle.grade + 0.5) for puzzle in (first, last))
    if first_grade:
        parts += ["·", first.level, first_grade]
    if first_grade and last_grade != first_grade:
        parts += ["–", "" if last.level == first.level else last.level, last_grade]
    return Summary(tuple(filter(None, parts)))


@dataclass(frozen=True)
class CentredSummary:
    """A block with a summary in the middle of its line."""

    summary: Summary
    style: TextStyle

    def fit(self, frame: Frame) -> Fit:
        line = self.summary.set(frame.scale, self.style, frame.width)
        height = frame.scale.line_height(self.style)
        frame.require(height=height)
        at = (frame.width - line.width) / 2, height - DESCENT * frame.scale.size(self.style)
        return Fit(height, lambda place: place.put(item.place(at) for item in line.items))
