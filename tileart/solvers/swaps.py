"""Tuning a perfect maze to a grade, by hill climbing.

A *swap* opens one wall, which makes a loop, and closes another wall on that loop. The maze is then perfect again. The
swap is kept if the maze came nearer to its targets (`strategies.py`), and is otherwise undone.

The maze is held as a tree that hangs from its start, and each cell knows the size and the height of what hangs from
it. A swap changes those only on its loop and above it, so it costs about as much as the route is long.
"""

import numpy as np

from tileart.geometry.arrays import Ints, number_of
from tileart.model.grid import Grid
from tileart.model.tiling import PATHS_OF_A_BRIDGE, End
from tileart.runtime.feedback import Deadline
from tileart.runtime.kernels import Buffer, compile_kernel, compile_once_repaid, helper, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.bridges import FEWEST_PATHS_OF_A_HUB
from tileart.solvers.graph import DEGREE, count_sides, follow_path, links_as_views, side_of, sides_in
from tileart.solvers.spanning import TreeRules
from tileart.solvers.strategies import TALLIES, GradeTargets, RootedMaze, near_border, shortfall

_WORTH_COMPILING = 400_000
_MOST_WORK = 3_000_000_000
"""These two are swaps times cells."""
_SWAPS_PER_CELL = 30
_CELLS_WITH_EXTRA_SWAPS = 150
"""A small maze is harder to tune, so it also gets a swap for each pair of its cells, up to so many cells."""
_SMALL_MAZE = 400
"""With fewer cells, a maze soon has no better swap left, so it also takes one that is just as good."""
_ROUNDS = 30
_HALF_AND_A_NUDGE = 0.513
"""Rounds a number when it is added before the floor. The nudge keeps halves off the step, so that machines agree."""


def tune(
    tree: Ints, grid: Grid, rules: TreeRules, ends: tuple[End, End], targets: GradeTargets, rng: Rng, deadline: Deadline
) -> Ints:
    """The tree after swaps that bring it near its targets. It still keeps to the rules, and has the same bridges."""
    is_bridge = (DEGREE[tree] == PATHS_OF_A_BRIDGE) & rules.is_weave
    cells = np.flatnonzero(grid.inside & ~is_bridge)
    maze = _as_rooted_maze(tree, grid, ends)
    fixed = rules.kept.flatten()
    if is_bridge.any():
        _lead_over_bridges(maze, fixed, tree, np.flatnonzero(is_bridge), grid)
    # A hub that lost a path would be taken for a bridge.
    fewest_paths = FEWEST_PATHS_OF_A_HUB if rules.is_weave else 0
    marks = np.zeros(tree.size, dtype=np.int64)
    tallies = np.zeros(TALLIES, dtype=np.int64)
    state = rng.for_kernel()
    _hang_from_start(marks, maze)  # it borrows the marks as its queue

    wanted_swaps = _SWAPS_PER_CELL * len(cells) + min(len(cells), _CELLS_WITH_EXTRA_SWAPS) ** 2
    swaps_to_a_round = min(wanted_swaps, _MOST_WORK // len(cells)) // _ROUNDS + 1
    is_worth_compiling = _ROUNDS * swaps_to_a_round * len(cells) > _WORTH_COMPILING
    try_swaps = compile_kernel(_try_swaps) if is_worth_compiling else _try_few_swaps
    most_paths = rules.room.ravel()
    for _ in range(_ROUNDS):
        deadline.check("grading the maze")
        marks[:] = 0
        shortfall_left = try_swaps(
            marks, maze, targets, tallies, cells, most_paths, fixed, fewest_paths, state, swaps_to_a_round
        )
        if not shortfall_left:
            break
    return np.asarray(maze.sides.reshape(tree.shape), dtype=tree.dtype)


def _as_rooted_maze(tree: Ints, grid: Grid, ends: tuple[End, End]) -> RootedMaze:
    """The tables of the maze. It has yet to be hung from its start."""
    lattice = grid.geometry
    start, finish = ends
    _, headings = lattice.doors_of(*lattice.cells)

    def table(values: object) -> Ints:
        return np.array(values, dtype=np.int64).ravel()

    def in_hundredths(values: Buffer) -> Ints:
        return table(np.floor(100 * values + _HALF_AND_A_NUDGE))

    return RootedMaze(
        sides=table(tree),
        up=np.full(tree.size, start.opening or 0, dtype=np.int64),
        size=np.zeros(tree.size, dtype=np.int64),
        height=np.zeros(tree.size, dtype=np.int64),
        ahead=table(grid.neighbours()),
        back=table(lattice.back),
        x=in_hundredths(lattice.centres.real),
        y=in_hundredths(lattice.centres.imag),
        heading_x=in_hundredths(headings.real),
        heading_y=in_hundredths(headings.imag),
        near_border=table(near_border(grid)),
        stride=lattice.sides,
        start=number_of(start.cell, grid.columns),
        finish=number_of(finish.cell, grid.columns),
        way_out=finish.opening or 0,
    )


def _lead_over_bridges(maze: RootedMaze, fixed: Ints, tree: Ints, bridges: Ints, grid: Grid) -> None:
    """Take the bridges out of the maze's tables. A deck becomes a fixed path from ramp to ramp."""
    links = links_as_views(grid.geometry)
    sides = tree.ravel().data
    for link in np.flatnonzero(np.isin(maze.ahead, bridges)).tolist():
        cell, side = divmod(link, maze.stride)
        if side in sides_in(sides[cell]):
            maze.ahead[link], maze.back[link], _ = follow_path(sides, links, cell, side)
            fixed[cell] |= 1 << side
        else:
            maze.ahead[link] = -1


@helper
def _measure(maze: RootedMaze, cell: int) -> None:
    """Work out a cell's size and height from those of the cells that hang from it."""
    size = 1
    height = 0
    ways_down = maze.sides[cell]
    if cell != maze.start:
        ways_down &= ~(1 << maze.up[cell])
    while ways_down:
        way = ways_down & -ways_down  # the lowest
        ways_down ^= way
        below = maze.ahead[maze.stride * cell + side_of(way)]
        size += maze.size[below]
        height = max(height, maze.height[below] + 1)
    maze.size[cell] = size
    maze.height[cell] = height


@helper
def _parent(maze: RootedMaze, cell: int) -> int:
    """The next cell on the way to the start."""
    above: int = maze.ahead[maze.stride * cell + maze.up[cell]]
    return above


@kernel
def _hang_from_start(queue: Buffer, maze: RootedMaze) -> None:
    """Find each cell's way up by a breadth-first search, and then measure the cells from the bottom up."""
    queue[0] = maze.start
    head = 0
    tail = 1
    while head < tail:
        cell = queue[head]
        head += 1
        for side in range(maze.stride):
            leads_up = cell != maze.start and side == maze.up[cell]
            if maze.sides[cell] >> side & 1 and not leads_up:
                below = maze.ahead[maze.stride * cell + side]
                maze.up[below] = maze.back[maze.stride * cell + side]
                queue[tail] = below
                tail += 1
    for place in range(tail - 1, -1, -1):
        _measure(maze, queue[place])


@helper
def _toggle_wall(maze: RootedMaze, cell: int, side: int) -> None:
    link = maze.stride * cell + side
    maze.sides[cell] ^= 1 << side
    maze.sides[maze.ahead[link]] ^= 1 << maze.back[link]


@helper
def _swap(maze: RootedMaze, cell: int, side: int, top: int, common_ancestor: int) -> None:
    """Cut off what hangs from `top`, and hang it by this side of one of its cells.

    `common_ancestor` is where the ways up from the two sides of that wall meet.
    """
    former_parent = _parent(maze, top)
    _toggle_wall(maze, top, maze.up[top])
    _toggle_wall(maze, cell, side)
    # From this cell to `top`, the way up turns round.
    while True:
        old_link = maze.stride * cell + maze.up[cell]
        maze.up[cell] = side
        if cell == top:
            break
        cell = maze.ahead[old_link]
        side = maze.back[old_link]
    for lowest in (former_parent, top):
        cell = lowest
        while cell != common_ancestor:
            _measure(maze, cell)
            cell = _parent(maze, cell)
    # Above the loop no size changes, and a height only if the one below it did.
    while True:
        height = maze.height[common_ancestor]
        _measure(maze, common_ancestor)
        if common_ancestor == maze.start or maze.height[common_ancestor] == height:
            break
        common_ancestor = _parent(maze, common_ancestor)


@helper
def _find_fork(maze: RootedMaze, marks: Buffer, mark: int, cell: int, neighbour: int) -> tuple[int, int]:
    """Where the ways up from two cells meet, and how many steps that is above the first. `mark` must be a new one."""
    while neighbour != maze.start:
        marks[neighbour] = mark
        neighbour = _parent(maze, neighbour)
    steps = 0
    while cell != maze.start and marks[cell] != mark:
        cell = _parent(maze, cell)
        steps += 1
    return cell, steps


@kernel
def _try_swaps(
    marks: Buffer,
    maze: RootedMaze,
    targets: GradeTargets,
    tallies: Buffer,
    cells: Buffer,
    most_paths: Buffer,
    fixed: Buffer,
    fewest_paths: int,
    state: Buffer,
    swaps: int,
) -> int:
    """Try so many swaps, and give the shortfall that is left. No cell with just `fewest_paths` loses one."""
    best = shortfall(maze, targets, tallies)
    takes_ties = len(cells) < _SMALL_MAZE
    for attempt in range(1, swaps + 1):
        if not best:
            break
        # The wall to open
        cell = cells[draw(state, len(cells))]
        side = draw(state, maze.stride)
        neighbour = maze.ahead[maze.stride * cell + side]
        if neighbour < 0 or maze.sides[cell] >> side & 1:
            continue
        if (
            count_sides(maze.sides[cell]) >= most_paths[cell]
            or count_sides(maze.sides[neighbour]) >= most_paths[neighbour]
        ):
            continue

        # The wall to close is the one above `top`.
        common_ancestor, steps = _find_fork(maze, marks, attempt, cell, neighbour)
        top = cell
        # With no steps this draws 0. Skipping the draw would change every seed's maze.
        for _ in range(draw(state, steps)):
            top = _parent(maze, top)
        closed_side = maze.up[top]
        if not steps or fixed[top] >> closed_side & 1:
            continue
        if count_sides(maze.sides[top]) == fewest_paths or count_sides(maze.sides[_parent(maze, top)]) == fewest_paths:
            continue

        _swap(maze, cell, side, top, common_ancestor)
        shortfall_left = shortfall(maze, targets, tallies)
        if shortfall_left < best or (shortfall_left == best and takes_ties):
            best = shortfall_left
        else:
            _swap(maze, top, closed_side, cell, common_ancestor)
    return best


_try_few_swaps = compile_once_repaid(_try_swaps)
