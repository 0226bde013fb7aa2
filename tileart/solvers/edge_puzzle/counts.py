"""Counting an edge puzzle's solutions: all of them, and for each symmetry those that it keeps as they are."""

from dataclasses import replace

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.errors import GaveUp
from tileart.runtime.feedback import Deadline
from tileart.solvers.counting.families import count_families, gave_up
from tileart.solvers.counting.running import Census
from tileart.solvers.edge_puzzle.arguments import refute_by_counting
from tileart.solvers.edge_puzzle.backtrack import shortest_route
from tileart.solvers.edge_puzzle.board import Board
from tileart.solvers.edge_puzzle.steps import steps_for
from tileart.solvers.edge_puzzle.symmetry import symmetries, unlike_symmetries
from tileart.solvers.edge_puzzle.tally import census_of


def count_layouts(board: Board, deadline: Deadline) -> tuple[int, int]:
    try:
        refute_by_counting(board, deadline)
        moves = symmetries(board, deadline)
    except GaveUp:
        raise gave_up(deadline, 0, 0.0) from None
    goals, images, order = np.argsort(moves.sources), moves.images, shortest_route(board).cells
    sorts = unlike_symmetries(moves, goals)
    symmetric = ((_symmetric(board, order, goals[one], images[one]), times) for one, times in sorts)
    return count_families(_every(board, order, goals, images), symmetric, deadline)


def _every(board: Board, order: Ints, goals: Ints, images: Ints) -> Census | None:
    """One lone tile lies only at the first of each family of its placements, and stands for the rest there."""
    poses, step_of = len(board.poses), np.argsort(order)
    steps = steps_for(board, order, goals[0], images[0])
    ways = np.bincount(board.poses.tiles, board.allowed.sum(axis=0), minlength=len(board.stock))
    if len(goals) > 1 and len(lone := np.flatnonzero((board.stock == 1) & (ways > 0))):
        is_own = board.poses.tiles == lone[ways[lone].argmin()]
        cells, own = np.nonzero(board.allowed & is_own)
        firsts = np.full(len(cells), steps.weights.size)
        for goal, image in zip(goals, images, strict=True):
            firsts = np.minimum(firsts, step_of[goal[cells]] * poses + image[board.classes[cells], own])
        families = np.bincount(firsts, minlength=steps.weights.size).reshape(-1, poses)
        steps = replace(steps, weights=np.where(is_own, families, steps.weights))
    return census_of(board, steps)


def _symmetric(board: Board, order: Ints, goal: Ints, image: Ints) -> Census | None:
    # Every cell that moves has the same tile as the cell that it moves to.
    if (goal != np.arange(board.size)).sum() > board.stock[board.stock > 1].sum():
        return None
    return census_of(board, steps_for(board, order, goal, image))
