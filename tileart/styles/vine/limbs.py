"""The limbs of a vine that is drawn whole, found from a layout whose paths form a tree.

A cell *bears* itself and all the cells beyond it. The *trunk* starts at the root, and at each fork goes on by the way
that bears most. Each other way starts a *limb* of its own, which goes on likewise.
"""

from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints, Points
from tileart.model.tiling import Tiling
from tileart.solvers.graph import lowest_first, sides_in


class Limb(NamedTuple):
    """A run of cells from a fork, or from the root, out to a tip."""

    centres: Points
    loads: Ints
    """How many cells each of them bears."""
    parent: int | None
    """The number of the limb that it grows from, or None for a trunk."""
    fork: int
    """Which of the parent's cells it grows from."""


def limbs_of(tiling: Tiling) -> list[Limb] | None:
    """The limbs, each after its parent, or None if the paths hold a loop or leave the grid."""
    children = _children_of(tiling)
    if children is None:
        return None
    loads = np.ones(tiling.tiles.size, dtype=np.int64)
    for cell in reversed(children):
        loads[cell] += loads[children[cell]].sum()

    limbs: list[Limb] = []
    grown_from: dict[int, tuple[int, int]] = {}
    is_taken = np.zeros(tiling.tiles.size, dtype=bool)
    for first in children:
        if is_taken[first]:
            continue
        cells = [first]
        while children[cells[-1]]:
            cells.append(max(children[cells[-1]], key=lambda child: loads[child]))
        is_taken[cells] = True
        for place, cell in enumerate(cells):
            grown_from |= dict.fromkeys(children[cell], (len(limbs), place))
        parent, fork = grown_from.get(first, (None, 0))
        limbs.append(Limb(tiling.geometry.centres.ravel()[cells], loads[cells], parent, fork))
    return limbs


def _children_of(tiling: Tiling) -> dict[int, list[int]] | None:
    """For each cell the next ones out from the root, with parents before their children. None if there is no tree."""
    lattice = tiling.geometry
    if (tiling.path_sides & lattice.outer_sides(tiling.inside)).any():
        return None
    open_sides = tiling.path_sides.ravel().tolist()
    neighbours = lattice.neighbours().tolist()
    children: dict[int, list[int]] = {}
    for root in lowest_first(lattice, tiling.inside).tolist():
        if root in children:
            continue
        waiting = [(root, root)]
        for cell, parent in waiting:
            if cell in children:
                return None
            beyond = (neighbours[cell][side] for side in sides_in(open_sides[cell]))
            children[cell] = [child for child in beyond if child != parent]
            waiting += ((child, cell) for child in children[cell])
    return children
