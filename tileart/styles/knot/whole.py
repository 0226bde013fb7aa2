"""Which knots are drawn whole, and not tile by tile."""

from typing import TYPE_CHECKING

from tileart.geometry.plaits import follows_shape
from tileart.model.tiling import Tiling
from tileart.styles.knot.options import KnotOptions

if TYPE_CHECKING:
    from tileart.styles.knot.fairing import FairKnot

_MOST_CELLS = 2500
"""A larger knot is drawn tile by tile, which is far quicker."""


def whole_knot(tiling: Tiling, options: KnotOptions) -> "FairKnot | None":
    """The tiling's knot, faired, or None if it is to be drawn tile by tile."""
    if options.edge == "whole" or tiling.border == "wrap" or tiling.weave or tiling.inside.sum() > _MOST_CELLS:
        return None
    fills_outline = _fills_outline(tiling, options)
    has_unlike_cells = not tiling.geometry.kind.tile_shape
    if not fills_outline and not has_unlike_cells:
        return None
    from tileart.styles.knot.fairing import fair_knot

    knot = fair_knot(tiling, options.is_pointed, keeps_to_cells=False) if fills_outline else None
    if not knot and has_unlike_cells:
        knot = fair_knot(tiling, options.is_pointed, keeps_to_cells=True)
    return knot


def _fills_outline(tiling: Tiling, options: KnotOptions) -> bool:
    """Whether the knot is to leave its cells, and spread evenly within its outline."""
    if tiling.border != "closed" or tiling.maze:
        return False
    lattice = tiling.geometry
    if not lattice.is_rectangular:
        return True
    if options.finish == "kolam" and tiling.silhouette == "diamond":  # by tradition, it is edged with loops
        return False
    return follows_shape(lattice, tiling.silhouette, tiling.contours)
