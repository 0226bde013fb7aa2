"""Simulated solvers, and how far a maze is from troubling them as much as it should.

Each solver has one habit by which it picks a way at a fork, and backs out of dead ends. So it enters the whole of
every branch that it likes better than the route. The cells that it enters off the route are its waste.
"""

from typing import NamedTuple

from tileart.runtime.kernels import Buffer, helper

HABITS = NEAREST, BY_BLOCKS, LEFT_HAND, RIGHT_HAND, STRAIGHT_OR_LEFT, STRAIGHT_OR_RIGHT = range(6)
"""The first two head for the goal, as the crow flies and as a taxi drives. Each runs from both ends."""
TALLIES = 2 * len(HABITS) + 2
"""A count for each habit and end, and then the whole waste of the first habit from each end."""
_HABITS = len(HABITS)


class Tree(NamedTuple):
    """A perfect maze that hangs from its start. Side s of cell n has entry `stride * n + s`."""

    sides: Buffer
    up: Buffer
    """The side that leads towards the start. For the start itself, it is the side by which one comes in."""
    size: Buffer
    """How many cells hang from each, itself included."""
    height: Buffer
    ahead: Buffer
    """The cell beyond each side, past any bridges, or -1."""
    back: Buffer
    x: Buffer
    y: Buffer
    heading_x: Buffer
    """The outward direction of each side, in hundredths."""
    heading_y: Buffer
    near_border: Buffer
    stride: int
    start: int
    finish: int
    way_out: int


class Aims(NamedTuple):
    """What a maze of some grade should be like, in cells."""

    waste: Buffer
    """The least for each habit."""
    most_waste: int
    """For the solver that heads for the goal."""
    largest_trap: int
    """A branch counts for no more than this, so that one lucky guess cannot make a hard maze easy."""
    effort: int
    """Ten times the score."""
    route: int
    """Its least length."""
    border_percent: int
    """The most of the route that may lie near the border."""


@helper
def _tally(tree: Tree, tallies: Buffer, end: int, cell: int, entry: int, onward: int, side: int, most: int) -> None:
    """Charge a branch to each solver that would take it, having come from this end and in by the side `entry`."""
    first, goal, at = end * _HABITS, tree.start if end else tree.finish, tree.stride * cell
    branch, route = tree.ahead[at + side], tree.ahead[at + onward]
    cells = min(tree.size[branch], most)
    branch_x, branch_y = abs(tree.x[branch] - tree.x[goal]), abs(tree.y[branch] - tree.y[goal])
    route_x, route_y = abs(tree.x[route] - tree.x[goal]), abs(tree.y[route] - tree.y[goal])
    if branch_x * branch_x + branch_y * branch_y < route_x * route_x + route_y * route_y:
        tallies[first + NEAREST] += cells
        tallies[2 * _HABITS + end] += tree.size[branch]
    if branch_x + branch_y < route_x + route_y:
        tallies[first + BY_BLOCKS] += cells
    is_left = (side - entry) % tree.stride < (onward - entry) % tree.stride
    tallies[first + (LEFT_HAND if is_left else RIGHT_HAND)] += cells
    straighter = (tree.heading_x[at + onward] - tree.heading_x[at + side]) * tree.heading_x[at + entry]
    straighter += (tree.heading_y[at + onward] - tree.heading_y[at + side]) * tree.heading_y[at + entry]
    if straighter > (-1000 if is_left else 1000):
        tallies[first + STRAIGHT_OR_LEFT] += cells
    if straighter > (1000 if is_left else -1000):
        tallies[first + STRAIGHT_OR_RIGHT] += cells


@helper
def shortfall(tree: Tree, aims: Aims, tallies: Buffer) -> int:
    """How far the maze is from its aims, or 0 if it meets them all."""
    for place in range(TALLIES):
        tallies[place] = 0
    cell, onward, length, effort, by_border = tree.finish, tree.way_out, 0, 0, 0
    while True:
        at, behind = tree.stride * cell, tree.up[cell]
        branches = tree.sides[cell] & ~(1 << behind if cell != tree.start else 0)
        branches &= ~(1 << onward if cell != tree.finish else 0)
        length, by_border = length + 1, by_border + tree.near_border[cell]
        effort += 3 if branches and cell != tree.finish else 1
        for side in range(tree.stride if branches else 0):
            if branches >> side & 1 and cell != tree.finish:
                effort += 2 * tree.height[tree.ahead[at + side]]
                _tally(tree, tallies, 0, cell, behind, onward, side, aims.largest_trap)
            if branches >> side & 1 and cell != tree.start:
                _tally(tree, tallies, 1, cell, onward, behind, side, aims.largest_trap)
        if cell == tree.start:
            break
        cell, onward = tree.ahead[at + behind], tree.back[at + behind]
    missed: int = 2 * max(0, abs(effort - aims.effort) - aims.effort // 150) + 3 * max(0, aims.route - length)
    missed += 4 * max(0, by_border - length * aims.border_percent // 100)
    for end in range(2):
        missed += 2 * max(0, tallies[2 * _HABITS + end] - aims.most_waste)
        for habit in range(_HABITS):
            missed += (3 if habit == NEAREST else 1) * max(0, aims.waste[habit] - tallies[end * _HABITS + habit])
    return missed
