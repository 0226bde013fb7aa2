"""The counts under positions that a walk has finished with, since other orders of moves often lead to the same one.

A position's key is a few numbers, of which the first is its stage: the cell to fill next. Whole keys are compared,
so a count is never taken for another's. A newer entry replaces an older one, which only costs time.

All threads share one memo. A writer claims an entry by marking its first number, and gives it a new version when it
is done. A reader trusts only an entry whose first number was unmarked, and is still the same after the reading.
"""

from typing import NamedTuple

import numpy as np

from tileart.runtime.instructions import read_shared, compare_and_swap, write_shared
from tileart.runtime.kernels import Buffer, helper
from tileart.solvers.counting.walk import MOST_CREDIT, SHARED, Walk, add_from_below

_MIXER = 0x1E3779B97F4A7C15
_WORK, _CLAIMED, _VERSION = 1 << 27, 1 << 37, 1 << 38
"""The units of the fields that lie above the stage, in an entry's first number."""
_MOST_WORK, _VERSIONS = _CLAIMED // _WORK - 1, (1 << 62) // _VERSION
_FIRST_SLOTS = 8192
_MOST_BYTES = 320 << 20
_STEPS_A_SLOT = 8
_GROWTH = 4
_LEAST_WORK = 3
"""The steps that a count must have taken to be worth keeping."""
_MISS, _STEP = 16, 8
"""In credit, what a look in vain costs, and what a step saved is worth. Each visit to a level earns 1."""


class Memo(NamedTuple):
    slots: int
    digits: int
    entries: Buffer
    """For each slot, the key and then the count."""


def empty_memo(key_length: int, digits: int) -> Memo:
    return Memo(_FIRST_SLOTS, digits, np.zeros(_FIRST_SLOTS * (key_length + digits), dtype=np.int64))


def is_outgrown(memo: Memo, steps: int) -> bool:
    """Whether a search of so many steps should have a larger one."""
    return memo.slots * _STEPS_A_SLOT < steps and _GROWTH * memo.entries.nbytes <= _MOST_BYTES


def grown(memo: Memo) -> Memo:
    """No thread may be using it. Each entry is repeated in all the slots to which its key may now lead."""
    # An entry that lies within one line of the processor's cache is quicker to fetch.
    room = np.empty(_GROWTH * len(memo.entries) + 8, dtype=np.int64)
    entries = room[-room.ctypes.data % 64 // 8 :][: len(room) - 8]
    entries.reshape(_GROWTH, -1)[:] = memo.entries
    return memo._replace(slots=memo.slots * _GROWTH, entries=entries)


@helper
def _entry_for(memo: Memo, keys: Buffer, at: int, length: int, digits: int) -> int:
    mixed = 0
    for word in range(at, at + length):
        mixed = (mixed ^ keys[word] ^ keys[word] >> 31) * _MIXER & (1 << 63) - 1
        mixed ^= mixed >> 32
    entry: int = (mixed & memo.slots - 1) * (length + digits)
    return entry


@helper
def is_worth_asking(walk: Walk, level: int) -> bool:
    """At a level where positions seldom come again, the memo is asked only now and then."""
    walk.credit[level] += 1
    worth: bool = walk.credit[level] > 0
    return worth


@helper
def recall(memo: Memo, walk: Walk, level: int, keys: Buffer, at: int, length: int, digits: int) -> bool:
    """If the count under this level's present move is known, add it."""
    entry = _entry_for(memo, keys, at, length, digits)
    first = read_shared(memo.entries, entry)
    work, difference = first // _WORK & _MOST_WORK, first & (_CLAIMED | _WORK - 1) ^ keys[at]
    for word in range(1, length):
        difference |= read_shared(memo.entries, entry + word) ^ keys[at + word]
    if difference or not work:
        walk.credit[level] -= _MISS
        return False
    for digit in range(digits):
        walk.sums[(level + 1) * digits + digit] = read_shared(memo.entries, entry + length + digit)
    if read_shared(memo.entries, entry) != first:
        return False
    walk.credit[level] = min(walk.credit[level] + _STEP * work, MOST_CREDIT)
    add_from_below(walk, level, digits)
    return True


@helper
def close(memo: Memo, walk: Walk, level: int, clock: int, keys: Buffer, at: int, length: int, digits: int) -> None:
    """Leave a level that has no choices left, and remember its count if that took some work."""
    # A level that is shared with another walk has only a part of its count.
    if clock - walk.begun[level] >= _LEAST_WORK and level > walk.marks[SHARED]:
        _keep(memo, walk, level, clock, keys, at, length, digits)
    add_from_below(walk, level - 1, digits)
    walk.marks[SHARED] = min(walk.marks[SHARED], level - 1)


@helper
def _keep(memo: Memo, walk: Walk, level: int, clock: int, keys: Buffer, at: int, length: int, digits: int) -> None:
    entry = _entry_for(memo, keys, at, length, digits)
    first = read_shared(memo.entries, entry)
    if first & _CLAIMED or not compare_and_swap(memo.entries, entry, first, first | _CLAIMED):
        return
    for word in range(1, length):
        write_shared(memo.entries, entry + word, keys[at + word])
    for digit in range(digits):
        write_shared(memo.entries, entry + length + digit, walk.sums[level * digits + digit])
    work, version = min(clock - walk.begun[level], _MOST_WORK), (first // _VERSION + 1) % _VERSIONS
    write_shared(memo.entries, entry, keys[at] + work * _WORK + version * _VERSION)
