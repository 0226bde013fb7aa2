"""One loop on a grid of squares that crowds where it is asked to, by walking round a spanning tree.

1. The grid is halved again and again into rectangles, its *leaves*. They are small where the line is to crowd.
2. Each leaf gets an *island*, half as wide and high as itself, in its middle.
3. Causeways join the islands of neighbouring leaves into a tree. They are tried in a random order.
4. The land is then one piece with no lake, so its coast is one loop.

The coast runs through the middles of cells. So the land is held as *plots*: plot [r, c] is the square that has the
middles of cells [r, c] and [r + 1, c + 1] as its corners.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.shapes import EAST, NORTH, SOUTH, WEST
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import root, unite

_Floats = NDArray[np.floating]
_DISORDER = 6
"""How much chance counts in the order of the causeways, where twice the length counts for 1."""


class _Rectangles(NamedTuple):
    """Each array has an entry for each rectangle."""

    tops: Ints
    lefts: Ints
    heights: Ints
    widths: Ints

    @property
    def can_be_halved(self) -> Bools:
        """Whether each is larger than 2 × 2."""
        return np.asarray(self.heights + self.widths > 4)

    def only(self, chosen: Bools | Ints) -> "_Rectangles":
        return _Rectangles._make(values[chosen] for values in self)

    def sums_in(self, running_sums: _Floats) -> _Floats:
        """The sum within each of some values, given their `_running_sums`."""
        bottoms = self.tops + self.heights
        rights = self.lefts + self.widths
        to_the_right = running_sums[bottoms, rights] - running_sums[self.tops, rights]
        return np.asarray(to_the_right - running_sums[bottoms, self.lefts] + running_sums[self.tops, self.lefts])


def _running_sums(values: NDArray[np.generic]) -> _Floats:
    return np.pad(values.astype(float).cumsum(axis=0).cumsum(axis=1), (1, 0))


def _concatenate(parts: list[_Rectangles]) -> _Rectangles:
    return _Rectangles._make(np.concatenate(values) for values in zip(*parts, strict=True))


def walk_round_tree(inside: Bools, crowding: _Floats, rng: Rng) -> Ints:
    """For each cell, the sides by which the loop leaves it.

    `inside` is one piece of whole 2 × 2 blocks. `crowding` is the share of the cells about each that the loop should
    visit.
    """
    leaves = _divide(inside, crowding, rng)
    while True:
        islands = _islands_of(leaves)
        pairs, causeways, lengths = _possible_causeways(leaves, islands, inside.shape)
        # Short causeways tend to come first, so that a dark place is joined up within itself.
        costs = np.log2(lengths) + _DISORDER * rng.words(len(pairs)) / 2**32
        facing = np.flatnonzero((causeways.heights > 0) & (causeways.widths > 0))
        in_tree, trees = _span(len(leaves.tops), pairs, facing[np.argsort(costs[facing].round(4), kind="stable")])
        apart = pairs[trees[pairs[:, 0]] != trees[pairs[:, 1]]]
        if not len(apart):
            break
        # Some neighbours' islands do not face each other. Smaller ones will.
        is_halved = np.isin(np.arange(len(trees)), apart) & leaves.can_be_halved
        leaves = _concatenate([leaves.only(~is_halved), _halves_of(leaves.only(is_halved), rng)])

    land = np.zeros(inside.shape, dtype=bool)
    for top, left, height, width in zip(*_concatenate([islands, causeways.only(in_tree)]), strict=True):
        land[top : top + height, left : left + width] = True
    return _coast_of(land)


def _islands_of(leaves: _Rectangles) -> _Rectangles:
    tops = leaves.tops + (leaves.heights - 1) // 4
    lefts = leaves.lefts + (leaves.widths - 1) // 4
    return _Rectangles(tops, lefts, leaves.heights // 2, leaves.widths // 2)


def _divide(inside: Bools, crowding: _Floats, rng: Rng) -> _Rectangles:
    """Leaves that cover the shape. Their sides are even."""
    cells_inside = _running_sums(inside)
    cells_wanted = _running_sums(crowding.round(3))
    rows, columns = inside.shape
    waiting = _Rectangles._make(np.array([[0], [0], [rows // 2 * 2], [columns // 2 * 2]]))
    leaves = []
    while len(waiting.tops):
        waiting = waiting.only(waiting.sums_in(cells_inside) > 0)
        # The coast of a leaf's island is as long as its width and height together. Halving it adds its shorter side.
        coast = waiting.heights + waiting.widths
        gain = np.minimum(waiting.heights, waiting.widths)
        wants_more = waiting.sums_in(cells_wanted) > coast + gain * rng.words(len(coast)) / 2**32
        is_partly_outside = waiting.sums_in(cells_inside) < waiting.heights * waiting.widths
        is_halved = (wants_more | is_partly_outside) & waiting.can_be_halved
        leaves.append(waiting.only(~is_halved))
        waiting = _halves_of(waiting.only(is_halved), rng)
    return _concatenate(leaves)


def _halves_of(wholes: _Rectangles, rng: Rng) -> _Rectangles:
    """Each rectangle cut across its longer side. One that is about square goes either way, so that no grain shows."""
    tops, lefts, heights, widths = wholes
    is_about_square = 3 * np.maximum(widths, heights) < 4 * np.minimum(widths, heights)
    is_wide = np.where(is_about_square, rng.many_below(len(tops), 2) == 1, widths > heights)
    first_heights = np.where(is_wide, heights, heights // 4 * 2)
    first_widths = np.where(is_wide, widths // 4 * 2, widths)
    down = first_heights * ~is_wide
    across = first_widths * is_wide
    firsts = _Rectangles(tops, lefts, first_heights, first_widths)
    return _concatenate([firsts, _Rectangles(tops + down, lefts + across, heights - down, widths - across)])


def _possible_causeways(
    leaves: _Rectangles, islands: _Rectangles, shape: tuple[int, ...]
) -> tuple[Ints, _Rectangles, Ints]:
    """The pairs of neighbouring leaves, the causeway between the islands of each, and its length.

    Where the islands do not face each other, the causeway has no breadth.
    """
    leaf_at = np.full(shape, -1)
    for number, (top, left, height, width) in enumerate(zip(*leaves, strict=True)):
        leaf_at[top : top + height, left : left + width] = number
    level_pairs, level = _level_causeways(leaf_at, islands)
    upright_pairs, upright = _level_causeways(leaf_at.T, _transpose(islands))
    lengths = np.concatenate([level.widths, upright.widths])
    return np.concatenate([level_pairs, upright_pairs]), _concatenate([level, _transpose(upright)]), lengths


def _transpose(rectangles: _Rectangles) -> _Rectangles:
    return _Rectangles(rectangles.lefts, rectangles.tops, rectangles.widths, rectangles.heights)


def _level_causeways(leaf_at: Ints, islands: _Rectangles) -> tuple[Ints, _Rectangles]:
    side_by_side = np.column_stack([leaf_at[:, :-1].ravel(), leaf_at[:, 1:].ravel()])
    are_two_leaves = (side_by_side[:, 0] != side_by_side[:, 1]) & (side_by_side.min(axis=1) >= 0)
    pairs = np.unique(side_by_side[are_two_leaves], axis=0)
    west = islands.only(pairs[:, 0])
    east = islands.only(pairs[:, 1])
    tops = np.maximum(west.tops, east.tops)
    heights = np.minimum(west.tops + west.heights, east.tops + east.heights) - tops
    lefts = west.lefts + west.widths
    return pairs, _Rectangles(tops, lefts, heights, east.lefts - lefts)


def _span(count: int, pairs: Ints, order: Ints) -> tuple[Bools, Ints]:
    """Kruskal's algorithm: which pairs it joins when it tries these in order, and each of so many leaves' tree."""
    parents = list(range(count))
    is_used = np.zeros(len(pairs), dtype=bool)
    is_used[order] = [unite(parents, first, second) for first, second in pairs[order].tolist()]
    return is_used, np.array([root(parents, leaf) for leaf in range(count)])


def _coast_of(land: Bools) -> Ints:
    """For each cell, the sides that have land on one hand and water on the other."""
    plots = np.pad(land, (1, 0))
    north_west = plots[:-1, :-1]
    north_east = plots[:-1, 1:]
    south_west = plots[1:, :-1]
    south_east = plots[1:, 1:]
    sides = (north_west != north_east) << NORTH | (north_east != south_east) << EAST
    sides |= (south_west != south_east) << SOUTH | (north_west != south_west) << WEST
    return np.asarray(sides, dtype=np.uint8)


def trace_loop(sides: Ints) -> Points:
    """The middles of the cells of a loop, in order."""
    columns = sides.shape[1]
    steps = {NORTH: -columns, EAST: 1, SOUTH: columns, WEST: -1}
    open_sides = sides.ravel().tolist()
    first = int(np.flatnonzero(sides)[0])
    cells = [first]
    side = EAST  # the first cell in reading order is a top left corner
    while (cell := cells[-1] + steps[side]) != first:
        cells.append(cell)
        way_back = (side + 2) % 4
        side = (open_sides[cell] ^ 1 << way_back).bit_length() - 1
    rows_of_cells, columns_of_cells = np.divmod(cells, columns)
    return np.asarray(columns_of_cells + 0.5 + 1j * (rows_of_cells + 0.5))
