"""Kruskal's method, as a carver and as the way to bend another carver's tree to a shape, a tileset or bridges.

An edge is numbered 2 × its west or north cell, plus 1 if it runs south.
"""

import numpy as np

from tileart.grid import Bools, Ints
from tileart.kernels import Buffer, kernel
from tileart.randomness import Rng
from tileart.solvers.graph import count_sides, exits, grown, root, unite

_ROUNDS = 24


def kruskal(inside: Bools, rng: Rng) -> Ints:
    return respan(np.zeros(inside.shape, dtype=np.uint8), inside, rng)


def respan(draft: Ints, inside: Bools, rng: Rng, room: Ints | None = None, bridges: int = 0) -> Ints:
    """A spanning tree that keeps as much of the draft as it can.

    No cell gets more paths than its `room`, except for up to `bridges` cells where one path passes over another.
    If the room does not allow one tree, the result is in several pieces.
    """
    possible, columns = exits(inside), inside.shape[1]
    room = np.full(inside.size, 4, dtype=np.uint8) if room is None else room.ravel()
    edges = np.concatenate([_shuffled(_edges(part), rng) for part in (draft & possible, ~draft & possible)])
    sites = np.zeros(0, dtype=np.int64)
    if bridges:
        # A straight corridor takes a bridge with the least change to the draft.
        fit, straight = (possible == 15) & (room.reshape(inside.shape) >= 3), (draft == 5) | (draft == 10)
        sites = np.concatenate([_shuffled(np.flatnonzero(fit & part), rng) for part in (straight, ~straight)])
    for attempt in range(_ROUNDS):
        sides, parent = np.zeros(inside.size, dtype=np.uint8), np.arange(inside.size, dtype=np.int32)
        sites = sites[: _build_bridges(sides, parent, room, sites, bridges, columns)]
        blocked = np.empty_like(edges)
        blocked = blocked[: _span(sides, parent, room, edges, blocked, columns)]
        if not len(blocked):
            break
        # Full neighbours have walled some cells in. Next time, the ways in to those cells go first.
        edges = np.concatenate([blocked, edges])
        if attempt >= 3:
            edges[: 4 * len(blocked)] = _shuffled(edges[: 4 * len(blocked)], rng)
            trouble = np.isin(np.arange(inside.size), blocked >> 1).reshape(inside.shape)
            sites = sites[~grown(trouble, attempt // 2).ravel()[sites]]
    return sides.reshape(inside.shape)


def _edges(sides: Ints) -> Ints:
    return np.flatnonzero(np.stack([sides & 2, sides & 4], axis=-1)).astype(np.int32)


def _shuffled(values: Ints, rng: Rng) -> Ints:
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
def _span(sides: Buffer, parent: Buffer, room: Buffer, edges: Buffer, blocked: Buffer, columns: int) -> int:
    """Add each edge that joins two pieces and has room. Then list edges that would join the pieces left over."""
    refused = 0
    for edge in edges:
        cell, south = edge >> 1, edge & 1
        other = cell + (columns if south else 1)
        if count_sides(int(sides[cell])) < room[cell] and count_sides(int(sides[other])) < room[other]:
            if unite(parent, cell, other):
                sides[cell] |= 4 if south else 2
                sides[other] |= 1 if south else 8
        elif sides[cell] != 15 and sides[other] != 15:
            blocked[refused] = edge
            refused += 1
    count = 0
    for place in range(refused):
        edge = blocked[place]
        if unite(parent, edge >> 1, (edge >> 1) + (columns if edge & 1 else 1)):
            blocked[count] = edge
            count += 1
    return count
