"""Pages, and the things on them besides tiles."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.fonts import REGULAR, Font
from tileart.drawing.pictures import Paint, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Path, Point
from tileart.geometry.units import POINT, show_mm
from tileart.runtime.errors import ConfigError

Role = Literal["ink", "cut", "score", "engrave", "die"]
"""A die line is printed in a spot colour of its own, for a cutting machine to find."""
LEAST_TYPE = 6.02 * POINT
"""The smallest type that is printed: 6 pt, and a little more so that rounding cannot take it under."""
Align = Literal["left", "centre", "right"]
SHARE_BEFORE: dict[Align, float] = {"left": 0.0, "centre": 0.5, "right": 1.0}
"""How much of a line's width lies before its anchor, for each way to align it."""
_LONGEST_QUOTE = 40


@dataclass(frozen=True)
class Text:
    """One line of text. `at` is on its baseline, and `size` is the font's em in millimetres."""

    text: str
    at: Point
    size: float
    colour: Colour = BLACK
    font: Font = REGULAR
    align: Align = "left"
    spacing: float = 0
    """Extra room between letters, in ems."""
    degrees: float = 0
    """Clockwise, about `at`."""
    least: float = LEAST_TYPE
    """The size below which it may not shrink to fit."""

    @property
    def width(self) -> float:
        return _width_in_ems(self.font, self.text, self.spacing) * self.size

    @property
    def start(self) -> Point:
        """Where the first letter begins."""
        back = self.width * SHARE_BEFORE[self.align]
        angle = math.radians(self.degrees)
        return self.at[0] - back * math.cos(angle), self.at[1] - back * math.sin(angle)

    @property
    def ems(self) -> Box:
        """The box round its ink, in ems from the start of its baseline. Accents and overhangs count."""
        return _ink_in_ems(self.font, self.text, self.spacing)

    @property
    def span(self) -> float:
        """The room that it takes along its baseline: its width, and any ink that hangs over either end."""
        return max(self.width, self.ems.right * self.size) - min(self.ems.left * self.size, 0)

    @property
    def ink(self) -> Box:
        """The box round its ink on the page."""
        if not self.degrees:
            return self.ems.placed(self.start, self.size)
        return paths.bounds(paths.placed(paths.rectangle(self.ems), self.start, self.size, self.degrees))

    def sized(self, size: float) -> "Text":
        """The text at this size, or at its least size if that is larger."""
        size = max(size, self.least)
        return self if size == self.size else replace(self, size=size)

    def moved(self, right: float = 0, down: float = 0) -> "Text":
        if not (right or down):
            return self
        return replace(self, at=(self.at[0] + right, self.at[1] + down))

    def fits(self, width: float) -> bool:
        """Whether it can shrink to this width on one line."""
        return self.sized(self.least).span <= width + 1e-9

    def within(self, width: float, remedy: str = "") -> "Text":
        """The text on one line with all its ink in this width, which lies about `at` as `align` says.

        It shrinks if it must. If it is too wide even at its least size, the job is refused with this remedy.
        """
        if not self.fits(width):
            raise no_room_for(self, width, remedy)
        text = self.sized(self.size if self.span <= width else self.size * width / self.span)
        # An overhang, such as the tail of a j, slides the line along its baseline.
        share = SHARE_BEFORE[text.align]
        spare = width - text.width
        over_start = -text.ems.left * text.size - share * spare
        over_end = text.ems.right * text.size - text.width - (1 - share) * spare
        slide = max(over_start, 0) - max(over_end, 0)
        angle = math.radians(text.degrees)
        return text.moved(slide * math.cos(angle), slide * math.sin(angle))

    def inside(self, area: Box) -> "Text":
        """The text, moved by the least that brings its ink into the area."""
        return self.moved(*self.ink.shift_into(area))

    def outline(self) -> Shape:
        letters = self.font.outline(self.text, self.spacing)
        return Shape(paths.placed(letters, self.start, self.size, self.degrees), Paint(self.colour))


@lru_cache(4096)
def _width_in_ems(font: Font, text: str, spacing: float) -> float:
    return font.width(text, spacing)


@lru_cache(4096)
def _ink_in_ems(font: Font, text: str, spacing: float) -> Box:
    boxes = []
    pen = 0.0
    for cluster in font.clusters(text, spacing):
        em = cluster.face.em
        for glyph, right, up in cluster.glyphs:
            extents = cluster.face.shaper.get_glyph_extents(glyph)
            if extents and extents.width:
                # In a font, y points up, so a glyph's height is negative.
                box = Box(right + extents.x_bearing, -up - extents.y_bearing, extents.width, -extents.height)
                boxes.append(box.placed((pen, 0), 1 / em))
        pen += cluster.advance / em
    return enclosing(boxes) if boxes else Box(0, 0, 0, 0)


def no_room_for(text: Text, width: float, remedy: str = "") -> ConfigError:
    """The refusal of text that does not fit its place even at its least size."""
    words = " ".join(text.text.split())
    quoted = words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "…"
    place = f"its place, which is {show_mm(round(max(width, 0), 1))} wide"
    cause = f"'{quoted}' does not fit {place}, even in type of {text.least / POINT:.0f} pt"
    return ConfigError(cause, remedy or "Shorten it, or use a larger page or a smaller margin.")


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
    least_dpi: float = 150
    """Artwork whose pixels print more coarsely than this gets a warning."""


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
