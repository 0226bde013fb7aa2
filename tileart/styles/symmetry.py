"""Drawing a symmetric layout symmetrically.

A cell and its images are an *orbit*, and the first of them is its *leader*. Where a tile could be drawn in several
ways, only the leader is drawn, and the rest of the orbit are turned or mirrored copies of it.
"""

from typing import NamedTuple

import numpy as np

from tileart.drawing.pictures import Picture
from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.shapes import Move
from tileart.geometry.symmetry import (
    cell_images,
    moves_of,
    own_move_numbers,
    own_moves_of,
    side_images,
)
from tileart.model.tiling import Tiling


class Copies(NamedTuple):
    """For each cell in reading order, whose drawing it takes and how that is moved."""

    leaders: Ints
    moves: Ints
    """Places in `own_moves`."""
    own_moves: list[Move]
    is_own_image: Bools
    """Whether the cell lies on a mirror or at the centre."""


def _images(tiling: Tiling) -> tuple[tuple[Move, ...], Ints]:
    """The tiling's moves, and for each where every cell goes. A cell outside the shape stays put."""
    assert tiling.symmetry
    lattice = tiling.geometry
    moves = moves_of(tiling.symmetry, lattice.kind)
    images = cell_images(lattice, tiling.inside, tiling.border == "wrap", moves)
    return moves, np.where(images >= 0, images, np.arange(lattice.size))


def copies_in(tiling: Tiling, with_mirrors: bool) -> Copies:
    """How a symmetric tiling's cells copy each other. Without mirrors, a mirror image leads an orbit of its own."""
    lattice = tiling.geometry
    moves, images = _images(tiling)
    cells = np.arange(lattice.size)
    usable = [number for number, move in enumerate(moves) if with_mirrors or not move.mirror]
    leaders = images[usable].min(axis=0)
    # Turns come before mirrors, so a cell that either could reach is turned.
    from_leader = np.array(usable)[(images[usable][:, leaders] == cells).argmax(axis=0)]
    own_move = own_move_numbers(lattice, from_leader, leaders)
    return Copies(leaders, own_move, own_moves_of(moves, lattice.kind), (images[1:] == cells).any(axis=0))


def moved_picture(picture: Picture, move: Move) -> Picture:
    """The picture of the tile that this move makes of it."""
    if not move.mirror:
        return picture.turned(move.turns) if move.turns else picture
    turns = (move.turns - picture.shape.mirror.turns) % picture.shape.sides
    return picture.mirrored().turned(turns)


def least_of_images(tiling: Tiling, by_side: Ints) -> Ints:
    """Makes values symmetric: each side of each cell takes the least that any of its images has.

    `by_side` has a row for each cell in reading order, and a column for each side.
    """
    moves, images = _images(tiling)
    least: Ints = by_side.ravel()[side_images(tiling.geometry, moves, images)].min(axis=0).reshape(by_side.shape)
    return least
