"""Blocks that arrange other blocks: one under another, side by side, at the head or the foot, or shrunk to fit."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from tileart.drawing.pages import Item
from tileart.typeset.blocks import Space, Together, stack_fits
from tileart.typeset.frames import Block, Drawing, Fit, Frame, NoRoom, draw_nothing
from tileart.typeset.lines import smaller_sizes
from tileart.typeset.scale import TypeScale


@dataclass(frozen=True)
class BlockSequence:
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
                return stack_fits(fits, rest=BlockSequence(self.blocks[place:]))
            fits.append(fit)
            if fit.rest:
                return stack_fits(fits, rest=BlockSequence([fit.rest, *self.blocks[place + 1 :]]))
            frame = frame.less(top=fit.height)
        return stack_fits(fits)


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
        return BlockSequence(self.blocks).fit(frame)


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
        return stack_fits([above, gap, foot])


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
