"""The blocks of text: paragraphs and headings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Literal

from tileart.drawing.pages import SHARE_BEFORE, Align, Item, Text, no_room_for
from tileart.runtime.errors import Setting, about
from tileart.typeset.frames import TOLERANCE, Fit, Frame, NoRoom, draw_nothing
from tileart.typeset.lines import DESCENT, leading_for, shrink_or_wrap, under
from tileart.typeset.scale import BODY, TITLE, TextStyle

Alignment = Literal["start", "centre", "end"]
FROM_LEFT: dict[Alignment, Align] = {"start": "left", "centre": "centre", "end": "right"}
"""Each alignment as it is laid out, before a frame that is read from the right turns it round."""
_MOST_FOR_HEADING = 1 / 6
"""The share of its frame that a heading's further lines take before its type shrinks."""


@dataclass(frozen=True)
class Paragraph:
    """Text that wraps to the frame's width, and runs on to the next page. With no words, it takes no room.

    It starts from the side that its own words are read from, which may not be the page's.
    """

    words: str
    style: TextStyle = BODY
    align: Alignment = "start"
    max_height: float | None = None
    """With this it stays on one page, and shrinks to be no taller. At the least size it takes more room instead."""
    setting: Setting = ()
    """Where the user wrote it, to be named if it does not fit."""

    def fit(self, frame: Frame) -> Fit:
        if not self.words.strip():
            return Fit(0, draw_nothing)
        text = replace(frame.scale.text(self.words, self.style), align=FROM_LEFT[self.align])
        max_height = math.inf if self.max_height is None else min(self.max_height, frame.height)
        with about(*self.setting):
            lines = _set_lines(text, self.style, frame.width, max_height)
            fit = lines.fit(frame)
            if fit.rest and self.max_height is not None:
                raise _no_room_for_text(text.at_size(text.least), frame)
        return fit


@dataclass(frozen=True)
class Heading:
    """A title or a heading. It shrinks a little to stay on one line, then wraps, and is never split between pages."""

    words: str
    style: TextStyle = TITLE
    align: Alignment = "start"
    setting: Setting = ()

    def fit(self, frame: Frame) -> Fit:
        max_height = frame.scale.line_height(self.style) + _MOST_FOR_HEADING * frame.height
        return Paragraph(self.words, self.style, self.align, max_height, self.setting).fit(frame)


@dataclass(frozen=True)
class _Lines:
    """A paragraph that has been broken into lines, of which a frame takes as many as it holds."""

    lines: tuple[Text, ...]
    feet: tuple[float, ...]
    """The level at which each line's room ends."""

    def fit(self, frame: Frame) -> Fit:
        count = sum(foot <= frame.height + TOLERANCE for foot in self.feet)
        if not count:
            raise _no_room_for_text(self.lines[0], frame)
        height = self.feet[count - 1]
        rest = None
        if count < len(self.lines):
            later_lines = under([line.translate(down=-height) for line in self.lines[count:]], 0)
            rest = _Lines(tuple(later_lines), tuple(map(_foot_of, later_lines)))
        return Fit(height, partial(_draw_lines, self.lines[:count]), rest)


@lru_cache(256)
def _set_lines(text: Text, style: TextStyle, width: float, max_height: float) -> _Lines:
    """Break a paragraph into lines, from level 0 down. It is cached, since a heading may be on every page."""
    text = text.translate(right=SHARE_BEFORE[text.align] * width)
    lines = shrink_or_wrap(text, width, style.shrinks_to * text.size, style.leading, max_height)
    first_baseline = (leading_for(text.text, style.leading) - DESCENT) * lines[0].size
    lines = under([line.translate(down=first_baseline) for line in lines], 0)
    return _Lines(tuple(lines), tuple(map(_foot_of, lines)))


def _foot_of(line: Text) -> float:
    return line.at[1] + max(DESCENT, line.ink_in_ems.bottom) * line.size


def _draw_lines(lines: Sequence[Text], frame: Frame) -> list[Item]:
    items: list[Item] = []
    for line in lines:
        items += frame.in_direction_of(line.text).put([line])
    return items


def _no_room_for_text(text: Text, frame: Frame) -> NoRoom:
    error = no_room_for(text, frame.width)
    return NoRoom(error.cause, error.remedy)
