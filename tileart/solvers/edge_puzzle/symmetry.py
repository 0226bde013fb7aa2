"""The ways to move a whole solution that give a solution again: turning the board, and shifting a wrapped one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.symmetry import all_moves, move_points, own_moves
from tileart.runtime.feedback import Deadline
from tileart.solvers.edge_puzzle.board import Board


class Symmetries(NamedTuple):
    """Each has a row for each symmetry. The first symmetry leaves everything as it is."""

    sources: Ints
    """The cell that each cell's tile comes from."""
    images: Ints
    """For each class of cell, the pose that each pose on it becomes."""
    turns: Ints


def symmetries(board: Board, deadline: Deadline) -> Symmetries:
    grid, lattice, poses = board.grid, board.grid.geometry, board.poses
    centres, classes = lattice.centres[grid.inside], board.classes
    place_of = np.append(np.where(grid.inside, grid.inside.cumsum().reshape(grid.inside.shape) - 1, -1), -1)
    sources, images, turns = [], [], []
    for move in all_moves(lattice.kind, turning=bool(board.tileset.turning.all()), flipping=False):
        # A turn keeps a wrapped board whole only if it also keeps the way in which the board repeats.
        repeats = move_points(lattice.kind, move, np.array([lattice.period.real, 1j * lattice.period.imag]))
        steps = np.concatenate([repeats.real / lattice.period.real, repeats.imag / lattice.period.imag])
        if grid.wraps and not np.allclose(steps, np.rint(steps)):
            continue
        ways = board.pose_of.shape[1]
        image = np.array(
            [board.pose_of[poses.tiles, (poses.turns + own.turns) % ways] for own in own_moves(lattice.kind, move)]
        )
        allowed = np.take_along_axis(board.allowed, np.argsort(image)[classes], axis=1)
        turned = move_points(lattice.kind, move, centres, centres.mean())
        for shift in centres - turned[0] if grid.wraps else [0]:
            deadline.check("finding the board's symmetries")
            rows, columns = lattice.cells_at(turned + shift)
            goes_to = place_of[lattice.numbers_at(turned + shift, grid.wraps)]
            is_exact = goes_to.min() >= 0 and np.allclose(lattice.centres_of(rows, columns), turned + shift)
            # The pins and the challenge are in what each cell allows, so that is all that has to be kept.
            if is_exact and np.array_equal(board.allowed[goes_to], allowed):
                sources.append(np.argsort(goes_to))
                images.append(image)
                turns.append(move.turns)
    return Symmetries(np.array(sources), np.array(images), np.array(turns))


def unlike_symmetries(moves: Symmetries, goals: Ints) -> Iterator[tuple[int, int]]:
    """One of each sort of symmetry but the first, with how many are of that sort. `goals` undoes `moves.sources`.

    Two are of a sort if a symmetry of the board makes one into the other, so they keep equally many solutions.
    """
    # A symmetry is known by its turn and by where it takes the first cell.
    seen, every = set[tuple[int, int]](), np.arange(len(goals))
    for number, turns in enumerate(moves.turns.tolist()):
        if number and (turns, goals[number, 0]) not in seen:
            alike = np.unique(goals[every, goals[number, moves.sources[:, 0]]]).tolist()
            seen.update((turns, goal) for goal in alike)
            yield number, len(alike)


def canonical(board: Board, solution: Ints, moves: Symmetries) -> bytes:
    """The same for any two solutions that a symmetry turns into each other."""
    sources, images, _ = moves
    moved = images[np.arange(len(images))[:, None], board.classes[sources], solution[sources]]
    return min(bytes(row.tobytes()) for row in moved)
