"""Laying a grid patch by patch, as Wave Function Collapse lays a whole one (Gumin; in patches, Merrell).

Within a patch, the cell with the fewest choices takes a weighted pick, and whatever that rules out is struck from the
cells around it. So every pick follows the weights, and a dead end costs only its patch.
"""

from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.runtime.kernels import Buffer, compile_kernel, helper, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.fill.problem import FillProblem

_SMALLEST_PATCH = 25
_LARGEST_PATCH = 1600
_COMPILE_FROM_CHOICES = 1_000
_STEPS_PER_CALL = 5_000_000
_STEPS_PER_CHOICE = 3_000
"""How much work a grid is worth, for each pose of each cell. It counts steps, so that every machine stops alike."""
_TRIES = 3
_CELLS_PER_CENTRE = 16


class _Board(NamedTuple):
    poses: Buffer
    neighbours: Buffer
    back: Buffer
    codes: Buffer
    facing: Buffer
    weights: Buffer
    domains: Buffer
    domain_of: Buffer
    state: Buffer
    steps: Buffer
    """One number: the work done so far."""


class _Patch(NamedTuple):
    """The cells being laid. Each has a place in the patch, by which the other arrays know it."""

    cells: Buffer
    place_of: Buffer
    choices: Buffer
    """For each place, a row of poses. The first `left` of them are still possible."""
    left: Buffer
    waiting: Buffer
    """The places that have lost choices, which their neighbours have yet to hear of. Entry 0 counts them."""
    is_waiting: Buffer
    offered: Buffer
    """For each edge code, the step at which a neighbour last offered it."""
    trail: Buffer
    """Pairs of a place and its earlier `left`, to undo by. Entry 0 counts the numbers after it."""
    picks: Buffer
    """For each pick that stands, the length of the trail before it."""


def lay_in_patches(problem: FillProblem, rng: Rng, deadline: Deadline) -> Ints | None:
    """A pose for each cell, or None if these tiles meet too many dead ends to be laid this way."""
    cells = np.flatnonzero(problem.grid.inside)
    for _ in range(_TRIES):
        poses, outwards = np.full(len(problem.neighbours), -1, dtype=np.int32), np.empty(len(cells), dtype=np.int32)
        # Two patches that began apart might never be able to meet, so the laid part grows outwards in one piece.
        _order_outwards(outwards, cells[rng.order(len(cells))], problem.neighbours.ravel(), problem.sides, poses.copy())
        _lay_around(outwards, problem, problem.weights, poses, rng, deadline, again=False)
        if (poses[cells] >= 0).all():
            return poses
    return None


def lay_again(problem: FillProblem, poses: Ints, weights: Ints, rng: Rng, deadline: Deadline) -> None:
    """Lay patches at random over a finished fill, in place and by these weights, enough to cover most of it."""
    cells = np.flatnonzero(problem.grid.inside).astype(np.int32)
    centres = cells[rng.words(1 + len(cells) // _CELLS_PER_CENTRE) * len(cells) >> 32]
    _lay_around(centres, problem, weights, poses, rng, deadline, again=True)


def _lay_around(
    centres: Ints, problem: FillProblem, weights: Ints, poses: Ints, rng: Rng, deadline: Deadline, again: bool
) -> None:
    count, most = len(problem.poses), _LARGEST_PATCH
    board = _Board(
        poses,
        problem.neighbours.ravel(),
        problem.back.flatten(),
        problem.poses.codes.ravel(),
        problem.poses.facing.ravel(),
        weights,
        problem.domains.ravel().view(np.uint8),
        problem.domain_of,
        rng.for_kernel(),
        np.ones(1, dtype=np.int64),
    )
    sizes = most, len(poses), most * count, most, most + 1, most, len(problem.poses.edges), 2 * most * count + 1, most
    patch = _Patch(*(np.zeros(size, dtype=np.int64) for size in sizes))
    patch.place_of[:] = -1
    choices = count * int(problem.grid.inside.sum())
    lay = compile_kernel(_lay_patches) if choices >= _COMPILE_FROM_CHOICES else _lay_patches
    done = 0
    while 0 <= done < len(centres) and board.steps[0] < _STEPS_PER_CHOICE * choices:
        deadline.check("mixing the tiles")
        done = lay(centres, done, again, board, patch)


@kernel
def _order_outwards(order: Buffer, starts: Buffer, neighbours: Buffer, sides: int, seen: Buffer) -> None:
    head = tail = 0
    for start in starts:
        if seen[start] < 0:
            seen[start], order[tail] = 0, start
            tail += 1
        while head < tail:
            for side in range(sides):
                other = neighbours[sides * order[head] + side]
                if other >= 0 and seen[other] < 0:
                    seen[other], order[tail] = 0, other
                    tail += 1
            head += 1


@kernel
def _lay_patches(centres: Buffer, done: int, again: bool, board: _Board, patch: _Patch) -> int:
    """Go on through the centres for a while. Returns how many are done, or -1 at a cell that no patch can lay."""
    pause = board.steps[0] + _STEPS_PER_CALL
    while done < len(centres) and board.steps[0] < pause:
        centre, size = centres[done], _SMALLEST_PATCH
        done += 1
        is_due = again or board.poses[centre] < 0
        while is_due:
            if size > _LARGEST_PATCH:
                return -1
            count = _gather(board, patch, centre, size)
            is_laid = _lay_patch(board, patch, count)
            for place in range(count):
                patch.place_of[patch.cells[place]] = -1
                if is_laid:
                    board.poses[patch.cells[place]] = patch.choices[place * len(board.weights)]
            is_due, size = board.poses[centre] < 0, size + size // 2
    return done


@helper
def _gather(board: _Board, patch: _Patch, centre: int, size: int) -> int:
    """Make a patch of the cells nearest the centre, and return how many there are."""
    sides = len(board.neighbours) // len(board.poses)
    patch.cells[0], patch.place_of[centre] = centre, 0
    head, count = 0, 1
    while head < count:
        for side in range(sides):
            other = board.neighbours[sides * patch.cells[head] + side]
            if other >= 0 and count < size and patch.place_of[other] < 0:
                patch.cells[count], patch.place_of[other] = other, count
                count += 1
        head += 1
    return count


@helper
def _lay_patch(board: _Board, patch: _Patch, count: int) -> bool:
    """Leave each place with one choice, going back on picks no more often than there are places."""
    width = len(board.weights)
    patch.trail[0] = patch.waiting[0] = 0
    for place in range(count):
        _list_choices(board, patch, place)
    depth = dead_ends = 0
    while True:
        if not _spread(board, patch):
            if depth == 0 or dead_ends == count:
                return False
            depth, dead_ends = depth - 1, dead_ends + 1
            while patch.trail[0] > patch.picks[depth]:
                patch.trail[0] -= 2
                place = patch.trail[patch.trail[0] + 1]
                patch.left[place] = patch.trail[patch.trail[0] + 2]
            # The last thing undone was the pick itself, which is still first in its row.
            _swap(patch.choices, place * width, place * width + patch.left[place] - 1)
            _narrow(patch, place, patch.left[place] - 1)
            continue
        # The centre goes first, since only there is there room to begin something large, such as a building.
        place = 0 if patch.left[0] > 1 else -1
        for other in range(count if place < 0 else 0):
            if patch.left[other] > 1 and (place < 0 or patch.left[other] < patch.left[place]):
                place = other
        if place < 0:
            return True
        board.steps[0] += count
        _swap(patch.choices, place * width, _weighted_pick(board, patch, place))
        patch.picks[depth] = patch.trail[0]
        depth += 1
        _narrow(patch, place, 1)


@helper
def _list_choices(board: _Board, patch: _Patch, place: int) -> None:
    """Fill the place's row with the poses that its cell may take, beside the tiles that lie round the patch."""
    width, sides, cell = len(board.weights), len(board.neighbours) // len(board.poses), patch.cells[place]
    left = 0
    for pose in range(width):
        fits = board.domains[board.domain_of[cell] * width + pose] != 0
        for side in range(sides):
            other = board.neighbours[sides * cell + side]
            if fits and other >= 0 and patch.place_of[other] < 0 and board.poses[other] >= 0:
                facing = board.facing[sides * board.poses[other] + board.back[sides * cell + side]]
                fits = board.codes[sides * pose + side] == facing
        if fits:
            patch.choices[place * width + left] = pose
            left += 1
    board.steps[0] += width
    patch.waiting[0] += 1
    patch.left[place], patch.is_waiting[place], patch.waiting[patch.waiting[0]] = left, 1, place


@helper
def _weighted_pick(board: _Board, patch: _Patch, place: int) -> int:
    """One of the place's choices, as an index into `choices`."""
    first, total = place * len(board.weights), 0
    for index in range(first, first + patch.left[place]):
        total += board.weights[patch.choices[index]]
    index, drawn = first, draw(board.state, total)
    while drawn >= board.weights[patch.choices[index]]:
        drawn -= board.weights[patch.choices[index]]
        index += 1
    return index


@helper
def _spread(board: _Board, patch: _Patch) -> bool:
    """Strike out every choice that has no partner on some side. False if a place is left with none."""
    width, sides = len(board.weights), len(board.neighbours) // len(board.poses)
    is_possible = True
    while patch.waiting[0]:
        place = patch.waiting[patch.waiting[0]]
        patch.waiting[0] -= 1
        patch.is_waiting[place] = 0
        is_possible = is_possible and patch.left[place] > 0
        for side in range(sides if is_possible else 0):
            edge = sides * patch.cells[place] + side
            if board.neighbours[edge] < 0 or patch.place_of[board.neighbours[edge]] < 0:
                continue
            other = patch.place_of[board.neighbours[edge]]
            board.steps[0] += 1 + patch.left[place] + patch.left[other]
            for index in range(place * width, place * width + patch.left[place]):
                patch.offered[board.codes[sides * patch.choices[index] + side]] = board.steps[0]
            first, left = other * width, patch.left[other]
            for index in range(first + left - 1, first - 1, -1):
                if patch.offered[board.facing[sides * patch.choices[index] + board.back[edge]]] != board.steps[0]:
                    left -= 1
                    _swap(patch.choices, index, first + left)
            if left < patch.left[other]:
                _narrow(patch, other, left)
    return is_possible


@helper
def _narrow(patch: _Patch, place: int, left: int) -> None:
    patch.trail[patch.trail[0] + 1], patch.trail[patch.trail[0] + 2] = place, patch.left[place]
    patch.trail[0] += 2
    patch.left[place] = left
    if not patch.is_waiting[place]:
        patch.waiting[0] += 1
        patch.is_waiting[place], patch.waiting[patch.waiting[0]] = 1, place


@helper
def _swap(values: Buffer, first: int, second: int) -> None:
    values[first], values[second] = values[second], values[first]
