"""How a symmetry moves cells, sides and poses."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tileart.grid import SIDES, Ints
from tileart.tiles import Edge
from tileart.tiling import Symmetry


class Move(NamedTuple):
    """A left-right mirror or none, and then clockwise quarter turns."""

    mirror: bool
    turns: int

    def side(self, side: int) -> int:
        return ((-side if self.mirror else side) + self.turns) % 4

    def edges(self, edges: tuple[Edge, ...]) -> tuple[Edge, ...]:
        moved = {self.side(side): edges[side][:: -1 if self.mirror else 1] for side in SIDES}
        return tuple(moved[side] for side in SIDES)

    def cells(self, rows: int, columns: int) -> Ints:
        """Where each cell goes."""
        numbers = np.arange(rows * columns).reshape(rows, columns)
        return np.argsort(np.rot90(numbers[:, ::-1] if self.mirror else numbers, -self.turns).ravel())


_TURNS = tuple(Move(False, turns) for turns in range(4))
_MIRRORS = tuple(Move(True, turns) for turns in range(4))
MOVES: dict[Symmetry, tuple[Move, ...]] = {
    "left-right": (_TURNS[0], _MIRRORS[0]),
    "top-bottom": (_TURNS[0], _MIRRORS[2]),
    "both": _TURNS[::2] + _MIRRORS[::2],
    "half-turn": _TURNS[::2],
    "quarter-turn": _TURNS,
    "all": _TURNS + _MIRRORS,
}


@dataclass(frozen=True, eq=False)
class Orbits:
    moves: tuple[Move, ...]
    cells: Ints
    """For each move, where each cell goes."""
    poses: Ints
    """For each move, what each pose becomes, or -1 if the set has no such pose."""

    @cached_property
    def leader(self) -> Ints:
        """For each cell, the first of its images, which decides the others."""
        first: Ints = self.cells.min(axis=0)
        return first

    @cached_property
    def from_leader(self) -> Ints:
        """For each cell, a move that takes its leader to it."""
        moves: Ints = (self.cells[:, self.leader] == np.arange(len(self.leader))).argmax(axis=0)
        return moves

    @cached_property
    def sides(self) -> Ints:
        """For each move, where each side of each cell goes, a side being numbered 4 × cell + side."""
        turned = np.array([[move.side(side) for side in SIDES] for move in self.moves])
        images: Ints = (4 * self.cells[:, :, None] + turned[:, None, :]).reshape(len(self.moves), -1)
        return images

    def unfolded(self, poses: Ints) -> Ints:
        """The whole grid, from the leaders' poses."""
        led = poses[self.leader]
        return np.where(led >= 0, self.poses[self.from_leader, led], -1).astype(np.int32)
