"""Checking what a generator claims of its paths: that they are connected, or have no loops, or no branches.

The paths are a graph, with a node for each cell that has any and a second for the other deck of a bridge. Joining the
nodes link by link, some links *merge* two pieces and the rest close loops. So the number of merges tells both
whether the paths are connected and whether they hold a loop.
"""

from typing import NamedTuple

import numpy as np

from tileart.checker.meetings import Meetings, refuse_cells
from tileart.geometry.arrays import Bools, Ints
from tileart.model.tiling import Tiling
from tileart.runtime.errors import CheckFailed


class _LinksOnSide(NamedTuple):
    """For each cell: its node at some side, the node that lies across it, and whether a path links the two."""

    nodes: Ints
    met: Ints
    is_linked: Bools


def deck_of(open_sides: Ints | int, side: Ints | int) -> Ints:
    """Which of a bridge's two decks, 0 or 1, leaves by this side."""
    earlier_sides = open_sides & ((1 << side) - 1)
    return np.asarray(np.bitwise_count(earlier_sides) % 2)


def check_claims(tiling: Tiling, meetings: Meetings) -> None:
    """Raise `CheckFailed` unless the tiling's paths are all that its `claims` say."""
    open_sides = tiling.path_sides
    nodes = np.arange(open_sides.size, dtype=np.int32).reshape(open_sides.shape)
    nodes[open_sides == 0] = -1
    node_count = np.count_nonzero(open_sides)
    number_limit = nodes.size
    nodes_by_side: list[Ints] = [nodes] * tiling.tileset.sides
    if tiling.weave:
        is_bridge = tiling.bridges
        node_count += np.count_nonzero(is_bridge)
        number_limit *= 2
        nodes_by_side = [
            np.where(is_bridge & (deck_of(open_sides, side) == 1), nodes + nodes.size, nodes)
            for side in range(tiling.tileset.sides)
        ]

    links = _find_links(tiling, meetings, nodes_by_side)
    merges = _count_merges_by_runs(links, nodes, number_limit)
    piece_count = node_count - merges
    if "connected" in tiling.claims and piece_count > 1:
        raise CheckFailed(f"the paths are in {piece_count} pieces, not one")
    if "no loops" in tiling.claims and sum(np.count_nonzero(side.is_linked) for side in links) != merges:
        raise CheckFailed("the paths hold a loop")
    if "no branches" in tiling.claims:
        refuse_cells(np.bitwise_count(open_sides) > 2, "holds a branch")


def _find_links(tiling: Tiling, meetings: Meetings, nodes_by_side: list[Ints]) -> list[_LinksOnSide]:
    """Each link once: by half of the sides where every side meets its opposite, and otherwise from its lower node."""
    kind = tiling.geometry.kind
    meets_opposite = kind.tile_shape is not None and kind.sides % 2 == 0
    # Side 1 comes first since it leads along the row, which makes `_count_merges_by_runs` quick.
    sides = range(1, 1 + kind.sides // 2) if meets_opposite else range(kind.sides)
    links = []
    for side in sides:
        nodes = nodes_by_side[side]
        met = meetings.values_opposite(nodes_by_side, side)
        is_open = (tiling.path_sides & (1 << side)) > 0
        is_counted_here = (met >= 0) if meets_opposite else (met >= nodes)
        links.append(_LinksOnSide(nodes, met, is_open & is_counted_here))
    return links


def _count_merges_by_runs(links: list[_LinksOnSide], nodes: Ints, number_limit: int) -> int:
    """How many of the links merge two pieces.

    On the first side, many nodes are linked to the next in number. One running sum makes each such run a single node,
    which leaves far less for `count_merges`.
    """
    first, *others = links
    leads_to_next = first.is_linked & (first.nodes == nodes) & (first.met == nodes + 1)
    continues_a_run = np.zeros(number_limit + 1, dtype=bool)
    continues_a_run[1 : nodes.size + 1] = leads_to_next.ravel()
    run_of = np.cumsum(~continues_a_run[:-1], dtype=np.int32) - 1
    starts = []
    ends = []
    for side in (first._replace(is_linked=first.is_linked & ~leads_to_next), *others):
        linked = np.flatnonzero(side.is_linked)
        starts.append(side.nodes.take(linked))
        ends.append(side.met.take(linked))
    run_count = int(run_of[-1]) + 1
    between_runs = count_merges(run_of.take(np.concatenate(starts)), run_of.take(np.concatenate(ends)), run_count)
    return int(np.count_nonzero(continues_a_run)) + between_runs


def count_merges(starts: Ints, ends: Ints, node_count: int) -> int:
    """How many of these links merge two pieces.

    In each round every node points to its lowest neighbour, pointers are followed to their roots, and each root's
    nodes shrink to one. Links whose ends are then the same node have done their work.
    """
    merges = 0
    while len(starts):
        root = np.arange(node_count)
        np.minimum.at(root, np.maximum(starts, ends), np.minimum(starts, ends).astype(root.dtype))
        roots = np.flatnonzero(root == np.arange(node_count))
        while not np.array_equal(root, roots_root := root.take(root, mode="clip")):
            root = roots_root
        new_number = np.empty(node_count, dtype=np.intp)
        new_number[roots] = np.arange(len(roots))
        new_number = new_number.take(root, mode="clip")
        merges += node_count - len(roots)
        node_count = len(roots)
        starts = new_number.take(starts, mode="clip")
        ends = new_number.take(ends, mode="clip")
        still_apart = np.flatnonzero(starts != ends)
        starts = starts.take(still_apart)
        ends = ends.take(still_apart)
    return merges
