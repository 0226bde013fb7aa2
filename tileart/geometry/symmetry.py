"""The symmetries that a layout may have, and where each takes its cells and their sides.

A symmetry is a set of moves about one point, its *pivot*. A move of the whole lattice lays each cell on another, its
*image*, and also turns or mirrors the tile within the cell. That is the cell's *own move*. It depends only on how the
cell lies, which is its class (`Lattice.classes`).
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal

import numpy as np

from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.lattices import lattice_of, plane_of
from tileart.geometry.lattices.base import Lattice, LatticeKind
from tileart.geometry.shapes import STILL, Move, turn

Symmetry = Literal["left-right", "top-bottom", "both", "half-turn", "third-turn", "quarter-turn", "sixth-turn", "all"]
"""The mirrors and turns that leave a layout's edges as they were."""

_TURNS_IN_A_WHOLE = {"half-turn": 2, "third-turn": 3, "quarter-turn": 4, "sixth-turn": 6}
_TINY = 1e-6
_NEAREST_CELLS = 3
"""A pivot is first looked for among the centres and corners of so many cells."""


def all_moves(kind: LatticeKind, turning: bool = True, flipping: bool = True) -> list[Move]:
    """The lattice's turns and mirrors, all those with no mirror first."""
    mirrors = (False, True) if flipping else (False,)
    turns = range(kind.turns if turning else 1)
    return [Move(mirror, count) for mirror in mirrors for count in turns]


def move_points(kind: LatticeKind, move: Move, points: Points, pivot: complex = 0j) -> Points:
    """Where a move about `pivot` takes these points."""
    offsets = -np.conj(points - pivot) if move.mirror else points - pivot
    return pivot + offsets * turn(360 / kind.turns * move.turns)


@cache
def moves_of(symmetry: Symmetry, kind: LatticeKind) -> tuple[Move, ...]:
    """The moves that a symmetry is made of, or none if the lattice does not have it."""
    moves = _moves_named(symmetry, kind)
    if not moves or kind.tile_shape or not kind.wrap_step:
        return moves
    # A pattern may have no mirror, or its mirrors may miss the points that it turns about.
    block = lattice_of(kind.name, kind.wrap_step)
    has_pivot = any(_is_pivot(block, point, moves) for point in _landmarks(block, np.arange(block.size)))
    return moves if has_pivot else ()


def _moves_named(symmetry: Symmetry, kind: LatticeKind) -> tuple[Move, ...]:
    if kind.is_aperiodic and not kind.own_moves:
        return ()
    if symmetry == "all":
        return tuple(all_moves(kind))
    if symmetry == "left-right":
        return STILL, Move(True, 0)
    # The other mirrors are the first one and a half turn.
    parts = _TURNS_IN_A_WHOLE.get(symmetry, 2)
    if kind.turns % parts:
        return ()
    step = kind.turns // parts
    if symmetry == "top-bottom":
        return STILL, Move(True, step)
    return tuple(all_moves(kind, flipping=symmetry == "both")[::step])


def has_mirror(symmetry: Symmetry, kind: LatticeKind) -> bool:
    """Whether any of a symmetry's moves is a mirror."""
    return any(move.mirror for move in moves_of(symmetry, kind))


def can_repeat(symmetry: Symmetry, kind: LatticeKind) -> bool:
    """Whether a rectangle that repeats can have this symmetry. It must turn by quarters, if at all."""
    return all(4 * move.turns % kind.turns == 0 for move in moves_of(symmetry, kind))


def pivot_of(lattice: Lattice, inside: Bools, moves: Sequence[Move]) -> complex:
    """The point that the moves are about: the shape's middle, or the nearest about which the lattice is symmetric."""
    if lattice.is_rectangular:  # kept for old seeds: a mask of squares is symmetric about the middle of its grid
        return complex(*lattice.bounds(lattice.present).centre)
    if lattice.kind.is_radial:
        return complex(lattice.centres[0, 0])
    if lattice.pivot is not None:
        return lattice.pivot
    middle = complex(lattice.centres[inside].mean())
    for point in _points_near(lattice, middle):
        if _is_pivot(lattice, point, moves) and all((images_of(lattice, move, point) >= 0).any() for move in moves):
            return point
    return middle


def _points_near(lattice: Lattice, middle: complex) -> Iterator[complex]:
    """The points that may be a pivot: those of the nearest few cells, and then those of a whole repeat or two."""

    def distance(point: complex) -> float:
        return round(abs(point - middle), 6)

    nearest = np.argsort(np.abs(lattice.centres.ravel() - middle).round(6), kind="stable")
    cells = np.divmod(nearest[:_NEAREST_CELLS], lattice.columns)
    yield from sorted([middle, *lattice.centres[cells], *lattice.corners_of(*cells).ravel()], key=distance)
    yield from sorted(_landmarks(lattice, nearest[: 2 * plane_of(lattice.name).size]), key=distance)


def _landmarks(lattice: Lattice, cells: Ints) -> list[complex]:
    """The centres, corners and doors of these numbered cells. Every pivot is such a point of some cell."""
    rows, columns = np.divmod(cells, lattice.columns)
    doors, _ = lattice.doors_of(rows, columns)
    points = np.column_stack([lattice.centres_of(rows, columns), lattice.corners_of(rows, columns), doors]).ravel()
    _, firsts = np.unique(points.round(6), return_index=True)
    return list(points[np.sort(firsts)])


def _is_pivot(lattice: Lattice, point: complex, moves: Sequence[Move]) -> bool:
    """Whether these moves about this point lay the endless lattice on itself."""
    plane = plane_of(lattice.name)
    return all(_land_cells(plane, move, point)[2].all() for move in moves)


def _land_cells(lattice: Lattice, move: Move, pivot: complex) -> tuple[Ints, Ints, Bools]:
    """For each cell, the row and the column where a move lays its centre, and whether it fits the cell there."""
    centres = move_points(lattice.kind, move, lattice.centres.ravel(), pivot)
    rows, columns = lattice.cells_at(centres)
    fits = np.abs(lattice.centres_of(rows, columns) - centres) < _TINY
    shape = lattice.kind.tile_shape
    if not shape or shape.sides % 2:  # a triangle may land on a cell's centre and yet point the wrong way
        first_corners = move_points(lattice.kind, move, lattice.corners_of(*lattice.cells)[:, :1], pivot)
        fits &= np.abs(lattice.corners_of(rows, columns) - first_corners).min(axis=1) < _TINY
    return rows, columns, fits


def images_of(lattice: Lattice, move: Move, pivot: complex, wrap: bool = False) -> Ints:
    """For each cell, the number of the cell that a move about `pivot` lays it on, or -1 if it lands on none."""
    rows, columns, fits = _land_cells(lattice, move, pivot)
    return np.where(fits & lattice.present.ravel(), lattice.numbers_of(rows, columns, wrap), -1)


def cell_images(lattice: Lattice, inside: Bools, wraps: bool, moves: Sequence[Move]) -> Ints:
    """For each move, where each cell goes. A cell that has an image off the grid has -1 for all of them.

    In a whole grid that wraps, an image that leaves by one side comes back in at the other.
    """
    pivot = pivot_of(lattice, inside, moves)
    is_endless = wraps and np.array_equal(inside, lattice.present)
    images = np.array([images_of(lattice, move, pivot, is_endless) for move in moves])
    return np.where((images >= 0).all(axis=0), images, -1)


@cache
def _doors_by_class(kind: LatticeKind) -> list[Points]:
    """For each class of cell, the steps from its centre to the doors that it has."""
    plane = plane_of(kind.name)
    _, examples = np.unique(plane.classes, return_index=True)
    rows, columns = np.divmod(examples, plane.columns)
    doors, ways_out = plane.doors_of(rows, columns)
    steps = doors - plane.centres_of(rows, columns)[:, None]
    return [cell_steps[cell_ways != 0] for cell_steps, cell_ways in zip(steps, ways_out, strict=True)]


def own_moves(kind: LatticeKind, move: Move) -> list[Move]:
    """What a move of the whole lattice does to the tile in a cell, for each class of cell."""
    if kind.own_moves:
        return kind.own_moves(move)
    moves = []
    for doors in _doors_by_class(kind):
        moved_doors = move_points(kind, move, doors)
        for other_doors in _doors_by_class(kind):
            meets = np.abs(moved_doors[:, None] - other_doors) < _TINY
            if len(other_doors) == len(doors) and meets.any(axis=1).all():
                cell_sides = len(doors) if len(doors) < kind.sides else None
                moves.append(Move(move.mirror, int(meets[0].argmax()), cell_sides))
                break
    return moves


def own_moves_of(moves: Sequence[Move], kind: LatticeKind) -> list[Move]:
    """The own moves of each of these moves in turn, as one list. `own_move_numbers` gives indices into it."""
    return [own_move for move in moves for own_move in own_moves(kind, move)]


@cache
def _class_count(kind: LatticeKind) -> int:
    return len(own_moves(kind, STILL))


def own_move_numbers(lattice: Lattice, moves: Ints | int, cells: Ints | int) -> Ints:
    """The indices into `own_moves_of` that say what these numbered moves do to the tiles in these numbered cells."""
    return np.asarray(_class_count(lattice.kind) * np.asarray(moves) + lattice.classes[cells])


def side_images(lattice: Lattice, moves: Sequence[Move], cells: Ints) -> Ints:
    """For each move, where each side of each cell goes, as the lattice numbers sides. `cells` are the cells' images."""
    count = lattice.sides
    side_after = np.array(
        [[move.side(side, count) for side in range(count)] for move in own_moves_of(moves, lattice.kind)]
    )
    numbers = own_move_numbers(lattice, np.arange(len(moves))[:, None], np.arange(lattice.size))
    return np.asarray((count * cells[:, :, None] + side_after[numbers]).reshape(len(moves), -1))
