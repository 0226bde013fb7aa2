"""How a symmetry moves cells, sides and poses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.shapes import Move
from tileart.geometry.symmetry import own_move_numbers, side_images


@dataclass(frozen=True, eq=False)
class Orbits:
    lattice: Lattice
    moves: tuple[Move, ...]
    cells: Ints
    """For each move, where each cell goes."""
    poses: Ints
    """For each of the `own_moves_of` these moves, what each pose becomes, or -1 if the set has no such pose."""

    def own(self, moves: Ints | int, cells: Ints | int) -> Ints:
        """The rows of `poses` that say what these moves do to the tiles on these cells."""
        return own_move_numbers(self.lattice, moves, cells)

    @cached_property
    def leader(self) -> Ints:
        """For each cell, the first of its images, which decides the others."""
        first: Ints = self.cells.min(axis=0)
        return first

    @cached_property
    def own_from_leader(self) -> Ints:
        """For each cell, the row of `poses` that turns its leader's pose into its own."""
        return self.own((self.cells[:, self.leader] == np.arange(len(self.leader))).argmax(axis=0), self.leader)

    @cached_property
    def sides(self) -> Ints:
        """For each move, where each side of each cell goes, as the lattice numbers edges."""
        return side_images(self.lattice, self.moves, self.cells)

    def unfolded(self, poses: Ints) -> Ints:
        """The whole grid, from the leaders' poses."""
        led = poses[self.leader]
        return np.where(led >= 0, self.poses[self.own_from_leader, led], -1).astype(np.int32)
