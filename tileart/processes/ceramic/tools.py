"""The kinds of tool for clay.

A *blank* is a part at the size of its tool. Blanks are imposed like any parts, and the tool then draws on each.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import ClassVar, NamedTuple

from tileart.drawing.colours import BLACK, WHITE, mix
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.drawing.solids import Solid
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.geometry.units import show_mm
from tileart.parts import labels
from tileart.parts.outlines import Outline, RegularPolygon
from tileart.parts.part import Cutout, Part
from tileart.processes.base import WorkOrder
from tileart.processes.ceramic.options import CeramicOptions
from tileart.processes.relief import relief

_ROOM_FOR_LABELS = "Use a larger tile_size, or shorter ids."
LABEL_HEIGHT = 6.0
STENCIL_HEADING = "Stencil: cut out the grey"
STENCIL_BORDER = 10.0
_STENCIL_GREY = "#c8c8c8"
_CORNER_MARK = (1.5, 6.5)
"""How far from its corner a mark starts and ends."""


class ToolDrawing(NamedTuple):
    """What is printed for one tool, and the lines to cut along."""

    items: list[Item]
    cuts: list[Path]


@dataclass(frozen=True)
class Tool(ABC):
    """One kind of tool, for all of an order's parts."""

    options: CeramicOptions
    order: WorkOrder
    usual_gap: ClassVar[float]
    room_below: ClassVar[float]
    """Between the last row and the footer."""

    @property
    @abstractmethod
    def heading(self) -> str: ...

    @property
    @abstractmethod
    def details(self) -> str:
        """The sizes, for the footer."""

    @abstractmethod
    def blank_for(self, outline: Outline) -> Outline:
        """The outline of the blank for a part with this one."""

    @abstractmethod
    def draw(self, blank: Cutout) -> ToolDrawing: ...

    def solids(self) -> list[Solid]:
        """What to 3D print, besides the pages."""
        return []

    @property
    def gap(self) -> float:
        return self.options.gap_or(self.usual_gap)

    def blanks(self) -> list[Part]:
        """One of each part, at the size of its tool."""
        return [replace(part, outline=self.blank_for(part.outline), needed=1, spare=0) for part in self.order.parts]

    def pitch(self, outline: Outline) -> float:
        """The size of a fired regular cell with its share of the grout."""
        return outline.size * outline.cell.scale_to_grow_by(self.order.grout / 2 / outline.size)

    @cached_property
    def _totals(self) -> dict[str, int]:
        return {part.id: part.total for part in self.order.parts}

    def wordings(self, blank: Cutout) -> tuple[str, str]:
        """A label that says how many to make with this tool, in full and in short."""
        name = blank.part.id
        return f"{name} · make {self._totals[name]}", f"{name} ×{self._totals[name]}"


class TemplateTool(Tool):
    """A tool that is the wet tile itself, on paper."""

    @abstractmethod
    def wet_shapes(self, part: Part) -> tuple[Path, Path]:
        """A part's edge and its pattern in wet clay, in millimetres from one origin."""


class OutlineTemplate(TemplateTool):
    """A template to cut round, for a piece of a puzzle or any other part. The grout comes off its outline."""

    usual_gap = 4.0
    room_below = 2.0

    @property
    def heading(self) -> str:
        return "Templates"

    @property
    def details(self) -> str:
        outline = self.order.outline
        fired = outline.nominal_size
        sizes = f"A {outline.unit} is {show_mm(self.options.wet(fired))} wet, {show_mm(fired)} fired"
        return f"{sizes}, pitch {show_mm(self.pitch(outline))}" if self.order.grout else sizes

    def blank_for(self, outline: Outline) -> Outline:
        return outline.at_size(self.options.wet(self.pitch(outline)))

    def _edge_of(self, blank: Outline) -> Path:
        wet = self.options.wet
        return blank.path(wet(self.order.grout) / 2, wet(self.options.corner_radius))

    def wet_shapes(self, part: Part) -> tuple[Path, Path]:
        return self._edge_of(self.blank_for(part.outline)), ()

    def draw(self, blank: Cutout) -> ToolDrawing:
        outline, picture = blank.outline, blank.part.face.picture
        edge = self._edge_of(outline)
        # The face is pale, so that the label shows.
        items: list[Item] = [Shape(edge, Paint(mix(picture.ground, WHITE, 0.7)))]
        in_full, in_short = map(self.order.scale.text, self.wordings(blank))
        label = in_full if in_full.fits(outline.label_width) else in_short
        items.append(labels.label_in_middle(label, outline, _ROOM_FOR_LABELS))
        return ToolDrawing(items, [edge])


class TileTool(Tool):
    """A tool that carries a regular tile's pattern."""

    usual_gap = LABEL_HEIGHT
    room_below = LABEL_HEIGHT
    border: ClassVar[float] = 0
    """How far the blank goes beyond the tile."""

    @abstractmethod
    def draw_pattern(self, part: Part, tile: RegularPolygon) -> ToolDrawing:
        """The tile's part of the tool, where it lies on the sheet."""

    @property
    def wet_size(self) -> float:
        return self.options.wet(self.order.outline.size)

    @property
    def details(self) -> str:
        fired = self.order.outline.size
        percent = self.options.shrinkage * 100
        sizes = f"{show_mm(self.wet_size)} wet, {show_mm(fired)} fired ({percent:g}% shrinkage)"
        return f"{sizes}, pitch {show_mm(self.pitch(self.order.outline))}" if self.order.grout else sizes

    def blank_for(self, outline: Outline) -> Outline:
        return outline.at_size(self.wet_size * outline.cell.scale_to_grow_by(self.border / self.wet_size))

    def crop_to_tile(self, picture: Picture) -> Picture:
        """A picture that spans the pitch, less what the grout takes. Lines then run on straight across a joint."""
        from tileart.drawing.cropping import bleed_or_crop

        return bleed_or_crop(picture, -self.order.grout / 2, self.pitch(self.order.outline))

    def draw(self, blank: Cutout) -> ToolDrawing:
        assert isinstance(blank.outline, RegularPolygon)
        tile = blank.outline.grow(-self.border)
        font = self.order.font
        items, cuts = self.draw_pattern(blank.part, tile)
        room = self.border or self.gap
        if room >= labels.LEAST_GAP_FOR_LABELS:
            in_full, in_short = self.wordings(blank)
            words = in_full if labels.fits_below(in_full, tile, font) else in_short
            items.append(labels.label_below(words, tile, room, font, _ROOM_FOR_LABELS))
        return ToolDrawing(items, [*cuts, blank.outline.path()])


class TileTemplate(TileTool, TemplateTool):
    """The artwork in colour, to trace and cut round."""

    @property
    def heading(self) -> str:
        return "Template"

    def draw_pattern(self, part: Part, tile: RegularPolygon) -> ToolDrawing:
        return ToolDrawing([tile.as_tile_grid(self.crop_to_tile(part.face.picture))], [])

    def wet_shapes(self, part: Part) -> tuple[Path, Path]:
        from tileart.drawing.areas import as_path, dark_area

        pattern = dark_area(self.crop_to_tile(part.face.in_one_tone().picture), self.wet_size)
        return paths.place(part.outline.cell.outline, (0, 0), self.wet_size), as_path(pattern)


class Stencil(TileTool):
    """The pattern as openings in a frame, which has marks to line it up on the tile."""

    usual_gap = 2.0
    border = STENCIL_BORDER

    @property
    def heading(self) -> str:
        return STENCIL_HEADING

    @cached_property
    def _openings(self) -> dict[str, Path]:
        from tileart.drawing.areas import dark_area
        from tileart.processes.ceramic.ties import openings_of

        face = self.order.outline.cell.box.place((0, 0), self.wet_size)
        patterns = {}
        for part in self.order.parts:
            picture = self.crop_to_tile(part.face.in_one_tone().picture)
            patterns[part.id] = dark_area(picture, self.wet_size), face
        return openings_of(patterns, self.options)

    def draw_pattern(self, part: Part, tile: RegularPolygon) -> ToolDrawing:
        corners = [corner * tile.size for corner in tile.cell.corners]
        return draw_stencil(tile, self._openings[part.id], corner_marks(corners))


def draw_stencil(tile: Outline, openings: Path, marks: Path) -> ToolDrawing:
    """A stencil's openings and the marks that line it up. Both are measured from the origin of the tile's picture."""
    lines = Shape(tile.on_face(marks), Paint(BLACK, 0.15))
    if not openings:
        return ToolDrawing([lines], [])
    cut = tile.on_face(openings)
    return ToolDrawing([Shape(cut, Paint(_STENCIL_GREY)), lines], [cut])


def corner_marks(corners: Sequence[complex]) -> Path:
    """Each side of a polygon carried on past both of its corners."""
    marks: Path = ()
    for first, second in pairwise([*corners, corners[0]]):
        for start, corner in ((first, second), (second, first)):
            way = (corner - start) / abs(corner - start)
            marks += paths.polyline(*(xy(corner + way * distance) for distance in _CORNER_MARK))
    return marks


class ClayStamp(TileTool):
    """The pattern mirrored, on paper and as a block to 3D print."""

    @property
    def heading(self) -> str:
        return self.options.stamp_heading

    @cached_property
    def _pictures(self) -> dict[str, Picture]:
        return {part.id: self.crop_to_tile(part.face.in_one_tone().picture).mirror() for part in self.order.parts}

    def draw_pattern(self, part: Part, tile: RegularPolygon) -> ToolDrawing:
        from tileart.drawing.areas import as_path, dark_area

        dark = tile.on_face(as_path(dark_area(self._pictures[part.id], self.wet_size)))
        return ToolDrawing([Shape(dark, Paint(BLACK))] if dark else [], [])

    def solids(self) -> list[Solid]:
        size = self.wet_size
        edge = paths.place(self.order.outline.cell.outline, (0, 0), size)
        return [relief(f"stamp-{name}", picture, size, edge, self.options) for name, picture in self._pictures.items()]
