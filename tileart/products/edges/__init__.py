"""Finished edges: what becomes of a tiling at its border, whatever its outline.

The *true outline* is the smooth shape that a grid's cells stand for: a named shape, a picture's or a word's, or the
rectangle within a ragged border (`outline.py`). A style says how it meets that, in its `Edge` (`styles/base.py`). It
goes on drawing plain tiles, and the edge is made from that drawing, with whatever its `WholeDrawing` adds.

    cut     For tiles that cover the ground (`cut.py`). They are cut to the outline (`cutting.py`), and get a frame of
            bands (`frames.py`), which the style may choose.
    bent    For lines (`lines.py`). A smooth warp takes the outer cells to the outline (`geometry/pinning.py`), and the
            drawing goes with them (`bending.py`). Pipes are redrawn along the border (`rim.py`).
            Each path that leaves gets a lead-out (`styles/lead_outs.py`), which the style may draw.
            Walls and outlined paths are not bent: the outline is their outer wall, and cuts their cells (`rooms/`).
    whole   The tiles stay as they are (`whole.py`). Real tiles, puzzles and repeats always do.

A rectangle of squares is its own outline, and is finished without Shapely.
"""

from dataclasses import replace

from tileart.drawing.pictures import Paint
from tileart.model.tiling import Layout, Tiling
from tileart.products.edges.cut import cut_edge_of
from tileart.products.edges.lines import LinesEdge
from tileart.products.edges.whole import WholeEdge
from tileart.styles.courses import room_in
from tileart.styles.look import Look

_WIDEST_ON_A_RIM = 0.55
_LEAST_GAP = 0.12
"""Both are shares of a square tile."""
_THICKEST_BENT_WALL = 0.3
_THICKEST_CUT_WALL = 0.42
"""As shares of a gap. Thicker walls would close the cells that are squeezed or cut."""


def edge_of(layout: Layout, look: Look) -> WholeEdge:
    """The edge that a layout has in this look."""
    if not isinstance(layout, Tiling) or layout.puzzle or layout.border == "wrap" or look.edge_kind == "whole":
        return WholeEdge(layout)
    if look.draws_line_of(layout):  # which has found the outline for itself
        return WholeEdge(layout)
    if look.edge_kind == "cut":
        # Cutting a maze would close its ways.
        return WholeEdge(layout) if layout.maze else cut_edge_of(layout, look)
    is_ragged = _may_be_ragged(layout)
    corridor = look.suited_to(layout).corridor
    wall = corridor.wall
    if is_ragged and (corridor.casing or (wall and _share_of_gap(wall, layout) <= _THICKEST_CUT_WALL)):
        from tileart.products.edges.rooms import rooms_edge_of

        if in_rooms := rooms_edge_of(layout, look):
            return in_rooms
    # Bending makes some corridors too narrow for a pencil, and would leave an unbroken outer wall lumpy.
    bends_badly = wall and (layout.border == "closed" or _share_of_gap(wall, layout) > _THICKEST_BENT_WALL)
    if look.context.medium.is_for_pencil or bends_badly:
        return WholeEdge(layout)
    has_lead_outs = bool(look.style.edge.lead_out) and not (look.swells or wall)
    edge = LinesEdge(layout, None, look.swells, has_lead_outs=has_lead_outs)
    return _bend_edge(edge, look) if is_ragged and look.style.edge.needs_bending(layout, look.options) else edge


def _share_of_gap(wall: Paint, tiling: Tiling) -> float:
    """How much of a plain cell's narrowest gap such a wall takes."""
    return wall.width / tiling.geometry.typical_shape.narrowest


def _bend_edge(edge: LinesEdge, look: Look) -> LinesEdge:
    """The edge with its warp, and its rim if the style can have one. Wide paths leave less room for either."""
    from tileart.products.edges.outline import rim_for, warp_of

    tiling = edge.layout
    wanted = look.style.edge
    least_stretch = wanted.least_stretch
    width = look.suited_to(tiling).corridor.width
    shape = tiling.geometry.typical_shape
    share_of_cell = width / min(room_in(shape), shape.width)
    is_wide = wanted.has_plain_courses and not look.swells and share_of_cell > _WIDEST_ON_A_RIM
    if is_wide:
        least_stretch = share_of_cell + _LEAST_GAP
    warp = warp_of(tiling, wanted.fills_cells or bool(look.wall_of(tiling)), least_stretch)
    has_rim = wanted.has_plain_courses and not (look.swells or is_wide)
    # A path's casing is wider than the corridor within it.
    clearance = max(width, _WIDEST_ON_A_RIM * room_in(shape)) + _LEAST_GAP * room_in(shape)
    rim = rim_for(tiling, warp, clearance) if warp and has_rim else None
    return replace(edge, warp=warp, rim=rim)


def _may_be_ragged(tiling: Tiling) -> bool:
    """Whether the cells' border may differ from the true outline. It is told without Shapely."""
    kind = tiling.geometry.kind
    if kind.is_radial and tiling.silhouette == "circle":
        return False
    return bool(tiling.silhouette or tiling.contours) or kind.is_aperiodic
