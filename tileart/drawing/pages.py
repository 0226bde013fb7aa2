"""Pages, and the things on them besides tiles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.fonts import REGULAR, Font
from tileart.drawing.groups import Clipped, Overprint, Shading
from tileart.drawing.pictures import Bitmap, Paint, Polylines, Shape, TileGrid
from tileart.drawing.solids import Solid
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Point
from tileart.geometry.shapes import turn, xy
from tileart.geometry.units import POINT, show_mm
from tileart.runtime.errors import ConfigError

if TYPE_CHECKING:
    from shapely import MultiPolygon

    from tileart.drawing.canvas import Canvas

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

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_text(self)

    @property
    def width(self) -> float:
        """How far it advances along its baseline."""
        return _width_in_ems(self.font, self.text, self.spacing) * self.size

    @property
    def start(self) -> Point:
        """Where the first letter begins."""
        before_anchor = self.width * SHARE_BEFORE[self.align]
        return xy(complex(*self.at) - before_anchor * turn(self.degrees))

    @property
    def ink_in_ems(self) -> Box:
        """The box round its ink, in ems from the start of its baseline. Accents and overhangs count."""
        return _ink_in_ems(self.font, self.text, self.spacing)

    @property
    def span(self) -> float:
        """The room that it takes along its baseline: its width, and any ink that hangs over either end."""
        start = min(self.ink_in_ems.left * self.size, 0)
        end = max(self.ink_in_ems.right * self.size, self.width)
        return end - start

    @property
    def ink(self) -> Box:
        """The box round its ink on the page."""
        if not self.degrees:
            return self.ink_in_ems.place(self.start, self.size)
        return paths.bounds(paths.place(paths.rectangle(self.ink_in_ems), self.start, self.size, self.degrees))

    def at_size(self, size: float) -> "Text":
        """The text at this size, or at its least size if that is larger."""
        size = max(size, self.least)
        return self if size == self.size else replace(self, size=size)

    def place(self, at: Point, scale: float = 1) -> "Text":
        """The text scaled about the page's origin, which then moves to `at`."""
        x, y = self.at
        return replace(self, at=(at[0] + x * scale, at[1] + y * scale), size=self.size * scale)

    def part_in(self, window: Box) -> "Text | None":
        """The whole text, if any letter reaches into the window."""
        return self if self.outline().part_in(window) else None

    def translate(self, right: float = 0, down: float = 0) -> "Text":
        """The text, moved by so many millimetres."""
        if not (right or down):
            return self
        return replace(self, at=(self.at[0] + right, self.at[1] + down))

    def fits(self, width: float) -> bool:
        """Whether it can shrink to this width on one line."""
        return self.at_size(self.least).span <= width + 1e-9

    def within(self, width: float, remedy: str = "") -> "Text":
        """The text on one line with all its ink in this width, which lies about `at` as `align` says.

        It shrinks if it must. If it is too wide even at its least size, the job is refused with this remedy.
        """
        if not self.fits(width):
            raise no_room_for(self, width, remedy)
        text = self.at_size(self.size if self.span <= width else self.size * width / self.span)
        # An overhang, such as the tail of a j, slides the line along its baseline.
        share = SHARE_BEFORE[text.align]
        spare = width - text.width
        over_start = -text.ink_in_ems.left * text.size - share * spare
        over_end = text.ink_in_ems.right * text.size - text.width - (1 - share) * spare
        slide = max(over_start, 0) - max(over_end, 0)
        return text.translate(*xy(slide * turn(text.degrees)))

    def inside(self, area: Box) -> "Text":
        """The text, moved by the least that brings its ink into the area."""
        return self.translate(*self.ink.shift_into(area))

    def outline(self) -> Shape:
        """Its letters as a filled shape."""
        letters = self.font.outline(self.text, self.spacing)
        return Shape(paths.place(letters, self.start, self.size, self.degrees), Paint(self.colour))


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
                boxes.append(box.place((pen, 0), 1 / em))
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
    shapes: Sequence[Shape | Polylines] = field(repr=False)

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_layer(self)

    def place(self, at: Point, scale: float = 1) -> "Layer":
        """The layer scaled about the page's origin, which then moves to `at`."""
        return replace(self, shapes=tuple(shape.place(at, scale) for shape in self.shapes))

    def part_in(self, window: Box) -> "Layer":
        """The layer with only what reaches into the window, which may be nothing."""
        parts = (shape.part_in(window) for shape in self.shapes)
        return replace(self, shapes=tuple(part for part in parts if part))


Item = Shape | Polylines | Text | TileGrid | Layer | Bitmap | Clipped | Shading | Overprint
"""What a page is made of. Each can `draw` itself on a canvas, `place` itself anew, and give its `part_in` a box."""


def cull(items: Iterable[Item], window: Box) -> list[Item]:
    """Keep the cells, shapes and texts that reach into the window. They are not cut at its edge."""
    parts = (item.part_in(window) for item in items)
    return [part for part in parts if part]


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

    def draw(self, canvas: "Canvas") -> None:
        canvas.draw_page(self)

    @property
    def media(self) -> Box:
        """The page with its bleed."""
        return Box(0, 0, self.width, self.height).inset(-self.bleed)

    def areas(self) -> dict[Colour, "MultiPolygon"]:
        """What shows of each ink, by its `#rrggbb`, in millimetres from the top left. No two overlap.

        The background, or white if there is none, stands for the paper and is left out.
        """
        from tileart.drawing.visible import visible_areas

        return visible_areas(self)

    def strokes(self, pen: float = 0.4) -> dict[Colour, list[NDArray[np.float64]]]:
        """The lines with which a pen of this width in millimetres draws each ink, as arrays of x and y."""
        from tileart.drawing.plotter.plot import strokes_as_arrays

        return strokes_as_arrays(self, pen)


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
    only_as: tuple[str, ...] = ()
    """Any formats in which it is always written, and in no others."""
    least_dpi: float = 150
    """Artwork whose pixels print more coarsely than this gets a warning."""
