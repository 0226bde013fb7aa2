"""Drawing a symmetric layout symmetrically.

A cell and its images are an *orbit*, and the first of them is its *leader*. Where a tile could be drawn in several
ways, only the leader is drawn, and the rest of the orbit are turned or mirrored copies of it.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tileart.drawing.pictures import Picture
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CENTRE, CellShape, Move, xy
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


def copies_in(tiling: Tiling) -> Copies:
    """How a symmetric tiling's cells copy each other."""
    lattice = tiling.geometry
    moves, images = _images(tiling)
    cells = np.arange(lattice.size)
    leaders = images.min(axis=0)
    # Turns come before mirrors, so a cell that either could reach is turned.
    takes_leader_here = images[:, leaders] == cells
    from_leader = takes_leader_here.argmax(axis=0)
    own_move = own_move_numbers(lattice, from_leader, leaders)
    is_own_image = (images[1:] == cells).any(axis=0)
    return Copies(leaders, own_move, own_moves_of(moves, lattice.kind), is_own_image)


def move_picture(picture: Picture, move: Move, onto: CellShape) -> Picture:
    """The picture as a cell's own move lays it on the cell's image, whose shape is `onto`."""
    if move.mirror:
        picture = picture.mirror()
    # The rest of the move is the turn that takes the first door to its image.
    door = picture.shape.middle(0) - CENTRE
    if move.mirror:
        door = -door.conjugate()
    rotation = (onto.middle(move.side(0, onto.sides)) - CENTRE) / door

    def turn_point(point: Point) -> Point:
        return xy(CENTRE + (complex(*point) - CENTRE) * rotation)

    def turn_path(path: Path) -> Path:
        return paths.map_points(path, turn_point)

    return replace(picture.map_shapes(lambda shape: shape.map_path(turn_path)), shape=onto)


def least_of_images(tiling: Tiling, by_side: Ints) -> Ints:
    """Makes values symmetric: each side of each cell takes the least that any of its images has.

    `by_side` has a row for each cell in reading order, and a column for each side.
    """
    moves, images = _images(tiling)
    at_images = by_side.ravel()[side_images(tiling.geometry, moves, images)]
    return np.asarray(at_images.min(axis=0).reshape(by_side.shape))
