"""What the carvers share: a board to carve on, and the steps that they take on it.

The board is the flat grid with cells of outside round it, so that no step needs a bounds check. A cell holds its open
sides as bits, and is 0 until it is visited. The bit above those of the sides marks a cell as outside.
"""

from collections.abc import Callable

import numpy as np

from tileart.geometry.arrays import Ints, bits_type
from tileart.geometry.lattices import lattice_of
from tileart.model.grid import Grid
from tileart.runtime.kernels import Buffer, helper
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.graph import Links, count_sides, links_of, side_of
from tileart.solvers.spanning import respan

Carve = Callable[[Buffer, Links, Buffer, Buffer, int], None]
"""A kernel of the board, its links, random state, a work array as long as the board, and a first cell."""

_TABLED_SIDES = 7
_LOTS = 60
"""Up to six sides can share this many lots equally."""
_LOTS_OF_A_SQUARE = 12


def _deal_lots(ways: int) -> bytes:
    """For each lot, the side that it stands for. The sides in `ways` take turns."""
    sides = bytes(side for side in range(_TABLED_SIDES) if ways >> side & 1)
    return ((sides or b"\0") * _LOTS)[:_LOTS]


_SIDE_BY_LOT = b"".join(map(_deal_lots, range(2**_TABLED_SIDES)))


def carve_shape(carve: Carve, grid: Grid, rng: Rng) -> Ints:
    """Run a kernel over the grid's cells, and give the sides that paths leave each by."""
    lattice = grid.geometry
    outside = bits_type(lattice.sides + 1)(1 << lattice.sides)
    cells = ~grid.inside * outside
    if lattice.is_rectangular:  # kept for old seeds: the first cell is drawn from a board with a margin
        board = np.pad(cells, 1, constant_values=outside)
        links = links_of(lattice_of(lattice.name, board.shape))
        carved = board[1:-1, 1:-1]
    else:
        board = np.append(cells, outside)
        links = links_of(lattice)
        carved = board[:-1].reshape(cells.shape)
    board = board.ravel()

    first = _random_cell_inside(board, rng)
    carve(board, links, rng.for_kernel(), np.zeros(board.size, dtype=np.int32), first)
    board[first] = _sides_that_lead_to(first, board, links)
    return np.asarray(carved & (outside - 1), dtype=bits_type(lattice.sides))


def _random_cell_inside(board: Ints, rng: Rng) -> int:
    """The first cell inside, counting on from a random one."""
    offset = rng.below(board.size)
    return (offset + int(np.roll(board, -offset).argmin())) % board.size


def _sides_that_lead_to(cell: int, board: Ints, links: Links) -> int:
    """A cell's open sides, as its neighbours have them."""
    sides = 0
    for side in range(links.sides):
        link = links.stride * cell + side
        neighbour_sides = int(board[cell + links.steps[link]])
        if neighbour_sides >> int(links.back[link]) & 1:
            sides |= 1 << side
    return sides


def carve_rows(of_squares: Carve, otherwise: Callable[[Grid, Rng], Ints], grid: Grid, rng: Rng) -> Ints:
    """Carve by a method that goes by whole rows.

    Squares carve their whole rectangle, cut the shape out of it, and join what fell apart.
    """
    if not grid.geometry.is_rectangular:  # kept for old seeds: squares have kernels of their own
        return otherwise(grid, rng)
    sides = carve_shape(of_squares, Grid(np.ones_like(grid.inside)), rng)
    return sides if grid.inside.all() else respan(sides, grid, rng)


@helper
def outside_mark(links: Links) -> int:
    """What the board holds for a cell that is not to be carved."""
    return 1 << links.sides


@helper
def mark_first(board: Buffer, links: Links, first: int) -> None:
    """Mark the first cell as visited, although it has no open side yet. `carve_shape` sets its sides right."""
    board[first] = 2 * outside_mark(links) - 1


@helper
def open_wall(board: Buffer, links: Links, cell: int, side: int) -> int:
    """Open the wall on this side, and give the cell beyond it."""
    link = links.stride * cell + side
    neighbour: int = cell + links.steps[link]
    board[cell] |= 1 << side
    board[neighbour] |= 1 << links.back[link]
    return neighbour


@helper
def ways_to_new_cells(board: Buffer, links: Links, cell: int) -> int:
    """The sides of a cell that have unvisited cells beyond them, as bits."""
    steps, _, stride, sides = links
    ways = 0
    if stride:
        for side in range(sides):
            is_new = board[cell + steps[stride * cell + side]] == 0
            ways |= is_new << side
    else:  # the same for squares, with no loop
        width = steps[2]
        ways |= (board[cell - width] == 0) << 0
        ways |= (board[cell + 1] == 0) << 1
        ways |= (board[cell + width] == 0) << 2
        ways |= (board[cell - 1] == 0) << 3
    return ways


@helper
def ways_to_the_maze(board: Buffer, links: Links, cell: int) -> int:
    """The sides of a cell that have visited cells beyond them, as bits."""
    steps, _, stride, sides = links
    every_side = outside_mark(links) - 1
    ways = 0
    for side in range(sides):
        is_visited = board[cell + steps[stride * cell + side]] & every_side != 0
        ways |= is_visited << side
    return ways


@helper
def any_side(ways: int, links: Links, state: Buffer) -> int:
    """One of the sides in `ways`, at random."""
    if links.sides <= _TABLED_SIDES:
        # A table needs no branches, which random choices would mispredict.
        lot = draw(state, _LOTS if links.stride else _LOTS_OF_A_SQUARE)
        return _SIDE_BY_LOT[_LOTS * ways + lot]
    for _ in range(draw(state, count_sides(ways))):
        ways &= ways - 1  # drops the lowest side
    return side_of(ways & -ways)
