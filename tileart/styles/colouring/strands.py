"""What can be measured of each strand: which path it is on, and how far along.

A *strand* is the part of a path that lies in one cell. A cell holds one, or two at a bridge, or one for each of its
tile's links. Each has a *slot* in its cell, counting from 0, and results are a grid for each slot.

Strands that run on into each other form a graph. Flooding it from every strand in turn finds each path's far end, which
also serves as the path's name. Flooding again from those ends gives the distances.
"""

from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Ints
from tileart.model.tiling import Tiling
from tileart.runtime.kernels import Buffer, kernel
from tileart.styles.bridges import upper_sides
from tileart.styles.symmetry import least_of_images


def _slots_by_side(tiling: Tiling) -> Ints:
    """For each side, row and column, the slot of the strand that leaves by it."""
    tileset = tiling.tileset
    sides = np.arange(tileset.sides, dtype=np.int8)[:, None, None]
    if not tileset.has_links:
        lower_sides = (tiling.path_sides & ~upper_sides(tiling)) * tiling.bridges
        return np.asarray(lower_sides >> sides & 1, dtype=np.int8)
    slots_by_tile = np.zeros((len(tileset.tiles), tileset.sides), dtype=np.int8)
    for number, tile in enumerate(tileset.tiles):
        for slot, link in enumerate(tile.links):
            slots_by_tile[number, link] = slot
    return np.asarray(slots_by_tile[tiling.tiles, (sides - tiling.turns) % tileset.sides])


class _StrandGraph:
    """A tiling's strands, numbered, and how they run on into each other."""

    def __init__(self, tiling: Tiling) -> None:
        self.tiling = tiling
        slots = _slots_by_side(tiling)
        last_slots = slots.max(axis=0)
        cells = np.arange(tiling.tiles.size, dtype=np.int32).reshape(tiling.tiles.shape)
        all_slots = range(int(last_slots.max()) + 1)
        self.by_slot = np.stack([np.where(last_slots >= slot, cells + slot * cells.size, cells) for slot in all_slots])
        """For each slot, row and column, the strand. A cell with fewer than others repeats its first."""
        self.by_side = np.take_along_axis(self.by_slot, slots, axis=0).reshape(-1, cells.size)
        """For each side, and each cell in reading order, the strand that leaves by it."""
        self.onward = self._find_onward_strands()
        """For each strand and side, the strand that it runs on to, or -1."""

    def _find_onward_strands(self) -> Ints:
        lattice = self.tiling.geometry
        open_sides = self.tiling.path_sides.ravel()
        onward = np.full((int(self.by_slot.max()) + 1, lattice.sides), -1, dtype=np.int32)
        for side, neighbours in enumerate(lattice.neighbours(self.tiling.border == "wrap").T):
            back = lattice.back[:, side]
            leads_out = open_sides >> side & 1 == 1
            leads_back = open_sides[neighbours] >> back & 1 == 1
            runs_on = (neighbours >= 0) & leads_out & leads_back
            onward[self.by_side[side, runs_on], side] = self.by_side[back[runs_on], neighbours[runs_on]]
        return onward

    def flood(self, sources: Ints) -> tuple[Ints, Ints]:
        """Each strand's distance from the first source on its path, and the strand of that path that is furthest."""
        distance, far_end, queue = (np.full(len(self.onward), -1, dtype=np.int32) for _ in range(3))
        _flood(distance, far_end, queue, self.onward.ravel(), sources.astype(np.int32))
        return distance, far_end

    def far_ends(self) -> Ints:
        """For each strand, a far end of its path. All the strands of a path have the same."""
        _, far_end = self.flood(np.arange(len(self.onward)))
        return far_end

    def as_grids(self, values: Ints) -> Ints:
        """A value for each strand, as a grid for each slot. A strand and its images all take the least of theirs."""
        if self.tiling.symmetry:
            least = least_of_images(self.tiling, values[self.by_side.T])
            values = values.copy()
            values[self.by_side.T] = least
        return np.asarray(values[self.by_slot])


@kernel
def _flood(distance: Buffer, far_end: Buffer, queue: Buffer, onward: Buffer, sources: Buffer) -> None:
    """Search breadth first from each source that no earlier search has reached."""
    sides = len(onward) // len(distance)
    for source in sources:
        if distance[source] >= 0:
            continue
        distance[source] = 0
        queue[0] = source
        head = 0
        tail = 1
        while head < tail:
            strand = queue[head]
            head += 1
            for side in range(sides):
                ahead = onward[sides * strand + side]
                if ahead >= 0 and distance[ahead] < 0:
                    distance[ahead] = distance[strand] + 1
                    queue[tail] = ahead
                    tail += 1
        for place in range(tail):
            far_end[queue[place]] = queue[tail - 1]


def distances(tiling: Tiling) -> Ints:
    """Each strand's steps from the maze's start or, on a path that has none, from a far end."""
    graph = _StrandGraph(tiling)
    sources = graph.far_ends()
    if tiling.maze:
        start = tiling.maze.start
        row, column = start.cell
        sources = np.append(graph.by_side[start.opening or 0, row * tiling.columns + column], sources)
    distance, _ = graph.flood(sources)
    return graph.as_grids(distance)


def shares_at_sides(tiling: Tiling) -> NDArray[np.float64]:
    """How far along its path each strand is where it leaves its cell, as a share of the greatest distance.

    It is by slot, cell and side, with NaN where the strand does not leave by that side.
    """
    graph = _StrandGraph(tiling)
    by_slot = distances(tiling)
    nearest = by_slot[:, tiling.inside].min()
    step = 1 / max(by_slot[:, tiling.inside].max() - nearest, 1)
    of_strands = np.zeros(len(graph.onward))
    of_strands[graph.by_slot] = (by_slot - nearest) * step
    of_next = np.where(graph.onward >= 0, of_strands[graph.onward], of_strands[:, None])
    halfway = (of_strands[:, None] + of_next) / 2

    strands = graph.by_slot.reshape(len(by_slot), -1)
    is_open = tiling.path_sides.reshape(-1, 1) >> np.arange(len(graph.by_side)) & 1 == 1
    # A cell with fewer strands than there are slots repeats its first, which has been counted already.
    is_own = strands // tiling.tiles.size == np.arange(len(strands))[:, None]
    leaves_by = is_open & (strands[..., None] == graph.by_side.T) & is_own[..., None]
    return np.where(leaves_by, halfway[strands], np.nan)


def path_colours(tiling: Tiling, count: int) -> Ints:
    """For each strand, one of so many colours, which its whole path shares.

    The longest paths choose first. Each takes what its neighbours use least, and then what is rarest.
    """
    graph = _StrandGraph(tiling)
    far_ends = np.where(tiling.path_sides > 0, graph.as_grids(graph.far_ends()), -1)
    names, path_numbers, sizes = np.unique(far_ends, return_inverse=True, return_counts=True)
    path_numbers = path_numbers.reshape(far_ends.shape).astype(np.int64)
    neighbours = _neighbouring_paths(tiling, path_numbers, len(names))
    colours = [-1] * len(names)
    uses = [0] * count
    for path in np.argsort(-sizes, kind="stable").tolist():
        if names[path] < 0:  # the cells that have no path
            continue
        taken = [colours[other] for other in neighbours[path]]
        _, _, colour = min((taken.count(colour), uses[colour], colour) for colour in range(count))
        colours[path] = colour
        uses[colour] += int(sizes[path])
    return np.asarray(np.array(colours).clip(0)[path_numbers])


def _neighbouring_paths(tiling: Tiling, path_numbers: Ints, count: int) -> list[list[int]]:
    """For each of so many paths, those that share a cell with it or lie in the next cell."""
    lattice = tiling.geometry
    grid_pairs = list(combinations(path_numbers, 2))
    for side, here, there in product(lattice.kind.forward_sides, path_numbers, path_numbers):
        grid_pairs.append((here, lattice.beyond(there, side, -1, tiling.border == "wrap")))
    keys = [(here * count + there)[(here != there) & (there >= 0)] for here, there in grid_pairs]
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for key in np.unique(np.concatenate(keys)).tolist():
        first, second = divmod(key, count)
        neighbours[first].append(second)
        neighbours[second].append(first)
    return neighbours
