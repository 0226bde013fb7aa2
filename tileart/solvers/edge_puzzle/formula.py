"""A puzzle as a SAT formula.

There is a variable for each pose of each cell. From those follow a variable for each tile of each cell, and one for
each code on each of its sides. The two cells at a joint must agree on its code, and no tile may be used more often than
the set holds it. Seeds depend on the order in which variables and clauses are made.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.edge_puzzle.board import PuzzleBoard
from tileart.solvers.sat import Sat

_MOST_VARIABLES = 250_000


def is_small_enough(board: PuzzleBoard) -> bool:
    """Whether SAT is worth a turn. Past this size it cannot be stopped promptly, and backtracking does better."""
    counters = board.size * board.stock[board.stock < board.size].sum()
    return bool(board.allowed.sum() + counters <= _MOST_VARIABLES)


def encode(board: PuzzleBoard, sat: Sat, rng: Rng, deadline: Deadline) -> list[dict[int, int]]:
    """Add the puzzle to `sat`, and give each cell's variables by pose."""
    codes = board.poses.codes.tolist()
    facing = board.poses.facing.tolist()
    tiles = board.poses.tiles.tolist()
    back = board.back.tolist()
    shuffled_poses = rng.order(len(board.poses))
    choices = []
    uses = defaultdict(list)
    open_joints: dict[tuple[int, int], dict[int, int]] = {}
    for cell, neighbours in enumerate(board.neighbours.tolist()):
        deadline.check("setting up the search")
        allowed = shuffled_poses[board.allowed[cell, shuffled_poses]].tolist()
        pose_variables = dict(zip(allowed, sat.variables(len(allowed)), strict=True))
        choices.append(pose_variables)
        for side, neighbour in enumerate(neighbours):
            if neighbour < 0:
                continue
            # A joint is named, and its code is read, from the cell that has it on the lower side.
            if side < back[cell][side]:
                joint = (cell, side)
                joint_codes = [codes[pose][side] for pose in allowed]
            else:
                joint = (neighbour, back[cell][side])
                joint_codes = [facing[pose][side] for pose in allowed]
            code_variables = _value_variables(sat, pose_variables, joint_codes)
            if joint in open_joints:
                _imply_same_value(sat, open_joints[joint], code_variables)
                _imply_same_value(sat, code_variables, open_joints[joint])
            else:
                open_joints[joint] = code_variables
        tile_variables = _value_variables(sat, pose_variables, [tiles[pose] for pose in allowed])
        for tile, variable in tile_variables.items():
            uses[tile].append(variable)
    for tile, variables in uses.items():
        deadline.check("setting up the search")
        _at_most(sat, variables, int(board.stock[tile]))
        if board.stock[tile] > board.spare:  # they cannot all be left over
            sat.any_of(variables)
    return choices


def decode(choices: Sequence[dict[int, int]], sat: Sat) -> Ints:
    """Each cell's pose in the solver's last solution."""
    return np.array([next(pose for pose, variable in cell.items() if variable in sat.true) for cell in choices])


def _value_variables(sat: Sat, pose_variables: dict[int, int], values: Sequence[int]) -> dict[int, int]:
    """Make a variable for each value that a cell's poses have. Just the chosen pose's is true."""
    poses_by_value = defaultdict(list)
    for pose_variable, value in zip(pose_variables.values(), values, strict=True):
        poses_by_value[value].append(pose_variable)
    variables = dict(zip(poses_by_value, sat.variables(len(poses_by_value)), strict=True))
    for value, poses in poses_by_value.items():
        sat.any_of((-variables[value], *poses))
        for pose_variable in poses:
            sat.any_of((-pose_variable, variables[value]))
    sat.any_of(variables.values())
    sat.at_most_one(list(variables.values()))
    return variables


def _imply_same_value(sat: Sat, first: dict[int, int], second: dict[int, int]) -> None:
    """Require that whichever value is true in `first` is true in `second`."""
    for value, variable in first.items():
        if value in second:
            sat.any_of((-variable, second[value]))
        else:
            sat.any_of((-variable,))


def _at_most(sat: Sat, literals: Sequence[int], most: int) -> None:
    """Require that at most so many literals are true, by a sequential counter.

    `reached[n]` is true once more than n of the literals so far are. There is none for more than `most`, so the slices
    below are then empty, and the clause forbids the literal.
    """
    if most >= len(literals):
        return
    before: Sequence[int] = ()
    for literal in literals:
        reached = sat.variables(min(len(before) + 1, most))
        sat.any_of((-literal, *reached[:1]))
        for n, earlier in enumerate(before):
            sat.any_of((-earlier, reached[n]))
            sat.any_of((-earlier, -literal, *reached[n + 1 : n + 2]))
        before = reached
