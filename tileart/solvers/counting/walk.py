"""A depth-first count that can pause, say how far it has got, and hand part of its work to another."""

from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.runtime.instructions import lowest_bit
from tileart.runtime.kernels import Buffer, helper
from tileart.solvers.bit_sets import WORD, as_words

DEPTH, SHARED, CLOCK, OVERFLOWED = range(4)
DIGIT = 44
"""The bits in one digit of a count. A weight has at most 15, so their product fits a machine word."""
MOST_CREDIT = 1 << 16
_LARGEST_TO_COPY = 32 << 20


class Walk(NamedTuple):
    """Level 0 holds only the total. A set of choices takes `words` numbers, and a count takes `digits`."""

    words: int
    digits: int
    weights: Buffer
    """For each move, how many solutions one that is found with it stands for."""
    marks: Buffer
    """The depth; the deepest level that is shared with another walk; the steps taken; and whether a count is full."""
    options: Buffer
    """For each level, the choices that it began with."""
    untried: Buffer
    moves: Buffer
    """For each level, the move being tried, as a place in `weights`."""
    sums: Buffer
    """For each level, the solutions found under the moves that are done with."""
    begun: Buffer
    """For each level, the clock when it began."""
    credit: Buffer
    """For each level, what asking the memo has saved there, less what it has cost."""
    state: Buffer
    """Whatever else the kernel keeps."""


def first_walk(choices: Bools, most_moves: int, weights: Ints, state: Ints) -> Walk:
    levels, first = most_moves + 2, as_words(choices)
    options = np.zeros((levels, len(first)), dtype=np.int64)
    options[1] = first
    marks, (moves, sums, begun) = np.array([1, 1, 0, 0], dtype=np.int64), np.zeros((3, levels), dtype=np.int64)
    # The last weight is for the way into level 1, which is no move.
    moves[0], weights = weights.size, np.append(weights.astype(np.int16), np.int16(1))
    credit, untried = np.full(levels, MOST_CREDIT, dtype=np.int64), options.flatten()
    return Walk(len(first), 1, weights, marks, options.ravel(), untried, moves, sums, begun, credit, state.ravel())


def is_over(walk: Walk) -> bool:
    return not walk.marks[DEPTH]


def found_by(walk: Walk) -> int:
    found = 0
    for level in range(walk.marks[DEPTH], -1, -1):
        found = found * int(walk.weights[walk.moves[level]]) + _sum_at(walk, level)
    return found


def _sum_at(walk: Walk, level: int) -> int:
    digits = walk.sums[level * walk.digits : (level + 1) * walk.digits].tolist()
    return sum(digit << DIGIT * place for place, digit in enumerate(digits))


def share_left(walk: Walk) -> float:
    """How much of the whole search it has yet to do, if all the choices at a level take equally long."""
    left, share = 0.0, 1.0
    for level in range(1, walk.marks[DEPTH] + 1):
        if (share := share / _size_at(walk, walk.options, level)) < 1e-9:
            break
        left += share * _size_at(walk, walk.untried, level)
    return left


def _size_at(walk: Walk, sets: Buffer, level: int) -> int:
    return int.from_bytes(sets[level * walk.words : (level + 1) * walk.words]).bit_count()


def split_off(walk: Walk) -> Walk | None:
    """Take half of the untried choices at the first level that has any, and give them to a new walk."""
    if walk.state.nbytes > _LARGEST_TO_COPY:
        return None
    untried = walk.untried.reshape(-1, walk.words)
    level = int(untried[: walk.marks[DEPTH]].any(axis=1).argmax())
    if not level:
        return None
    choices = (untried[level, :, None] >> np.arange(WORD) & 1).ravel() > 0
    choices[np.flatnonzero(choices)[1::2]] = False
    taken = np.zeros_like(untried)
    taken[level] = as_words(choices)
    untried[level] ^= taken[level]
    walk.marks[SHARED] = max(walk.marks[SHARED], level)
    return walk._replace(
        marks=np.array([level, level, 0, 0], dtype=np.int64),
        options=walk.options.copy(),
        untried=taken.ravel(),
        moves=walk.moves.copy(),
        sums=np.zeros_like(walk.sums),
        begun=np.zeros_like(walk.begun),
        credit=walk.credit.copy(),
        state=walk.state.copy(),
    )


def widened(walk: Walk, digits: int) -> Walk:
    """The same walk, with room for counts of this length."""
    if digits == walk.digits:
        return walk
    sums = np.zeros((len(walk.moves), digits), dtype=np.int64)
    sums[:, : walk.digits] = walk.sums.reshape(-1, walk.digits)
    sums[:, walk.digits] = sums[:, walk.digits - 1] >> DIGIT
    sums[:, walk.digits - 1] &= (1 << DIGIT) - 1
    walk.marks[OVERFLOWED] = 0
    return walk._replace(digits=digits, sums=sums.ravel())


@helper
def next_choice(walk: Walk, level: int, words: int) -> int:
    """Take the lowest of the untried choices. The result is -1 if there are none."""
    for word in range(words):
        untried = walk.untried[level * words + word]
        if untried:
            walk.untried[level * words + word] = untried & (untried - 1)
            return word * WORD + lowest_bit(untried)
    return -1


@helper
def begin(walk: Walk, level: int, clock: int, words: int, digits: int) -> None:
    """Open a level whose options have been written."""
    for word in range(level * words, (level + 1) * words):
        walk.untried[word] = walk.options[word]
    for digit in range(level * digits, (level + 1) * digits):
        walk.sums[digit] = 0
    walk.begun[level] = clock


@helper
def add_from_below(walk: Walk, level: int, digits: int) -> None:
    """Add the next level's sum, which is of the solutions under this level's present move."""
    weight, carry, last = walk.weights[walk.moves[level]], 0, (level + 1) * digits - 1
    for digit in range(digits - 1):
        carry += walk.sums[level * digits + digit] + weight * walk.sums[last + 1 + digit]
        walk.sums[level * digits + digit] = carry & (1 << DIGIT) - 1
        carry >>= DIGIT
    walk.sums[last] += carry + weight * walk.sums[last + digits]
    walk.marks[OVERFLOWED] |= walk.sums[last] >> DIGIT


@helper
def add_solutions(walk: Walk, level: int, found: int, digits: int) -> None:
    """Add a few solutions under a level's present move."""
    for digit in range(digits):
        walk.sums[(level + 1) * digits + digit] = 0 if digit else found
    add_from_below(walk, level, digits)
