"""Mazes made by random walks: the backtracker's long winding corridors, and Wilson's unbiased trees."""

from functools import partial

from tileart.runtime.kernels import Buffer, kernel
from tileart.runtime.randomness import draw
from tileart.solvers.carvers.board import OUTSIDE, VISITED, any_side, carve_shape, link, unvisited
from tileart.solvers.graph import Links


@kernel
def _backtrack(board: Buffer, links: Links, state: Buffer, stack: Buffer, first: int) -> None:
    cell, depth = first, 0
    while True:
        ways = unvisited(board, links, cell)
        if ways:
            # Only a cell with another way left is worth coming back to.
            stack[depth] = cell
            depth += ways & (ways - 1) != 0
            cell = link(board, links, cell, any_side(ways, links, state))
        elif depth:
            depth -= 1
            cell = stack[depth]
        else:
            return


@kernel
def _erase_loops(board: Buffer, links: Links, state: Buffer, left_by: Buffer, first: int) -> None:
    steps, _, stride, sides = links
    board[first] = VISITED
    for start in range(len(board)):
        # Keeping only the last exit from each cell is what erases the walk's loops.
        cell = start
        while board[cell] == 0:
            side = draw(state, sides)
            other = cell + steps[stride * cell + side]
            if board[other] != OUTSIDE:
                left_by[cell], cell = side, other
        end, cell = cell, start
        while cell != end:
            cell = link(board, links, cell, left_by[cell])


backtracker = partial(carve_shape, _backtrack)
wilson = partial(carve_shape, _erase_loops)
