"""Changing a perfect maze until it meets its aims.

A swap opens one wall, and closes another on the loop that this makes. It is kept if the maze got better.
"""

import math
from functools import lru_cache

import numpy as np

from tileart.geometry.arrays import Bools, Ints, number_of
from tileart.model.grid import Grid
from tileart.model.tiling import End
from tileart.runtime.feedback import Deadline
from tileart.runtime.kernels import Buffer, compile_kernel, helper, is_numba_started, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.graph import count_sides, flood, side_of
from tileart.solvers.habits import TALLIES, Aims, Tree, shortfall

_WORTH_COMPILING = 400_000
"""Swaps times cells."""
_MOST_WORK = 3_000_000_000
_SWAPS_PER_CELL = 30
_ROUNDS = 30


def tuned(
    inner: Ints, grid: Grid, room: Ints, ends: tuple[End, End], aims: Aims, fixed: Ints, rng: Rng, deadline: Deadline
) -> Ints:
    """The tree after swaps. No cell gets more paths than its `room`, and the paths in `fixed` stay open.

    A cell with four fixed paths is a bridge.
    """
    cells = np.flatnonzero(grid.inside & (np.bitwise_count(fixed) < 4))
    tree = _tree(inner, grid, cells, ends)
    marks, tallies, state = np.zeros(inner.size, dtype=np.int64), np.zeros(TALLIES, dtype=np.int64), rng.for_kernel()
    _hang(marks, tree)
    # A swap costs about as much as the route is long, so a very large maze gets fewer.
    swaps = min(_SWAPS_PER_CELL * len(cells) + min(len(cells), 150) ** 2, _MOST_WORK // len(cells)) // _ROUNDS + 1
    search = (
        compile_kernel(_improve) if is_numba_started() or _ROUNDS * swaps * len(cells) > _WORTH_COMPILING else _improve
    )
    for _ in range(_ROUNDS):
        deadline.check("grading the maze")
        marks[:] = 0
        if not search(marks, tree, aims, tallies, cells, room.ravel(), fixed.ravel(), state, swaps):
            break
    return np.asarray(tree.sides.reshape(inner.shape), dtype=inner.dtype)


def _tree(inner: Ints, grid: Grid, cells: Ints, ends: tuple[End, End]) -> Tree:
    lattice, ahead, size = grid.geometry, grid.neighbours(), inner.size
    is_bridge = np.ones(size + 1, dtype=bool)
    is_bridge[cells] = is_bridge[-1] = False
    while (over := is_bridge[ahead]).any():
        ahead = np.where(over, ahead[ahead, np.arange(lattice.sides)], ahead)
    places, ways = lattice.centres.ravel(), lattice.doors_of(*lattice.cells)[1].ravel()
    start, finish = (number_of(end.cell, grid.columns) for end in ends)
    up = np.full(size, ends[0].opening or 0)
    tables = inner.ravel(), up, np.zeros(size), np.zeros(size), ahead.ravel(), lattice.back.ravel()
    # The nudge keeps halves off a rounding step, so that every machine agrees.
    measures = (np.floor(100 * part + 0.513) for part in (places.real, places.imag, ways.real, ways.imag))
    arrays = (np.array(table, dtype=np.int64) for table in (*tables, *measures, near_border(grid)))
    return Tree._make([*arrays, lattice.sides, start, finish, ends[1].opening or 0])


@lru_cache(maxsize=16)  # a series of mazes shares a few grids
def near_border(grid: Grid) -> Bools:
    """The cells within three of the border or, in a small maze, within fewer. The array is flat."""
    steps = flood(grid.exits(), grid.geometry, np.flatnonzero(grid.rim())).distance
    return (steps >= 0) & (steps < min(max(math.isqrt(int(grid.inside.sum())) // 8, 1), 3))


@helper
def _measure(tree: Tree, cell: int) -> None:
    """Work out a cell's size and height from those of the cells that hang from it."""
    size, height = 1, 0
    below = tree.sides[cell] & ~(1 << tree.up[cell] if cell != tree.start else 0)
    while below:
        other = tree.ahead[tree.stride * cell + side_of(below & -below)]
        size, height, below = size + tree.size[other], max(height, tree.height[other] + 1), below & below - 1
    tree.size[cell], tree.height[cell] = size, height


@helper
def _above(tree: Tree, cell: int) -> int:
    above: int = tree.ahead[tree.stride * cell + tree.up[cell]]
    return above


@kernel
def _hang(queue: Buffer, tree: Tree) -> None:
    queue[0], head, tail = tree.start, 0, 1
    while head < tail:
        cell, head = queue[head], head + 1
        for side in range(tree.stride):
            if tree.sides[cell] >> side & 1 and (cell == tree.start or side != tree.up[cell]):
                queue[tail] = tree.ahead[tree.stride * cell + side]
                tree.up[queue[tail]] = tree.back[tree.stride * cell + side]
                tail += 1
    for place in range(tail - 1, -1, -1):
        _measure(tree, queue[place])


@helper
def _toggle(tree: Tree, cell: int, side: int) -> None:
    tree.sides[cell] ^= 1 << side
    tree.sides[tree.ahead[tree.stride * cell + side]] ^= 1 << tree.back[tree.stride * cell + side]


@helper
def _swap(tree: Tree, cell: int, side: int, top: int, fork: int) -> None:
    """Cut off what hangs from `top`, and hang it by this side of one of its cells. The loop closes at `fork`."""
    former = _above(tree, top)
    _toggle(tree, top, tree.up[top])
    _toggle(tree, cell, side)
    while True:
        was, tree.up[cell] = tree.up[cell], side
        if cell == top:
            break
        cell, side = tree.ahead[tree.stride * cell + was], tree.back[tree.stride * cell + was]
    for first in (former, top):
        cell = first
        while cell != fork:
            _measure(tree, cell)
            cell = _above(tree, cell)
    # Above the loop no size changes, and a height only if the one below it did.
    while True:
        height = tree.height[fork]
        _measure(tree, fork)
        if fork == tree.start or tree.height[fork] == height:
            break
        fork = _above(tree, fork)


@kernel
def _improve(
    marks: Buffer,
    tree: Tree,
    aims: Aims,
    tallies: Buffer,
    cells: Buffer,
    room: Buffer,
    fixed: Buffer,
    state: Buffer,
    swaps: int,
) -> int:
    """Try so many swaps, and give the shortfall that is left."""
    best = shortfall(tree, aims, tallies)
    for attempt in range(1, swaps + 1):
        cell, side = cells[draw(state, len(cells))], draw(state, tree.stride)
        other = tree.ahead[tree.stride * cell + side]
        if not best or other < 0 or tree.sides[cell] >> side & 1:
            continue
        if count_sides(tree.sides[cell]) >= room[cell] or count_sides(tree.sides[other]) >= room[other]:
            continue
        while other != tree.start:
            marks[other], other = attempt, _above(tree, other)
        fork, steps = cell, 0
        while fork != tree.start and marks[fork] != attempt:
            fork, steps = _above(tree, fork), steps + 1
        top = cell
        for _ in range(draw(state, steps)):
            top = _above(tree, top)
        closed = tree.up[top]
        if not steps or fixed[top] >> closed & 1:
            continue
        _swap(tree, cell, side, top, fork)
        missed = shortfall(tree, aims, tallies)
        # A small maze soon has no better swap left, so it may also take one that is as good.
        if missed < best + (len(cells) < 400):
            best = missed
        else:
            _swap(tree, top, closed, cell, fork)
    return best
