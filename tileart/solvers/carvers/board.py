"""What the carvers share. A board is the flat grid inside a frame, so that no step needs a bounds check."""

from collections.abc import Callable

import numpy as np

from tileart.grid import SIDES, Bools, Ints
from tileart.kernels import Buffer, helper
from tileart.randomness import Rng, draw
from tileart.solvers.graph import steps_for
from tileart.solvers.spanning import respan

# A cell holds its open sides in the low four bits, and is 0 until it is visited.
VISITED = 16
OUTSIDE = 128

# Twelve entries for each set of ways, which one, two, three or four sides can share equally.
_SIDE_DRAWN = bytes(
    side for ways in range(16) for side in (([side for side in SIDES if ways >> side & 1] or [0]) * 12)[:12]
)

Carve = Callable[[Buffer, Buffer, Buffer, Buffer, int], None]
"""A kernel of the board, the steps to each side, random state, a work array as long as the board, and a first cell."""


def carve_shape(carve: Carve, inside: Bools, rng: Rng) -> Ints:
    board = np.pad((~inside).view(np.uint8) * OUTSIDE, 1, constant_values=OUTSIDE)
    # The first cell inside, counting on from a random one.
    offset = rng.below(board.size)
    first = (offset + int(np.roll(board.ravel(), -offset).argmin())) % board.size
    carve(board.ravel(), steps_for(board.shape[1]), rng.for_kernel(), np.zeros(board.size, dtype=np.int32), first)
    return board[1:-1, 1:-1] & 15


def carve_rectangle(carve: Carve, inside: Bools, rng: Rng) -> Ints:
    """For methods that need whole rows: carve the rectangle, cut the shape out, and join what fell apart."""
    sides = carve_shape(carve, np.ones_like(inside), rng)
    return sides if inside.all() else respan(sides, inside, rng)


@helper
def link(board: Buffer, steps: Buffer, cell: int, side: int) -> int:
    """Open the wall on this side, and give the cell beyond it."""
    other: int = cell + steps[side]
    board[cell] |= 1 << side
    board[other] |= 1 << (side ^ 2)
    return other


@helper
def unvisited(board: Buffer, steps: Buffer, cell: int) -> int:
    down = steps[2]
    north, east, south, west = board[cell - down], board[cell + 1], board[cell + down], board[cell - 1]
    ways: int = (north == 0) + 2 * (east == 0) + 4 * (south == 0) + 8 * (west == 0)
    return ways


@helper
def visited(board: Buffer, steps: Buffer, cell: int) -> int:
    ways = 0
    for side in range(4):
        ways |= (board[cell + steps[side]] & 31 != 0) << side
    return ways


@helper
def any_side(ways: int, state: Buffer) -> int:
    """One of the sides in `ways`, at random. A table needs no branches, which random choices would mispredict."""
    return _SIDE_DRAWN[12 * ways + draw(state, 12)]
