"""Recursive division: split the room with a wall that has one door, and then split each half in the same way.

On squares, every wall stands from the start, so only the doors need carving. Other lattices have no straight rows to
count along. There all the rooms are split at once, each across its longest way, while every edge counts the splits
that it lasts through. Kruskal's algorithm then takes the edges that lasted longest first, which opens just one door in
each wall.
"""

from functools import partial

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.shapes import NORTH, SOUTH, WEST
from tileart.model.grid import Grid
from tileart.runtime.kernels import Buffer, helper, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.carvers.board import carve_rows, open_wall
from tileart.solvers.graph import Links
from tileart.solvers.spanning import cells_of_edges, edges_in, shuffle, span

_ROOM_ENTRIES = 3
"""On the stack, a room is its top left cell, its height and its width."""


@helper
def _push_room(stack: Buffer, top: int, corner: int, height: int, width: int) -> int:
    """Put a room on the stack, and give the new top."""
    stack[top] = corner
    stack[top + 1] = height
    stack[top + 2] = width
    return top + _ROOM_ENTRIES


@kernel
def _divide_squares(board: Buffer, links: Links, state: Buffer, stack: Buffer, first: int) -> None:
    down = links.steps[SOUTH]
    top = _push_room(stack, 0, down + 1, len(board) // down - 2, down - 2)  # the board without its margin
    while top:
        top -= _ROOM_ENTRIES
        corner = stack[top]
        height = stack[top + 1]
        width = stack[top + 2]
        # The far half waits on the stack, and the near half is split next.
        while height * width > 1:
            if height > width or (height == width and draw(state, 2)):
                near = 1 + draw(state, height - 1)
                far_corner = corner + near * down
                open_wall(board, links, far_corner + draw(state, width), NORTH)
                top = _push_room(stack, top, far_corner, height - near, width)
                height = near
            else:
                near = 1 + draw(state, width - 1)
                far_corner = corner + near
                open_wall(board, links, far_corner + draw(state, height) * down, WEST)
                top = _push_room(stack, top, far_corner, height, width - near)
                width = near


def _divide_any_cells(grid: Grid, rng: Rng) -> Ints:
    lattice = grid.geometry
    edges = shuffle(edges_in(grid.exits(), lattice), rng)
    cells, neighbours = cells_of_edges(edges, lattice)
    lines = np.array(lattice.straight_lines())
    room_of: Ints = (~grid.inside).ravel().astype(np.intp)
    splits_lasted = np.zeros(len(edges), dtype=np.int64)
    while (is_within_a_room := room_of[cells] == room_of[neighbours]).any():
        splits_lasted += is_within_a_room
        room_of = _split_rooms(room_of, lines, rng)
    return span(edges[np.argsort(-splits_lasted, kind="stable")], grid)


def _split_rooms(room_of: Ints, lines: Ints, rng: Rng) -> Ints:
    """Each cell's room after all have been split. `lines` are the lattice's `straight_lines`."""
    rooms = np.arange(room_of.max() + 1)
    lowest = np.full((len(lines), len(rooms)), lines.max())
    highest = np.full((len(lines), len(rooms)), lines.min())
    for direction, line in enumerate(lines):
        np.minimum.at(lowest[direction], room_of, line)
        np.maximum.at(highest[direction], room_of, line)
    lengths = highest - lowest
    longest = lengths.argmax(axis=0)
    walls = lowest[longest, rooms] + rng.many_below(len(rooms), lengths[longest, rooms])
    is_past_the_wall = lines[longest[room_of], np.arange(len(room_of))] > walls[room_of]
    _, renumbered = np.unique(2 * room_of + is_past_the_wall, return_inverse=True)
    return renumbered


carve = partial(carve_rows, _divide_squares, _divide_any_cells)
