"""Counting an edge puzzle's solutions: all of them, and for Burnside's lemma, those that each symmetry keeps."""

from dataclasses import replace

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.errors import GaveUp
from tileart.runtime.feedback import Deadline
from tileart.solvers.counting.burnside import count_orbits, unfinished_count
from tileart.solvers.counting.running import CountingTask
from tileart.solvers.edge_puzzle.arguments import refute_by_counting
from tileart.solvers.edge_puzzle.backtrack import cheapest_order
from tileart.solvers.edge_puzzle.board import PuzzleBoard
from tileart.solvers.edge_puzzle.count_kernel import counting_task
from tileart.solvers.edge_puzzle.steps import plan_steps
from tileart.solvers.edge_puzzle.symmetry import BoardSymmetries, conjugacy_classes, find_symmetries


def count_layouts(board: PuzzleBoard, deadline: Deadline) -> tuple[int, int]:
    """The number of solutions, and of those that differ by more than a symmetry."""
    try:
        refute_by_counting(board, deadline)
        symmetries = find_symmetries(board, deadline)
    except GaveUp:
        raise unfinished_count(deadline, at_least=0, searched=0.0) from None
    cell_order = cheapest_order(board).cells
    symmetric_tasks = (
        (_symmetric_solutions(board, cell_order, symmetries, symmetry), class_size)
        for symmetry, class_size in conjugacy_classes(symmetries)
    )
    return count_orbits(_all_solutions(board, cell_order, symmetries), symmetric_tasks, deadline)


def _all_solutions(board: PuzzleBoard, cell_order: Ints, symmetries: BoardSymmetries) -> CountingTask | None:
    """The task of counting every solution.

    One tile that has no copy lies only at the first placement of each orbit, weighted by the orbit's size.
    """
    steps = plan_steps(board, cell_order, symmetries.cell_images[0], symmetries.pose_images[0])
    placement_counts = np.bincount(board.poses.tiles, board.allowed.sum(axis=0), minlength=len(board.stock))
    single_tiles = np.flatnonzero((board.stock == 1) & (placement_counts > 0))
    if len(symmetries.turns) == 1 or len(single_tiles) == 0:
        return counting_task(board, steps)

    tile = single_tiles[placement_counts[single_tiles].argmin()]
    is_its_pose = board.poses.tiles == tile
    cells, poses = np.nonzero(board.allowed & is_its_pose)
    step_of = np.argsort(cell_order)
    first_images = np.full(len(cells), steps.weights.size)
    for cell_image, pose_images in zip(symmetries.cell_images, symmetries.pose_images, strict=True):
        images = step_of[cell_image[cells]] * len(board.poses) + pose_images[board.classes[cells], poses]
        first_images = np.minimum(first_images, images)
    orbit_sizes = np.bincount(first_images, minlength=steps.weights.size).reshape(steps.weights.shape)
    return counting_task(board, replace(steps, weights=np.where(is_its_pose, orbit_sizes, steps.weights)))


def _symmetric_solutions(
    board: PuzzleBoard, cell_order: Ints, symmetries: BoardSymmetries, symmetry: int
) -> CountingTask | None:
    """The task of counting the solutions that one symmetry leaves unchanged, or None if there plainly are none."""
    cell_image = symmetries.cell_images[symmetry]
    # Every cell that moves has the same tile as the cell that it moves to, so it needs a tile that has copies.
    cells_moved = (cell_image != np.arange(board.size)).sum()
    if cells_moved > board.stock[board.stock > 1].sum():
        return None
    return counting_task(board, plan_steps(board, cell_order, cell_image, symmetries.pose_images[symmetry]))
