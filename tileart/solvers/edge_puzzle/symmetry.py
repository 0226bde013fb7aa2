"""The ways to move a whole solution that give a solution again: turning the board, and shifting a wrapped one.

There are no flips, since a tile cannot be turned over.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.shapes import Move
from tileart.geometry.symmetry import all_moves, move_points, own_moves
from tileart.runtime.feedback import Deadline
from tileart.solvers.edge_puzzle.board import PuzzleBoard


class BoardSymmetries(NamedTuple):
    """Each table has a row for each symmetry. The first is the identity."""

    cell_images: Ints
    """The cell that each cell's tile goes to."""
    cell_sources: Ints
    """The cell that each cell's tile comes from."""
    pose_images: Ints
    """For each class of cell, the pose that each pose on it becomes."""
    turns: Ints


def find_symmetries(board: PuzzleBoard, deadline: Deadline) -> BoardSymmetries:
    """Try each turn, with each shift if the board wraps, and keep those that leave the puzzle as it is."""
    grid = board.grid
    lattice = grid.geometry
    centres = lattice.centres[grid.inside]
    inside = grid.inside.ravel()
    # The lattice gives -1 for a point off the grid, which picks the extra entry.
    cell_number = np.append(np.where(inside, inside.cumsum() - 1, -1), -1)

    cell_images = []
    pose_images = []
    turns = []
    for move in all_moves(lattice.kind, turning=bool(board.tileset.turning.all()), flipping=False):
        if grid.wraps and not _keeps_period(lattice, move):
            continue
        pose_image = _turn_poses(board, move)
        turned_allowed = np.take_along_axis(board.allowed, np.argsort(pose_image)[board.classes], axis=1)
        turned_centres = move_points(lattice.kind, move, centres, centres.mean())
        shifts = centres - turned_centres[0] if grid.wraps else [0]
        for shift in shifts:
            deadline.check("finding the board's symmetries")
            points = turned_centres + shift
            cell_image = cell_number[lattice.numbers_at(points, grid.wraps)]
            lands_on_cells = cell_image.min() >= 0 and np.allclose(
                lattice.centres_of(*lattice.cells_at(points)), points
            )
            # The pins and the challenge are in what each cell allows, so that is all that has to be kept.
            if lands_on_cells and np.array_equal(board.allowed[cell_image], turned_allowed):
                cell_images.append(cell_image)
                pose_images.append(pose_image)
                turns.append(move.turns)
    return BoardSymmetries(np.array(cell_images), np.argsort(cell_images), np.array(pose_images), np.array(turns))


def _keeps_period(lattice: Lattice, move: Move) -> bool:
    """Whether a turn takes each of a wrapped board's two repeats to a whole number of repeats."""
    width = lattice.period.real
    height = lattice.period.imag
    turned = move_points(lattice.kind, move, np.array([width, 1j * height]))
    repeats = np.concatenate([turned.real / width, turned.imag / height])
    return bool(np.allclose(repeats, np.rint(repeats)))


def _turn_poses(board: PuzzleBoard, move: Move) -> Ints:
    """For each class of cell, the pose that each pose becomes when the board is turned."""
    poses = board.poses
    turn_count = board.pose_of.shape[1]
    cell_moves = own_moves(board.grid.geometry.kind, move)
    return np.array([board.pose_of[poses.tiles, (poses.turns + turn.turns) % turn_count] for turn in cell_moves])


def conjugacy_classes(symmetries: BoardSymmetries) -> Iterator[tuple[int, int]]:
    """Yield one symmetry from each conjugacy class but the identity's, with the size of the class.

    Two symmetries are conjugate if one is the other, seen on a turned or shifted board. They leave equally many
    solutions unchanged, so only one needs counting.
    """
    images = symmetries.cell_images
    every_symmetry = np.arange(len(images))
    # A symmetry is known by its turn and by where it takes the first cell.
    seen: set[tuple[int, int]] = set()
    for symmetry, turns in enumerate(symmetries.turns.tolist()):
        if symmetry == 0 or (turns, images[symmetry, 0]) in seen:
            continue
        # Follow the first cell as each symmetry is undone, this one is applied, and that one is done again.
        halfway = images[symmetry, symmetries.cell_sources[:, 0]]
        conjugates = np.unique(images[every_symmetry, halfway]).tolist()
        seen.update((turns, cell) for cell in conjugates)
        yield symmetry, len(conjugates)


def canonical_form(board: PuzzleBoard, solution: Ints, symmetries: BoardSymmetries) -> bytes:
    """The least of a solution's images, which is the same for any two that a symmetry turns into each other."""
    sources = symmetries.cell_sources
    every_symmetry = np.arange(len(sources))[:, None]
    images = symmetries.pose_images[every_symmetry, board.classes[sources], solution[sources]]
    return min(bytes(image.tobytes()) for image in images)
