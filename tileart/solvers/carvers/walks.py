"""Mazes made by random walks.

The backtracker walks on into new cells for as long as it can. When it is stuck, it goes back to the latest cell that
has a new neighbour. That gives long winding corridors with few forks.

Wilson's algorithm starts a walk at each cell that is not yet in the maze, and lets it wander until it meets the maze.
The walk, with its loops erased, becomes a corridor. Every possible maze is then equally likely.
"""

from functools import partial

from tileart.runtime.kernels import Buffer, kernel
from tileart.runtime.randomness import draw
from tileart.solvers.carvers.board import any_side, carve_shape, mark_first, open_wall, outside_mark, ways_to_new_cells
from tileart.solvers.graph import Links


@kernel
def _backtrack(board: Buffer, links: Links, state: Buffer, stack: Buffer, first: int) -> None:
    cell = first
    depth = 0
    while True:
        ways = ways_to_new_cells(board, links, cell)
        if ways:
            # Only a cell with another way left is worth coming back to. Adding the test spares a branch.
            has_another_way = ways & (ways - 1) != 0
            stack[depth] = cell
            depth += has_another_way
            cell = open_wall(board, links, cell, any_side(ways, links, state))
        elif depth:
            depth -= 1
            cell = stack[depth]
        else:
            return


@kernel
def _erase_loops(board: Buffer, links: Links, state: Buffer, left_by: Buffer, first: int) -> None:
    steps, _, stride, sides = links
    outside = outside_mark(links)
    mark_first(board, links, first)
    for start in range(len(board)):
        # Keeping only the last exit from each cell is what erases the walk's loops.
        cell = start
        while board[cell] == 0:
            side = draw(state, sides)
            neighbour = cell + steps[stride * cell + side]
            if board[neighbour] != outside:
                left_by[cell] = side
                cell = neighbour
        end = cell
        cell = start
        while cell != end:
            cell = open_wall(board, links, cell, left_by[cell])


backtracker = partial(carve_shape, _backtrack)
wilson = partial(carve_shape, _erase_loops)
