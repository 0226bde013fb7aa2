"""Laying a grid patch by patch, as Wave Function Collapse lays a whole one (Gumin; in patches, Merrell).

Within a patch, the cell with the fewest choices takes a weighted pick, and whatever that rules out is struck from the
cells around it. If some cell is left with no choice, the last pick is undone and struck out. A patch that meets too
many such dead ends is tried again, larger. So every pick follows the weights, and a dead end costs only its patch.
"""

from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.runtime.kernels import Buffer, compile_kernel, helper, kernel
from tileart.runtime.randomness import Rng, draw
from tileart.solvers.fill.problem import FillProblem, FlatProblem, code_wanted, flatten

_SMALLEST_PATCH = 25
_LARGEST_PATCH = 1600
_COMPILE_FROM_CHOICES = 1_000
_STEPS_PER_CALL = 5_000_000
_STEPS_PER_CHOICE = 3_000
"""How much work a grid is worth, for each pose of each cell. It counts steps, so that every machine stops alike."""
_TRIES = 3
_CELLS_PER_CENTRE = 16
_STUCK = -1


class _Laying(NamedTuple):
    """The whole grid as it is being laid."""

    poses: Buffer
    """Each cell's pose, or -1."""
    weights: Buffer
    state: Buffer
    steps: Buffer
    """One number: the work done so far."""


class _OpenPatch(NamedTuple):
    """The cells being laid. Each has a place in the patch, by which the other arrays know it."""

    cells: Buffer
    place_of: Buffer
    """For each cell of the grid, its place, or -1."""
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
    size = problem.grid.inside.size
    for _ in range(_TRIES):
        # Two patches that began apart might never be able to meet, so the laid part grows outwards in one piece.
        outwards = np.empty(len(cells), dtype=np.int32)
        starts = cells[rng.order(len(cells))]
        _order_outwards(outwards, starts, problem.neighbours.ravel(), problem.sides, np.zeros(size, dtype=np.uint8))
        poses = np.full(size, -1, dtype=np.int32)
        _lay_around(outwards, problem, problem.weights, poses, rng, deadline, again=False)
        if (poses[cells] >= 0).all():
            return poses
    return None


def lay_again(problem: FillProblem, poses: Ints, weights: Ints, rng: Rng, deadline: Deadline) -> None:
    """Lay patches at random over a finished fill, in place and by these weights, enough to cover most of it."""
    cells = np.flatnonzero(problem.grid.inside).astype(np.int32)
    count = 1 + len(cells) // _CELLS_PER_CENTRE
    centres = cells[rng.many_below(count, len(cells))]
    _lay_around(centres, problem, weights, poses, rng, deadline, again=True)


def _lay_around(
    centres: Ints, problem: FillProblem, weights: Ints, poses: Ints, rng: Rng, deadline: Deadline, again: bool
) -> None:
    """Lay a patch round each centre, in place. Unless it is to be laid `again`, one that has a pose is passed over."""
    laying = _Laying(poses, weights, rng.for_kernel(), steps=np.ones(1, dtype=np.int64))
    patch = _empty_patch(problem)
    tables = flatten(problem)
    choices = len(problem.poses) * int(problem.grid.inside.sum())
    lay_patches = compile_kernel(_lay_patches) if choices >= _COMPILE_FROM_CHOICES else _lay_patches
    done = 0
    while done != _STUCK and done < len(centres) and laying.steps[0] < _STEPS_PER_CHOICE * choices:
        deadline.check("mixing the tiles")
        done = lay_patches(centres, done, again, tables, laying, patch)


def _empty_patch(problem: FillProblem) -> _OpenPatch:
    def zeros(length: int) -> Ints:
        return np.zeros(length, dtype=np.int64)

    most_choices = _LARGEST_PATCH * len(problem.poses)
    return _OpenPatch(
        cells=zeros(_LARGEST_PATCH),
        place_of=zeros(problem.grid.inside.size) - 1,
        choices=zeros(most_choices),
        left=zeros(_LARGEST_PATCH),
        waiting=zeros(1 + _LARGEST_PATCH),
        is_waiting=zeros(_LARGEST_PATCH),
        offered=zeros(len(problem.poses.edges)),
        trail=zeros(1 + 2 * most_choices),
        picks=zeros(_LARGEST_PATCH),
    )


@kernel
def _order_outwards(order: Buffer, starts: Buffer, neighbours: Buffer, sides: int, is_listed: Buffer) -> None:
    """List the cells breadth first, from the first of `starts` on each island."""
    head = tail = 0
    for start in starts:
        if not is_listed[start]:
            is_listed[start] = 1
            order[tail] = start
            tail += 1
        while head < tail:
            for side in range(sides):
                neighbour = neighbours[sides * order[head] + side]
                if neighbour >= 0 and not is_listed[neighbour]:
                    is_listed[neighbour] = 1
                    order[tail] = neighbour
                    tail += 1
            head += 1


@kernel
def _lay_patches(
    centres: Buffer, done: int, again: bool, problem: FlatProblem, laying: _Laying, patch: _OpenPatch
) -> int:
    """Go on through the centres for a while. Give how many are done, or `_STUCK` at a cell that no patch can lay."""
    pause = laying.steps[0] + _STEPS_PER_CALL
    while done < len(centres) and laying.steps[0] < pause:
        centre = centres[done]
        done += 1
        size = _SMALLEST_PATCH
        is_due = again or laying.poses[centre] < 0
        while is_due:
            if size > _LARGEST_PATCH:
                return _STUCK
            count = _gather(problem, patch, centre, size)
            is_laid = _lay_patch(problem, laying, patch, count)
            for place in range(count):
                patch.place_of[patch.cells[place]] = -1
                if is_laid:
                    laying.poses[patch.cells[place]] = patch.choices[place * problem.pose_count]
            is_due = laying.poses[centre] < 0
            size += size // 2
    return done


@helper
def _gather(problem: FlatProblem, patch: _OpenPatch, centre: int, size: int) -> int:
    """Make a patch of the cells nearest the centre, and give how many there are."""
    patch.cells[0] = centre
    patch.place_of[centre] = 0
    head = 0
    count = 1
    while head < count:
        for side in range(problem.sides):
            neighbour = problem.neighbours[problem.sides * patch.cells[head] + side]
            if neighbour >= 0 and count < size and patch.place_of[neighbour] < 0:
                patch.cells[count] = neighbour
                patch.place_of[neighbour] = count
                count += 1
        head += 1
    return count


@helper
def _lay_patch(problem: FlatProblem, laying: _Laying, patch: _OpenPatch, count: int) -> bool:
    """Leave each place with one choice, going back on picks no more often than there are places."""
    patch.trail[0] = patch.waiting[0] = 0
    for place in range(count):
        _list_choices(problem, laying, patch, place)
    depth = dead_ends = 0
    while True:
        if not _strike_out_unmatched(problem, laying, patch):
            if depth == 0 or dead_ends == count:
                return False
            depth -= 1
            dead_ends += 1
            _undo_pick(problem, patch, depth)
            continue
        place = _next_place(patch, count)
        if place < 0:
            return True
        laying.steps[0] += count
        row = place * problem.pose_count
        _exchange(patch.choices, row, _weighted_pick(laying, patch, row, patch.left[place]))
        patch.picks[depth] = patch.trail[0]
        depth += 1
        _narrow(patch, place, 1)


@helper
def _next_place(patch: _OpenPatch, count: int) -> int:
    """The undecided place with the fewest choices, or -1."""
    # The centre goes first, since only there is there room to begin something large, such as a building.
    if patch.left[0] > 1:
        return 0
    best = -1
    for place in range(count):
        if patch.left[place] > 1 and (best < 0 or patch.left[place] < patch.left[best]):
            best = place
    return best


@helper
def _undo_pick(problem: FlatProblem, patch: _OpenPatch, depth: int) -> None:
    """Go back to before the pick at this depth, and strike its pose out."""
    place = 0
    while patch.trail[0] > patch.picks[depth]:
        patch.trail[0] -= 2
        place = patch.trail[patch.trail[0] + 1]
        patch.left[place] = patch.trail[patch.trail[0] + 2]
    # The last thing undone was the pick itself, which is still first in its row.
    row = place * problem.pose_count
    _exchange(patch.choices, row, row + patch.left[place] - 1)
    _narrow(patch, place, patch.left[place] - 1)


@helper
def _list_choices(problem: FlatProblem, laying: _Laying, patch: _OpenPatch, place: int) -> None:
    """Fill the place's row with the poses that its cell may take, beside the tiles that lie round the patch."""
    sides = problem.sides
    cell = patch.cells[place]
    left = 0
    for pose in range(problem.pose_count):
        fits = problem.domains[problem.domain_of[cell] * problem.pose_count + pose] != 0
        for side in range(sides):
            neighbour = problem.neighbours[sides * cell + side]
            if fits and neighbour >= 0 and patch.place_of[neighbour] < 0 and laying.poses[neighbour] >= 0:
                fits = problem.codes[sides * pose + side] == code_wanted(problem, cell, side, laying.poses[neighbour])
        if fits:
            patch.choices[place * problem.pose_count + left] = pose
            left += 1
    laying.steps[0] += problem.pose_count
    patch.left[place] = left
    _add_to_waiting(patch, place)


@helper
def _weighted_pick(laying: _Laying, patch: _OpenPatch, row: int, left: int) -> int:
    """One of the first `left` choices of this row, as an index into `choices`."""
    total = 0
    for index in range(row, row + left):
        total += laying.weights[patch.choices[index]]
    drawn = draw(laying.state, total)
    index = row
    while drawn >= laying.weights[patch.choices[index]]:
        drawn -= laying.weights[patch.choices[index]]
        index += 1
    return index


@helper
def _strike_out_unmatched(problem: FlatProblem, laying: _Laying, patch: _OpenPatch) -> bool:
    """Strike out every choice that has no partner on some side. False if a place is left with none."""
    is_possible = True
    while patch.waiting[0]:
        place = patch.waiting[patch.waiting[0]]
        patch.waiting[0] -= 1
        patch.is_waiting[place] = 0
        is_possible = is_possible and patch.left[place] > 0
        if not is_possible:
            continue  # the list must still be emptied
        for side in range(problem.sides):
            neighbour = problem.neighbours[problem.sides * patch.cells[place] + side]
            if neighbour >= 0 and patch.place_of[neighbour] >= 0:
                _keep_partners(problem, laying, patch, place, side, patch.place_of[neighbour])
    return is_possible


@helper
def _keep_partners(problem: FlatProblem, laying: _Laying, patch: _OpenPatch, place: int, side: int, other: int) -> None:
    """Leave the `other` place, which lies on this side, only the choices that match one of this place's."""
    sides = problem.sides
    laying.steps[0] += 1 + patch.left[place] + patch.left[other]
    stamp = laying.steps[0]
    row = place * problem.pose_count
    for index in range(row, row + patch.left[place]):
        patch.offered[problem.codes[sides * patch.choices[index] + side]] = stamp

    back = problem.back[sides * patch.cells[place] + side]
    other_row = other * problem.pose_count
    left = patch.left[other]
    for index in range(other_row + left - 1, other_row - 1, -1):
        if patch.offered[problem.facing[sides * patch.choices[index] + back]] != stamp:
            left -= 1
            _exchange(patch.choices, index, other_row + left)
    if left < patch.left[other]:
        _narrow(patch, other, left)


@helper
def _narrow(patch: _OpenPatch, place: int, left: int) -> None:
    """Leave a place only its first so many choices, in a way that can be undone."""
    patch.trail[patch.trail[0] + 1] = place
    patch.trail[patch.trail[0] + 2] = patch.left[place]
    patch.trail[0] += 2
    patch.left[place] = left
    if not patch.is_waiting[place]:
        _add_to_waiting(patch, place)


@helper
def _add_to_waiting(patch: _OpenPatch, place: int) -> None:
    patch.waiting[0] += 1
    patch.waiting[patch.waiting[0]] = place
    patch.is_waiting[place] = 1


@helper
def _exchange(values: Buffer, first: int, second: int) -> None:
    held = values[first]
    values[first] = values[second]
    values[second] = held
