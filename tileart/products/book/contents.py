"""A list of titles with their page numbers, as the contents and the opening of the answers have."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tileart.drawing.fonts import BOLD
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.products.book.book import GREY
from tileart.products.book.summaries import Summary
from tileart.typeset.arrangements import ShrinkToFit
from tileart.typeset.blocks import Space
from tileart.typeset.frames import Block, Drawing, Fit, Frame
from tileart.typeset.lines import DESCENT, shrink_or_wrap, under
from tileart.typeset.scale import BODY

_TITLE = replace(BODY, ratio=1.15, shrinks_to=0.8)
_TITLE_OVER_DETAILS = replace(_TITLE, weight=BOLD)
_DETAILS = replace(BODY, ratio=0.87, colour=GREY)
_FOR_TITLE = 0.8
"""The share of an entry's width that its title may take."""
_PICTURE_AND_GAP = 1.3
"""As a share of the picture's side."""
_DOT_PITCH = 1.8
_DOT_RADIUS = 0.22

# These are in ems of an entry's title.
_TITLE_TO_DETAILS = 1.15
"""From one baseline to the other."""
_FOR_NUMBER = 2.4
_MOST_BETWEEN_ENTRIES = 0.9


@dataclass(frozen=True)
class Entry:
    """A block with a title, dots that lead to its page number, and perhaps a line of details under it."""

    title: str
    page: int
    details: Summary | None = None
    """None is for a list that has no details at all. An empty one keeps its room, so that the list is even."""
    picture: Drawing | None = None
    """It stands before the title, in a square as tall as the entry."""

    def fit(self, frame: Frame) -> Fit:
        draw_picture = self.picture
        if not draw_picture:
            return self._fit_words(frame)
        side = self.usual_ems() * frame.scale.size(_TITLE)
        indent = _PICTURE_AND_GAP * side
        words = self._fit_words(frame.less(start=indent))

        # A title with no details under it comes down to the picture's middle.
        drop = 0 if self.details and self.details.parts else _TITLE_TO_DETAILS * frame.scale.size(_TITLE) / 2

        def draw(place: Frame) -> list[Item]:
            picture = draw_picture(place.row(0, side).column(0, side))
            return [*picture, *words.draw(place.less(top=drop, start=indent))]

        return Fit(words.height, draw)

    def _fit_words(self, frame: Frame) -> Fit:
        scale = frame.scale
        title = scale.text(self.title, _TITLE if self.details is None else _TITLE_OVER_DETAILS)
        em = title.size
        title = title.translate(down=em)
        lines = under(shrink_or_wrap(title, _FOR_TITLE * frame.width, _TITLE.shrinks_to * em), 0)
        last_line = lines[-1] if lines else title
        baseline = last_line.at[1]

        number = replace(scale.text(str(self.page), _TITLE), at=(frame.width, baseline), align="right")
        texts = [*lines, number.within(frame.width)]
        details: list[Text | Shape] = []
        if self.details is not None:
            baseline = max(baseline + _TITLE_TO_DETAILS * em, last_line.ink.bottom + scale.size(_DETAILS))
            line = self.details.set(scale, _DETAILS, frame.width)
            details = [item.place((0, baseline)) for item in line.items]

        height = max(baseline + DESCENT * em, *(text.ink.bottom for text in texts))
        frame.require(height=height)
        return Fit(height, lambda place: place.put([*texts, *details, _leader(last_line, number)]))

    def usual_ems(self) -> float:
        """Its height in ems of its title, if nothing wraps."""
        return 1 + DESCENT + (0 if self.details is None else _TITLE_TO_DETAILS)


def _leader(title: Text, number: Text) -> Shape:
    """The dots from the end of a title to its page number."""
    end, baseline = number.at
    stops = np.arange(end - _FOR_NUMBER * number.size, title.span + 1.5, -_DOT_PITCH)
    dots = (paths.circle((x, baseline - _DOT_RADIUS), _DOT_RADIUS) for x in stops.tolist())
    return Shape(tuple(step for dot in dots for step in dot), Paint(GREY))


@dataclass(frozen=True)
class Contents:
    """A block of entries. A long list closes up, then takes smaller type, and at last runs on to more pages."""

    entries: Sequence[Entry]

    def fit(self, frame: Frame) -> Fit:
        em = frame.scale.size(_TITLE)
        spare = frame.height / em - sum(entry.usual_ems() for entry in self.entries)
        gap = min(max(spare / len(self.entries), 0), _MOST_BETWEEN_ENTRIES)
        blocks: list[Block] = []
        for entry in self.entries:
            blocks += [entry, Space(ems=gap * _TITLE.ratio)]
        return ShrinkToFit(blocks).fit(frame)
