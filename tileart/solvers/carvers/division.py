"""Recursive division: split the room with a wall that has one door, then split each half."""

from functools import partial

from tileart.kernels import Buffer, kernel
from tileart.randomness import draw
from tileart.solvers.carvers.board import carve_rectangle, link


@kernel
def _divide(board: Buffer, steps: Buffer, state: Buffer, rooms: Buffer, first: int) -> None:
    """Every wall stands from the start, so only the doors need carving. A room is its first cell, height and width."""
    stride = steps[2]
    rooms[0], rooms[1], rooms[2], top = stride + 1, len(board) // stride - 2, stride - 2, 3
    while top:
        top -= 3
        corner, height, width = rooms[top], rooms[top + 1], rooms[top + 2]
        while height * width > 1:
            if height > width or (height == width and draw(state, 2)):
                near = 1 + draw(state, height - 1)
                link(board, steps, corner + near * stride + draw(state, width), 0)
                rooms[top], rooms[top + 1], rooms[top + 2] = corner + near * stride, height - near, width
                height = near
            else:
                near = 1 + draw(state, width - 1)
                link(board, steps, corner + near + draw(state, height) * stride, 3)
                rooms[top], rooms[top + 1], rooms[top + 2] = corner + near, height, width - near
                width = near
            top += 3


carve = partial(carve_rectangle, _divide)
