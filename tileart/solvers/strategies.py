"""Simulated solvers, and how far a maze is from troubling them as much as it should.

Each solver has one strategy by which it picks a way at a fork, and backs out of dead ends. So it enters the whole of
every branch that it likes better than the route. The cells that it enters off the route are its *waste*. That can be
added up in one walk along the route, given the size of each branch, with no need to run the solvers.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools
from tileart.model.grid import Grid
from tileart.runtime.kernels import Buffer, helper
from tileart.solvers.graph import flood

_STRATEGIES = 6
NEAREST, BY_BLOCKS, LEFT_HAND, RIGHT_HAND, STRAIGHT_OR_LEFT, STRAIGHT_OR_RIGHT = range(_STRATEGIES)
"""The first two head for the goal, as the crow flies and as a taxi drives. Each runs from both ends."""
_FROM_START, _FROM_FINISH = 0, 1
_WHOLE_WASTE = 2 * _STRATEGIES
TALLIES = _WHOLE_WASTE + 2
"""There is a tally for each end and strategy, and then the whole waste of the first strategy from each end."""
_AS_STRAIGHT = 1000
"""Two ways are equally straight if their cosines, in ten-thousandths, differ by no more than this."""

# What each cell by which a maze misses a target adds to its shortfall.
_COST_OF_EFFORT = 2
_COST_OF_A_SHORT_ROUTE = 3
_COST_BY_THE_BORDER = 4
_COST_OF_EXCESS_WASTE = 2
_COST_FOR_NEAREST = 3
_EFFORT_TOLERANCE = 150
"""The effort may be out by one part in so many."""
_WIDEST_BORDER = 3


class RootedMaze(NamedTuple):
    """A perfect maze that hangs from its start. Side s of cell n has entry `stride * n + s`."""

    sides: Buffer
    up: Buffer
    """The side that leads towards the start. For the start itself, it is the side by which one comes in."""
    size: Buffer
    """How many cells hang from each, itself included."""
    height: Buffer
    """The most steps that lead down from each."""
    ahead: Buffer
    """The cell beyond each side, past any bridges, or -1."""
    back: Buffer
    """The side by which that cell leads back."""
    x: Buffer
    """Each cell's centre, in hundredths."""
    y: Buffer
    heading_x: Buffer
    """The outward direction of each side, in hundredths."""
    heading_y: Buffer
    near_border: Buffer
    stride: int
    start: int
    finish: int
    way_out: int
    """The side by which one leaves the finish."""


class GradeTargets(NamedTuple):
    """What a maze of some grade should be like, in cells."""

    waste: Buffer
    """The least for each strategy."""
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


@lru_cache(maxsize=16)  # a series of mazes shares a few grids
def near_border(grid: Grid) -> Bools:
    """The cells within three of the border or, in a small maze, within fewer. The array is flat."""
    steps = flood(grid.exits(), grid.geometry, np.flatnonzero(grid.rim())).distance
    cells_across = math.isqrt(int(grid.inside.sum()))
    width = min(max(cells_across // 8, 1), _WIDEST_BORDER)
    return (steps >= 0) & (steps < width)


@helper
def _tally_branch(
    maze: RootedMaze, tallies: Buffer, end: int, cell: int, entry: int, onward: int, side: int, largest_trap: int
) -> None:
    """Charge the branch on this side to each solver that likes it better than the route's side `onward`.

    The solvers come from this `end`, and enter the cell by the side `entry`.
    """
    first_tally = end * _STRATEGIES
    first_link = maze.stride * cell
    goal = maze.finish if end == _FROM_START else maze.start
    branch = maze.ahead[first_link + side]
    route = maze.ahead[first_link + onward]
    waste = min(maze.size[branch], largest_trap)

    branch_x = abs(maze.x[branch] - maze.x[goal])
    branch_y = abs(maze.y[branch] - maze.y[goal])
    route_x = abs(maze.x[route] - maze.x[goal])
    route_y = abs(maze.y[route] - maze.y[goal])
    if branch_x * branch_x + branch_y * branch_y < route_x * route_x + route_y * route_y:
        tallies[first_tally + NEAREST] += waste
        tallies[_WHOLE_WASTE + end] += maze.size[branch]
    if branch_x + branch_y < route_x + route_y:
        tallies[first_tally + BY_BLOCKS] += waste

    is_left = (side - entry) % maze.stride < (onward - entry) % maze.stride
    tallies[first_tally + (LEFT_HAND if is_left else RIGHT_HAND)] += waste

    # How much straighter the branch is than the route, as the difference of two dot products with the way in.
    apart_x = maze.heading_x[first_link + onward] - maze.heading_x[first_link + side]
    apart_y = maze.heading_y[first_link + onward] - maze.heading_y[first_link + side]
    straighter = apart_x * maze.heading_x[first_link + entry] + apart_y * maze.heading_y[first_link + entry]
    if straighter > (-_AS_STRAIGHT if is_left else _AS_STRAIGHT):
        tallies[first_tally + STRAIGHT_OR_LEFT] += waste
    if straighter > (_AS_STRAIGHT if is_left else -_AS_STRAIGHT):
        tallies[first_tally + STRAIGHT_OR_RIGHT] += waste


@helper
def _walk_route(maze: RootedMaze, tallies: Buffer, largest_trap: int) -> tuple[int, int, int]:
    """Walk up from the finish, tallying the branches. Give the route's length, effort and cells by the border."""
    for place in range(TALLIES):
        tallies[place] = 0
    length = effort = by_border = 0
    cell = maze.finish
    onward = maze.way_out
    while True:
        first_link = maze.stride * cell
        behind = maze.up[cell]
        is_start = cell == maze.start
        is_finish = cell == maze.finish
        branches = maze.sides[cell]
        if not is_start:
            branches &= ~(1 << behind)
        if not is_finish:
            branches &= ~(1 << onward)

        length += 1
        by_border += maze.near_border[cell]
        is_decision = branches != 0 and not is_finish
        effort += 3 if is_decision else 1
        if branches:
            for side in range(maze.stride):
                if not branches >> side & 1:
                    continue
                if not is_finish:
                    effort += 2 * maze.height[maze.ahead[first_link + side]]
                    _tally_branch(maze, tallies, _FROM_START, cell, behind, onward, side, largest_trap)
                if not is_start:
                    _tally_branch(maze, tallies, _FROM_FINISH, cell, onward, behind, side, largest_trap)
        if is_start:
            return length, effort, by_border
        cell = maze.ahead[first_link + behind]
        onward = maze.back[first_link + behind]


@helper
def shortfall(maze: RootedMaze, targets: GradeTargets, tallies: Buffer) -> int:
    """How far the maze is from its targets, or 0 if it meets them all. `tallies` is a work array."""
    length, effort, by_border = _walk_route(maze, tallies, targets.largest_trap)
    missed = _COST_OF_EFFORT * max(0, abs(effort - targets.effort) - targets.effort // _EFFORT_TOLERANCE)
    missed += _COST_OF_A_SHORT_ROUTE * max(0, targets.route - length)
    missed += _COST_BY_THE_BORDER * max(0, by_border - length * targets.border_percent // 100)
    for end in range(2):
        missed += _COST_OF_EXCESS_WASTE * max(0, tallies[_WHOLE_WASTE + end] - targets.most_waste)
        for strategy in range(_STRATEGIES):
            cost = _COST_FOR_NEAREST if strategy == NEAREST else 1
            missed += cost * max(0, targets.waste[strategy] - tallies[end * _STRATEGIES + strategy])
    return missed
