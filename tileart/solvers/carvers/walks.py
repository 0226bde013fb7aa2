"""Mazes made by random walks: the backtracker's long winding corridors, and Wilson's unbiased trees."""

from functools import partial

from tileart.kernels import Buffer, kernel
from tileart.randomness import draw
from tileart.solvers.carvers.board import OUTSIDE, VISITED, any_side, carve_shape, link, unvisited


@kernel
def _backtrack(board: Buffer, steps: Buffer, state: Buffer, stack: Buffer, first: int) -> None:
    cell, depth = first, 0
    while True:
        ways = unvisited(board, steps, cell)
        if ways:
            # Only a cell with another way left is worth coming back to.
            stack[depth] = cell
            depth += ways & (ways - 1) != 0
            cell = link(board, steps, cell, any_side(ways, state))
        elif depth:
            depth -= 1
            cell = stack[depth]
        else:
            return


@kernel
def _erase_loops(board: Buffer, steps: Buffer, state: Buffer, left_by: Buffer, first: int) -> None:
    board[first] = VISITED
    for start in range(len(board)):
        # Keeping only the last exit from each cell is what erases the walk's loops.
        cell = start
        while board[cell] == 0:
            side = draw(state, 4)
            if board[cell + steps[side]] != OUTSIDE:
                left_by[cell] = side
                cell += steps[side]
        end, cell = cell, start
        while cell != end:
            cell = link(board, steps, cell, left_by[cell])


backtracker = partial(carve_shape, _backtrack)
wilson = partial(carve_shape, _erase_loops)
