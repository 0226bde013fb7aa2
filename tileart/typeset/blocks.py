"""The everyday blocks: text, figures and space, and the ways to combine blocks into one."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Literal

from tileart.drawing.pages import SHARE_BEFORE, Align, Item, Text, no_room_for
from tileart.runtime.errors import Setting, about
from tileart.typeset.frames import TOLERANCE, Block, Drawing, Fit, Frame, NoRoom, draw_nothing
from tileart.typeset.lines import DESCENT, leading_for, shrink_or_wrap, smaller_sizes, under
from tileart.typeset.scale import BODY, TITLE, TextStyle, TypeScale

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
                raise _no_room_for_text(text.sized(text.least), frame)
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
            later_lines = under([line.moved(down=-height) for line in self.lines[count:]], 0)
            rest = _Lines(tuple(later_lines), tuple(map(_foot_of, later_lines)))
        return Fit(height, partial(_draw_lines, self.lines[:count]), rest)


@lru_cache(256)
def _set_lines(text: Text, style: TextStyle, width: float, max_height: float) -> _Lines:
    """Break a paragraph into lines, from level 0 down. It is cached, since a heading may be on every page."""
    text = text.moved(right=SHARE_BEFORE[text.align] * width)
    lines = shrink_or_wrap(text, width, style.shrinks_to * text.size, style.leading, max_height)
    first_baseline = (leading_for(text.text, style.leading) - DESCENT) * lines[0].size
    lines = under([line.moved(down=first_baseline) for line in lines], 0)
    return _Lines(tuple(lines), tuple(map(_foot_of, lines)))


def _foot_of(line: Text) -> float:
    return line.at[1] + max(DESCENT, line.ems.bottom) * line.size


def _draw_lines(lines: Sequence[Text], frame: Frame) -> list[Item]:
    items: list[Item] = []
    for line in lines:
        items += frame.in_direction_of(line.text).put([line])
    return items


def _no_room_for_text(text: Text, frame: Frame) -> NoRoom:
    error = no_room_for(text, frame.width)
    return NoRoom(error.cause, error.remedy)


@dataclass(frozen=True)
class Figure:
    """A picture across the whole frame."""

    draw: Drawing
    height: float | None = None
    """None is all that is left of the page."""
    least: float = 0.01
    """The least width and height that are of any use to it. A full page never has room for one more figure."""

    def fit(self, frame: Frame) -> Fit:
        height = frame.height if self.height is None else self.height
        frame.require(height=self.least if self.height is None else height, width=self.least)
        return Fit(height, self.draw)


@dataclass(frozen=True)
class Space:
    """A gap of so many millimetres and so many ems of body text. The foot of a page cuts it short."""

    millimetres: float = 0
    ems: float = 0

    def fit(self, frame: Frame) -> Fit:
        height = self.millimetres + self.ems * frame.scale.body
        return Fit(min(height, frame.height), draw_nothing)


@dataclass(frozen=True)
class Anchor:
    """A name for the page that the flow has reached, by which other pages can refer to it."""

    name: Hashable

    def fit(self, frame: Frame) -> Fit:
        return Fit(0, draw_nothing, anchors=(self.name,))


@dataclass(frozen=True)
class Stack:
    """Blocks one under another, as one block. Those that do not fit go on to the next page."""

    blocks: Sequence[Block]

    def fit(self, frame: Frame) -> Fit:
        fits: list[Fit] = []
        for place, block in enumerate(self.blocks):
            try:
                fit = block.fit(frame)
            except NoRoom:
                if not fits:
                    raise
                return _stack_fits(fits, rest=Stack(self.blocks[place:]))
            fits.append(fit)
            if fit.rest:
                return _stack_fits(fits, rest=Stack([fit.rest, *self.blocks[place + 1 :]]))
            frame = frame.less(top=fit.height)
        return _stack_fits(fits)


@dataclass(frozen=True)
class Together:
    """Blocks one under another, which are kept on one page."""

    blocks: Sequence[Block]

    def fit(self, frame: Frame) -> Fit:
        fits: list[Fit] = []
        room = frame
        for block in self.blocks:
            fit = block.fit(room)
            if fit.rest:
                raise frame.no_room()
            fits.append(fit)
            room = room.less(top=fit.height)
        return _stack_fits(fits)


def _stack_fits(fits: Sequence[Fit], rest: Block | None = None) -> Fit:
    """One fit that draws these, each under the last."""

    def draw(frame: Frame) -> list[Item]:
        items: list[Item] = []
        top = 0.0
        for fit in fits:
            items += fit.draw(frame.row(top, fit.height))
            top += fit.height
        return items

    anchors = tuple(name for fit in fits for name in fit.anchors)
    return Fit(sum(fit.height for fit in fits), draw, rest, anchors)


@dataclass(frozen=True)
class ShrinkToFit:
    """Blocks whose type shrinks to keep them on one page. If the least size would not do, they run on at full size."""

    blocks: Sequence[Block]

    def fit(self, frame: Frame) -> Fit:
        for body in smaller_sizes(frame.scale.body, frame.scale.least):
            scale = replace(frame.scale, body=body)
            try:
                fit = Together(self.blocks).fit(replace(frame, scale=scale))
            except NoRoom:
                continue
            return fit._replace(draw=partial(_draw_at_scale, fit.draw, scale))
        return Stack(self.blocks).fit(frame)


def _draw_at_scale(draw: Drawing, scale: TypeScale, frame: Frame) -> list[Item]:
    return [*draw(replace(frame, scale=scale))]


@dataclass(frozen=True)
class AtFoot:
    """Blocks at the foot of the page. `above` has the room that they leave, as a picture over its caption does."""

    blocks: Sequence[Block]
    above: Block = field(default_factory=Space)

    def fit(self, frame: Frame) -> Fit:
        foot = Together(self.blocks).fit(frame)
        above = Together([self.above]).fit(frame.less(bottom=foot.height))
        gap = Fit(frame.height - above.height - foot.height, draw_nothing)
        return _stack_fits([above, gap, foot])


@dataclass(frozen=True)
class AtHead:
    """Blocks at the top of the page. The block `below` is painted before them, so it may blank out its overhang."""

    blocks: Sequence[Block]
    below: Block

    def fit(self, frame: Frame) -> Fit:
        head = Together(self.blocks).fit(frame)
        below = Together([self.below]).fit(frame.less(top=head.height))

        def draw(place: Frame) -> list[Item]:
            return [*below.draw(place.less(top=head.height)), *head.draw(place.row(0, head.height))]

        return Fit(head.height + below.height, draw, anchors=head.anchors + below.anchors)


@dataclass(frozen=True)
class Indented:
    """A block in a narrower frame. The indents are in millimetres."""

    block: Block
    start: float = 0
    end: float = 0

    def fit(self, frame: Frame) -> Fit:
        fit = self.block.fit(frame.less(start=self.start, end=self.end))

        def draw(place: Frame) -> list[Item]:
            return [*fit.draw(place.less(start=self.start, end=self.end))]

        rest = replace(self, block=fit.rest) if fit.rest else None
        return Fit(fit.height, draw, rest, fit.anchors)


@dataclass(frozen=True)
class SideBySide:
    """Blocks in a row from the start side, kept on one page."""

    blocks: Sequence[Block]
    shares: Sequence[float]
    """Each one's share of the width. What they leave goes between them."""
    level: Literal["top", "foot"] = "top"
    """The edge along which they line up."""

    def fit(self, frame: Frame) -> Fit:
        columns = self._columns(frame)
        fits = [Together([block]).fit(column) for block, column in zip(self.blocks, columns, strict=True)]
        height = max(fit.height for fit in fits)

        def draw(place: Frame) -> list[Item]:
            items: list[Item] = []
            for fit, column in zip(fits, self._columns(place), strict=True):
                top = 0 if self.level == "top" else height - fit.height
                items += fit.draw(column.row(top, fit.height))
            return items

        return Fit(height, draw, anchors=tuple(name for fit in fits for name in fit.anchors))

    def _columns(self, frame: Frame) -> list[Frame]:
        gap = (1 - sum(self.shares)) / max(len(self.shares) - 1, 1)
        columns = []
        start = 0.0
        for share in self.shares:
            columns.append(frame.column(start * frame.width, share * frame.width))
            start += share + gap
        return columns


def draw_in(frame: Frame, blocks: Sequence[Block]) -> tuple[list[Item], Frame]:
    """Draw blocks from the top of a frame, such as a card or a cover. Return the items, and the frame that is left."""
    fit = Together(blocks).fit(frame)
    return [*fit.draw(frame.row(0, fit.height))], frame.less(top=fit.height)


def room_below(frame: Frame, blocks: Sequence[Block]) -> Frame:
    """The frame that these blocks would leave, for a figure whose contents must be settled before the flow."""
    return frame.less(top=Together(blocks).fit(frame).height)
