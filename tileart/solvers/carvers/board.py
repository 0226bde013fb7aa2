"""What the carvers share. A board is the flat grid with cells of outside round it, so no step needs a bounds check."""

from collections.abc import Callable

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.lattices import lattice_of
from tileart.model.grid import Grid
from tileart.runtime.kernels import Buffer, helper
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.graph import Links, links_of
from tileart.solvers.spanning import respan

# A cell holds its open sides in the low seven bits, and is 0 until it is visited.
VISITED = 255
"""For the first cell, which has no open side yet. Its sides are read back from its neighbours at the end."""
OUTSIDE = 128
# For each set of ways, sixty entries, which up to six sides share equally. Squares draw from the first twelve.
_SIDE_DRAWN = bytes(side for ways in range(128) for side in (([s for s in range(7) if ways >> s & 1] or [0]) * 60)[:60])

Carve = Callable[[Buffer, Links, Buffer, Buffer, int], None]
"""A kernel of the board, its links, random state, a work array as long as the board, and a first cell."""


def carve_shape(carve: Carve, grid: Grid, rng: Rng) -> Ints:
    """Run a kernel over the grid's cells, and give the sides that paths leave each by."""
    lattice, cells = grid.geometry, (~grid.inside).view(np.uint8) * OUTSIDE
    if lattice.is_rectangular:
        board = np.pad(cells, 1, constant_values=OUTSIDE)
        links, carved = links_of(lattice_of(lattice.name, board.shape)), board[1:-1, 1:-1]
    else:
        board = np.append(cells, np.uint8(OUTSIDE))
        links, carved = links_of(lattice), board[:-1].reshape(cells.shape)
    # The first cell inside, counting on from a random one.
    offset = rng.below(board.size)
    first = (offset + int(np.roll(board.ravel(), -offset).argmin())) % board.size
    carve(board.ravel(), links, rng.for_kernel(), np.zeros(board.size, dtype=np.int32), first)
    flat, edges = board.ravel(), range(links.stride * first, links.stride * first + links.sides)
    flat[first] = sum((int(flat[first + links.steps[e]]) >> int(links.back[e]) & 1) << n for n, e in enumerate(edges))
    return carved & 127


def carve_rows(of_squares: Carve, otherwise: Callable[[Grid, Rng], Ints], grid: Grid, rng: Rng) -> Ints:
    """For methods that go by whole rows. Squares carve their rectangle, cut the shape out, and join what fell apart."""
    if not grid.geometry.is_rectangular:
        return otherwise(grid, rng)
    sides = carve_shape(of_squares, Grid(np.ones_like(grid.inside)), rng)
    return sides if grid.inside.all() else respan(sides, grid, rng)


@helper
def link(board: Buffer, links: Links, cell: int, side: int) -> int:
    """Open the wall on this side, and give the cell beyond it."""
    steps, back, stride, _ = links
    other: int = cell + steps[stride * cell + side]
    board[cell] |= 1 << side
    board[other] |= 1 << back[stride * cell + side]
    return other


@helper
def unvisited(board: Buffer, links: Links, cell: int) -> int:
    """The sides of a cell that have new cells beyond them, as bits."""
    steps, _, stride, sides = links
    ways = 0
    if stride:
        for side in range(sides):
            ways |= (board[cell + steps[stride * cell + side]] == 0) << side
    else:
        north, east, south, west = board[cell - steps[2]], board[cell + 1], board[cell + steps[2]], board[cell - 1]
        ways = (north == 0) + 2 * (east == 0) + 4 * (south == 0) + 8 * (west == 0)
    return ways


@helper
def visited(board: Buffer, links: Links, cell: int) -> int:
    """The sides of a cell that have the maze beyond them, as bits."""
    steps, _, stride, sides = links
    ways = 0
    for side in range(sides):
        ways |= (board[cell + steps[stride * cell + side]] & 127 != 0) << side
    return ways


@helper
def any_side(ways: int, links: Links, state: Buffer) -> int:
    """One of the sides in `ways`, at random. A table needs no branches, which random choices would mispredict."""
    return _SIDE_DRAWN[60 * ways + draw(state, 60 if links.stride else 12)]
