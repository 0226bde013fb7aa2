"""Proving from its tiles' outlines that a floor has no gap and no overlap."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tileart.checker.meetings import as_keys, within_period
from tileart.geometry.arrays import Points, as_rows
from tileart.geometry.lattices.base import Lattice
from tileart.runtime.errors import CheckFailed


@lru_cache(maxsize=4)
def check_floor(lattice: Lattice) -> None:
    """Raise `CheckFailed` unless the lattice's moulds, laid as it says, cover a region once."""
    rows, columns = np.nonzero(lattice.present)
    longest = max(len(shape.mould) for shape in lattice.shapes)
    moulds = np.array([np.pad(shape.mould, (0, longest - len(shape.mould)), "edge") for shape in lattice.shapes])
    tiles = lattice.place(rows, columns, moulds[lattice.shapes_of(rows, columns)])
    if lattice.wrap_step:
        check_repeat(tiles, lattice.period)
    else:
        check_cover(tiles)


def _areas_of(tiles: Points) -> NDArray[np.float64]:
    """The area of each row of corners, which is negative if they run anticlockwise."""
    return np.asarray((tiles.conj() * np.roll(tiles, -1, axis=1)).imag.sum(axis=1) / 2)


def check_repeat(tiles: Points, period: complex) -> None:
    """Raise `CheckFailed` unless these rows of corners, repeated by the period, cover the plane once.

    If every edge cancels with another, all points lie in equally many tiles. The tiles' area says how many that is.
    """
    steps = np.roll(tiles, -1, axis=1) - tiles
    is_edge = steps != 0
    # A third of the way along an edge is two thirds of the way along the one that lies on it.
    thirds, two_thirds = (as_keys(within_period((tiles + steps * share)[is_edge], period)) for share in (1 / 3, 2 / 3))
    edges_cancel = np.array_equal(np.sort(thirds), np.sort(two_thirds))
    if not edges_cancel or not np.isclose(np.abs(_areas_of(tiles)).sum(), period.real * period.imag):
        raise CheckFailed("the floor has a gap or an overlap")


def check_cover(tiles: Points) -> None:
    """Raise `CheckFailed` unless these rows of corners cover a region once.

    Edges that tiles share cancel. If the rest make one simple ring, each point within it lies in just one tile.
    """
    import shapely

    if (_areas_of(tiles) <= 0).any():
        raise CheckFailed("a tile is turned over")
    _, firsts, numbers = np.unique(as_keys(tiles), return_index=True, return_inverse=True)
    vertices = tiles.ravel()[firsts]
    corners = numbers.reshape(tiles.shape)
    next_corners = np.roll(corners, -1, axis=1)
    is_edge = corners != next_corners  # a short row repeats its last corner
    starts = corners[is_edge]
    ends = next_corners[is_edge]
    edges = starts * len(vertices) + ends
    edges_backwards = ends * len(vertices) + starts
    is_outer = ~np.isin(edges, edges_backwards)
    outer_edges = vertices[np.stack([starts[is_outer], ends[is_outer]], axis=1)]
    border = shapely.line_merge(shapely.multilinestrings(as_rows(outer_edges)))
    has_an_edge_twice = len(np.unique(edges)) < edges.size
    if has_an_edge_twice or not shapely.is_ring(border):
        raise CheckFailed("the floor has a gap or an overlap")
