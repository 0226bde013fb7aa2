"""Proving from its tiles' outlines that a floor has no gap and no overlap."""

from functools import lru_cache

import numpy as np

from tileart.checker.meetings import as_keys
from tileart.geometry.arrays import Points, as_rows
from tileart.geometry.lattices.base import Lattice
from tileart.runtime.errors import CheckFailed


@lru_cache(maxsize=4)
def check_floor(lattice: Lattice) -> None:
    rows, columns = lattice.cells
    rings = np.array([shape.ring for shape in lattice.shapes])[lattice.shapes_of(rows, columns)]
    check_cover(lattice.placed(rows, columns, rings))


def check_cover(rings: Points) -> None:
    """Edges that tiles share cancel. If the rest make one simple ring, each point within it lies in just one tile."""
    import shapely

    ends = np.roll(rings, -1, axis=1)
    if ((rings.conj() * ends).imag.sum(axis=1) <= 0).any():
        raise CheckFailed("a tile is turned over")
    _, firsts, numbers = np.unique(as_keys(rings), return_index=True, return_inverse=True)
    start, end = numbers.reshape(rings.shape), np.roll(numbers.reshape(rings.shape), -1, axis=1)
    edges = start * len(firsts) + end
    is_outer = ~np.isin(edges, end * len(firsts) + start)
    outer = rings.ravel()[firsts][np.stack([start[is_outer], end[is_outer]], axis=1)]
    border = shapely.line_merge(shapely.multilinestrings(as_rows(outer)))
    if len(np.unique(edges)) < edges.size or not shapely.is_ring(border):
        raise CheckFailed("the floor has a gap or an overlap")
