"""The grid as a graph, with the searches that the other solvers share.

`sides` holds, as bits, the sides that a path leaves each cell by. A *piece* is all the cells that paths join to each
other. In a weave, a cell with four paths is a *bridge*, on which a path can only go on along its own deck.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.shapes import ORDINALS
from tileart.model.grid import Grid
from tileart.model.tiling import PATHS_OF_A_BRIDGE
from tileart.runtime.kernels import Buffer, helper, kernel

MOST_SIDES = len(ORDINALS)
_BITS_SET = bytes(map(int.bit_count, range(2**MOST_SIDES)))
DEGREE = np.frombuffer(_BITS_SET, dtype=np.uint8)
"""For each set of sides, how many it holds."""


class Links(NamedTuple):
    """How kernels step about. Side s of cell n has entry `stride * n + s`, so a stride of 0 gives all cells one row."""

    steps: Buffer
    """What a step adds to a cell's number."""
    back: Buffer
    """The side by which the cell beyond leads back."""
    stride: int
    sides: int


@lru_cache(maxsize=1)
def links_of(lattice: Lattice) -> Links:
    """The links of a lattice that does not wrap. A step off it leads to the number after its last cell."""
    if lattice.is_rectangular:  # for speed: one row serves, if no step is ever taken off the lattice
        steps = np.array([-lattice.columns, 1, lattice.columns, -1], dtype=np.int32)
        return Links(steps, lattice.back[0].copy(), 0, lattice.sides)
    steps = np.where(lattice.neighbours() < 0, np.int32(lattice.size), lattice.neighbours())
    steps -= np.arange(lattice.size, dtype=np.int32)[:, None]
    return Links(steps.ravel(), lattice.back.flatten(), lattice.sides, lattice.sides)


@helper
def count_sides(sides: int) -> int:
    """How many sides a set of them holds."""
    return _BITS_SET[sides]


@helper
def side_of(way: int) -> int:
    """The side that a single bit stands for. The bits below it are as many as its number."""
    return _BITS_SET[way - 1]


@helper
def far_end_of_deck(open_sides: int, entry: int) -> int:
    """The side by which a path leaves a bridge, which is the second open one after its way in."""
    side = entry
    passed = 0
    while passed < 2:
        side = (side + 1) % MOST_SIDES
        passed += open_sides >> side & 1
    return side


def sides_in(bits: int) -> list[int]:
    """The sides that a set of them holds, in order."""
    return [side for side in range(bits.bit_length()) if bits >> side & 1]


def with_mates(sides: Ints, lattice: Lattice) -> Ints:
    """These sides, and also the sides of the neighbours that meet them."""
    both = sides.flatten()
    for side in range(lattice.sides):
        cells = np.flatnonzero(sides & 1 << side)
        cells = cells[lattice.neighbours()[cells, side] >= 0]
        mates = np.ones(len(cells), dtype=both.dtype) << lattice.back[cells, side].astype(both.dtype)
        np.bitwise_or.at(both, lattice.neighbours()[cells, side], mates)
    return both.reshape(sides.shape)


def lowest_first(lattice: Lattice, inside: Bools) -> Ints:
    """The numbers of these cells from the bottom of the page up. Of those that are about level, the middle is first."""
    cells = np.flatnonzero(inside)
    centres = lattice.centres.ravel()[cells]
    off_centre = np.abs(centres.real - (centres.real.min() + centres.real.max()) / 2)
    return np.asarray(cells[np.argsort((off_centre / 2 - centres.imag).round(6), kind="stable")])


def dilate(region: Bools, steps: int, lattice: Lattice, wrap: bool = False) -> Bools:
    """The region with the cells that lie within about so many steps of it. On squares, those are a king's moves."""
    for _ in range(steps):
        for side in range(lattice.sides):
            region = region | lattice.beyond(region, side, False, wrap)
    return region


# Pieces, by union-find. Each cell has a `parent` in its piece, and the lowest cell of a piece is its own parent.


@helper
def root(parent: Buffer, cell: int) -> int:
    """The cell that stands for this one's piece. The way there is halved for the next time."""
    while parent[cell] != cell:
        parent[cell] = parent[parent[cell]]
        cell = parent[cell]
    return cell


@helper
def unite(parent: Buffer, first: int, second: int) -> bool:
    """Make one piece of two cells' pieces. False if they were one already."""
    first = root(parent, first)
    second = root(parent, second)
    parent[max(first, second)] = min(first, second)
    return first != second


@kernel
def _unite_across(parent: Buffer, sides: Buffer, way: int, neighbours: Buffer) -> None:
    """Unite each cell that is open this way with its neighbour there, and then point every cell at its root."""
    for cell in range(len(parent)):
        if sides[cell] & way and neighbours[cell] >= 0:
            unite(parent, cell, neighbours[cell])
    for cell in range(len(parent)):
        parent[cell] = parent[parent[cell]]


def pieces(sides: Ints, grid: Grid) -> Ints:
    """For each cell, the lowest number of any cell that paths join it to. A bridge counts as a crossroads."""
    lattice = grid.geometry
    parent = np.arange(sides.size, dtype=np.int32)
    numbers = np.where(grid.inside, parent.reshape(sides.shape), -1)
    for side in lattice.kind.forward_sides:
        neighbours = lattice.beyond(numbers, side, -1, grid.wraps)
        _unite_across(parent, sides.ravel(), 1 << side, neighbours.ravel())
    return parent.reshape(sides.shape)


def islands(grid: Grid) -> Ints:
    """`pieces`, when every pair of neighbours is joined that can be."""
    if grid.barred is not None:
        return pieces(grid.exits(), grid)
    if grid.inside.all() and grid.geometry.is_rectangular:  # for speed
        return np.zeros(grid.inside.shape, dtype=np.int32)
    return pieces(grid.geometry.real_sides() * grid.inside, grid)


# Breadth-first search


@dataclass(frozen=True, eq=False)
class Flood:
    """The result of a breadth-first search. All its arrays are flat."""

    distance: Ints
    """Steps from the nearest source, or -1. A bridge counts as a step but is never stood on."""
    previous: Ints
    """The cell from which each was reached, or -1."""
    order: Ints
    """The cells reached, nearest first."""

    def origins(self) -> Ints:
        """For each cell reached, the first cell on the way to it after its source; for a source, itself."""
        origin = np.zeros(len(self.distance), dtype=np.int32)
        _inherit_origins(origin, self.order, self.previous)
        return origin

    def way_to(self, cell: int) -> Ints:
        """The cells stood on, from the source to this one."""
        way_back = np.empty(len(self.distance), dtype=np.int32)
        length = _trace_back(way_back, self.previous, cell)
        return way_back[:length][::-1]


def flood(sides: Ints, lattice: Lattice, sources: Ints, weave: bool = False) -> Flood:
    """Spread along paths from the numbered cells. No path in `sides` may leave the grid."""
    distance = np.full(sides.size, -1, dtype=np.int32)
    distance[sources] = 0
    previous = np.full_like(distance, -1)
    queue = np.empty(sides.size + 1, dtype=np.int32)
    queue[: len(sources)] = sources
    if not weave:
        reached = _spread(distance, previous, queue, len(sources), sides.ravel(), links_of(lattice))
        return Flood(distance, previous, queue[:reached])
    _spread_over_bridges(distance, previous, queue, len(sources), sides.ravel(), links_of(lattice))
    cells = np.flatnonzero(distance >= 0).astype(np.int32)
    return Flood(distance, previous, cells[np.argsort(distance[cells], kind="stable")])


@kernel
def _spread(distance: Buffer, previous: Buffer, queue: Buffer, tail: int, sides: Buffer, links: Links) -> int:
    """Give how many cells were reached. Every step counts one, so the queue holds them in order of distance."""
    steps, _, stride, _ = links
    head = 0
    while head < tail:
        cell = queue[head]
        head += 1
        ways = int(sides[cell])
        while ways:
            way = ways & -ways  # the lowest
            ways ^= way
            ahead = cell + steps[stride * cell + side_of(way)]
            if distance[ahead] < 0:
                distance[ahead] = distance[cell] + 1
                previous[ahead] = cell
                queue[tail] = ahead
                tail += 1
    return tail


@kernel
def _spread_over_bridges(
    distance: Buffer, previous: Buffer, queue: Buffer, tail: int, sides: Buffer, links: Links
) -> None:
    """A step over a bridge counts more than one, so a cell may be queued again. The queue is a ring."""
    head = 0
    while head != tail:
        cell = queue[head]
        head = (head + 1) % len(queue)
        for side in range(links.sides):
            if not sides[cell] >> side & 1:
                continue
            ahead, _, length = follow_path(sides, links, cell, side)
            if distance[ahead] < 0 or distance[cell] + length < distance[ahead]:
                distance[ahead] = distance[cell] + length
                previous[ahead] = cell
                queue[tail] = ahead
                tail = (tail + 1) % len(queue)


@helper
def follow_path(sides: Buffer, links: Links, cell: int, side: int) -> tuple[int, int, int]:
    """Follow a path of a weave over any bridges. Give the cell that it comes to, its way in there, and its length."""
    length = 0
    while True:
        link = links.stride * cell + side
        cell += links.steps[link]
        length += 1
        if count_sides(sides[cell]) != PATHS_OF_A_BRIDGE:
            return cell, links.back[link], length
        side = far_end_of_deck(sides[cell], links.back[link])


@kernel
def _inherit_origins(origin: Buffer, order: Buffer, previous: Buffer) -> None:
    for cell in order:
        before = previous[cell]
        is_origin = before < 0 or previous[before] < 0
        origin[cell] = cell if is_origin else origin[before]


@kernel
def _trace_back(way: Buffer, previous: Buffer, cell: int) -> int:
    """List the cells from this one back to its source, and count them."""
    length = 0
    while cell >= 0:
        way[length] = cell
        length += 1
        cell = previous[cell]
    return length


def links_as_views(lattice: Lattice) -> Links:
    """The lattice's links, for plain Python that calls a kernel's helper. Their entries are then Python's own ints."""
    steps, back, stride, sides = links_of(lattice)
    return Links(steps.data, back.data, stride, sides)
