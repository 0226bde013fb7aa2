"""Mazes that grow from a list of active cells."""

from functools import partial

from tileart.kernels import Buffer, kernel
from tileart.randomness import draw
from tileart.solvers.carvers.board import VISITED, any_side, carve_shape, link, unvisited, visited

_FRONTIER = 32


@kernel
def _prim(board: Buffer, steps: Buffer, state: Buffer, frontier: Buffer, first: int) -> None:
    """Attach a random cell of the frontier: direct routes and many short dead ends."""
    cell, count = first, 0
    board[first] = VISITED
    while True:
        for side in range(4):
            if board[cell + steps[side]] == 0:
                board[cell + steps[side]], frontier[count] = _FRONTIER, cell + steps[side]
                count += 1
        if not count:
            return
        place = draw(state, count)
        count -= 1
        cell, frontier[place] = frontier[place], frontier[count]
        link(board, steps, cell, any_side(visited(board, steps, cell), state))


@kernel
def _grow(board: Buffer, steps: Buffer, state: Buffer, active: Buffer, first: int) -> None:
    """Mostly carry on from the newest cell, and now and then from any: winding corridors that fork often."""
    active[0], count = first, 1
    while count:
        place = count - 1 if draw(state, 12) else draw(state, count)
        ways = unvisited(board, steps, active[place])
        if ways:
            active[count] = link(board, steps, active[place], any_side(ways, state))
            count += 1
        else:
            count -= 1
            active[place] = active[count]


prim = partial(carve_shape, _prim)
growing_tree = partial(carve_shape, _grow)
