"""A walk: a depth-first count that can pause, say how far it has got, and hand part of its work to another.

Recursion could do none of these, so the stack is kept in arrays. It has a *level* for each move on the board, from
level 1. A level has a set of choices not yet tried, the move being tried, and the sum of the solutions under the moves
that are done with. When its choices run out, that sum is multiplied by the weight of the move that led to it, and
added to the level above. Level 0 has no choices, and ends up with the total.

Counts can outgrow a machine word, so a sum is a row of *digits*, lowest first. A walk starts with one. When a sum
overflows, the kernel pauses, and goes on once `widen` has given it more.

The helpers take `words` and `digits` as arguments, although the walk has them, so that a kernel can pass constants.
"""

from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.runtime.instructions import lowest_bit
from tileart.runtime.kernels import Buffer, helper
from tileart.solvers.bit_sets import WORD_BITS, as_words

# The entries of `Walk.status`:
DEPTH = 0
"""The level in hand. It is 0 once the walk is over."""
SHARED_DEPTH = 1
"""The deepest level of which another walk has a part."""
STEPS = 2
"""How many moves have been tried."""
OVERFLOWED = 3
"""Not 0 if a sum needs more digits."""

MOST_CREDIT = 1 << 16
_DIGIT_BITS = 44
"""A weight has at most 15 bits, so its product with a digit fits a machine word."""
_DIGIT_MASK = (1 << _DIGIT_BITS) - 1
_MOST_BYTES_TO_COPY = 32 << 20
_NEGLIGIBLE_SHARE = 1e-9


class Walk(NamedTuple):
    """The state of one depth-first count."""

    words: int
    """The length of a set of choices."""
    digits: int
    """The length of a sum."""
    weights: Buffer
    """For each move, how many solutions are counted for one that is found with it."""
    status: Buffer
    choices: Buffer
    """For each level, the choices that it began with."""
    untried: Buffer
    """For each level, the choices that are left."""
    moves: Buffer
    """For each level, the move being tried, as an index into `weights`."""
    sums: Buffer
    """For each level, the solutions under the moves that are done with."""
    opened_at: Buffer
    """For each level, the steps that had been taken when it was opened."""
    credit: Buffer
    """For each level, what asking the memo has saved there, less what it has cost."""
    frames: Buffer
    """For each level, the position. Only the kernel knows how a frame is laid out."""


def start_walk(first_choices: Bools, most_moves: int, weights: Ints, first_frame: list[int]) -> Walk:
    """A walk that stands at the empty board, with these choices for its first move."""
    levels = most_moves + 2  # with the total's, and one to look ahead into
    packed_choices = as_words(first_choices)
    choices = np.zeros((levels, len(packed_choices)), dtype=np.int64)
    choices[1] = packed_choices
    frames = np.zeros((levels, len(first_frame)), dtype=np.int64)
    frames[1] = first_frame
    # The way from level 0 into level 1 is no move, so it gets an extra weight of 1.
    moves = np.zeros(levels, dtype=np.int64)
    moves[0] = weights.size
    return Walk(
        words=len(packed_choices),
        digits=1,
        weights=np.append(weights.astype(np.int16), np.int16(1)),
        status=_status_at(level=1),
        choices=choices.ravel(),
        untried=choices.flatten(),
        moves=moves,
        sums=np.zeros(levels, dtype=np.int64),
        opened_at=np.zeros(levels, dtype=np.int64),
        credit=np.full(levels, MOST_CREDIT, dtype=np.int64),
        frames=frames.ravel(),
    )


def _status_at(level: int) -> Ints:
    """The status of a new walk that starts at this level."""
    status = np.zeros(OVERFLOWED + 1, dtype=np.int64)
    status[DEPTH] = level
    status[SHARED_DEPTH] = level
    return status


def is_over(walk: Walk) -> bool:
    """Whether the walk has tried all its choices."""
    return not walk.status[DEPTH]


def solutions_so_far(walk: Walk) -> int:
    """What the walk has counted, with the sums of the levels that are still open."""
    total = 0
    for level in range(walk.status[DEPTH], -1, -1):
        weight = int(walk.weights[walk.moves[level]])
        total = total * weight + _sum_at(walk, level)
    return total


def _sum_at(walk: Walk, level: int) -> int:
    digits = walk.sums[level * walk.digits : (level + 1) * walk.digits].tolist()
    return sum(digit << (_DIGIT_BITS * place) for place, digit in enumerate(digits))


def share_left(walk: Walk) -> float:
    """How much of the whole search this walk has yet to do, if all the choices at a level take equally long."""
    left = 0.0
    share_of_a_choice = 1.0
    for level in range(1, walk.status[DEPTH] + 1):
        share_of_a_choice /= _set_size(walk, walk.choices, level)
        if share_of_a_choice < _NEGLIGIBLE_SHARE:
            break
        left += share_of_a_choice * _set_size(walk, walk.untried, level)
    return left


def _set_size(walk: Walk, sets: Buffer, level: int) -> int:
    return int.from_bytes(sets[level * walk.words : (level + 1) * walk.words]).bit_count()


def split_off(walk: Walk) -> Walk | None:
    """Move half of the untried choices at the first level that has any to a new walk. None if it cannot be split."""
    if walk.frames.nbytes > _MOST_BYTES_TO_COPY:
        return None
    untried = walk.untried.reshape(-1, walk.words)
    level = int(untried[: walk.status[DEPTH]].any(axis=1).argmax())
    if not level:
        return None

    is_taken = ((untried[level, :, None] >> np.arange(WORD_BITS)) & 1).ravel() > 0
    every_other = np.flatnonzero(is_taken)[1::2]
    is_taken[every_other] = False
    taken = np.zeros_like(untried)
    taken[level] = as_words(is_taken)
    untried[level] ^= taken[level]
    walk.status[SHARED_DEPTH] = max(walk.status[SHARED_DEPTH], level)
    return walk._replace(
        status=_status_at(level),
        choices=walk.choices.copy(),
        untried=taken.ravel(),
        moves=walk.moves.copy(),
        sums=np.zeros_like(walk.sums),
        opened_at=np.zeros_like(walk.opened_at),
        credit=walk.credit.copy(),
        frames=walk.frames.copy(),
    )


def widen(walk: Walk, digits: int) -> Walk:
    """The same walk, with sums of this many digits."""
    if digits == walk.digits:
        return walk
    sums = np.zeros((len(walk.moves), digits), dtype=np.int64)
    sums[:, : walk.digits] = walk.sums.reshape(-1, walk.digits)
    # The old top digit held its own overflow, which is now carried.
    old_top = walk.digits - 1
    sums[:, old_top + 1] = sums[:, old_top] >> _DIGIT_BITS
    sums[:, old_top] &= _DIGIT_MASK
    walk.status[OVERFLOWED] = 0
    return walk._replace(digits=digits, sums=sums.ravel())


@helper
def next_choice(walk: Walk, level: int, words: int) -> int:
    """Take the lowest of a level's untried choices. The result is -1 if there are none."""
    for word in range(words):
        untried = walk.untried[level * words + word]
        if untried:
            walk.untried[level * words + word] = untried & (untried - 1)  # without its lowest bit
            return word * WORD_BITS + lowest_bit(untried)
    return -1


@helper
def open_level(walk: Walk, level: int, step: int, words: int, digits: int) -> None:
    """Start on a level whose `choices` the kernel has written."""
    for word in range(level * words, (level + 1) * words):
        walk.untried[word] = walk.choices[word]
    for digit in range(level * digits, (level + 1) * digits):
        walk.sums[digit] = 0
    walk.opened_at[level] = step


@helper
def add_from_below(walk: Walk, level: int, digits: int) -> None:
    """Add the next level's sum, times the weight of this level's move, to this level's sum."""
    weight = walk.weights[walk.moves[level]]
    this_sum = level * digits
    sum_below = this_sum + digits
    top = digits - 1
    carry = 0
    for digit in range(top):
        carry += walk.sums[this_sum + digit] + weight * walk.sums[sum_below + digit]
        walk.sums[this_sum + digit] = carry & _DIGIT_MASK
        carry >>= _DIGIT_BITS
    # The top digit is not masked, so nothing is lost when it overflows.
    walk.sums[this_sum + top] += carry + weight * walk.sums[sum_below + top]
    walk.status[OVERFLOWED] |= walk.sums[this_sum + top] >> _DIGIT_BITS


@helper
def add_solutions(walk: Walk, level: int, solutions: int, digits: int) -> None:
    """Count a few solutions under this level's move, without opening the next level."""
    for digit in range(digits):
        walk.sums[(level + 1) * digits + digit] = solutions if digit == 0 else 0
    add_from_below(walk, level, digits)
