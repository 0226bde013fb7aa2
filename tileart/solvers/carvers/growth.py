"""Mazes that grow outwards from one cell.

Prim's algorithm keeps a frontier of the new cells that touch the maze, and attaches a random one of them at each step.
That gives direct routes and many short dead ends.

The growing tree keeps a list of the active cells, which are those of the maze that may still have a new neighbour. It
mostly carries on from the newest, and now and then from any. That gives winding corridors that fork often.
"""

from functools import partial

from tileart.runtime.kernels import Buffer, kernel
from tileart.runtime.randomness import draw
from tileart.solvers.carvers.board import (
    any_side,
    carve_shape,
    mark_first,
    open_wall,
    outside_mark,
    ways_to_new_cells,
    ways_to_the_maze,
)
from tileart.solvers.graph import Links

_STEPS_TO_A_JUMP = 12
"""The growing tree leaves its newest cell about once in so many steps."""


@kernel
def _prim(board: Buffer, links: Links, state: Buffer, frontier: Buffer, first: int) -> None:
    mark_first(board, links, first)
    cell = first
    count = 0
    while True:
        for side in range(links.sides):
            neighbour = cell + links.steps[links.stride * cell + side]
            if board[neighbour] == 0:
                # While it waits, it counts as neither new nor part of the maze.
                board[neighbour] = outside_mark(links)
                frontier[count] = neighbour
                count += 1
        if not count:
            return
        place = draw(state, count)
        cell = frontier[place]
        count -= 1
        frontier[place] = frontier[count]
        board[cell] = 0
        ways = ways_to_the_maze(board, links, cell)
        open_wall(board, links, cell, any_side(ways, links, state))


@kernel
def _grow(board: Buffer, links: Links, state: Buffer, active: Buffer, first: int) -> None:
    active[0] = first
    count = 1
    while count:
        place = count - 1 if draw(state, _STEPS_TO_A_JUMP) else draw(state, count)
        ways = ways_to_new_cells(board, links, active[place])
        if ways:
            active[count] = open_wall(board, links, active[place], any_side(ways, links, state))
            count += 1
        else:
            count -= 1
            active[place] = active[count]


prim = partial(carve_shape, _prim)
growing_tree = partial(carve_shape, _grow)
