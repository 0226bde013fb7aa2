"""Mazes made a row at a time."""

from functools import partial

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.model.grid import Grid
from tileart.runtime.kernels import Buffer, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.carvers.board import carve_rows, link
from tileart.solvers.graph import Links, root, unite
from tileart.solvers.spanning import edges_in, shuffled, span


@kernel
def _sidewind(board: Buffer, links: Links, state: Buffer, work: Buffer, first: int) -> None:
    """Cut each row into runs, and open each run to the row above. The top row is one long corridor."""
    width = links.steps[2]
    for row in range(width, len(board) - width, width):
        run = row + 1
        for cell in range(row + 1, row + width - 1):
            if cell < row + width - 2 and (row == width or draw(state, 2)):
                link(board, links, cell, 1)
            elif row > width:
                link(board, links, run + draw(state, cell - run + 1), 0)
                run = cell + 1


@kernel
def _eller(board: Buffer, links: Links, state: Buffer, rings: Buffer, first: int) -> None:
    """Columns that the rows above have joined form a ring, in order: `rings` holds each one's next, then its last."""
    width = links.steps[2]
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
                link(board, links, row + column, 1)
            if last_row:
                continue
            # The only column left in a ring must go down, or its part of the maze would be cut off.
            if rings[column] == column or draw(state, 5) < 2:
                link(board, links, row + column, 2)
            else:
                rings[width + rings[column]] = rings[width + column]
                rings[rings[width + column]] = rings[column]
                rings[column] = rings[width + column] = column


def _by_rows(grid: Grid, rng: Rng) -> tuple[Ints, Ints, Ints, Bools]:
    """The grid's edges in a random order, with the cells at both ends, and whether each runs along a row."""
    edges = shuffled(edges_in(grid.exits(), grid.geometry), rng)
    cells, others = edges >> 3, grid.geometry.neighbours()[edges >> 3, edges & 7]
    return edges, cells, others, cells // grid.columns == others // grid.columns


def _sidewind_on_tables(grid: Grid, rng: Rng) -> Ints:
    """In each row come the edges that make runs, then the ways up, then any that a run with no way up needs."""
    edges, _, others, along = _by_rows(grid, rng)
    stage = np.where(along, 2 * (rng.words(len(edges)) & 1), 1)
    return span(edges[np.argsort(3 * (others // grid.columns) + stage, kind="stable")], grid)


def _eller_on_tables(grid: Grid, rng: Rng) -> Ints:
    """Each row joins some neighbours, and then every piece that it holds sends at least one way down."""
    edges, cells, others, along = _by_rows(grid, rng)
    by_chance = rng.words(len(edges)) % 10 < np.where(along, 5, 2 * 4 // grid.geometry.sides + 1)
    parent, taken = np.arange(grid.inside.size).data, list[int]()
    order = np.lexsort((~by_chance, ~along, cells // grid.columns))
    for row in np.split(order, np.flatnonzero(np.diff(cells[order] // grid.columns)) + 1):
        sent_down: set[int] = set()
        for place in row.tolist():
            cell, other = int(cells[place]), int(others[place])
            is_needed = not along[place] and root(parent, cell) not in sent_down
            if (by_chance[place] or is_needed) and unite(parent, cell, other):
                taken.append(place)
                sent_down |= set() if along[place] else {root(parent, cell)}
    # What is still apart is joined from the last row up.
    return span(edges[np.concatenate([np.array(taken, dtype=int), order[::-1]])], grid)


sidewinder = partial(carve_rows, _sidewind, _sidewind_on_tables)
eller = partial(carve_rows, _eller, _eller_on_tables)
