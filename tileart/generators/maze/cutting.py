"""The cells of a maze that is cut to its mask's true outline. This imports Shapely, so import it where it is used.

A cell is kept if enough of it is left for a pencil. A side is *barred* if too little of it is left for a door. A
*doorway* is a side by which an entrance could leave about square to the outline, with a clear way beyond. The terms are
those of `geometry/pieces.py`. Printed codes depend on every figure here. None is round, so that no cell is a tie.
"""

from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tileart.geometry.arrays import Bools, Ints, bits_type
from tileart.geometry.masks import Mask
from tileart.geometry.outlines import area_within, contours_of
from tileart.geometry.pieces import MOST_CELLS, NONE, Pieces, as_lines, cut_into_pieces
from tileart.geometry.silhouettes import marks_in, scenery_of, silhouette_on
from tileart.model.grid import Grid
from tileart.solvers.graph import islands, with_mates

_LEAST_AREA = 0.4513
_LEAST_HUB = 0.4307
_LEAST_DOOR = 0.5209
_LEAST_WAY = 0.4111
"""These four are shares of what a whole cell has."""
_FEWEST_CELLS_OF_AN_ISLAND = 3
"""Fewer, such as the tip of an ear, are not worth a causeway."""
_FURTHEST_OUTLINE = 1.4103
"""From a doorway's hub, in tiles."""
_DOORWAY_WIDTH = 0.4203
_CLEAR_WIDTH = 1.0117
"""Both are shares of a passage: what must meet the outline squarely, and what must be free of scenery beyond it."""
_NARROWEST_NOTCH = 0.7013
"""The same for the room between the shape's own parts, such as two ears."""
_STEEPEST_SLANT = 1.3309
"""The tangent of the most that the outline may be turned from square to a doorway."""


def cut_to_outline(grid: Grid, mask: Mask) -> Grid:
    """The grid with its cells cut to the mask. If they are too many to need that, or too few, it stays as it is."""
    lattice = grid.geometry
    if lattice.size > MOST_CELLS:
        return grid
    contours = contours_of(silhouette_on(lattice, mask))
    area = area_within(contours)
    marks = marks_in(area)
    pieces = cut_into_pieces(lattice, area.difference(marks))

    is_roomy = (pieces.area_shares > _LEAST_AREA) & (pieces.hub_shares > _LEAST_HUB)
    is_narrow = (pieces.door_shares < _LEAST_DOOR) | (pieces.sight_shares < _LEAST_WAY)
    narrow_sides = with_mates(_as_bits(is_narrow, grid), lattice)
    inside = _without_small_islands(replace(grid, inside=is_roomy.reshape(grid.inside.shape), barred=narrow_sides))
    if not inside.any():
        return grid
    doorways = _doorways(pieces, inside, shapely.GeometryCollection([marks, scenery_of(mask, lattice)]))
    has_two_doorways = doorways.any(axis=1).sum() > 1
    return replace(
        grid,
        inside=inside,
        contours=contours,
        barred=narrow_sides & lattice.exits(inside),
        doorways=_as_bits(doorways, grid) if has_two_doorways else None,
        room_shares=pieces.hub_shares.reshape(inside.shape),
    )


def _as_bits(is_chosen: Bools, grid: Grid) -> Ints:
    """A table with a row for each cell and a column for each side, as the sides of each row and column."""
    sides = grid.geometry.sides
    bits = (is_chosen << np.arange(sides)).sum(axis=1)
    return np.asarray(bits.astype(bits_type(sides)).reshape(grid.inside.shape))


def _without_small_islands(grid: Grid) -> Bools:
    island_of = islands(grid)
    sizes = np.bincount(island_of[grid.inside], minlength=grid.inside.size)
    return np.asarray(grid.inside & (sizes[island_of] >= _FEWEST_CELLS_OF_AN_ISLAND))


def _doorways(pieces: Pieces, inside: Bools, scenery: BaseGeometry) -> Bools:
    """For each cell and side, whether it is a doorway."""
    lattice = pieces.lattice
    is_doorway = lattice.outer_sides(inside).reshape(-1, 1) >> np.arange(lattice.sides) & 1 == 1
    is_doorway &= (pieces.main != NONE)[:, None]
    cells, sides = np.nonzero(is_doorway)
    hubs = pieces.hubs[cells]
    headings = lattice.doors_of(*np.divmod(cells, lattice.columns))[1][np.arange(len(cells)), sides]

    passage = lattice.typical_shape.passage
    aside = 0.5j * headings * _DOORWAY_WIDTH * passage
    runs = [pieces.run_to_outline(hubs + shift, headings, _FURTHEST_OUTLINE) for shift in (-aside, 0, aside)]
    is_near = np.isfinite(runs).all(axis=0)
    left, middle, right = np.where(is_near, runs, 0)
    most_difference = _STEEPEST_SLANT * _DOORWAY_WIDTH * passage / 2
    is_square = np.maximum(np.abs(left - middle), np.abs(right - middle)) < most_difference

    far_away = lattice.mask_box.width + lattice.mask_box.height
    starts = hubs + headings * (middle + _CLEAR_WIDTH * passage / 2)
    beyond = as_lines(np.column_stack([starts, starts + far_away * headings]))
    is_blocked = shapely.dwithin(scenery, beyond, _CLEAR_WIDTH * passage / 2)
    is_blocked |= shapely.dwithin(pieces.area, beyond, _NARROWEST_NOTCH * passage / 2)
    rooms = np.flatnonzero(inside)
    ways_out = as_lines(np.column_stack([hubs, starts]))
    ways, met = shapely.STRtree(pieces.main_polygons[rooms]).query(ways_out, "dwithin", _DOORWAY_WIDTH * passage / 2)
    is_blocked[ways[rooms[met] != cells[ways]]] = True
    is_doorway[cells, sides] = is_near & is_square & ~is_blocked
    return np.asarray(is_doorway)
