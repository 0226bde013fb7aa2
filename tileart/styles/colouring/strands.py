"""What can be measured of each strand: which path it is on, and how far along.

A cell holds one strand, or two at a bridge. Results are two grids: for the north-south way through each cell, and
for the east-west way. They differ only at bridges.
"""

import numpy as np

from tileart.grid import EAST, SIDES, SOUTH, Bools, Ints, beyond, opposite
from tileart.kernels import Buffer, kernel
from tileart.tiling import CROSSING, Tiling


def _numbers(tiling: Tiling) -> Ints:
    """The number of the strand by which each cell is entered from north or south, and from east or west."""
    cells = np.arange(tiling.tiles.size, dtype=np.int32).reshape(tiling.tiles.shape)
    bridges = (tiling.path_sides == CROSSING) & tiling.weave
    return np.stack([cells, np.where(bridges, cells + cells.size, cells)])


def _links(tiling: Tiling, numbers: Ints) -> Ints:
    """For each strand and side, the strand that it runs on to, or -1."""
    links = np.full((tiling.tiles.size * (1 + tiling.weave), 4), -1, dtype=np.int32)
    for side in SIDES:
        entered = np.where(tiling.path_sides >> opposite(side) & 1, numbers[side % 2], -1)
        leaves: Bools = tiling.path_sides >> side & 1 == 1
        links[numbers[side % 2][leaves], side] = beyond(entered, side, -1, tiling.border == "wrap")[leaves]
    return links


@kernel
def _spread(distance: Buffer, far_end: Buffer, queue: Buffer, links: Buffer, sources: Buffer) -> None:
    for source in sources:
        if distance[source] < 0:
            distance[source], queue[0], head, tail = 0, source, 0, 1
            while head < tail:
                strand = queue[head]
                head += 1
                for side in range(4):
                    ahead = links[4 * strand + side]
                    if ahead >= 0 and distance[ahead] < 0:
                        distance[ahead], queue[tail] = distance[strand] + 1, ahead
                        tail += 1
            for place in range(tail):
                far_end[queue[place]] = queue[tail - 1]


def _flood(links: Ints, sources: Ints) -> tuple[Ints, Ints]:
    """Each strand's distance from the first source on its path, and the strand of that path that is furthest."""
    distance, far_end, queue = (np.full(len(links), -1, dtype=np.int32) for _ in range(3))
    _spread(distance, far_end, queue, links.ravel(), sources.astype(np.int32))
    return distance, far_end


def distances(tiling: Tiling) -> Ints:
    """Steps from the maze's start or, on a path that has none, from a far end."""
    numbers = _numbers(tiling)
    links = _links(tiling, numbers)
    sources = _flood(links, np.arange(len(links)))[1]
    if tiling.maze:
        sources = np.append(numbers[(tiling.maze.start.opening or 0) % 2][tiling.maze.start.cell], sources)
    found: Ints = _flood(links, sources)[0][numbers]
    return found


def path_colours(tiling: Tiling, count: int) -> Ints:
    """A colour for each path. The longest choose first: what their neighbours use least, then what is rarest."""
    numbers = _numbers(tiling)
    links = _links(tiling, numbers)
    ends = np.where(tiling.path_sides > 0, _flood(links, np.arange(len(links)))[1][numbers], -1)
    names, flat, sizes = np.unique(ends, return_inverse=True, return_counts=True)
    owner, total = flat.reshape(ends.shape).astype(np.int64), len(names)
    facing = [(owner[0], owner[1])]
    facing += [
        (own, beyond(other, side, -1, tiling.border == "wrap"))
        for side in (EAST, SOUTH)
        for own in owner
        for other in owner
    ]
    keys = np.unique(np.concatenate([(a * total + b)[(a != b) & (b >= 0)] for a, b in facing]))
    neighbours: list[list[int]] = [[] for _ in names]
    for key in keys.tolist():
        first, second = divmod(key, total)
        neighbours[first].append(second)
        neighbours[second].append(first)
    colours, used = [-1] * total, [0] * count
    for path in np.argsort(-sizes, kind="stable").tolist():
        if names[path] >= 0:
            taken = [colours[other] for other in neighbours[path]]
            colours[path] = min((taken.count(colour), used[colour], colour) for colour in range(count))[2]
            used[colours[path]] += int(sizes[path])
    found: Ints = np.array(colours).clip(0)[owner]
    return found
