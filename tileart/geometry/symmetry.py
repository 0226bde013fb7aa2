"""The symmetries that a layout may have, and where each takes its cells and their sides."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.shapes import STILL, Move

Symmetry = Literal["left-right", "top-bottom", "both", "half-turn", "third-turn", "quarter-turn", "sixth-turn", "all"]
"""The mirrors and turns that leave a layout's edges as they were."""

_PARTS = {"half-turn": 2, "third-turn": 3, "quarter-turn": 4, "sixth-turn": 6}


def moves_of(symmetry: Symmetry, lattice: type[Lattice]) -> tuple[Move, ...]:
    """The moves that a symmetry is made of, or none if the lattice does not have it."""
    every = lattice.moves()
    half = lattice.turns // 2
    if lattice.turns == 1 or lattice.turns % _PARTS.get(symmetry, 1):
        return ()
    if symmetry in _PARTS:
        return tuple(every[: lattice.turns : lattice.turns // _PARTS[symmetry]])
    mirrored = {"left-right": [STILL, Move(True, 0)], "top-bottom": [STILL, Move(True, half)], "both": every[::half]}
    return tuple(mirrored.get(symmetry, every))


def own_moves_of(moves: Sequence[Move], lattice: Lattice) -> list[Move]:
    """What each move does to a tile: first on a cell of class 0, and then on one of class 1."""
    return [own for move in moves for own in lattice.own_moves(move)]


def has_mirror(symmetry: Symmetry, lattice: type[Lattice]) -> bool:
    """Whether any of a symmetry's moves is a mirror."""
    return any(move.mirror for move in moves_of(symmetry, lattice))


def can_repeat(symmetry: Symmetry, lattice: type[Lattice]) -> bool:
    """Whether a rectangle that repeats can have this symmetry. It must turn by quarters, if at all."""
    return all(4 * move.turns % lattice.turns == 0 for move in moves_of(symmetry, lattice))


def pivot_of(lattice: Lattice, inside: Bools, moves: Sequence[Move]) -> complex:
    """The point that the moves are about: the shape's middle, or the nearest about which the lattice is symmetric."""
    if lattice.is_rectangular:
        return complex(*lattice.bounds(lattice.present).centre)
    middle = complex(lattice.centres[inside].mean())
    nearest = np.argsort(np.abs(lattice.centres.ravel() - middle).round(6), kind="stable")[:3]
    cells = np.divmod(nearest, lattice.columns)
    points = [middle, *lattice.centres[cells], *lattice.corners_of(*cells).ravel()]
    points.sort(key=lambda point: round(abs(point - middle), 6))
    suitable = (point for point in points if all((lattice.images(move, point) >= 0).any() for move in moves))
    return next(suitable, middle)


def cell_images(lattice: Lattice, inside: Bools, wraps: bool, moves: Sequence[Move]) -> Ints:
    """For each move, where each cell goes. A cell that has an image off the grid has -1 for all of them.

    In a whole grid that wraps, an image that leaves by one side comes back in at the other.
    """
    pivot = pivot_of(lattice, inside, moves)
    is_endless = wraps and bool(inside.all())
    images = np.array([lattice.images(move, pivot, is_endless) for move in moves])
    return np.where((images >= 0).all(axis=0), images, -1)


def side_images(lattice: Lattice, moves: Sequence[Move], cells: Ints) -> Ints:
    """For each move, where each side of each cell goes, as the lattice numbers edges. `cells` are the cells' images."""
    count = lattice.sides
    turned = np.array([[move.side(side, count) for side in range(count)] for move in own_moves_of(moves, lattice)])
    own_move = 2 * np.arange(len(moves))[:, None] + lattice.classes
    images: Ints = (count * cells[:, :, None] + turned[own_move]).reshape(len(moves), -1)
    return images
