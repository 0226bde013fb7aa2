"""Where the middle of a ball may go on a board. Lengths are in tiles. This imports Shapely.

A *link* is the line from the centre of one cell to that of a neighbour. A corridor of one width follows each open link,
whatever the shapes of the cells, and all else is wall.

A round grid is the exception. Its cells differ in width, and links between them would zigzag. So it keeps its walls,
which are true arcs and radii, and only its narrowest cells fit the ball closely.
"""

from functools import lru_cache

import numpy as np
import shapely

from tileart.drawing.areas import Area
from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.lattices import lattice_of
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.outlines import area_of_cells, lines_along_sides
from tileart.geometry.pieces import Geometries, as_lines

_WIDEST_SPACING = 1.0
"""That of squares. No lattice has more."""
_ROUND_SPACING = 0.74
"""A little under the narrowest gap of a round grid, so that a way is left there."""
_REPEATS_MEASURED = 4
_POINTS_ON_AN_ARC = 9


def corridor_middles(lattice: Lattice, cells: Bools, open_sides: Ints) -> Area:
    """The middles of the corridors through these sides of these cells. Any that do not meet are a `spacing` apart."""
    if not lattice.kind.is_radial:
        return _merge(_links(lattice, _neighbours_through(lattice, open_sides)))
    walls = lines_along_sides(lattice, (lattice.real_sides() & ~open_sides) * cells)
    near_walls = shapely.union_all(shapely.buffer(walls, _ROUND_SPACING / 2))
    return area_of_cells(lattice, cells).difference(near_walls)


def line_of_route(lattice: Lattice, route: Ints) -> Area:
    """The line through these numbered cells."""
    return _merge(_links(lattice, np.column_stack([route[:-1], route[1:]])))


@lru_cache(maxsize=16)
def spacing(lattice: Lattice) -> float:
    """How near two of a lattice's links come, if they share no cell. A corridor and a wall must fit in that."""
    if lattice.kind.is_radial:
        return _ROUND_SPACING
    if repeat := lattice.kind.wrap_step:
        lattice = lattice_of(lattice.name, (_REPEATS_MEASURED * repeat[0], _REPEATS_MEASURED * repeat[1]))
    pairs = _neighbours_through(lattice, lattice.exits(lattice.present))
    links = _links(lattice, pairs)
    first, second = shapely.STRtree(links).query(links, "dwithin", _WIDEST_SPACING)
    share_a_cell = (pairs[first, :, None] == pairs[second, None, :]).any(axis=(1, 2))
    distances = shapely.distance(links[first[~share_a_cell]], links[second[~share_a_cell]])
    return float(distances.min(initial=_WIDEST_SPACING))


def _neighbours_through(lattice: Lattice, sides: Ints) -> Ints:
    """A row of two cells' numbers for each of these sides, which are given as bits. The earlier cell is first."""
    neighbours = lattice.neighbours()
    bit_of_side = 1 << np.arange(lattice.sides)
    is_chosen = (sides.reshape(-1, 1) & bit_of_side) > 0
    cells, their_sides = np.nonzero(is_chosen & (neighbours > np.arange(lattice.size)[:, None]))
    return np.column_stack([cells, neighbours[cells, their_sides]])


def _links(lattice: Lattice, pairs: Ints) -> Geometries:
    """The link between each pair of numbered cells. On a round grid it curves with the rings."""
    ends = lattice.centres.ravel()[np.sort(pairs)]
    if not lattice.kind.is_radial:
        return as_lines(ends)
    middle = lattice.centres[0, 0]
    inner, outer = (ends - middle).T
    radii = np.linspace(np.abs(outer), np.abs(inner), _POINTS_ON_AN_ARC)
    sweeps = np.where(inner == 0, 0, np.angle(inner / outer))  # the middle cell lies at no angle
    angles = np.angle(outer) + np.linspace(0, sweeps, _POINTS_ON_AN_ARC)
    return as_lines(middle + (radii * np.exp(1j * angles)).T)


def _merge(lines: Geometries) -> Area:
    return shapely.line_merge(shapely.MultiLineString([*lines]))
