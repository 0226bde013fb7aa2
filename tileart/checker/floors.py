"""Proving from its tiles' outlines that a floor has no gap and no overlap."""

from functools import lru_cache

import numpy as np

from tileart.checker.meetings import as_keys
from tileart.geometry.arrays import Points, as_rows
from tileart.geometry.lattices.base import Lattice
from tileart.runtime.errors import CheckFailed


@lru_cache(maxsize=4)
def check_floor(lattice: Lattice) -> None:
    """Raise `CheckFailed` unless the lattice's moulds, laid as it says, cover a region once."""
    rows, columns = lattice.cells
    moulds = np.array([shape.mould for shape in lattice.shapes])
    check_cover(lattice.place(rows, columns, moulds[lattice.shapes_of(rows, columns)]))


def check_cover(tiles: Points) -> None:
    """Raise `CheckFailed` unless these rows of corners cover a region once.

    Edges that tiles share cancel. If the rest make one simple ring, each point within it lies in just one tile.
    """
    import shapely

    twice_the_areas = (tiles.conj() * np.roll(tiles, -1, axis=1)).imag.sum(axis=1)
    if (twice_the_areas <= 0).any():
        raise CheckFailed("a tile is turned over")
    _, firsts, numbers = np.unique(as_keys(tiles), return_index=True, return_inverse=True)
    vertices = tiles.ravel()[firsts]
    starts = numbers.reshape(tiles.shape)
    ends = np.roll(starts, -1, axis=1)
    edges = starts * len(vertices) + ends
    edges_backwards = ends * len(vertices) + starts
    is_outer = ~np.isin(edges, edges_backwards)
    outer_edges = vertices[np.stack([starts[is_outer], ends[is_outer]], axis=1)]
    border = shapely.line_merge(shapely.multilinestrings(as_rows(outer_edges)))
    has_an_edge_twice = len(np.unique(edges)) < edges.size
    if has_an_edge_twice or not shapely.is_ring(border):
        raise CheckFailed("the floor has a gap or an overlap")
