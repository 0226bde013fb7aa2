"""How a symmetry moves cells, sides and poses.

A cell's *orbit* is the cell and its images. The first cell of an orbit is its *leader*, whose pose decides the others'.
`geometry/symmetry.py` defines moves, and a cell's own move.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.shapes import Move
from tileart.geometry.symmetry import own_move_numbers, side_images


@dataclass(frozen=True, eq=False)
class Orbits:
    """A symmetry's moves, as tables."""

    lattice: Lattice
    moves: tuple[Move, ...]
    cells: Ints
    """For each move, where each cell goes."""
    poses: Ints
    """For each of the `own_moves_of` these moves, what each pose becomes, or -1 if the set has no such pose."""

    def pose_images(self, move: int, cell: int) -> Ints:
        """What each pose becomes when this numbered move takes it from this cell."""
        return np.asarray(self.poses[own_move_numbers(self.lattice, move, cell)])

    @cached_property
    def leader(self) -> Ints:
        """For each cell, the leader of its orbit."""
        return np.asarray(self.cells.min(axis=0))

    @cached_property
    def own_move_from_leader(self) -> Ints:
        """For each cell, the row of `poses` that turns its leader's pose into its own."""
        leads_here = self.cells[:, self.leader] == np.arange(self.lattice.size)
        return own_move_numbers(self.lattice, leads_here.argmax(axis=0), self.leader)

    @cached_property
    def sides(self) -> Ints:
        """For each move, where each side of each cell goes, as the lattice numbers sides."""
        return side_images(self.lattice, self.moves, self.cells)

    def unfold(self, poses: Ints) -> Ints:
        """The whole grid's poses, from those of the leaders."""
        of_leader = poses[self.leader]
        return np.where(of_leader >= 0, self.poses[self.own_move_from_leader, of_leader], -1).astype(np.int32)
