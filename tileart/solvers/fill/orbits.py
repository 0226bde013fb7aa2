"""How a symmetry moves cells, sides and poses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.shapes import STILL, Move
from tileart.model.tiling import Symmetry

_PARTS = {"half-turn": 2, "third-turn": 3, "quarter-turn": 4, "sixth-turn": 6}


def moves_of(symmetry: Symmetry, lattice: type[Lattice]) -> tuple[Move, ...]:
    """The moves that a symmetry is made of, or none if the lattice does not have it."""
    every, half = lattice.moves(), lattice.turns // 2
    if lattice.turns == 1 or lattice.turns % _PARTS.get(symmetry, 1):
        return ()
    if symmetry in _PARTS:
        return tuple(every[: lattice.turns : lattice.turns // _PARTS[symmetry]])
    mirrored = {"left-right": [STILL, Move(True, 0)], "top-bottom": [STILL, Move(True, half)], "both": every[::half]}
    return tuple(mirrored.get(symmetry, every))


def own_moves_of(moves: Sequence[Move], lattice: Lattice) -> list[Move]:
    """What each move does to a tile: first on a cell of class 0, and then on one of class 1."""
    return [own for move in moves for own in lattice.own_moves(move)]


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
        rows: Ints = 2 * moves + self.lattice.classes[cells]
        return rows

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
        count, own = self.lattice.sides, own_moves_of(self.moves, self.lattice)
        turned = np.array([[move.side(side, count) for side in range(count)] for move in own])
        rows = self.own(np.arange(len(self.moves))[:, None], np.arange(self.lattice.size))
        images: Ints = (count * self.cells[:, :, None] + turned[rows]).reshape(len(self.moves), -1)
        return images

    def unfolded(self, poses: Ints) -> Ints:
        """The whole grid, from the leaders' poses."""
        led = poses[self.leader]
        return np.where(led >= 0, self.poses[self.own_from_leader, led], -1).astype(np.int32)
