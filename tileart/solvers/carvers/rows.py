"""Mazes made a row at a time."""

from functools import partial

from tileart.kernels import Buffer, kernel
from tileart.randomness import draw
from tileart.solvers.carvers.board import carve_rectangle, link


@kernel
def _sidewind(board: Buffer, steps: Buffer, state: Buffer, work: Buffer, first: int) -> None:
    """Cut each row into runs, and open each run to the row above. The top row is one long corridor."""
    width = steps[2]
    for row in range(width, len(board) - width, width):
        run = row + 1
        for cell in range(row + 1, row + width - 1):
            if cell < row + width - 2 and (row == width or draw(state, 2)):
                link(board, steps, cell, 1)
            elif row > width:
                link(board, steps, run + draw(state, cell - run + 1), 0)
                run = cell + 1


@kernel
def _eller(board: Buffer, steps: Buffer, state: Buffer, rings: Buffer, first: int) -> None:
    """Columns that the rows above have joined form a ring, in order: `rings` holds each one's next, then its last."""
    width = steps[2]
    for column in range(width):
        rings[column] = rings[width + column] = column
    for row in range(width, len(board) - width, width):
        last_row = row == len(board) - 2 * width
        for column in range(1, width - 1):
            after = column + 1
            if after < width - 1 and rings[column] != after and (last_row or draw(state, 2)):
                rings[width + rings[column]] = rings[width + after]
                rings[rings[width + after]] = rings[column]
                rings[column], rings[width + after] = after, column
                link(board, steps, row + column, 1)
            if last_row:
                continue
            # The only column left in a ring must go down, or its part of the maze would be cut off.
            if rings[column] == column or draw(state, 5) < 2:
                link(board, steps, row + column, 2)
            else:
                rings[width + rings[column]] = rings[width + column]
                rings[rings[width + column]] = rings[column]
                rings[column] = rings[width + column] = column


sidewinder = partial(carve_rectangle, _sidewind)
eller = partial(carve_rectangle, _eller)
