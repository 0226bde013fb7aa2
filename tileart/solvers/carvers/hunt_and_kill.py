"""Walk until stuck, then hunt in reading order for a new cell beside the maze."""

from functools import partial

from tileart.runtime.kernels import Buffer, kernel
from tileart.solvers.carvers.board import VISITED, any_side, carve_shape, link, unvisited, visited
from tileart.solvers.graph import Links


@kernel
def _hunt_and_kill(board: Buffer, links: Links, state: Buffer, work: Buffer, first: int) -> None:
    board[first] = VISITED
    # No cell before `hunt` is worth a look, so hunts need not start from the top.
    cell, hunt = first, first
    while True:
        ways = unvisited(board, links, cell)
        while ways:
            side = any_side(ways, links, state)
            for passed in range(links.sides):
                if passed != side and ways >> passed & 1:
                    hunt = min(hunt, cell + links.steps[links.stride * cell + passed])
            cell = link(board, links, cell, side)
            ways = unvisited(board, links, cell)
        while hunt < len(board) and (board[hunt] or not visited(board, links, hunt)):
            hunt += 1
        if hunt == len(board):
            return
        cell = hunt
        link(board, links, cell, any_side(visited(board, links, cell), links, state))


carve = partial(carve_shape, _hunt_and_kill)
