"""Steering a fill towards a picture without ever spoiling an edge.

Each step gives the four edges that meet at a corner the labels that bring the four tiles round it nearest to the tones
wanted there. After each sweep, what the tiles still lack is spread over their neighbours' wants, as in error diffusion.
It is all in whole numbers, so that every machine agrees.
"""

from dataclasses import dataclass

import numpy as np

from tileart.feedback import Deadline
from tileart.grid import EAST, NORTH, SIDES, SOUTH, WEST, Bools, Ints
from tileart.randomness import Rng
from tileart.solvers.fill.problem import Problem

WHITE = 1000
"""The lightest tone. The darkest is 0."""
_SWEEPS = 16
_PARTS = 3
_MOST_LABELS_TRIED = 6
_MOST_TRIALS_AT_ONCE = 2_000_000
_BARRED = 2**40
# Clockwise round a corner from the top left: the side that each cell shares with the one before, and the one after.
_SHARED = ((SOUTH, EAST), (WEST, SOUTH), (NORTH, WEST), (EAST, NORTH))


@dataclass(frozen=True, eq=False)
class _Kinds:
    """The poses, grouped by their four edges."""

    places: Ints
    """What each side's code counts for in a key."""
    keys: Ints
    members: Ints
    """For each key, its poses, repeated to fill the row."""


def steer(problem: Problem, fill: Ints, tones: Ints, picture: Ints, rng: Rng, deadline: Deadline) -> Ints:
    """The fill, changed so that its poses' `tones` follow the picture's. Both run from 0 to `WHITE`."""
    inside, poses = problem.grid.inside, fill.ravel().copy()
    kinds, rounds = _kinds(problem), _corners(problem)
    # Without some grain, a flat area would change all at once from one tile to the next.
    wanted = picture + (rng.words(picture.size).reshape(picture.shape) * 121 >> 32) - 60
    best, least = poses, None
    at_once = max(1, _MOST_TRIALS_AT_ONCE // (kinds.members.shape[1] * _MOST_LABELS_TRIED**2 * 4))
    for sweep in range(_SWEEPS):
        # Early sweeps are shaken, to get out of arrangements that no single step improves.
        shake = max(2_000, 160_000 >> sweep)
        # Whole rounds at a time would print their own lattice on flat areas.
        shuffled = [blocks[rng.order(len(blocks))] for blocks in rounds]
        for blocks in (blocks[part::_PARTS] for part in range(_PARTS) for blocks in shuffled):
            for first in range(0, len(blocks), at_once):
                deadline.check("drawing the picture")
                _improve(problem, kinds, poses, blocks[first : first + at_once], tones, wanted.ravel(), shake, rng)
        lack = _blurred((picture - tones[poses].reshape(picture.shape)) * inside)
        if least is None or int((lack**2).sum()) < least:
            best, least = poses.copy(), int((lack**2).sum())
        wanted = np.clip(wanted + lack // 3, np.maximum(picture - 450, -150), np.minimum(picture + 450, WHITE + 150))
    return best.reshape(fill.shape)


def likeness(shown: Ints, picture: Ints, inside: Bools) -> float:
    """The correlation of two grids of tones, seen from far enough that neighbours blend."""
    cover = _blurred(inside * WHITE)[inside]
    first, second = (_blurred(tones * inside)[inside] / cover for tones in (shown, picture))
    return float(np.corrcoef(first, second)[0, 1]) if min(first.std(), second.std()) > 1e-9 else 0.0


def _blurred(values: Ints) -> Ints:
    padded = np.pad(values.astype(np.int64), 1, mode="edge")
    rows = padded[:-2] + 2 * padded[1:-1] + padded[2:]
    blurred: Ints = (rows[:, :-2] + 2 * rows[:, 1:-1] + rows[:, 2:]) // 16
    return blurred


def _kinds(problem: Problem) -> _Kinds:
    places = len(problem.poses.edges) ** np.arange(4, dtype=np.int64)
    keys, kind = np.unique(problem.poses.codes @ places, return_inverse=True)
    most = int(np.bincount(kind).max())
    return _Kinds(places, keys, np.array([np.resize(np.flatnonzero(kind == n), most) for n in range(len(keys))]))


def _corners(problem: Problem) -> list[Ints]:
    """The four cells round each corner, -1 where there is none, in rounds within which no cell comes twice."""
    grid, wrap = problem.grid, problem.grid.border == "wrap"
    numbers = np.where(grid.inside, np.arange(grid.inside.size).reshape(grid.inside.shape), -1)
    padded = np.pad(numbers, (0, 1), mode="wrap") if wrap else np.pad(numbers, 1, constant_values=-1)
    blocks = np.stack([padded[:-1, :-1], padded[:-1, 1:], padded[1:, 1:], padded[1:, :-1]], axis=-1)
    if wrap and min(grid.inside.shape) < 2:
        return []
    rows, columns = (
        np.where(wrap and count % 2 and np.arange(count) == count - 1, 2, np.arange(count) % 2)
        for count in blocks.shape[:2]
    )
    turn = np.where((blocks >= 0).any(axis=2), 3 * rows[:, None] + columns, -1)
    return [blocks[turn == number] for number in range(9)]


def _improve(
    problem: Problem, kinds: _Kinds, poses: Ints, blocks: Ints, tones: Ints, wanted: Ints, shake: int, rng: Rng
) -> None:
    codes, count, every = problem.poses.codes, len(problem.poses.edges), np.arange(len(blocks))
    tried = min(count, _MOST_LABELS_TRIED)
    held = codes[poses[blocks]].astype(np.int64)
    # The labels to try on the edge before each cell. The present one is among them, so there is always an answer.
    labels = []
    for place, (before, _) in enumerate(_SHARED):
        present = np.where(blocks[:, place] >= 0, held[:, place, before], held[:, place - 1, _SHARED[place - 1][1]])
        steps = np.tile(np.arange(tried), (len(blocks), 1))
        if tried < count:
            steps[:, 1:] = rng.words(steps[:, 1:].size).reshape(len(blocks), -1) * count >> 32
        labels.append((present[:, None] + steps) % count)

    rarity = np.minimum(problem.weights.max() // problem.weights, 32)
    costs, choices = [], []
    for place, (before, after) in enumerate(_SHARED):
        cells = blocks[:, place, None, None, None]
        kept = sum(held[:, place, side] * kinds.places[side] for side in SIDES if side not in (before, after))
        keys = np.reshape(kept, (-1, 1, 1)) + labels[place][:, :, None] * kinds.places[before]
        keys = keys + labels[(place + 1) % 4][:, None, :] * kinds.places[after]
        kind = np.minimum(np.searchsorted(kinds.keys, keys), len(kinds.keys) - 1)
        options = kinds.members[kind]
        noise = rng.words(options.size).reshape(options.shape) * shake >> 32
        cost = (tones[options] - wanted[cells]) ** 2 + noise * rarity[options]
        fits = (kinds.keys[kind] == keys)[..., None] & problem.domains[problem.domain_of[cells], options]
        cost = np.where(fits, cost, _BARRED) * (cells >= 0)
        costs.append(cost.min(axis=3))
        choices.append(np.take_along_axis(options, cost.argmin(axis=3)[..., None], axis=3)[..., 0])

    # Two opposite edges split the ring into halves, each of which then has one edge left to choose.
    one, other = (costs[n][:, :, :, None] + costs[n + 1][:, None, :, :] for n in (0, 2))
    total = one.min(axis=2) + other.min(axis=2).transpose(0, 2, 1)
    first, third = np.divmod(total.reshape(len(blocks), -1).argmin(axis=1), tried)
    picked = first, one[every, first, :, third].argmin(axis=1), third, other[every, third, :, first].argmin(axis=1)
    for place in range(4):
        there = blocks[:, place] >= 0
        poses[blocks[there, place]] = choices[place][every, picked[place], picked[(place + 1) % 4]][there]
