"""Finished edges: what becomes of a tiling at its border, whatever its outline.

A style says which kind of edge it takes, in its `Edge` (`styles/base.py`). The style itself goes on drawing plain
tiles, and the edge is made from that drawing.

    cut     for tiles that cover the ground. They are cut to the true outline (`cut.py`), and framed (`frames.py`).
    whole   the tiles stay as they are. Real tiles, puzzles, repeats and mazes for a pencil always do.

`outline.py` finds the true outline. A rectangle of squares is its own, and is finished without Shapely.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tileart.drawing.pages import Item
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Point
from tileart.model.tiling import Tiling
from tileart.products.edges import frames
from tileart.styles.base import Band
from tileart.styles.look import Look

if TYPE_CHECKING:
    from tileart.drawing.areas import Area


@dataclass(frozen=True)
class CutEdge:
    """The outline that a tiling is cut to, and the frame round it. Lengths are in tiles."""

    outline: "Box | Area"
    """A box is the cells' own, so nothing need be cut."""
    bands: Sequence[Band]
    box: Box
    """What holds the outline and its frame."""

    def draw(self, tiling: Tiling, look: Look, at: Point, size: float) -> list[Item]:
        """The cut tiles and their frame, with the lattice's origin at `at` and tiles `size` wide."""
        items = look.draw(tiling, at, size)
        if not isinstance(self.outline, Box):
            import shapely

            from tileart.products.edges.cut import cut_to

            on_page = shapely.transform(self.outline, lambda points: points * size + at)
            items = cut_to(on_page, items, look.palette.paper)
        return items + [band.place(at, size) for band in frames.draw_frame(self.outline, self.bands)]


def cut_edge_of(tiling: Tiling, look: Look) -> CutEdge | None:
    """How a tiling is cut and framed, if it is. A maze is not, since that would close its ways."""
    if look.edge_kind != "cut" or tiling.maze or tiling.puzzle or tiling.border == "wrap":
        return None
    if tiling.geometry.is_rectangular and tiling.inside.all() and not tiling.contours:
        bands = _bands(tiling, look, tiling.frame)
        return CutEdge(tiling.frame, bands, tiling.frame.inset(-_width_of(bands)))
    from tileart.geometry.outlines import box_of
    from tileart.products.edges.outline import outline_to_cut

    outline = outline_to_cut(tiling)
    bands = _bands(tiling, look, outline)
    box = box_of(frames.grow(outline, _width_of(bands)))
    return CutEdge(outline, bands, enclosing([box, tiling.frame]) if tiling.framed else box)


def _bands(tiling: Tiling, look: Look, outline: "Box | Area") -> Sequence[Band]:
    if look.options.edge == "frameless":
        return ()
    return look.style.edge.frame(look.options, look.suited_to(tiling).context, frames.frame_weight(outline))


def _width_of(bands: Sequence[Band]) -> float:
    """How far a frame reaches past its outline."""
    return max((band.outer for band in bands), default=0)
