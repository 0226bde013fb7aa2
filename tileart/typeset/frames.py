"""Frames, and the protocol of the blocks that go in them.

A block is asked to `fit` a frame. It measures itself, draws nothing yet, and answers with a `Fit`. If not even a part
of it fits, it raises `NoRoom`, and the flow asks again on a new page:

    @dataclass(frozen=True)
    class Signature:
        name: str

        def fit(self, frame: Frame) -> Fit:
            frame.require(height=10)
            line = frame.scale.text(self.name).translate(down=8).within(frame.width)
            return Fit(10, lambda place: place.put([line]))

Only the frame's size counts while fitting: `draw` is told the final place, which may be further down the page.

A block never mirrors anything. It lays itself out from the left, and `put` and `column` turn that round on a page that
is read from the right. So the two sides of a frame are called its start and its end.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from tileart.drawing.inventory import rewrite
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.units import show_mm
from tileart.runtime.errors import ConfigError
from tileart.text.direction import starts_at_right
from tileart.typeset.lines import mirror_image
from tileart.typeset.scale import TypeScale

TOLERANCE = 1e-6
"""What rounding may add to a length, in millimetres."""


class NoRoom(ConfigError):
    """A block does not fit its frame. The user sees this only if it does not fit an empty page either."""


@dataclass(frozen=True)
class Frame:
    """A rectangle of a page for blocks to go in, with the page's type sizes and direction."""

    box: Box
    scale: TypeScale
    from_right: bool = False
    """Whether the page is read from the right."""
    page: int = 1
    """The page's number. An odd page lies on the right of a spread."""
    is_fresh_page: bool = False
    """Whether the page has only its header and footer so far, so that a new page would have no more room."""

    @property
    def width(self) -> float:
        return self.box.width

    @property
    def height(self) -> float:
        return self.box.height

    def less(self, top: float = 0, bottom: float = 0, start: float = 0, end: float = 0) -> "Frame":
        """The frame with so much cut from each side. It no longer counts as a fresh page."""
        left, right = (end, start) if self.from_right else (start, end)
        return Frame(self.box.less(top, right, bottom, left), self.scale, self.from_right, self.page)

    def row(self, top: float, height: float) -> "Frame":
        """A strip across the frame, which begins `top` below its top."""
        return self.less(top=top, bottom=self.height - top - height)

    def column(self, start: float, width: float) -> "Frame":
        """A strip down the frame, which begins `start` from its start side."""
        return self.less(start=start, end=self.width - start - width)

    def in_direction_of(self, words: str) -> "Frame":
        """The frame, starting from the side that these words are read from, which may not be the page's."""
        return replace(self, from_right=starts_at_right(words))

    def put(self, items: Iterable[Text | Shape]) -> list[Item]:
        """Move upright text and rules on to the page. They were laid out from the left, with (0, 0) at the top."""
        return rewrite(items, shape=self._put_shape, text=self._put_text)

    def _put_text(self, text: Text) -> Text:
        text = text.translate(self.box.left, self.box.top)
        return mirror_image(text, self.box) if self.from_right else text

    def _put_shape(self, shape: Shape) -> Shape:
        box = self.box
        origin, way = (box.right, -1) if self.from_right else (box.left, 1)
        path = paths.map_points(shape.path, lambda point: (origin + way * point[0], box.top + point[1]))
        return replace(shape, path=path)

    def require(self, height: float = 0, width: float = 0) -> None:
        """Raise `NoRoom` unless the frame is at least this large."""
        if height > self.height + TOLERANCE or width > self.width + TOLERANCE:
            raise self.no_room()

    def no_room(self) -> NoRoom:
        """The general error, for a block that does not fit and has no message of its own."""
        size = show_mm(round(max(self.width, 0), 1), round(max(self.height, 0), 1))
        cause = f"the margins and headings leave {size}, which is no room for what goes on the page"
        return NoRoom(cause, "Use a smaller margin or a larger page.", setting=("page", "margin"))


Drawing = Callable[[Frame], Iterable[Item]]
"""A function that draws something in a frame."""


class Fit(NamedTuple):
    """How a block goes into a frame."""

    height: float
    """What it takes from the top of the frame."""
    draw: Drawing
    """It is called once the pages are settled, with a frame of just that height."""
    rest: "Block | None" = None
    """What is left of it for the next page."""
    anchors: tuple[Hashable, ...] = ()
    """Names by which other pages can refer to this one."""


class Block(Protocol):
    """Something that goes on pages, such as a paragraph, a figure or a table."""

    def fit(self, frame: Frame) -> Fit:
        """Measure as much of the block as the frame holds. Raise `NoRoom` if that is none of it."""


def draw_nothing(frame: Frame) -> list[Item]:
    """The drawing of a block that only takes room."""
    return []
