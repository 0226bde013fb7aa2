"""Steering a fill towards a picture without ever spoiling an edge.

Each step gives the edges that meet at a corner the labels that bring the tiles round it nearest to the tones
wanted there. After each sweep, what the tiles still lack is spread over their neighbours' wants, as in error diffusion.
It is all in whole numbers, so that every machine agrees.
"""

from dataclasses import dataclass

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.shapes import EAST, NORTH, SOUTH, WEST
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.problem import FillProblem

WHITE = 1000
"""The lightest tone. The darkest is 0."""
_SWEEPS = 16
_PARTS = 3
_MOST_LABELS_TRIED = 6
_MOST_TRIALS_AT_ONCE = 2_000_000
_BARRED = 2**40


@dataclass(frozen=True, eq=False)
class _Kinds:
    """The poses, grouped by their edges."""

    places: Ints
    """What each side's code counts for in a key."""
    keys: Ints
    members: Ints
    """For each key, its poses, repeated to fill the row."""


def steer(problem: FillProblem, fill: Ints, tones: Ints, picture: Ints, rng: Rng, deadline: Deadline) -> Ints:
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


def _kinds(problem: FillProblem) -> _Kinds:
    places = len(problem.poses.edges) ** np.arange(problem.sides, dtype=np.int64)
    keys, kind = np.unique(problem.poses.codes @ places, return_inverse=True)
    most = int(np.bincount(kind).max())
    return _Kinds(places, keys, np.array([np.resize(np.flatnonzero(kind == n), most) for n in range(len(keys))]))


def _corners(problem: FillProblem) -> list[Ints]:
    """The cells round each corner, in rounds within which no cell comes twice.

    They are listed clockwise, each as three numbers: the cell or -1, the side that it shares with the one before, and
    the side that it shares with the one after.
    """
    return (_corners_of_squares if problem.grid.geometry.is_rectangular else _corners_by_tables)(problem)


def _corners_by_tables(problem: FillProblem) -> list[Ints]:
    """Corners on the border are left out, and their cells are steered from their other corners."""
    count = problem.sides
    edges: Ints = np.argwhere(problem.neighbours >= 0)
    cells, after = edges.T
    ring = []
    for _ in range(2 * count // (count - 2)):
        ring.append(np.stack([cells, (after + 1) % count, after], axis=1))
        cells, after = (
            np.where(cells >= 0, problem.neighbours[cells, after], -1),
            (problem.back[cells, after] - 1) % count,
        )
    blocks = np.stack(ring, axis=1)
    blocks = blocks[(blocks[:, 0, 0] < blocks[:, 1:, 0].min(axis=1)) & (cells >= 0)]
    # On a very small torus one cell can touch a corner twice.
    blocks = blocks[np.diff(np.sort(blocks[..., 0], axis=1), axis=1).all(axis=1)]
    blocks, rounds = blocks[Rng(0).order(len(blocks))], []
    while len(blocks):
        first = np.full(len(problem.neighbours), len(blocks))
        np.minimum.at(first, blocks[..., 0], np.arange(len(blocks))[:, None])
        taken = (first[blocks[..., 0]] == np.arange(len(blocks))[:, None]).all(axis=1)
        rounds.append(blocks[taken])
        blocks = blocks[~taken]
    return rounds


def _corners_of_squares(problem: FillProblem) -> list[Ints]:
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
    blocks = np.stack(np.broadcast_arrays(blocks, [SOUTH, WEST, NORTH, EAST], [EAST, SOUTH, WEST, NORTH]), axis=-1)
    return [blocks[turn == number] for number in range(9)]


def _improve(
    problem: FillProblem, kinds: _Kinds, poses: Ints, corners: Ints, tones: Ints, wanted: Ints, shake: int, rng: Rng
) -> None:
    codes, count, every = problem.poses.codes, len(problem.poses.edges), np.arange(len(corners))
    (blocks, before, after), tried = np.moveaxis(corners, 2, 0), min(count, _MOST_LABELS_TRIED)
    held, ring = codes[poses[blocks]].astype(np.int64), range(blocks.shape[1])
    partner = np.arange(count)
    partner[codes], partner[problem.poses.facing] = problem.poses.facing, codes
    on_before, on_after = (np.take_along_axis(held, side[..., None], axis=2)[..., 0] for side in (before, after))
    # The labels to try on the edge before each cell. The present one is among them, so there is always an answer.
    labels = []
    for place in ring:
        present = np.where(blocks[:, place] >= 0, on_before[:, place], partner[on_after[:, place - 1]])
        steps = np.tile(np.arange(tried), (len(blocks), 1))
        if tried < count:
            steps[:, 1:] = rng.words(steps[:, 1:].size).reshape(len(blocks), -1) * count >> 32
        labels.append((present[:, None] + steps) % count)
    rarity = np.minimum(problem.weights.max() // problem.weights, 32)
    costs, choices = [], []
    for place in ring:
        cells, first, last = (
            blocks[:, place, None, None, None],
            kinds.places[before[:, place]],
            kinds.places[after[:, place]],
        )
        kept = held[:, place] @ kinds.places - on_before[:, place] * first - on_after[:, place] * last
        keys = (kept[:, None] + labels[place] * first[:, None])[:, :, None]
        keys = keys + (partner[labels[(place + 1) % len(ring)]] * last[:, None])[:, None, :]
        kind = np.minimum(np.searchsorted(kinds.keys, keys), len(kinds.keys) - 1)
        options = kinds.members[kind]
        noise = rng.words(options.size).reshape(options.shape) * shake >> 32
        cost = (tones[options] - wanted[cells]) ** 2 + noise * rarity[options]
        fits = (kinds.keys[kind] == keys)[..., None] & problem.domains[problem.domain_of[cells], options]
        cost = np.where(fits, cost, _BARRED) * (cells >= 0)
        costs.append(cost.min(axis=3))
        choices.append(np.take_along_axis(options, cost.argmin(axis=3)[..., None], axis=3)[..., 0])
    # Two edges split the ring into halves. Once those are chosen, each half is a chain with one best way through.
    halves = _chains(costs[: len(ring) // 2]), _chains(costs[len(ring) // 2 :])
    total = halves[0][-1][0] + halves[1][-1][0].transpose(0, 2, 1)
    ends = np.divmod(total.reshape(len(blocks), -1).argmin(axis=1), tried)
    picked: list[Ints] = []
    for chains, (start, end) in zip(halves, (ends, ends[::-1]), strict=True):
        inner = []
        for _, way in reversed(chains[1:]):
            inner.append(end := way[every, start, end])
        picked += [start, *reversed(inner)]
    for place in ring:
        there = blocks[:, place] >= 0
        poses[blocks[there, place]] = choices[place][every, picked[place], picked[(place + 1) % len(ring)]][there]


def _chains(costs: list[Ints]) -> list[tuple[Ints, Ints]]:
    """For each longer run of cells, the least cost between its first and last labels, and the label before the last."""
    chains = [(costs[0], costs[0])]
    for cost in costs[1:]:
        through = chains[-1][0][:, :, :, None] + cost[:, None, :, :]
        chains.append((through.min(axis=2), through.argmin(axis=2)))
    return chains
