"""Where the blank edges can go, which a closed border may leave very few ways to do.

If edges are told apart only as blank or not, there are few sorts of tile, and that simpler puzzle can be solved in
full. A count follows its solutions, and so never lays a tile that leaves the blank edges with no way to work out.
"""

from dataclasses import dataclass

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.model.tiles import BLANK
from tileart.solvers.bit_sets import counters
from tileart.solvers.edge_puzzle.board import Board
from tileart.solvers.edge_puzzle.steps import Steps

_MOST_MOVES = 4_000_000
_Layer = tuple[int, Ints, Ints, Ints]
"""How many positions a step starts from, and for each of its moves the position, the sketch and the next position."""


@dataclass(frozen=True, eq=False)
class Guide:
    """The positions of the simpler puzzle that lead to a solution. The first is the empty board."""

    sketch_of: Ints
    """For each pose, its pose in the simpler puzzle."""
    is_open: Bools
    """For each position and sketch, whether it may come next."""
    leads_to: Ints


def guide_for(board: Board, steps: Steps) -> Guide:
    """Where there is nothing to go by, the guide has one position, which allows everything."""
    guide = _solved(board, steps) if board.grid.border == "closed" else None
    anything = np.ones((1, 1), dtype=bool)
    return guide or Guide(np.zeros(len(board.poses), dtype=np.int64), anything, np.zeros((1, 1), dtype=np.int64))


def _solved(board: Board, steps: Steps) -> Guide | None:
    """None if even this is too large. A position is one number: the sorts left, and above them the front."""
    blank, tiles = board.poses.blank, board.poses.tiles
    patterns = blank @ (1 << np.arange(blank.shape[1]))
    sort_of = np.unique(patterns[board.pose_of].min(axis=1) * 2 + board.tileset.turning, return_inverse=True)[1]
    names = sort_of[tiles] << blank.shape[1] | patterns
    _, samples, sketch_of = np.unique(names, return_index=True, return_inverse=True)
    stock, _, units, masks = counters(np.bincount(sort_of, board.stock).astype(int).tolist())
    bits, sorts = steps.slots + int(masks.max()).bit_length(), sort_of[tiles[samples]]
    if len(stock) > 1 or bits.max(initial=0) > 62:
        return None
    earlier, rows, later, sides = steps.joints.T
    offered = np.array([set(edge) == {BLANK} for edge in board.poses.edges])[steps.offers[:, samples]]
    positions, layers, moves = stock, list[_Layer](), 0
    for step, copies in enumerate(steps.copies):
        if (moves := moves + len(positions) * len(samples)) > _MOST_MOVES:
            return None
        closing, opening = later == step, earlier == step
        closed, falls = (1 << bits[closing]).sum(), copies * units[sorts]
        wanted = blank[samples][:, sides[closing]] @ (1 << bits[closing])
        fits = (positions[:, None] & closed == wanted) & (positions[:, None] & masks[sorts] >= falls)
        sources, sketches = np.nonzero(fits & (np.bincount(sketch_of, steps.weights[step]) > 0))
        changes = (1 << bits[opening]) @ offered[rows[opening]] - falls
        layer_size = len(positions)
        positions, targets = np.unique((positions[sources] & ~closed) + changes[sketches], return_inverse=True)
        layers.append((layer_size, sources, sketches, targets))
    return Guide(sketch_of, *_without_dead_ends(layers, len(positions), len(samples)))


def _without_dead_ends(layers: list[_Layer], ends: int, sketches: int) -> tuple[Bools, Ints]:
    """Positions are numbered from the last layer back, and the numbers are then turned round."""
    numbers, tables, total = np.zeros(ends, dtype=np.int64), [np.full((1, sketches), -1)], 1
    for size, sources, taken, targets in reversed(layers):
        table = np.full((size, sketches), -1)
        table[sources, taken] = numbers[targets]
        is_alive = (table >= 0).any(axis=1)
        numbers = np.where(is_alive, total + is_alive.cumsum() - 1, -1)
        tables.append(table[is_alive])
        total += len(tables[-1])
    leads_to = np.concatenate(tables)[::-1]
    return leads_to >= 0, total - 1 - leads_to
