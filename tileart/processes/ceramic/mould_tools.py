"""The tools for the tiles of a lattice that is made from polygons. Their outlines allow for the grout already."""

from dataclasses import replace
from functools import cached_property

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.drawing.solids import Solid
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.units import show_mm
from tileart.parts.labels import label_below_box
from tileart.parts.outlines import FreeOutline, Mould, Outline
from tileart.parts.part import Cutout, Part
from tileart.processes.base import WorkOrder
from tileart.processes.ceramic.options import CeramicOptions
from tileart.processes.ceramic.tools import (
    LABEL_HEIGHT,
    STENCIL_BORDER,
    STENCIL_HEADING,
    TemplateTool,
    Tool,
    ToolDrawing,
    corner_marks,
    draw_stencil,
)
from tileart.processes.relief import relief_of_pattern

_MOST_MARKED_CORNERS = 12
"""A tile with more corners than this is lined up by its whole outline."""
_LABEL_STRIP = 4.0
"""The foot of a stencil, which its corner marks do not reach."""


def patterned_parts(options: CeramicOptions, order: WorkOrder) -> list[Part]:
    """The tiles that have a pattern. A plain one has no use for a stencil or a stamp."""
    return [part for part in order.parts if _wet_pattern(part, options)]


def _wet_pattern(part: Part, options: CeramicOptions) -> Path:
    return part.face.pattern(options.wet(part.outline.size))


class MouldTool(Tool):
    """A tool that has its label under it, since the smallest tiles have no room for one."""

    usual_gap = LABEL_HEIGHT
    room_below = LABEL_HEIGHT

    @property
    def details(self) -> str:
        outline = self.order.outline
        fired = outline.nominal_size
        sizes = f"{outline.unit.title()}s of {show_mm(self.options.wet(fired))} wet, {show_mm(fired)} fired"
        return f"{sizes}, for {show_mm(self.order.grout)} joints" if self.order.grout else sizes

    def blank_for(self, outline: Outline) -> Outline:
        return outline.at_size(self.options.wet(outline.size))

    def label(self, blank: Cutout, box: Box, room: float) -> list[Item]:
        """The label in so much room under a box. Beside a small tile, it is cut down to a number, or to the count."""
        in_full, in_short = self.wordings(blank)
        _, count = in_short.rsplit(maxsplit=1)
        label = label_below_box((in_full, in_short, f"{blank.part.label} {count}", count), box, room, self.order.font)
        return [label] if label else []


class MouldTemplate(MouldTool, TemplateTool):
    """The artwork in colour, to trace and cut round."""

    @property
    def heading(self) -> str:
        return "Templates"

    def draw(self, blank: Cutout) -> ToolDrawing:
        return ToolDrawing(
            [*blank.paint_face(), *self.label(blank, blank.outline.box, self.gap)], [blank.outline.path()]
        )

    def wet_shapes(self, part: Part) -> tuple[Path, Path]:
        return self.blank_for(part.outline).path(), _wet_pattern(part, self.options)


class MouldStencil(MouldTool):
    """The pattern as openings in a rectangle, which has marks to line it up on the tile."""

    usual_gap = 2.0

    @property
    def heading(self) -> str:
        return STENCIL_HEADING

    @cached_property
    def _wet_tiles(self) -> dict[str, Outline]:
        return {part.id: MouldTool.blank_for(self, part.outline) for part in self.order.parts}

    @cached_property
    def _openings(self) -> dict[str, Path]:
        from tileart.drawing.areas import fill_area
        from tileart.processes.ceramic.ties import openings_of

        patterns = {}
        for part in self.order.parts:
            patterns[part.id] = fill_area(_wet_pattern(part, self.options)), self._wet_tiles[part.id].box
        return openings_of(patterns, self.options)

    def blank_for(self, outline: Outline) -> Outline:
        # It is measured from the tile's own origin, so the tile lies wherever the blank does.
        return FreeOutline(size=1, edge=paths.rectangle(super().blank_for(outline).box.inset(-STENCIL_BORDER)))

    def draw(self, blank: Cutout) -> ToolDrawing:
        at_origin = self._wet_tiles[blank.part.id]
        tile = replace(at_origin, at=blank.outline.at)
        items, cuts = draw_stencil(tile, self._openings[blank.part.id], _marks_round(at_origin))
        label = self.label(blank, blank.outline.box.less(bottom=_LABEL_STRIP), _LABEL_STRIP)
        return ToolDrawing([*items, *label], [*cuts, blank.outline.path()])


def _marks_round(tile: Outline) -> Path:
    """Marks at a tile's corners or, if it has many, its outline."""
    edge = tile.path()
    corners = [complex(*point) for _, points in edge for point in points]
    return corner_marks(corners) if len(corners) <= _MOST_MARKED_CORNERS else edge


class MouldStamp(MouldTool):
    """The tile and its pattern mirrored, on paper and as a block to 3D print."""

    @property
    def heading(self) -> str:
        return self.options.stamp_heading

    def blank_for(self, outline: Outline) -> Outline:
        wet = super().blank_for(outline)
        assert isinstance(wet, Mould)
        return replace(wet, edge=_mirror(wet.edge))

    @cached_property
    def _patterns(self) -> dict[str, Path]:
        return {part.id: _mirror(_wet_pattern(part, self.options)) for part in self.order.parts}

    def draw(self, blank: Cutout) -> ToolDrawing:
        pattern = Shape(blank.outline.on_face(self._patterns[blank.part.id]), Paint(BLACK))
        return ToolDrawing([pattern, *self.label(blank, blank.outline.box, self.gap)], [blank.outline.path()])

    def solids(self) -> list[Solid]:
        return [
            relief_of_pattern(f"stamp-{blank.id}", self._patterns[blank.id], blank.outline.path(), self.options)
            for blank in self.blanks()
        ]


def _mirror(path: Path) -> Path:
    """The path flipped from right to left about its origin. Drawn backwards, it winds as it did."""
    return paths.backwards(paths.map_points(path, lambda point: (-point[0], point[1])))
