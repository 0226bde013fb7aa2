"""The edge of tiles that cover the ground: cut to their true outline, and framed. Lengths are in tiles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from tileart.drawing.pages import Item
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Point
from tileart.model.tiling import Tiling
from tileart.products.edges import frames
from tileart.products.edges.whole import WholeEdge
from tileart.styles.base import Band
from tileart.styles.look import Look

if TYPE_CHECKING:
    from tileart.drawing.areas import Area


@dataclass(frozen=True, eq=False)
class CutEdge(WholeEdge):
    """A tiling with the outline that it is cut to, and the frame round that."""

    layout: Tiling
    outline: "Box | Area"
    """A box is the cells' own, so nothing need be cut."""
    bands: Sequence[Band]

    @cached_property
    def box(self) -> Box:
        width = frames.width_of(self.bands)
        if isinstance(self.outline, Box):
            return self.outline.inset(-width)
        from tileart.geometry.outlines import box_of

        box = box_of(frames.grow(self.outline, width))
        return enclosing([box, self.layout.frame]) if self.layout.framed else box

    def reach(self, look: Look) -> float:
        return 0

    def draw(self, look: Look, at: Point, size: float) -> list[Item]:
        items = look.draw(self.layout, at, size)
        if not isinstance(self.outline, Box):
            import shapely

            from tileart.products.edges.cutting import cut_to

            on_page = shapely.transform(self.outline, lambda points: points * size + at)
            items = cut_to(on_page, items, look.palette.paper)
        return items + [band.place(at, size) for band in frames.draw_frame(self.outline, self.bands)]


def cut_edge_of(tiling: Tiling, look: Look) -> CutEdge:
    """The tiling's true outline, with its style's frame."""
    outline: Box | Area = tiling.frame
    is_a_plain_block = tiling.geometry.is_rectangular and tiling.inside.all() and not tiling.contours
    if not is_a_plain_block or look.reach(tiling):
        from tileart.products.edges.outline import outline_to_cut

        outline = outline_to_cut(tiling)
    if look.options.edge == "frameless":
        return CutEdge(tiling, outline, ())
    context = look.suited_to(tiling).context
    return CutEdge(tiling, outline, look.style.edge.frame(look.options, context, frames.frame_weight(outline)))
