"""Pages, and the things on them besides tiles."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.fonts import REGULAR, Font
from tileart.drawing.pictures import Paint, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point

Role = Literal["ink", "cut", "score", "engrave", "die"]
"""A die line is printed in a spot colour of its own, for a cutting machine to find."""


@dataclass(frozen=True)
class Text:
    """One line of text. `at` is on its baseline, and `size` is the font's em in millimetres."""

    text: str
    at: Point
    size: float
    colour: Colour = BLACK
    font: Font = REGULAR
    align: Literal["left", "centre", "right"] = "left"
    spacing: float = 0
    """Extra room between letters, in ems."""
    degrees: float = 0
    """Clockwise, about `at`."""

    @property
    def width(self) -> float:
        return self.font.width(self.text, self.spacing) * self.size

    @property
    def start(self) -> Point:
        """Where the first letter begins."""
        back, angle = self.width * {"left": 0, "centre": 0.5, "right": 1}[self.align], math.radians(self.degrees)
        return self.at[0] - back * math.cos(angle), self.at[1] - back * math.sin(angle)

    def within(self, width: float) -> "Text":
        """The text, made smaller if it is wider than this."""
        return self if self.width <= width else replace(self, size=self.size * width / self.width)

    def outline(self) -> Shape:
        letters = self.font.outline(self.text, self.spacing)
        return Shape(paths.placed(letters, self.start, self.size, self.degrees), Paint(self.colour))


@dataclass(frozen=True, eq=False)
class Layer:
    """Shapes that a machine treats alike, under the name that it knows them by."""

    name: str
    role: Role
    shapes: Iterable[Shape] = field(repr=False)
    """They can be gone through any number of times."""


Item = Shape | Text | TileGrid | Layer


@dataclass(frozen=True, eq=False)
class Page:
    """A sheet in millimetres, with its items in painting order."""

    width: float
    height: float
    items: tuple[Item, ...] = field(repr=False)
    background: Colour | None = None
    """None leaves the paper bare."""
    bleed: float = 0
    """How far the background runs on past each edge, to be trimmed off."""
    trim: tuple[Box, Box] | None = None
    """The finished size and the extent of its bleed, where they lie within a larger sheet."""
    cmyk: bool = False
    transparent: bool = False
    """The background is not painted, and nor is a tile's ground of the same colour."""
    name: str | None = None
    """What its file is called, in place of its number. Of pages with one name, only the first has a file."""

    @property
    def media(self) -> Box:
        return Box(0, 0, self.width, self.height).inset(-self.bleed)


class Groove(NamedTuple):
    """What a ball leaves as it is moved along a line."""

    line: tuple[Point, ...]
    radius: float
    level: float
    """The height of the ball's centre."""


@dataclass(frozen=True, eq=False)
class Solid:
    """An outline given thickness, less a pocket cut down from its top."""

    name: str
    outline: Path
    height: float
    pocket: Path
    depth: float
    is_raised: bool | None = None
    """Whether its pattern is what the pocket leaves standing, or else the pocket itself. None if it has no pattern."""
    grooves: tuple[Groove, ...] = ()
    slots: Path = ()
    """Cut up from its underside."""
    slot_height: float = 0


@dataclass(frozen=True, eq=False)
class Document:
    """Pages that belong in one file."""

    pages: tuple[Page, ...]
    title: str = ""
    suffix: str = ""
    """Added to the file's name, such as `-answers`."""
    solids: tuple[Solid, ...] = ()
    table: tuple[tuple[str | int | float, ...], ...] = ()
    """A parts list, its headings first."""
    only_as: str | None = None
    """A format in which it is always written, and in no other."""


def colours_on(page: Page) -> Iterator[Colour]:
    """The colours of its shapes and words. A tile of pixels gives its main ones."""
    for item in page.items:
        if isinstance(item, TileGrid):
            for picture in item.pictures:
                yield from (shape.paint.colour for shape in picture.shapes())
                if picture.image is not None:
                    step = max(len(picture.image) // 6, 1)
                    yield from (
                        "#" + pixel.tobytes().hex() for pixel in picture.image[::step, ::step, :3].reshape(-1, 3)
                    )
        elif not isinstance(item, Layer):
            yield item.colour if isinstance(item, Text) else item.paint.colour
