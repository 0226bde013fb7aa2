"""The simplest blocks: figures, space, anchors, and several blocks kept together."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from tileart.drawing.pages import Item
from tileart.typeset.frames import Block, Drawing, Fit, Frame, draw_nothing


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
        return stack_fits(fits)


def stack_fits(fits: Sequence[Fit], rest: Block | None = None) -> Fit:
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


def draw_in(frame: Frame, blocks: Sequence[Block]) -> tuple[list[Item], Frame]:
    """Draw blocks from the top of a frame, such as a card or a cover. Return the items, and the frame that is left."""
    fit = Together(blocks).fit(frame)
    return [*fit.draw(frame.row(0, fit.height))], frame.less(top=fit.height)


def room_below(frame: Frame, blocks: Sequence[Block]) -> Frame:
    """The frame that these blocks would leave, for a figure whose contents must be settled before the flow."""
    return frame.less(top=Together(blocks).fit(frame).height)
