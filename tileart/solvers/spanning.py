"""Kruskal's algorithm, as a carver and as the way to bend another carver's tree to a shape, a tileset, pins or bridges.

It goes through the edges in some order, and opens each one that joins two pieces. In a random order that carves a maze.
With a draft's edges first, it keeps as much of the draft as it can.

A cell may have *room* for only so many paths. An edge that finds no room is *blocked*, and full cells can then wall
others in. So the tree is spanned again, with the blocked edges first, until it is in one piece.

An edge is numbered as 16 × a cell plus its side, and is named from the lower of its two cells.
"""

from dataclasses import dataclass

import numpy as np

from tileart.geometry.arrays import Ints, bits_type
from tileart.geometry.lattices.base import Lattice
from tileart.model.grid import Grid
from tileart.runtime.kernels import Buffer, kernel
from tileart.runtime.randomness import Rng
from tileart.solvers.bridges import BridgeBuilder, pieces_of_weave
from tileart.solvers.graph import Links, count_sides, links_of, pieces, unite

_SIDE_BITS = 4
_SIDE_MASK = 2**_SIDE_BITS - 1
_MOST_ATTEMPTS = 24
_ORDERLY_ATTEMPTS = 3
"""After so many, the same order would only fail again, so it is shaken."""
_EDGES_AT_ONCE = 512


@dataclass(frozen=True, eq=False)
class TreeRules:
    """What a tree must keep to. Each array has an entry for each row and column."""

    room: Ints
    """The most paths that the cell may have. A weave's bridges and hubs have more."""
    passable: Ints
    """The sides that may be open."""
    kept: Ints
    """The sides that must be open. Their paths hold no loop."""
    is_weave: bool = False


def free_rules(grid: Grid) -> TreeRules:
    """The rules that allow any tree on this grid."""
    exits = grid.exits()
    room = np.full(exits.shape, grid.geometry.sides, dtype=np.uint8)
    return TreeRules(room, passable=exits, kept=np.zeros_like(exits))


def kruskal(grid: Grid, rng: Rng) -> Ints:
    """A maze that takes its edges in a random order."""
    no_paths = np.zeros(grid.inside.shape, dtype=bits_type(grid.geometry.sides))
    return respan(no_paths, grid, rng)


def shuffle(values: Ints, rng: Rng) -> Ints:
    """A copy in a random order."""
    return values[rng.order(len(values))]


def edges_in(sides: Ints, lattice: Lattice) -> Ints:
    """The edges that these sides cross, each once."""
    if not sides.any():
        return np.zeros(0, dtype=np.int32)
    numbers = np.arange(lattice.size, dtype=np.int32).reshape(sides.shape)
    onward = np.zeros(sides.shape, dtype="<u2")  # 16 bits to a cell, the lowest first
    for side in range(lattice.sides):
        leads_to_a_later_cell = lattice.beyond(numbers, side, -1) > numbers
        onward |= leads_to_a_later_cell * np.uint16(1 << side)
    onward &= sides.astype(np.uint16)
    bits = np.unpackbits(onward.view(np.uint8), bitorder="little")
    return np.flatnonzero(bits.view(bool)).astype(np.int32)


def cells_of_edges(edges: Ints, lattice: Lattice) -> tuple[Ints, Ints]:
    """The cell that each edge is named from, and the cell beyond it."""
    cells = edges >> _SIDE_BITS
    return cells, lattice.neighbours()[cells, edges & _SIDE_MASK]


def span(edges: Ints, grid: Grid) -> Ints:
    """The tree that takes these edges in order, less each that would close a loop."""
    lattice = grid.geometry
    sides = np.zeros(lattice.size, dtype=bits_type(lattice.sides))
    parent = np.arange(lattice.size, dtype=np.int32)
    room = np.full(lattice.size, lattice.sides, dtype=np.uint8)
    _join(sides, parent, room, edges, lattice)
    return sides.reshape(grid.inside.shape)


def respan(draft: Ints, grid: Grid, rng: Rng, rules: TreeRules | None = None, bridges: int = 0) -> Ints:
    """A spanning tree that keeps to the rules, with as much of the draft as it can and up to so many bridges.

    If the room does not allow one tree, the result is in several pieces.
    """
    lattice = grid.geometry
    rules = rules or free_rules(grid)
    of_the_draft = shuffle(edges_in(draft & rules.passable, lattice), rng)
    the_rest = shuffle(edges_in(~draft & rules.passable, lattice), rng)
    edges = np.concatenate([of_the_draft, the_rest])
    builder = BridgeBuilder(draft, rules.passable, rules.room, lattice, bridges, rng) if bridges else None
    kept_pieces = _kept_pieces(rules, grid)

    for attempt in range(_MOST_ATTEMPTS):
        sides = rules.kept.flatten()
        room = rules.room.flatten()
        parent = kept_pieces.flatten()
        if builder:
            builder.build(sides, parent, room)
        blocked = _join(sides, parent, room, edges, lattice)
        if not len(blocked):
            break
        edges = np.concatenate([blocked, edges])
        if builder:
            builder.make_way_at(np.concatenate(cells_of_edges(blocked, lattice)), sides)
        if attempt >= _ORDERLY_ATTEMPTS:
            shaken = 4 * len(blocked)
            edges[:shaken] = shuffle(edges[:shaken], rng)
            if builder:
                builder.give_up_sites_near(blocked >> _SIDE_BITS, attempt // 2)
    return sides.reshape(draft.shape)


def _kept_pieces(rules: TreeRules, grid: Grid) -> Ints:
    """Each cell's piece when only the kept paths are open."""
    if not rules.kept.any():
        return np.arange(rules.kept.size, dtype=np.int32)
    return pieces_of_weave(rules.kept, grid.geometry) if rules.is_weave else pieces(rules.kept, grid)


def _join(sides: Ints, parent: Ints, room: Ints, edges: Ints, lattice: Lattice) -> Ints:
    """Open each edge that joins two pieces and has room, and give the blocked edges that would join what is left."""
    neighbours = np.empty(_EDGES_AT_ONCE, dtype=np.int32)
    blocked = np.empty_like(edges)
    count = _open_edges(sides, parent, room, edges, neighbours, blocked, links_of(lattice))
    return blocked[:count]


@kernel
def _open_edges(
    sides: Buffer, parent: Buffer, room: Buffer, edges: Buffer, neighbours: Buffer, blocked: Buffer, links: Links
) -> int:
    steps, back, stride, _ = links
    blocked_count = 0
    for first in range(0, len(edges), len(neighbours)):
        stretch = min(len(neighbours), len(edges) - first)
        # A loop with no branches lets the processor fetch many cells at once, so the next finds them in its cache.
        for place in range(stretch):
            cell = edges[first + place] >> _SIDE_BITS
            side = edges[first + place] & _SIDE_MASK
            neighbour = cell + steps[stride * cell + side]
            neighbours[place] = neighbour
            parent[cell] = parent[parent[cell]]
            parent[neighbour] = parent[parent[neighbour]]
        for place in range(stretch):
            cell = edges[first + place] >> _SIDE_BITS
            side = edges[first + place] & _SIDE_MASK
            neighbour = neighbours[place]
            if count_sides(sides[cell]) < room[cell] and count_sides(sides[neighbour]) < room[neighbour]:
                if unite(parent, cell, neighbour):
                    sides[cell] |= 1 << side
                    sides[neighbour] |= 1 << back[stride * cell + side]
            elif not sides[cell] >> side & 1:
                blocked[blocked_count] = edges[first + place]
                blocked_count += 1

    needed_count = 0
    for place in range(blocked_count):
        cell = blocked[place] >> _SIDE_BITS
        side = blocked[place] & _SIDE_MASK
        if unite(parent, cell, cell + steps[stride * cell + side]):
            blocked[needed_count] = blocked[place]
            needed_count += 1
    return needed_count
