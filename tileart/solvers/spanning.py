"""Kruskal's method, as a carver and as the way to bend another carver's tree to a shape, a tileset or bridges.

An edge here is 16 × a cell plus its side, and is named from the cell of the lower number.
"""

from functools import reduce
from operator import or_

import numpy as np

from tileart.geometry.arrays import Ints, bits_type
from tileart.geometry.lattices.base import Lattice
from tileart.model.grid import Grid
from tileart.model.tiling import CROSSING
from tileart.runtime.kernels import Buffer, kernel
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import Links, count_sides, grown, links_of, root, unite

_ROUNDS = 24
_STRETCH = 512
_NO_EDGES = np.zeros(0, dtype=np.int32)


def kruskal(grid: Grid, rng: Rng) -> Ints:
    return respan(np.zeros(grid.inside.shape, dtype=bits_type(grid.geometry.sides)), grid, rng)


def edges_in(sides: Ints, lattice: Lattice) -> Ints:
    """The edges that these sides cross, each once."""
    numbers = np.arange(lattice.size, dtype=np.int32).reshape(sides.shape)
    later = ((lattice.beyond(numbers, side, -1) > numbers).astype(sides.dtype) << side for side in range(lattice.sides))
    onward = (sides & reduce(or_, later)).astype("<u2").view(np.uint8)
    return np.flatnonzero(np.unpackbits(onward, bitorder="little").view(bool)).astype(np.int32)


def cells_of_edges(edges: Ints, lattice: Lattice) -> tuple[Ints, Ints]:
    """The cell that each edge is named from, and the cell beyond it."""
    cells, sides = np.divmod(edges, 16)
    return cells, lattice.neighbours()[cells, sides]


def span(edges: Ints, grid: Grid) -> Ints:
    """The tree that takes these edges in order, less each that would close a loop."""
    size = grid.inside.size
    sides, room = np.zeros(size, dtype=bits_type(grid.geometry.sides)), np.full(size, 16, dtype=np.uint8)
    _join(sides, np.arange(size, dtype=np.int32), room, edges, grid.geometry, -1)
    return sides.reshape(grid.inside.shape)


def respan(
    draft: Ints, grid: Grid, rng: Rng, room: Ints | None = None, bridges: int = 0, kept: Ints = _NO_EDGES
) -> Ints:
    """A spanning tree that has the `kept` edges, and as much of the draft as it can.

    No cell gets more paths than its `room`, except for up to `bridges` squares where one path passes over another.
    If the room does not allow one tree, the result is in several pieces.
    """
    inside, lattice, possible = grid.inside, grid.geometry, grid.exits()
    room = np.full(inside.size, lattice.sides, dtype=np.uint8) if room is None else room.ravel()
    parts = draft & possible, ~draft & possible
    edges = np.concatenate([shuffle(edges_in(part, lattice), rng) if part.any() else _NO_EDGES for part in parts])
    sites = np.zeros(0, dtype=np.int64)
    if bridges:
        # A straight corridor takes a bridge with the least change to the draft.
        fit, straight = (possible == CROSSING) & (room.reshape(inside.shape) >= 3), (draft == 5) | (draft == 10)
        sites = np.concatenate([shuffle(np.flatnonzero(fit & part), rng) for part in (straight, ~straight)])
    for attempt in range(_ROUNDS):
        sides, parent = np.zeros(inside.size, dtype=possible.dtype), np.arange(inside.size, dtype=np.int32)
        sites = sites[: _build_bridges(sides, parent, room, sites, bridges, grid.columns)]
        blocked = _join(
            sides, parent, room, np.concatenate([kept, edges]) if len(kept) else edges, lattice, 2**lattice.sides - 1
        )
        if not len(blocked):
            break
        # Full neighbours have walled some cells in. Next time, the ways in to those cells go first.
        edges = np.concatenate([blocked, edges])
        if attempt >= 3:
            edges[: 4 * len(blocked)] = shuffle(edges[: 4 * len(blocked)], rng)
            trouble = np.isin(np.arange(inside.size), blocked >> 4).reshape(inside.shape)
            sites = sites[~grown(trouble, attempt // 2, lattice).ravel()[sites]]
    return sides.reshape(inside.shape)


def _join(sides: Ints, parent: Ints, room: Ints, edges: Ints, lattice: Lattice, full: int) -> Ints:
    """Add each edge that joins two pieces and has room, and give the edges that would join the pieces left over."""
    links, blocked = links_of(lattice), np.empty_like(edges)
    return blocked[: _span(sides, parent, room, edges, np.empty(_STRETCH, dtype=np.int32), blocked, links, full)]


def shuffle(values: Ints, rng: Rng) -> Ints:
    return values[rng.order(len(values))]


@kernel
def _build_bridges(sides: Buffer, parent: Buffer, room: Buffer, sites: Buffer, wanted: int, columns: int) -> int:
    """Build on the sites that allow it, move those to the front, and count them."""
    built = 0
    for site in sites:
        if built == wanted:
            break
        north, east, south, west = site - columns, site + 1, site + columns, site - 1
        free = sides[site] == 0
        for ramp in (north, east, south, west):
            free = free and count_sides(int(sides[ramp])) < room[ramp]
        n, e, s, w = root(parent, north), root(parent, east), root(parent, south), root(parent, west)
        if free and n != s and e != w and (min(n, s), max(n, s)) != (min(e, w), max(e, w)):
            unite(parent, north, south)
            unite(parent, east, west)
            unite(parent, site, north)
            sides[site] = 15
            sides[north] |= 4
            sides[east] |= 8
            sides[south] |= 1
            sides[west] |= 2
            sites[built] = site
            built += 1
    return built


@kernel
def _span(
    sides: Buffer, parent: Buffer, room: Buffer, edges: Buffer, others: Buffer, blocked: Buffer, links: Links, full: int
) -> int:
    steps, back, stride, _ = links
    refused = 0
    for first in range(0, len(edges), len(others)):
        stretch = min(len(others), len(edges) - first)
        # A loop with no branches lets the processor fetch many cells at once, so the next finds them in its cache.
        for place in range(stretch):
            cell, side = edges[first + place] >> 4, edges[first + place] & 15
            others[place] = other = cell + steps[stride * cell + side]
            parent[cell], parent[other] = parent[parent[cell]], parent[parent[other]]
        for place in range(stretch):
            cell, side, other = edges[first + place] >> 4, edges[first + place] & 15, others[place]
            if count_sides(int(sides[cell])) < room[cell] and count_sides(int(sides[other])) < room[other]:
                if unite(parent, cell, other):
                    sides[cell] |= 1 << side
                    sides[other] |= 1 << back[stride * cell + side]
            elif sides[cell] != full and sides[other] != full:
                blocked[refused] = edges[first + place]
                refused += 1
    count = 0
    for place in range(refused):
        cell = blocked[place] >> 4
        if unite(parent, cell, cell + steps[stride * cell + (blocked[place] & 15)]):
            blocked[count] = blocked[place]
            count += 1
    return count
