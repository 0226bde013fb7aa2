"""A plait on a lattice, and the cords that it falls into.

In a plain *plait*, cord runs round the inside of every cell, and two cords cross at every door. A knot is a plait with
*breaks*, which are doors where the cords do not cross. So each door is one of three things:

    CROSSING    the cords cross on their way from one cell to the other
    WALL        the side is closed, and each cord turns back into its own cell
    UNCROSSED   the cords go through side by side

The cord that cuts a corner of a cell, from one side to the next clockwise, is an *arc*. Arc n starts at side n. Each
side has two *ports*: an arc ends at port 2n, and the next starts at port 2n + 1. The arcs pair the ports in one way and
the doors in another, and a cord is a round of the two by turns.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.named_shapes import ShapeName

WALL, CROSSING, UNCROSSED = range(3)


@dataclass(frozen=True, eq=False)
class Plait:
    """The sides of some cells, numbered from 0, and how they are joined. Each array has an entry for each side."""

    cells: Ints
    """The number of the side's cell."""
    sides: Ints
    """Its number within that cell."""
    following: Ints
    """The side at which its arc ends."""
    twins: Ints
    """The side that lies on it, or -1 at the border."""

    def __len__(self) -> int:
        return len(self.cells)

    @cached_property
    def previous(self) -> Ints:
        """For each side, the side whose arc ends there."""
        previous = np.empty_like(self.following)
        previous[self.following] = np.arange(len(self))
        return previous

    @cached_property
    def along_arcs(self) -> Ints:
        """For each port, the one at the other end of its arc."""
        return np.column_stack([2 * self.previous + 1, 2 * self.following]).ravel()

    def through_doors(self, doors: Ints) -> Ints:
        """For each port, the one to which its door leads."""
        ports = np.arange(2 * len(self)).reshape(-1, 2)
        beyond = ports[self.twins]
        beyond = np.where((doors == UNCROSSED)[:, None], beyond[:, ::-1], beyond)
        return np.where((doors == WALL)[:, None], ports[:, ::-1], beyond).ravel()

    def doors_from(self, open_sides: Ints, uncrossed: Ints | None) -> Ints:
        """What each door is, from two grids that hold sets of sides as bits.

        An open side at the border counts as a wall. Its two ends of cord meet there, and go no further.
        """

        def is_among(bits: Ints) -> Bools:
            return np.asarray(bits.ravel()[self.cells] >> self.sides & 1, dtype=bool)

        if_open = CROSSING if uncrossed is None else np.where(is_among(uncrossed), UNCROSSED, CROSSING)
        return np.where(is_among(open_sides) & (self.twins >= 0), if_open, WALL)

    def as_bits(self, chosen: Bools, shape: tuple[int, ...]) -> Ints:
        """A grid of this shape that holds each cell's chosen sides as bits."""
        bits = np.bincount(self.cells[chosen], 1 << self.sides[chosen], minlength=shape[0] * shape[1])
        return bits.astype(np.int32).reshape(shape)

    def number_cords(self, doors: Ints) -> Ints:
        """For each arc, the number of its cord. They count from 0, in the order of their first arcs."""
        ahead = self.through_doors(doors)[self.along_arcs]
        first_port = np.minimum(np.arange(len(ahead)), self.along_arcs)
        # Each pass looks twice as far along the cord as the last, until that finds nothing new.
        while (first_port[ahead] < first_port).any():
            first_port = np.minimum(first_port, first_port[ahead])
            ahead = ahead[ahead]
        is_first = first_port == np.arange(len(ahead))
        return np.asarray(is_first.cumsum()[first_port[1::2]] - 1)

    def follow_cords(self, doors: Ints) -> Iterator[list[int]]:
        """Each cord, as the ports by which it enters its arcs."""
        along, through = self.along_arcs.tolist(), self.through_doors(doors).tolist()
        is_visited = [False] * len(along)
        for port in range(len(along)):
            cord = []
            while not is_visited[port]:
                cord.append(port)
                is_visited[port] = is_visited[along[port]] = True
                port = through[along[port]]
            if cord:
                yield cord


def plait_on(lattice: Lattice, inside: Bools, wraps: bool, bridges: Ints | None = None) -> Plait:
    """The plait on these cells.

    `bridges` holds the four open sides of each cell that is a bridge, as bits, and 0 for any other. A bridge has no
    other sides, and its arcs run straight across it.
    """
    bits = lattice.real_sides() * inside
    if bridges is not None:
        bits = np.where(bridges > 0, bridges, bits)
    cells, sides = np.nonzero(bits.reshape(-1, 1) >> np.arange(lattice.sides) & 1)
    counts = np.bincount(cells, minlength=lattice.size)
    firsts = (counts.cumsum() - counts)[cells]
    steps = 1 if bridges is None else np.where(bridges.ravel()[cells] > 0, 2, 1)
    following = firsts + (np.arange(len(cells)) - firsts + steps) % counts[cells]

    numbers = np.full((lattice.size + 1, lattice.sides), -1)  # the extra row is the one that -1 picks
    numbers[cells, sides] = np.arange(len(cells))
    twins = numbers[lattice.neighbours(wraps)[cells, sides], lattice.back[cells, sides]]
    return Plait(cells, sides, following, twins)


def follows_shape(lattice: Lattice, silhouette: ShapeName | None, contours: tuple[Points, ...]) -> bool:
    """Whether a plait on traced cells is bent to the shape that they were traced from. Some have it well enough."""
    if lattice.is_rectangular and silhouette in ("cross", "frame"):
        return False
    if lattice.kind.is_radial and silhouette in ("circle", "ring"):
        return False
    return bool(silhouette or contours)
