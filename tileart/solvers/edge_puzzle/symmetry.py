"""The ways to move a whole solution that give a solution again: turning the board, and shifting a wrapped one."""

from itertools import product

import numpy as np

from tileart.feedback import Deadline
from tileart.grid import Ints, occupied
from tileart.solvers.edge_puzzle.board import Board


def symmetries(board: Board, deadline: Deadline) -> tuple[Ints, Ints]:
    """A row for each symmetry: the cell that each cell's tile comes from, and the pose that each pose becomes."""
    inside, wrap, poses = board.grid.inside, board.grid.border == "wrap", board.poses
    numbers = np.where(inside, inside.cumsum().reshape(inside.shape) - 1, -1)
    numbers = numbers if wrap else numbers[occupied(inside)]
    filled, ways = numbers >= 0, board.pose_of.shape[1]
    kinds = {row.tobytes(): cell for cell, row in enumerate(board.allowed)}
    kind_of = np.array([kinds[row.tobytes()] for row in board.allowed])
    sources, images = [], []
    for turns in range(ways):
        turned, image = np.rot90(numbers, -turns), board.pose_of[poses.tiles, (poses.turns + turns) % ways]
        if turned.shape != numbers.shape:
            continue
        turned_kind = np.array([kinds.get(row.tobytes(), -1) for row in board.allowed[:, np.argsort(image)]])
        for shift in product(*map(range, numbers.shape)) if wrap else [(0, 0)]:
            deadline.check("finding the board's symmetries")
            source = np.roll(turned, shift, axis=(0, 1))[filled]
            # The pins and the challenge are in what each cell allows, so that is all that has to be kept.
            if source.min() >= 0 and np.array_equal(turned_kind[source], kind_of):
                sources.append(source)
                images.append(image)
    return np.array(sources), np.array(images)


def canonical(solution: Ints, moves: tuple[Ints, Ints]) -> bytes:
    """The same for any two solutions that a symmetry turns into each other."""
    sources, images = moves
    return min(bytes(row.data) for row in np.ascontiguousarray(np.take_along_axis(images, solution[sources], axis=1)))
