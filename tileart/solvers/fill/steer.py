"""Steering a fill towards a picture without ever spoiling an edge.

The cells that meet at a corner form a *ring*. Each step gives the edges within a ring the codes that bring its tiles
nearest to the tones wanted there, and leaves their other edges as they are. Rings that share no cell form a *batch*,
and are improved at once. After each sweep over all the rings, what the tiles still lack is added to what their
neighbours want, as in error diffusion. It is all in whole numbers, so that every machine agrees.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.shapes import EAST, NORTH, SOUTH, WEST
from tileart.model.grid import Grid
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.problem import FillProblem

WHITE = 1000
"""The lightest tone. The darkest is 0."""
_GRAIN = 60
_MOST_CORRECTION = 450
"""How far a wanted tone may stray from the picture's."""
_MOST_OVERSHOOT = 150
"""How far it may go past black or white."""
_FIRST_SHAKE, _LEAST_SHAKE = 160_000, 2_000
"""The greatest noise in a cost, which is a squared difference of tones."""
_MOST_RARITY = 32
_SWEEPS = 16
_PARTS = 3
_MOST_CODES_TRIED = 6
_MOST_TRIALS_AT_ONCE = 2_000_000
_LONGEST_RING = 12
_BARRED = 2**40


class PoseTones(NamedTuple):
    """How light each pose is, which may depend on the shape of its cell."""

    table: Ints
    """A row of the poses' tones for each shape."""
    row_of: Ints
    """For each numbered cell, its row."""

    def of_fill(self, poses: Ints) -> Ints:
        """The tone of each cell, when it has these poses."""
        return np.asarray(self.table[self.row_of.reshape(poses.shape), poses])


def steer(problem: FillProblem, fill: Ints, tones: PoseTones, picture: Ints, rng: Rng, deadline: Deadline) -> Ints:
    """The fill, changed so that its tones follow the picture's. Both run from 0 to `WHITE`."""
    grid = problem.grid
    poses = fill.ravel().copy()
    improver = _RingImprover(problem, tones, rng)
    # Kept for old seeds: squares have batches of their own, which take in the corners on the border.
    batches = _rings_of_squares(grid) if grid.geometry.is_rectangular else _rings_of_any_cells(problem)
    # Without some grain, a flat area would change all at once from one tile to the next.
    grain = rng.many_below(picture.size, 2 * _GRAIN + 1) - _GRAIN
    wanted = picture + grain.reshape(picture.shape)
    darkest = np.maximum(picture - _MOST_CORRECTION, -_MOST_OVERSHOOT)
    lightest = np.minimum(picture + _MOST_CORRECTION, WHITE + _MOST_OVERSHOOT)

    best = poses
    least_error = None
    for sweep in range(_SWEEPS):
        # Early sweeps are shaken, to get out of arrangements that no single step improves.
        shake = max(_LEAST_SHAKE, _FIRST_SHAKE >> sweep)
        shuffled = [rings[rng.order(len(rings))] for rings in batches]
        # Whole batches at a time would print their own lattice on flat areas.
        for part in range(_PARTS):
            for rings in shuffled:
                improver.improve(poses, rings[part::_PARTS], wanted.ravel(), shake, deadline)
        lack = _blur((picture - tones.of_fill(poses.reshape(picture.shape))) * grid.inside, grid.geometry)
        error = int((lack**2).sum())
        if least_error is None or error < least_error:
            best = poses.copy()
            least_error = error
        wanted = np.clip(wanted + lack // 3, darkest, lightest)  # a third at a time, so as not to overshoot
    return best.reshape(fill.shape)


def likeness(shown: Ints, picture: Ints, grid: Grid) -> float:
    """The correlation of two grids of tones, seen from far enough that neighbours blend."""
    inside = grid.inside
    cover = _blur(inside * WHITE, grid.geometry)[inside]
    first, second = (_blur(tones * inside, grid.geometry)[inside] / cover for tones in (shown, picture))
    is_flat = min(first.std(), second.std()) <= 1e-9
    return 0.0 if is_flat else float(np.corrcoef(first, second)[0, 1])


def _blur(values: Ints, lattice: Lattice) -> Ints:
    """Each cell's value, averaged with those around it."""
    values = values.astype(np.int64)
    if lattice.kind.tile_shape:  # the array's rows and columns run straight
        padded = np.pad(values, 1, mode="edge")
        rows = padded[:-2] + 2 * padded[1:-1] + padded[2:]
        return np.asarray((rows[:, :-2] + 2 * rows[:, 1:-1] + rows[:, 2:]) // 16)
    is_there = lattice.neighbours() >= 0
    around = (values.ravel()[lattice.neighbours()] * is_there).sum(axis=1)
    return np.asarray((2 * values.ravel() + around) // (2 + is_there.sum(axis=1))).reshape(values.shape)


# A batch is an array of rings of one length. A ring lists its cells clockwise, each as three numbers: the cell or -1,
# the side that it shares with the one before, and the side that it shares with the one after.


def _rings_of_any_cells(problem: FillProblem) -> list[Ints]:
    """Corners on the border are left out, and their cells are steered from their other corners."""
    previous_side, next_side = _adjoining_sides(problem.grid.geometry)
    first_cells, first_exit_sides = np.nonzero(problem.neighbours >= 0)
    cells: Ints = first_cells
    exit_sides: Ints = first_exit_sides
    is_walking = np.ones(len(cells), dtype=bool)
    steps = []
    batches = []
    # Every corner is walked round at once. A cell was entered by the side that comes next after its exit.
    for _ in range(_LONGEST_RING):
        steps.append(np.stack([cells, next_side[cells, exit_sides], exit_sides], axis=1))
        entries = problem.back[cells, exit_sides]
        cells = problem.neighbours[cells, exit_sides]
        exit_sides = previous_side[cells, entries]
        is_walking &= cells >= 0
        is_closed = is_walking & (cells == first_cells) & (exit_sides == first_exit_sides)
        is_walking &= ~is_closed
        if is_closed.any() and len(steps) > 1:
            batches += _in_batches(np.stack(steps, axis=1)[is_closed], problem.grid.inside.size)
        if not is_walking.any():
            break
    return batches


def _adjoining_sides(lattice: Lattice) -> tuple[Ints, Ints]:
    """For each cell and side, the side before it and the side after it, among those that the cell has."""
    previous_side = np.zeros((len(lattice.shapes), lattice.sides), dtype=np.int64)
    next_side = np.zeros_like(previous_side)
    for number, shape in enumerate(lattice.shapes):
        previous_side[number, shape.real_sides] = np.roll(shape.real_sides, 1)
        next_side[number, shape.real_sides] = np.roll(shape.real_sides, -1)
    shape_numbers = lattice.shapes_of(*lattice.cells)
    return previous_side[shape_numbers], next_side[shape_numbers]


def _in_batches(rings: Ints, cell_count: int) -> list[Ints]:
    """Sort rings, which have been found once from each of their cells, into batches."""
    starts_at_its_lowest = rings[:, 0, 0] < rings[:, 1:, 0].min(axis=1)
    # On a very small torus one cell can touch a corner twice.
    has_no_cell_twice = np.diff(np.sort(rings[..., 0], axis=1), axis=1).all(axis=1)
    rings = rings[starts_at_its_lowest & has_no_cell_twice]
    rings = rings[Rng(0).order(len(rings))]
    batches = []
    while len(rings):
        # A batch takes each ring that comes first at all its cells.
        numbers = np.arange(len(rings))[:, None]
        first_ring_at = np.full(cell_count, len(rings))
        np.minimum.at(first_ring_at, rings[..., 0], numbers)
        is_taken = (first_ring_at[rings[..., 0]] == numbers).all(axis=1)
        batches.append(rings[is_taken])
        rings = rings[~is_taken]
    return batches


def _rings_of_squares(grid: Grid) -> list[Ints]:
    """Every other corner of every other row makes a batch. On an odd torus, the last row or column is apart."""
    if grid.wraps and min(grid.inside.shape) < 2:
        return []
    numbers = np.where(grid.inside, np.arange(grid.inside.size).reshape(grid.inside.shape), -1)
    padded = np.pad(numbers, (0, 1), mode="wrap") if grid.wraps else np.pad(numbers, 1, constant_values=-1)
    cells = np.stack([padded[:-1, :-1], padded[:-1, 1:], padded[1:, 1:], padded[1:, :-1]], axis=-1)

    def by_turns(count: int) -> Ints:
        turns = np.arange(count) % 2
        if grid.wraps and count % 2:
            turns[-1] = 2
        return turns

    batch_of = 3 * by_turns(cells.shape[0])[:, None] + by_turns(cells.shape[1])
    has_a_cell = (cells >= 0).any(axis=2)
    rings = np.stack(np.broadcast_arrays(cells, [SOUTH, WEST, NORTH, EAST], [EAST, SOUTH, WEST, NORTH]), axis=-1)
    return [rings[has_a_cell & (batch_of == number)] for number in range(9)]


@dataclass(frozen=True, eq=False)
class _RingImprover:
    """Finds the best poses round each ring of a batch. A pose's *key* is its edge codes, as the digits of a number."""

    problem: FillProblem
    tones: PoseTones
    rng: Rng

    @cached_property
    def _digit_values(self) -> Ints:
        return np.asarray(len(self.problem.poses.edges) ** np.arange(self.problem.sides, dtype=np.int64))

    @cached_property
    def _poses_by_key(self) -> tuple[Ints, Ints]:
        """The keys in order, and a row of the poses that have each. A short row repeats."""
        keys, key_of_pose = np.unique(self.problem.poses.codes @ self._digit_values, return_inverse=True)
        counts = np.bincount(key_of_pose)
        places = (counts.cumsum() - counts)[:, None] + np.arange(counts.max()) % counts[:, None]
        return keys, np.argsort(key_of_pose, kind="stable")[places]

    @cached_property
    def _partner(self) -> Ints:
        """For each edge code, the one that meets it."""
        poses = self.problem.poses
        partner = np.arange(len(poses.edges))
        partner[poses.codes] = poses.facing
        partner[poses.facing] = poses.codes
        return partner

    @cached_property
    def _rarity(self) -> Ints:
        """A pose of low weight has more noise added to its cost, and so wins less often."""
        return np.asarray(np.minimum(self.problem.weights.max() // self.problem.weights, _MOST_RARITY))

    def improve(self, poses: Ints, batch: Ints, wanted: Ints, shake: int, deadline: Deadline) -> None:
        """Change the poses round these rings, in place."""
        _, poses_with_key = self._poses_by_key
        trials_for_a_ring = poses_with_key.shape[1] * _MOST_CODES_TRIED**2 * 4
        at_once = max(1, _MOST_TRIALS_AT_ONCE // trials_for_a_ring)
        for first in range(0, len(batch), at_once):
            deadline.check("drawing the picture")
            self._improve_rings(poses, batch[first : first + at_once], wanted, shake)

    def _improve_rings(self, poses: Ints, rings: Ints, wanted: Ints, shake: int) -> None:
        cells, sides_before, sides_after = np.moveaxis(rings, 2, 0)
        length = cells.shape[1]
        codes = self.problem.poses.codes[poses[cells]].astype(np.int64)
        codes_before = np.take_along_axis(codes, sides_before[..., None], axis=2)[..., 0]
        codes_after = np.take_along_axis(codes, sides_after[..., None], axis=2)[..., 0]
        # Where a cell is missing, the edge before it is read from its other side.
        current_codes = np.where(cells >= 0, codes_before, self._partner[np.roll(codes_after, 1, axis=1)])
        tried = [self._codes_to_try(current_codes[:, place]) for place in range(length)]

        value_before = self._digit_values[sides_before]
        value_after = self._digit_values[sides_after]
        other_digits = codes @ self._digit_values - codes_before * value_before - codes_after * value_after
        costs = []
        best_poses = []
        for place in range(length):
            digit_before = tried[place] * value_before[:, place, None]
            digit_after = self._partner[tried[(place + 1) % length]] * value_after[:, place, None]
            keys = other_digits[:, place, None, None] + digit_before[:, :, None] + digit_after[:, None, :]
            cost, pose = self._best_poses(cells[:, place], keys, wanted, shake)
            costs.append(cost)
            best_poses.append(pose)

        picked = _cheapest_round_ring(costs)
        every_ring = np.arange(len(rings))
        for place in range(length):
            new_poses = best_poses[place][every_ring, picked[place], picked[(place + 1) % length]]
            is_there = cells[:, place] >= 0
            poses[cells[is_there, place]] = new_poses[is_there]

    def _codes_to_try(self, current_codes: Ints) -> Ints:
        """A row of codes for each of these edges. Its current one comes first, so there is always an answer."""
        count = len(self.problem.poses.edges)
        offsets = np.tile(np.arange(min(count, _MOST_CODES_TRIED)), (len(current_codes), 1))
        if count > _MOST_CODES_TRIED:
            offsets[:, 1:] = self.rng.many_below(offsets[:, 1:].size, count).reshape(len(current_codes), -1)
        return np.asarray((current_codes[:, None] + offsets) % count)

    def _best_poses(self, cells: Ints, keys: Ints, wanted: Ints, shake: int) -> tuple[Ints, Ints]:
        """For each cell, and each key in its square of them, the least cost of a pose with that key, and that pose."""
        problem = self.problem
        known_keys, poses_with_key = self._poses_by_key
        cells = cells[:, None, None, None]
        places = np.minimum(np.searchsorted(known_keys, keys), len(known_keys) - 1)
        poses = poses_with_key[places]
        fits = (known_keys[places] == keys)[..., None] & problem.domains[problem.domain_of[cells], poses]

        noise = self.rng.many_below(poses.size, shake).reshape(poses.shape)
        misses = self.tones.table[self.tones.row_of[cells], poses] - wanted[cells]
        costs = np.where(fits, misses**2 + noise * self._rarity[poses], _BARRED) * (cells >= 0)
        return costs.min(axis=3), np.take_along_axis(poses, costs.argmin(axis=3)[..., None], axis=3)[..., 0]


def _cheapest_round_ring(costs: list[Ints]) -> list[Ints]:
    """For the edge before each cell, which of its codes to take, so that the whole ring costs least.

    A cell's costs are by ring, by the code before it and by the code after it. Two edges split the ring into halves.
    Once those are chosen, each half is a chain with one best way through.
    """
    middle = len(costs) // 2
    first_costs, first_ways = _chain_costs(costs[:middle])
    second_costs, second_ways = _chain_costs(costs[middle:])
    totals = first_costs + second_costs.transpose(0, 2, 1)
    at_start, at_middle = np.divmod(totals.reshape(len(totals), -1).argmin(axis=1), totals.shape[2])
    return _trace_chain(first_ways, at_start, at_middle) + _trace_chain(second_ways, at_middle, at_start)


def _chain_costs(costs: list[Ints]) -> tuple[Ints, list[Ints]]:
    """A chain's least costs by its first and last codes. Also, for each cell after the first, the code before it."""
    least = costs[0]
    ways = []
    for cost in costs[1:]:
        through = least[:, :, :, None] + cost[:, None, :, :]
        least = through.min(axis=2)
        ways.append(through.argmin(axis=2))
    return least, ways


def _trace_chain(ways: list[Ints], first: Ints, last: Ints) -> list[Ints]:
    """The code before each cell of a chain, on its best way between these two."""
    every_ring = np.arange(len(first))
    backwards = []
    for way in reversed(ways):
        last = way[every_ring, first, last]
        backwards.append(last)
    return [first, *reversed(backwards)]
