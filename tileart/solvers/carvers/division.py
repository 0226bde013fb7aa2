"""Recursive division: split the room with a wall that has one door, then split each half."""

from functools import partial

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.model.grid import Grid
from tileart.runtime.kernels import Buffer, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.carvers.board import carve_rows, link
from tileart.solvers.graph import Links
from tileart.solvers.spanning import edges_in, shuffled, span


@kernel
def _divide(board: Buffer, links: Links, state: Buffer, rooms: Buffer, first: int) -> None:
    """Every wall stands from the start, so only the doors need carving. A room is its first cell, height and width."""
    stride = links.steps[2]
    rooms[0], rooms[1], rooms[2], top = stride + 1, len(board) // stride - 2, stride - 2, 3
    while top:
        top -= 3
        corner, height, width = rooms[top], rooms[top + 1], rooms[top + 2]
        while height * width > 1:
            if height > width or (height == width and draw(state, 2)):
                near = 1 + draw(state, height - 1)
                link(board, links, corner + near * stride + draw(state, width), 0)
                rooms[top], rooms[top + 1], rooms[top + 2] = corner + near * stride, height - near, width
                height = near
            else:
                near = 1 + draw(state, width - 1)
                link(board, links, corner + near + draw(state, height) * stride, 3)
                rooms[top], rooms[top + 1], rooms[top + 2] = corner + near, height, width - near
                width = near
            top += 3


def _divide_on_tables(grid: Grid, rng: Rng) -> Ints:
    """All rooms are split at once, each across its longest way. Taking the last walls first gives each one door."""
    edges, lines = shuffled(edges_in(grid.exits(), grid.geometry), rng), np.array(grid.geometry.straight_lines())
    cells, others = edges >> 3, grid.geometry.neighbours()[edges >> 3, edges & 7]
    rooms, age = (~grid.inside).ravel().astype(np.intp), np.zeros(len(edges), dtype=np.int64)
    while (together := rooms[cells] == rooms[others]).any():
        age += together
        low, high = (np.full((len(lines), rooms.max() + 1), far) for far in (lines.max(), lines.min()))
        for way, line in enumerate(lines):
            np.minimum.at(low[way], rooms, line)
            np.maximum.at(high[way], rooms, line)
        longest, every = (high - low).argmax(axis=0), np.arange(low.shape[1])
        walls = low[longest, every] + (rng.words(len(every)) * (high - low)[longest, every] >> 32)
        far_side = lines[longest[rooms], np.arange(len(rooms))] > walls[rooms]
        rooms = np.unique(2 * rooms + far_side, return_inverse=True)[1]
    return span(edges[np.argsort(-age, kind="stable")], grid)


carve = partial(carve_rows, _divide, _divide_on_tables)
