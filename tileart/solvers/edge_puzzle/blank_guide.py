"""Pruning a count by where the blank edges can go, which a closed border may leave very few ways to do.

Tell edges apart only as blank or not. A pose is then just a *sketch*, and tiles with the same sketches are one *sort*.
That relaxed puzzle is small enough to solve in full: go through the steps, listing every position that can be reached,
and then go back, dropping those that lead to no solution.

What is left is an automaton, the *guide*. A count follows it, and so never lays a tile that leaves the blank edges with
no way to work out.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.model.tiles import BLANK
from tileart.solvers.bit_sets import WORD_BITS, pack_counters
from tileart.solvers.edge_puzzle.board import PuzzleBoard
from tileart.solvers.edge_puzzle.steps import Steps

_MOST_MOVES = 4_000_000


@dataclass(frozen=True, eq=False)
class BlankGuide:
    """The positions of the relaxed puzzle that lead to a solution. The first is the empty board."""

    sketch_of: Ints
    """For each pose, its sketch."""
    may_follow: Bools
    """For each position and sketch, whether it may come next."""
    leads_to: Ints
    """For each position and sketch that may, the next position."""


class _StepMoves(NamedTuple):
    """The moves of one step of the relaxed puzzle. Positions are numbered afresh after each step."""

    position_count: int
    """How many positions the step starts from."""
    sources: Ints
    sketches: Ints
    targets: Ints


def blank_guide(board: PuzzleBoard, steps: Steps) -> BlankGuide:
    """The guide for these steps. Where there is nothing to go by, it has one position, which allows everything."""
    guide = _solve_relaxed_puzzle(board, steps) if board.grid.border == "closed" else None
    if guide:
        return guide
    return BlankGuide(
        sketch_of=np.zeros(len(board.poses), dtype=np.int64),
        may_follow=np.ones((1, 1), dtype=bool),
        leads_to=np.zeros((1, 1), dtype=np.int64),
    )


def _solve_relaxed_puzzle(board: PuzzleBoard, steps: Steps) -> BlankGuide | None:
    """The guide, or None if even the relaxed puzzle is too large."""
    is_blank = board.poses.blank
    side_count = is_blank.shape[1]
    blank_sides = is_blank @ (1 << np.arange(side_count))
    # Tiles are of one sort if some turn gives them the same blank sides, and both may turn or neither.
    sort_keys = blank_sides[board.pose_of].min(axis=1) * 2 + board.tileset.turning
    _, sort_of_tile = np.unique(sort_keys, return_inverse=True)
    sketch_keys = (sort_of_tile[board.poses.tiles] << side_count) | blank_sides
    _, sample_poses, sketch_of = np.unique(sketch_keys, return_index=True, return_inverse=True)
    sort_of_sketch = sort_of_tile[board.poses.tiles[sample_poses]]

    # A position is one number: a counter for each sort, and above those a bit for each slot of the front.
    stock = pack_counters(np.bincount(sort_of_tile, board.stock).astype(int).tolist())
    joint_shifts = steps.slots + int(stock.masks.max()).bit_length()
    if len(stock.words) > 1 or joint_shifts.max(initial=0) >= WORD_BITS:
        return None
    joint_bits = 1 << joint_shifts
    earlier_steps, demand_rows, later_steps, sides = steps.joints.T
    is_blank_code = np.array([set(edge) == {BLANK} for edge in board.poses.edges])
    demands_blank = is_blank_code[steps.demands[:, sample_poses]]

    positions = stock.words
    moves_by_step = []
    moves_tried = 0
    for step, copies in enumerate(steps.copies):
        moves_tried += len(positions) * len(sample_poses)
        if moves_tried > _MOST_MOVES:
            return None
        closes = later_steps == step
        opens = earlier_steps == step
        closed_bits = joint_bits[closes].sum()
        # These have an entry for each sketch:
        costs = copies * stock.units[sort_of_sketch]
        bits_needed = is_blank[sample_poses][:, sides[closes]] @ joint_bits[closes]
        bits_opened = joint_bits[opens] @ demands_blank[demand_rows[opens]]
        is_allowed = np.bincount(sketch_of, steps.weights[step]) > 0

        matches = (positions[:, None] & closed_bits) == bits_needed
        is_in_stock = (positions[:, None] & stock.masks[sort_of_sketch]) >= costs
        sources, sketches = np.nonzero(matches & is_in_stock & is_allowed)
        reached = (positions[sources] & ~closed_bits) + (bits_opened - costs)[sketches]
        next_positions, targets = np.unique(reached, return_inverse=True)
        moves_by_step.append(_StepMoves(len(positions), sources, sketches, targets))
        positions = next_positions
    return BlankGuide(sketch_of, *_drop_dead_ends(moves_by_step, len(positions), len(sample_poses)))


def _drop_dead_ends(moves_by_step: list[_StepMoves], final_positions: int, sketch_count: int) -> tuple[Bools, Ints]:
    """The tables `may_follow` and `leads_to`, with only the positions from which the last step can be reached."""
    # Live positions are numbered from the end back, and dead ones get -1. All the final positions are number 0.
    numbers = np.zeros(final_positions, dtype=np.int64)
    tables = [np.full((1, sketch_count), -1)]
    live_count = 1
    for moves in reversed(moves_by_step):
        table = np.full((moves.position_count, sketch_count), -1)
        table[moves.sources, moves.sketches] = numbers[moves.targets]
        is_live = (table >= 0).any(axis=1)
        numbers = np.where(is_live, live_count + is_live.cumsum() - 1, -1)
        tables.append(table[is_live])
        live_count += int(is_live.sum())
    # Turn the numbers round, so that the empty board comes first.
    leads_to = np.concatenate(tables)[::-1]
    return leads_to >= 0, live_count - 1 - leads_to
