"""Where to cut a floor that never repeats, so that it leaves few *scraps*: pieces too small to read as tiles.

Each side of the rectangle in turn is tried at many places a little further in, and keeps the best. The places include
the tiles' corners, since a cut through a row of corners often leaves no scrap at all. Lengths are in tiles.

This imports Shapely, so import it where it is used.
"""

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.lattices.base import Lattice

_FURTHEST_MOVE = 0.9
_FURTHEST_SHARE = 0.05
"""How far in a side may move: in tiles, and as a share of the rectangle's shorter side."""
_EVEN_PLACES = 19
_MOST_CORNER_PLACES = 40
_MOST_TILES = 5000
"""In a finer floor, scraps are too small to notice."""
_SCRAP_WIDTH = 0.2
"""A piece is a scrap if it is narrower than this."""
_SPECK_WIDTH, _COST_OF_A_SPECK = 0.1, 5
"""Of a piece narrower than this, the joints leave so little that it looks like dirt. Its cost is in scraps."""
_JOINT_WIDTH = 0.04
_COST_OF_MOVING = 0.05
"""In scraps for each tile's width. It settles ties in favour of the larger floor."""
_TINY = 1e-6


def box_with_fewest_scraps(box: Box, lattice: Lattice, inside: Bools) -> Box:
    """The box, with each side moved in to where it cuts these cells best."""
    if inside.sum() > _MOST_TILES:
        return box
    furthest = min(_FURTHEST_MOVE, _FURTHEST_SHARE * min(box.width, box.height))
    corners = lattice.polygons_of(*np.nonzero(inside))
    tiles = np.asarray(shapely.polygons(as_rows(corners)))
    core = box.inset(furthest)
    is_near_the_cut = ~shapely.within(tiles, shapely.box(core.left, core.top, core.right, core.bottom))
    corners = corners[is_near_the_cut]
    tiles = tiles[is_near_the_cut]

    bounds = [box.left, box.top, box.right, box.bottom]
    for side, inwards in enumerate((1, 1j, -1, -1j)):
        sign = inwards.real + inwards.imag
        depths = (corners / inwards).real - sign * bounds[side]
        is_at_this_side = depths.min(axis=1) < furthest + _JOINT_WIDTH
        costs = {}
        for move in _moves_to_try(depths, furthest):
            moved = bounds.copy()
            moved[side] += sign * move
            scraps = _scrappiness(shapely.clip_by_rect(tiles[is_at_this_side], *moved))
            costs[move] = scraps + _joints_along_the_cut(depths - move) + _COST_OF_MOVING * move
        bounds[side] += sign * min(costs, key=costs.__getitem__)
    left, top, right, bottom = bounds
    return Box(left, top, right - left, bottom - top)


def _moves_to_try(depths: NDArray[np.float64], furthest: float) -> list[float]:
    """Even steps inwards, and the depths at which most corners lie."""
    corner_depths, counts = np.unique(depths[(depths >= 0) & (depths <= furthest)].round(6), return_counts=True)
    commonest = corner_depths[np.argsort(-counts, kind="stable")[:_MOST_CORNER_PLACES]]
    return [*np.linspace(0, furthest, _EVEN_PLACES).tolist(), *commonest.tolist()]


def _scrappiness(pieces: NDArray[np.object_]) -> float:
    """About how many of the pieces are scraps. The narrower one is, the more it counts."""
    pieces = pieces[shapely.area(pieces) > _TINY]
    widths = 4 * shapely.area(pieces) / shapely.length(pieces)  # of a triangle's inner circle
    scraps = (1 - (widths / _SCRAP_WIDTH) ** 2).clip(0).sum()
    return float(scraps + _COST_OF_A_SPECK * (widths < _SPECK_WIDTH).sum())


def _joints_along_the_cut(depths: NDArray[np.float64]) -> int:
    """How many tiles have a side on the cut, given their corners' depths. Its joint would widen the frame's."""
    return int(((np.abs(depths) < _JOINT_WIDTH).sum(axis=1) > 1).sum())
