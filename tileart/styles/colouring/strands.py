"""What can be measured of each strand: which path it is on, and how far along.

A cell holds one strand, or two at a bridge, or one for each of its tile's links. Results are a grid for each of
those: for squares, the north-south way and then the east-west way, which differ only at bridges.
"""

from itertools import combinations

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.model.tiling import CROSSING, Tiling
from tileart.runtime.kernels import Buffer, kernel
from tileart.styles.symmetry import least_of_images


def _slots(tiling: Tiling) -> Ints:
    """For each side and cell, which of the cell's strands leaves by it."""
    tileset, sides = tiling.tileset, np.arange(tiling.tileset.sides)[:, None, None]
    if not tileset.has_links:
        return np.asarray(sides % 2 * ((tiling.path_sides == CROSSING) & tiling.weave), dtype=np.int8)
    own = [
        [next((n for n, link in enumerate(t.links) if side in link), 0) for side in sides.ravel()]
        for t in tileset.tiles
    ]
    slots: Ints = np.array(own)[tiling.tiles, (sides - tiling.turns) % tileset.sides]
    return slots


def _numbers(tiling: Tiling) -> Ints:
    """The number of each of a cell's strands. A cell with fewer than others repeats its first."""
    cells, most = np.arange(tiling.tiles.size, dtype=np.int32).reshape(tiling.tiles.shape), _slots(tiling).max(axis=0)
    return np.stack([np.where(most >= n, cells + n * cells.size, cells) for n in range(max(int(most.max()) + 1, 2))])


def _strands_by_side(tiling: Tiling, numbers: Ints) -> Ints:
    """For each side, and each cell in reading order, the number of the strand that leaves by it."""
    return np.take_along_axis(numbers, _slots(tiling), axis=0).reshape(-1, tiling.tiles.size)


def _links(tiling: Tiling, numbers: Ints) -> Ints:
    """For each strand and side, the strand that it runs on to, or -1."""
    lattice, strands = tiling.geometry, _strands_by_side(tiling, numbers)
    links, open_sides = np.full((int(numbers.max()) + 1, lattice.sides), -1, dtype=np.int32), tiling.path_sides.ravel()
    for side, others in enumerate(lattice.neighbours(tiling.border == "wrap").T):
        back = lattice.back[:, side]
        joined = (others >= 0) & (open_sides >> side & open_sides[others] >> back & 1 == 1)
        links[strands[side, joined], side] = strands[back[joined], others[joined]]
    return links


@kernel
def _spread(distance: Buffer, far_end: Buffer, queue: Buffer, links: Buffer, sources: Buffer) -> None:
    sides = len(links) // len(distance)
    for source in sources:
        if distance[source] < 0:
            distance[source], queue[0], head, tail = 0, source, 0, 1
            while head < tail:
                strand = queue[head]
                head += 1
                for side in range(sides):
                    ahead = links[sides * strand + side]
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


def _made_symmetric(tiling: Tiling, numbers: Ints, values: Ints) -> Ints:
    """A value for each strand. In a symmetric tiling, a strand and its images all take the least of theirs."""
    if not tiling.symmetry:
        return values
    strands = _strands_by_side(tiling, numbers).T
    shared = values.copy()
    shared[strands] = least_of_images(tiling, values[strands])
    return shared


def distances(tiling: Tiling) -> Ints:
    """Steps from the maze's start or, on a path that has none, from a far end."""
    numbers = _numbers(tiling)
    links = _links(tiling, numbers)
    sources = _flood(links, np.arange(len(links)))[1]
    if tiling.maze:
        sources = np.append(numbers[(tiling.maze.start.opening or 0) % 2][tiling.maze.start.cell], sources)
    found: Ints = _made_symmetric(tiling, numbers, _flood(links, sources)[0])[numbers]
    return found


def path_colours(tiling: Tiling, count: int) -> Ints:
    """A colour for each path. The longest choose first: what their neighbours use least, then what is rarest."""
    numbers = _numbers(tiling)
    links = _links(tiling, numbers)
    far_ends = _made_symmetric(tiling, numbers, _flood(links, np.arange(len(links)))[1])
    ends = np.where(tiling.path_sides > 0, far_ends[numbers], -1)
    names, flat, sizes = np.unique(ends, return_inverse=True, return_counts=True)
    owner, total = flat.reshape(ends.shape).astype(np.int64), len(names)
    facing = list(combinations(owner, 2))
    facing += [
        (own, tiling.geometry.beyond(other, side, -1, tiling.border == "wrap"))
        for side in tiling.geometry.kind.forward_sides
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
