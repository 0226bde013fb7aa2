"""A puzzle as a SAT formula, with a variable for each pose of each cell and for each code of each shared edge."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.edge_puzzle.board import Board
from tileart.solvers.sat import Sat

_MOST_VARIABLES = 250_000


def is_small_enough(board: Board) -> bool:
    """Past this size the solver cannot be stopped promptly, and backtracking does better in any case."""
    counters = board.size * board.stock[board.stock < board.size].sum()
    return bool(board.allowed.sum() + counters <= _MOST_VARIABLES)


def encode(board: Board, sat: Sat, rng: Rng, deadline: Deadline) -> list[dict[int, int]]:
    """Add the puzzle to `sat`, and give each cell's variables by pose."""
    codes, tiles, shuffled = board.poses.codes.tolist(), board.poses.tiles.tolist(), rng.order(len(board.poses))
    facing, back = board.poses.facing.tolist(), board.back.tolist()
    choices, uses = [], defaultdict(list)
    edges: dict[tuple[int, int], dict[int, int]] = {}
    for cell, neighbours in enumerate(board.neighbours.tolist()):
        deadline.check("setting up the search")
        allowed = shuffled[board.allowed[cell, shuffled]].tolist()
        choices.append(variable_of := dict(zip(allowed, sat.variables(len(allowed)), strict=True)))
        for side in (side for side, other in enumerate(neighbours) if other >= 0):
            is_own = side < back[cell][side]
            shown = _one_of(sat, variable_of, [(codes if is_own else facing)[pose][side] for pose in allowed])
            name = (cell, side) if is_own else (neighbours[side], back[cell][side])
            if (met := edges.setdefault(name, shown)) is not shown:
                for one, other in ((met, shown), (shown, met)):
                    for code, variable in one.items():
                        sat.any_of((-variable, other[code]) if code in other else (-variable,))
        for tile, variable in _one_of(sat, variable_of, [tiles[pose] for pose in allowed]).items():
            uses[tile].append(variable)
    for tile, variables in uses.items():
        deadline.check("setting up the search")
        _at_most(sat, variables, int(board.stock[tile]))
        if board.stock[tile] > board.spare:
            sat.any_of(variables)
    return choices


def decode(choices: Sequence[dict[int, int]], sat: Sat) -> Ints:
    return np.array([next(pose for pose, variable in cell.items() if variable in sat.true) for cell in choices])


def _one_of(sat: Sat, variable_of: dict[int, int], values: Sequence[int]) -> dict[int, int]:
    """A variable for each value that a cell's poses have, of which just the chosen pose's is true."""
    groups = defaultdict(list)
    for variable, value in zip(variable_of.values(), values, strict=True):
        groups[value].append(variable)
    found = dict(zip(groups, sat.variables(len(groups)), strict=True))
    for value, members in groups.items():
        sat.any_of((-found[value], *members))
        for member in members:
            sat.any_of((-member, found[value]))
    sat.any_of(found.values())
    sat.at_most_one(list(found.values()))
    return found


def _at_most(sat: Sat, literals: Sequence[int], most: int) -> None:
    """A sequential counter: `reached[n]` is true once more than n of the literals so far are."""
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
