"""Tabs and sockets on a tile's sides. A side has one of each, so it fits a matching side however tiles turn."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tileart.geometry.shapes import xy
from tileart.model.tiles import BLANK, Edge, TileSet
from tileart.parts.outlines import Outline
from tileart.runtime.conditions import clash

if TYPE_CHECKING:
    from tileart.drawing.areas import Area

# A tab is a disc on a neck. These are in units of `_tab_scale`.
_DISC_RADIUS = 0.062
_HALF_NECK = 0.036
_TO_DISC_CENTRE = 0.078
_OVERLAP = 0.002
"""How far behind its side a tab starts, so that the two are surely joined."""
_DISC_CORNERS = 96

MOST_EDGES = 8
"""How many different edges the places of their tabs can tell apart."""
_SCALE_BY_SIDES = {3: 0.62, 4: 0.8, 6: 1.1}
"""A tab's scale, as a share of a side."""
_PLAIN_PLACE_BY_SIDES = {3: 0.3, 4: 0.17, 6: 0.2}
_PLACES_BY_SIDES = {3: (0.26, 0.42), 4: (0.2, 0.395), 6: (0.2, 0.395)}
"""Both are shares of the way along a side: where a plain tab is, and the range for tabs that tell edges apart."""


class Joint(NamedTuple):
    """Where a side has its tab and its socket, as shares of the way along it."""

    tab: float
    socket: float


def _tab_scale(tile: Outline) -> float:
    """A length that tabs are in proportion to. A triangle's are small, to keep its sockets apart in its corners."""
    start, end = tile.cell.ends(0)
    share_of_side = _SCALE_BY_SIDES.get(tile.cell.sides, _SCALE_BY_SIDES[6])
    return abs(end - start) * tile.size * share_of_side


def tab_reach(tile: Outline) -> float:
    """How far a tab stands out from its side."""
    return (_TO_DISC_CENTRE + _DISC_RADIUS) * _tab_scale(tile)


def tab(at: complex, direction: complex, tile: Outline) -> "Area":
    """A tab that stands out in this direction from a place on a side. Pointing inwards, it is a socket."""
    import shapely

    neck = (
        complex(-_OVERLAP, -_HALF_NECK),
        complex(_TO_DISC_CENTRE, -_HALF_NECK),
        complex(_TO_DISC_CENTRE, _HALF_NECK),
        complex(-_OVERLAP, _HALF_NECK),
    )
    disc = _TO_DISC_CENTRE + _DISC_RADIUS * np.exp(2j * np.pi * np.arange(_DISC_CORNERS) / _DISC_CORNERS)
    step = direction * _tab_scale(tile)
    neck_area = shapely.Polygon([xy(at + step * corner) for corner in neck])
    disc_area = shapely.Polygon(map(xy, (at + step * disc).tolist()))
    return neck_area.union(disc_area)


def area_with_joints(tile: Outline, joints: Sequence[Joint | None], radius: float = 0) -> "Area":
    """A tile with these joints on its sides, measured from its picture's origin. A side with none is straight."""
    import shapely

    shape, size = tile.cell, tile.size
    body = shapely.Polygon([xy(corner * size) for corner in shape.corners])
    body = body.buffer(-radius).buffer(radius, quad_segs=24)
    tabs = []
    sockets = []
    for side, joint in enumerate(joints):
        if joint:
            start, end = shape.ends(side)
            outward = shape.outward(side)
            tabs.append(tab((start + (end - start) * joint.tab) * size, outward, tile))
            sockets.append(tab((start + (end - start) * joint.socket) * size, -outward, tile))
    return shapely.union_all([body, *tabs]).difference(shapely.union_all(sockets))


def plain_joints(tile: Outline) -> list[Joint]:
    """The same joint on every side, clear of a path down its middle."""
    sides = tile.cell.sides
    share = _PLAIN_PLACE_BY_SIDES.get(sides, _PLAIN_PLACE_BY_SIDES[6])
    return [Joint(share, 1 - share)] * sides


def joints_by_edge(tileset: TileSet) -> dict[Edge, Joint]:
    """A joint for each of a set's edges that fits only the matching edge. A blank edge has none."""
    both_ways = {way for tile in tileset.tiles for edge in tile.edges for way in (edge, edge[::-1])}

    def beside_its_match(edge: Edge) -> tuple[bool, Edge, Edge]:
        """An edge and its match come one after the other, so that their tabs are in the same half of the side."""
        matches_itself = edge == edge[::-1]
        return matches_itself, min(edge, edge[::-1]), edge

    edges = sorted((edge for edge in both_ways if set(edge) != {BLANK}), key=beside_its_match)
    if len(edges) > MOST_EDGES:
        because = f"{tileset.name} has {len(edges)} different edges, and only {MOST_EDGES} shapes can be told apart"
        raise clash("product.jigsaw", beside="tileset", because=because, remedy="Use fewer labels, or remove this.")

    # There are four places in each half of a side. Those that differ most are used first.
    nearest, furthest = _PLACES_BY_SIDES.get(tileset.sides, _PLACES_BY_SIDES[6])
    first, second, third, fourth = np.linspace(nearest, furthest, 4).tolist()
    places = first, third, 1 - first, 1 - third, second, fourth, 1 - second, 1 - fourth
    tabs = dict(zip(edges, places, strict=False))
    # A socket takes the neighbour's tab. That edge is this one backwards, and is measured from the other end.
    return {edge: Joint(tabs[edge], 1 - tabs[edge[::-1]]) for edge in edges}
