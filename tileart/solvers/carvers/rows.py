"""Mazes made a row at a time.

Sidewinder cuts each row into runs, and opens each run to the row above at one place. The top row is one long corridor.

Eller's algorithm remembers which cells of the present row the rows above have joined. It joins some neighbours that
are still apart, and then every piece sends at least one way down. The last row joins all that is left.

Each has a kernel for squares. On other lattices, it puts the edges in the order in which it would take them, and
leaves the rest to Kruskal's algorithm.
"""

from functools import partial

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.shapes import EAST, NORTH, SOUTH
from tileart.model.grid import Grid
from tileart.runtime.kernels import Buffer, helper, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.carvers.board import carve_rows, open_wall
from tileart.solvers.graph import Links, root, unite
from tileart.solvers.spanning import cells_of_edges, edges_in, shuffle, span

_MAKES_A_RUN, _LEADS_UP, _JOINS_RUNS = _STAGES = range(3)
"""The order in which sidewinder takes a row's edges. The last are needed only by a run that has no way up."""
_TENTHS_ALONG = 5
"""The chance that Eller's algorithm joins two neighbours in a row."""


@kernel
def _sidewind_squares(board: Buffer, links: Links, state: Buffer, work: Buffer, first: int) -> None:
    width = links.steps[SOUTH]
    for row_start in range(width, len(board) - width, width):
        is_top_row = row_start == width
        last_in_row = row_start + width - 2
        run_start = row_start + 1
        for cell in range(row_start + 1, last_in_row + 1):
            if cell < last_in_row and (is_top_row or draw(state, 2)):
                open_wall(board, links, cell, EAST)
            elif not is_top_row:
                open_wall(board, links, run_start + draw(state, cell - run_start + 1), NORTH)
                run_start = cell + 1


@helper
def _chain(rings: Buffer, width: int, column: int, following: int) -> None:
    """Make one column follow another in its ring."""
    rings[column] = following
    rings[width + following] = column


@kernel
def _eller_squares(board: Buffer, links: Links, state: Buffer, rings: Buffer, first: int) -> None:
    """The columns of one piece form a ring, in order. `rings` holds each column's next, and then each one's last."""
    width = links.steps[SOUTH]
    for column in range(width):
        _chain(rings, width, column, column)
    for row_start in range(width, len(board) - width, width):
        is_last_row = row_start == len(board) - 2 * width
        for column in range(1, width - 1):
            right = column + 1
            may_join = right < width - 1 and rings[column] != right
            if may_join and (is_last_row or draw(state, 2)):
                _chain(rings, width, rings[width + right], rings[column])
                _chain(rings, width, column, right)
                open_wall(board, links, row_start + column, EAST)
            if is_last_row:
                continue
            # The only column left in a ring must go down, or its part of the maze would be cut off.
            is_alone = rings[column] == column
            if is_alone or draw(state, 5) < 2:
                open_wall(board, links, row_start + column, SOUTH)
            else:
                _chain(rings, width, rings[width + column], rings[column])
                _chain(rings, width, column, column)


def _sidewind_any_cells(grid: Grid, rng: Rng) -> Ints:
    edges = shuffle(edges_in(grid.exits(), grid.geometry), rng)
    cells, neighbours = cells_of_edges(edges, grid.geometry)
    lower_rows = neighbours // grid.columns
    is_along_a_row = cells // grid.columns == lower_rows
    ends_a_run = rng.words(len(edges)) & 1
    stages = np.where(is_along_a_row, np.where(ends_a_run, _JOINS_RUNS, _MAKES_A_RUN), _LEADS_UP)
    return span(edges[np.argsort(len(_STAGES) * lower_rows + stages, kind="stable")], grid)


def _eller_any_cells(grid: Grid, rng: Rng) -> Ints:
    edges = shuffle(edges_in(grid.exits(), grid.geometry), rng)
    cells, neighbours = cells_of_edges(edges, grid.geometry)
    rows = cells // grid.columns
    leads_down = rows != neighbours // grid.columns
    tenths_down = 8 // grid.geometry.sides + 1  # a cell with more sides has more ways down
    is_lucky = rng.words(len(edges)) % 10 < np.where(leads_down, tenths_down, _TENTHS_ALONG)
    order = np.lexsort((~is_lucky, leads_down, rows))

    parent = np.arange(grid.inside.size).data
    taken: list[int] = []
    for places in np.split(order, np.flatnonzero(np.diff(rows[order])) + 1):
        pieces_sent_down: set[int] = set()
        for place in places.tolist():
            cell = int(cells[place])
            is_needed = leads_down[place] and root(parent, cell) not in pieces_sent_down
            if (is_lucky[place] or is_needed) and unite(parent, cell, int(neighbours[place])):
                taken.append(place)
                if leads_down[place]:
                    pieces_sent_down.add(root(parent, cell))
    # What is still apart is joined from the last row up.
    return span(edges[np.concatenate([np.array(taken, dtype=int), order[::-1]])], grid)


sidewinder = partial(carve_rows, _sidewind_squares, _sidewind_any_cells)
eller = partial(carve_rows, _eller_squares, _eller_any_cells)
