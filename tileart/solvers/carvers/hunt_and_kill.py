"""Hunt and kill: walk into new cells until stuck, and then hunt for a place to start again.

The hunt goes in reading order, and stops at the first new cell that touches the maze. That cell is joined to the maze,
and the next walk starts from it. The corridors are as long as the backtracker's.
"""

from functools import partial

from tileart.runtime.kernels import Buffer, kernel
from tileart.solvers.carvers.board import (
    any_side,
    carve_shape,
    mark_first,
    open_wall,
    ways_to_new_cells,
    ways_to_the_maze,
)
from tileart.solvers.graph import Links


@kernel
def _hunt_and_kill(board: Buffer, links: Links, state: Buffer, work: Buffer, first: int) -> None:
    mark_first(board, links, first)
    cell = first
    hunt = first  # no earlier cell is worth a look, so hunts need not start from the top
    while True:
        ways = ways_to_new_cells(board, links, cell)
        while ways:
            side = any_side(ways, links, state)
            for passed in range(links.sides):
                if passed != side and ways >> passed & 1:
                    hunt = min(hunt, cell + links.steps[links.stride * cell + passed])
            cell = open_wall(board, links, cell, side)
            ways = ways_to_new_cells(board, links, cell)

        while hunt < len(board) and (board[hunt] or not ways_to_the_maze(board, links, hunt)):
            hunt += 1
        if hunt == len(board):
            return
        cell = hunt
        ways = ways_to_the_maze(board, links, cell)
        open_wall(board, links, cell, any_side(ways, links, state))


carve = partial(carve_shape, _hunt_and_kill)
