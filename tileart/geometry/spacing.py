"""Real tiles on a lattice, with a gap between each and the next.

A real tile is its cell, less half of the gap all round. On a lattice that repeats, `size` is that of the largest tile
once it is finished, so the cells grow to make room for the gap. On a floor that never repeats, it is an edge of a cell.
"""

from functools import lru_cache

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Points, as_points
from tileart.geometry.lattices import plane_of
from tileart.geometry.lattices.base import Lattice, LatticeKind
from tileart.geometry.shapes import CellShape
from tileart.geometry.units import show_mm
from tileart.runtime.conditions import clash

_CURVE_TOLERANCE = 1e-4
"""How far a flattened edge may stray, in units of the lattice."""


def pitch_of(kind: LatticeKind, size: float, gap: float) -> float:
    """How long one unit of the lattice is, with tiles of this `size` and this `gap`."""
    if kind.is_aperiodic:
        return size / kind.gauge
    return size / kind.gauge + gap / largest_shape(kind).width


def largest_shape(kind: LatticeKind) -> CellShape:
    """The shape of a repeating lattice's first cell, which its `gauge` measures."""
    return kind.tile_shape or plane_of(kind.name).shape_at((0, 0))


@lru_cache(maxsize=16)
def has_slanting_sides(lattice: Lattice) -> bool:
    """Whether some of its cells are not upright rectangles."""
    first_cell = np.array([0])
    (ways_out,) = lattice.doors_of(first_cell, first_cell)[1]
    return len(lattice.shapes) > 1 or not np.allclose(ways_out.real * ways_out.imag, 0)


def require_room_for_grout(kind: LatticeKind, size: float, grout: float) -> None:
    """Refuse a joint that would take more than half the width of any tile."""
    if not kind.is_of_polygons:
        return  # such tiles keep their size, however far apart they are
    shape = min(plane_of(kind.name).shapes, key=narrowest_width)
    if grout > narrowest_width(shape) * pitch_of(kind, size, grout) / 2:
        because = f"joints of {show_mm(grout)} leave too little of the {shape.name} tiles"
        remedy = "Use less grout, or a larger tile_size."
        raise clash("product.grout", beside="product.tile_size", because=because, remedy=remedy)


@lru_cache(maxsize=256)
def narrowest_width(shape: CellShape) -> float:
    """The diameter of the largest circle about the shape's centre. For a bow tie, that is its waist."""
    import shapely

    edge = shapely.LinearRing(paths.flatten(shape.outline, _CURVE_TOLERANCE))
    return 2 * edge.distance(shapely.Point(0.5, 0.5))


@lru_cache(maxsize=256)
def inset_corners(shape: CellShape, inset: float) -> Points:
    """The corners of a shape whose edges have all moved in by `inset`, with more points along any curves."""
    import shapely

    area = shapely.Polygon(paths.flatten(shape.outline, _CURVE_TOLERANCE))
    inner = shapely.orient_polygons(area.buffer(-inset, join_style="mitre"))
    return as_points(shapely.get_coordinates(inner)[:-1])


def spaced_corners(lattice: Lattice, cells: Bools, size: float, gap: float) -> Points:
    """A row of corners for the real tile in each of these cells. Short rows repeat their last."""
    rows, columns = np.nonzero(cells)
    pitch = pitch_of(lattice.kind, size, gap)
    if lattice.kind.tile_shape:
        # A regular polygon is inset by shrinking it, which spares a small job the import of Shapely.
        centres = lattice.centres_of(rows, columns)[:, None]
        return centres * pitch + (lattice.corners_of(rows, columns) - centres) * size

    outlines = [inset_corners(shape, gap / 2 / pitch) for shape in lattice.shapes]
    longest = max(map(len, outlines))
    by_shape = np.array([np.pad(corners, (0, longest - len(corners)), mode="edge") for corners in outlines])
    return lattice.place(rows, columns, by_shape[lattice.shapes_of(rows, columns)]) * pitch
