"""Real tiles on a lattice, with a gap between each and the next.

Regular tiles keep their size, and are moved apart. Other tiles cannot be moved apart evenly, so their size is that of
their cells, and the gap comes off their outlines.
"""

import numpy as np

from tileart.geometry.arrays import Bools, Points
from tileart.geometry.lattices.base import Lattice, LatticeKind


def pitch_of(kind: LatticeKind, size: float, gap: float) -> float:
    """How long one unit of the lattice is, with tiles of this `size` and this `gap`."""
    if kind.tile_shape:
        return size + gap / kind.tile_shape.width
    return size / kind.gauge


def spaced_corners(lattice: Lattice, cells: Bools, size: float, gap: float) -> Points:
    """A row of corners for the real tile in each of these cells."""
    rows, columns = np.nonzero(cells)
    corners = lattice.polygons_of(rows, columns)
    pitch = pitch_of(lattice.kind, size, gap)
    if not lattice.kind.tile_shape:
        return corners * pitch
    centres = lattice.centres_of(rows, columns)[:, None]
    return centres * pitch + (corners - centres) * size
