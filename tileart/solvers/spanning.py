"""Kruskal's method, as a carver and as the way to bend another carver's tree to a shape, a tileset or bridges.

An edge here is 8 × a cell plus its side, and is named from the cell of the lower number.
"""

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.lattices.base import Lattice
from tileart.model.grid import Grid
from tileart.model.tiling import CROSSING
from tileart.runtime.kernels import Buffer, kernel
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import Links, count_sides, grown, links_of, root, unite

_ROUNDS = 24
_NO_EDGES = np.zeros(0, dtype=np.int32)


def kruskal(grid: Grid, rng: Rng) -> Ints:
    return respan(np.zeros(grid.inside.shape, dtype=np.uint8), grid, rng)


def edges_in(sides: Ints, lattice: Lattice) -> Ints:
    """The edges that these sides cross, each once."""
    if lattice.is_rectangular:
        found = np.flatnonzero(np.stack([sides & 2, sides & 4], axis=-1))
        return np.asarray(found >> 1 << 3 | 1 + (found & 1), dtype=np.int32)
    onward = lattice.neighbours() > np.arange(lattice.size)[:, None]
    cells, ways = np.nonzero(onward & (sides.reshape(-1, 1) >> np.arange(lattice.sides) & 1 == 1))
    return (8 * cells + ways).astype(np.int32)


def span(edges: Ints, grid: Grid) -> Ints:
    """The tree that takes these edges in order, less each that would close a loop."""
    size = grid.inside.size
    sides, room = np.zeros(size, dtype=np.uint8), np.full(size, 8, dtype=np.uint8)
    _span(sides, np.arange(size, dtype=np.int32), room, edges, np.empty_like(edges), links_of(grid.geometry), -1)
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
    edges = np.concatenate([shuffled(edges_in(part, lattice), rng) for part in (draft & possible, ~draft & possible)])
    sites = np.zeros(0, dtype=np.int64)
    if bridges:
        # A straight corridor takes a bridge with the least change to the draft.
        fit, straight = (possible == CROSSING) & (room.reshape(inside.shape) >= 3), (draft == 5) | (draft == 10)
        sites = np.concatenate([shuffled(np.flatnonzero(fit & part), rng) for part in (straight, ~straight)])
    for attempt in range(_ROUNDS):
        sides, parent = np.zeros(inside.size, dtype=np.uint8), np.arange(inside.size, dtype=np.int32)
        sites = sites[: _build_bridges(sides, parent, room, sites, bridges, grid.columns)]
        blocked = np.empty(len(kept) + len(edges), dtype=edges.dtype)
        blocked = blocked[
            : _span(
                sides,
                parent,
                room,
                np.concatenate([kept, edges]) if len(kept) else edges,
                blocked,
                links_of(lattice),
                2**lattice.sides - 1,
            )
        ]
        if not len(blocked):
            break
        # Full neighbours have walled some cells in. Next time, the ways in to those cells go first.
        edges = np.concatenate([blocked, edges])
        if attempt >= 3:
            edges[: 4 * len(blocked)] = shuffled(edges[: 4 * len(blocked)], rng)
            trouble = np.isin(np.arange(inside.size), blocked >> 3).reshape(inside.shape)
            sites = sites[~grown(trouble, attempt // 2, lattice).ravel()[sites]]
    return sides.reshape(inside.shape)


def shuffled(values: Ints, rng: Rng) -> Ints:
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
def _span(sides: Buffer, parent: Buffer, room: Buffer, edges: Buffer, blocked: Buffer, links: Links, full: int) -> int:
    """Add each edge that joins two pieces and has room. Then list edges that would join the pieces left over."""
    steps, back, stride, _ = links
    refused = 0
    for edge in edges:
        cell, side = edge >> 3, edge & 7
        other = cell + steps[stride * cell + side]
        if count_sides(int(sides[cell])) < room[cell] and count_sides(int(sides[other])) < room[other]:
            if unite(parent, cell, other):
                sides[cell] |= 1 << side
                sides[other] |= 1 << back[stride * cell + side]
        elif sides[cell] != full and sides[other] != full:
            blocked[refused] = edge
            refused += 1
    count = 0
    for place in range(refused):
        cell = blocked[place] >> 3
        if unite(parent, cell, cell + steps[stride * cell + (blocked[place] & 7)]):
            blocked[count] = blocked[place]
            count += 1
    return count
