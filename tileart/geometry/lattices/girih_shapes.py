"""The shapes of girih cells, and what a mirror does to them.

A decagon or a hexagon may fit a corner into a bow tie's waist. The two edges at such a *joint* are one side, so a mould
has a shape for each set of joints that it can have. To keep those few, a tile that looks the same when it is turned is
always laid in its *first way*: with its joints at the lowest corners, and then turned as little as can be.

A cell's class is its shape and its turn, which is a whole number of *steps* of 18°.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from tileart.geometry.arrays import Ints, Points
from tileart.geometry.lattices.base import NUDGE
from tileart.geometry.lattices.girih_panels import MOULDS
from tileart.geometry.lattices.polygons import Mesh, Mould, Moulds, Polygons, Surroundings, join_polygons
from tileart.geometry.shapes import CENTRE, CellShape, Move, turn

EDGE = 0.57
"""With edges this long, a cell's mean area is about 1."""
SIDES = 10
_MOULDS = Moulds(
    {name: tuple(corner * EDGE for corner in mould) for name, mould in MOULDS.items()},
    SIDES,
    passage=0.39,
    narrowest=0.217,  # a bow tie's waist
)
_WAYS_TO_LIE = (10, 2, 2, 5, 2)
"""For each mould, in how many ways it can lie in one place."""
_POSSIBLE_JOINTS = ((*range(10),), (0, 2, 3, 5), (2, 5), (), ())
"""For each mould, the corners that are a bow tie's waist or fit into one."""
_STEPS = 20


@cache
def every_shape() -> dict[Surroundings, CellShape]:
    """A shape for each set of joints, since no sample of seeds is sure to show all that occur."""
    return {surroundings: _MOULDS.shape_for(surroundings) for surroundings in _every_surroundings()}


def _every_surroundings() -> Iterator[Surroundings]:
    for mould, corners in enumerate(_POSSIBLE_JOINTS):
        count = len(_MOULDS.outlines[mould])
        choices: list[tuple[int, ...]] = [()]
        for corner in corners:
            beside = {(corner - 1) % count, (corner + 1) % count}
            choices += [(*joints, corner) for joints in choices if beside.isdisjoint(joints)]
        for joints in sorted({_first_way(mould, joints, 0)[0] for joints in choices}):
            starts = tuple(corner for corner in range(count) if corner not in joints)
            last_edges = [(next_start - 1) % count for next_start in (*starts[1:], starts[0])]
            yield Surroundings(mould, starts, tuple(zip(starts, last_edges, strict=True)))


def _first_way(mould: int, joints: Sequence[int], steps: int) -> tuple[tuple[int, ...], int]:
    """The joints and the steps of a tile that lies so, once it is laid in its first way."""
    count = len(_MOULDS.outlines[mould])
    ways = []
    for start in range(0, count, count // _WAYS_TO_LIE[mould]):
        renumbered = tuple(sorted((corner - start) % count for corner in joints))
        ways.append((renumbered, (steps + start * _STEPS // count) % _STEPS))
    return min(ways)


def _steps_of(turns: Points) -> Ints:
    return np.asarray(np.rint(np.angle(turns) / (2 * np.pi) * _STEPS).astype(int) % _STEPS)


def _turn_of(steps: int) -> complex:
    return turn(360 * steps / _STEPS)


def join_tiles(polygons: Polygons) -> Mesh:
    """The mesh of these polygons, each laid in its first way."""
    mesh = join_polygons(polygons, _MOULDS.outlines)
    turns = polygons.turns.copy()
    for mould, outline in enumerate(_MOULDS.outlines):
        members = np.flatnonzero(polygons.moulds == mould)
        beyond = mesh.beyond[members, : len(outline)]
        is_joint = beyond == np.roll(beyond, 1, axis=1)
        ways, places = np.unique(np.column_stack([_steps_of(turns[members]), is_joint]), axis=0, return_inverse=True)
        first_turns = [_turn_of(_first_way(mould, np.flatnonzero(way[1:]).tolist(), way[0])[1]) for way in ways]
        turns[members] = np.array(first_turns)[places.ravel()]
    return join_polygons(polygons._replace(turns=turns), _MOULDS.outlines, choose_door=_whole_side)


def _whole_side(side: range, mould: Mould, their_mould: Mould, their_edges: list[int]) -> tuple[int, int]:
    """A door that takes in both edges at a joint, and so keeps the panel's mirrors."""
    return side[0], side[-1] % len(mould)


def classes_of(shape_numbers: Ints, turns: Points) -> Ints:
    """The classes of cells that have these shapes and turns."""
    return np.asarray(shape_numbers * _STEPS + _steps_of(turns))


@cache
def _doors_by_class() -> list[Points]:
    """For each class, the steps from a cell's centre to its doors."""
    shapes = every_shape().values()
    unturned = [np.array([shape.middle(side) for side in shape.real_sides]) - CENTRE for shape in shapes]
    return [doors * _turn_of(steps) for doors in unturned for steps in range(_STEPS)]


def _as_key(doors: Points) -> frozenset[complex]:
    return frozenset((doors + NUDGE * (1 + 1j)).round(2).tolist())


def own_moves(move: Move) -> list[Move]:
    """What a mirror or a half turn of the lattice does to the tile in each class of cell."""
    # Of the classes that have the same doors, cells have the first.
    first_with = {_as_key(doors): doors for doors in reversed(_doors_by_class())}
    moves = []
    for doors in _doors_by_class():
        moved = (-doors.conj() if move.mirror else doors) * (-1) ** move.turns
        image_of_first_side = int(np.abs(first_with[_as_key(moved)] - moved[0]).argmin())
        moves.append(Move(move.mirror, image_of_first_side, len(doors) if len(doors) < SIDES else None))
    return moves
