"""Mazes that grow from a list of active cells."""

from functools import partial

from tileart.runtime.kernels import Buffer, kernel
from tileart.runtime.randomness import draw
from tileart.solvers.carvers.board import OUTSIDE, VISITED, any_side, carve_shape, link, unvisited, visited
from tileart.solvers.graph import Links


@kernel
def _prim(board: Buffer, links: Links, state: Buffer, frontier: Buffer, first: int) -> None:
    """Attach a random cell of the frontier: direct routes and many short dead ends."""
    cell, count = first, 0
    board[first] = VISITED
    while True:
        for side in range(links.sides):
            other = cell + links.steps[links.stride * cell + side]
            if board[other] == 0:
                # While it waits, it counts as neither new nor part of the maze.
                board[other], frontier[count] = OUTSIDE, other
                count += 1
        if not count:
            return
        place = draw(state, count)
        count -= 1
        cell, frontier[place] = frontier[place], frontier[count]
        board[cell] = 0
        link(board, links, cell, any_side(visited(board, links, cell), links, state))


@kernel
def _grow(board: Buffer, links: Links, state: Buffer, active: Buffer, first: int) -> None:
    """Mostly carry on from the newest cell, and now and then from any: winding corridors that fork often."""
    active[0], count = first, 1
    while count:
        place = count - 1 if draw(state, 12) else draw(state, count)
        ways = unvisited(board, links, active[place])
        if ways:
            active[count] = link(board, links, active[place], any_side(ways, links, state))
            count += 1
        else:
            count -= 1
            active[place] = active[count]


prim = partial(carve_shape, _prim)
growing_tree = partial(carve_shape, _grow)
