"""Walk until stuck, then hunt in reading order for a new cell beside the maze."""

from functools import partial

from tileart.kernels import Buffer, kernel
from tileart.solvers.carvers.board import VISITED, any_side, carve_shape, link, unvisited, visited


@kernel
def _hunt_and_kill(board: Buffer, steps: Buffer, state: Buffer, work: Buffer, first: int) -> None:
    board[first] = VISITED
    # No cell before `hunt` is worth a look, so hunts need not start from the top.
    cell, hunt = first, first
    while True:
        ways = unvisited(board, steps, cell)
        while ways:
            side = any_side(ways, state)
            passed = ways ^ (1 << side)
            if passed:
                hunt = min(hunt, cell + steps[0] if passed & 1 else cell - 1)
            cell = link(board, steps, cell, side)
            ways = unvisited(board, steps, cell)
        while hunt < len(board) and (board[hunt] or not visited(board, steps, hunt)):
            hunt += 1
        if hunt == len(board):
            return
        cell = hunt
        link(board, steps, cell, any_side(visited(board, steps, cell), state))


carve = partial(carve_shape, _hunt_and_kill)
