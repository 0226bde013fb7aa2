"""The counts under positions that a walk has finished with, since other orders of moves often lead to the same one.

A position's key is a few numbers, of which the first is its stage: the cell to fill next. Whole keys are compared,
so a count is never taken for another's. A newer entry replaces an older one, which only costs time.
"""

from typing import NamedTuple

import numpy as np

from tileart.runtime.kernels import Buffer, helper
from tileart.solvers.counting.walk import SHARED, Walk, add

_MIXER = 0x1E3779B97F4A7C15
_STAGE_BITS = 32
_FIRST_SLOTS = 4096
_STEPS_A_SLOT = 16
_GROWTH = 4
_LEAST_WORK = 3
"""The steps that a count must have taken to be worth keeping."""
_MISS, _STEP = 16, 8
"""In credit, what a look in vain costs, and what a step saved is worth. Each visit to a level earns 1."""
_MOST_CREDIT = 1 << 16


class Memo(NamedTuple):
    slots: int
    digits: int
    entries: Buffer
    """For each slot: the key, with the work that the count took above its stage, and then the count."""
    credit: Buffer
    """For each level, what looking up has saved there, less what it has cost."""


def empty_memo(walk: Walk, key_length: int) -> Memo:
    credit = np.full(len(walk.moves), _MOST_CREDIT, dtype=np.int64)
    entries = np.zeros(_FIRST_SLOTS * (key_length + walk.digits), dtype=np.int64)
    return Memo(_FIRST_SLOTS, walk.digits, entries, credit)


def grown(memo: Memo, steps: int, most_bytes: int) -> Memo:
    """Large enough for a search of so many steps. Each entry is repeated in all the slots where its key may lead."""
    times = 1
    while memo.slots * times * _STEPS_A_SLOT < steps and 2 * times * memo.entries.nbytes <= most_bytes:
        times *= _GROWTH if _GROWTH * times * memo.entries.nbytes <= most_bytes else 2
    if times == 1:
        return memo
    # An entry that lies within one line of the processor's cache is quicker to fetch.
    room = np.empty(times * len(memo.entries) + 8, dtype=np.int64)
    entries = room[-room.ctypes.data % 64 // 8 :][: len(room) - 8]
    entries.reshape(times, -1)[:] = memo.entries
    return memo._replace(slots=memo.slots * times, entries=entries)


@helper
def _entry_for(memo: Memo, keys: Buffer, at: int, length: int, digits: int) -> int:
    mixed = 0
    for word in range(at, at + length):
        mixed = (mixed ^ keys[word] ^ keys[word] >> 31) * _MIXER & (1 << 63) - 1
        mixed ^= mixed >> 32
    entry: int = (mixed & memo.slots - 1) * (length + digits)
    return entry


@helper
def is_worth_asking(memo: Memo, level: int) -> bool:
    """At a level where positions seldom come again, the memo is asked only now and then."""
    memo.credit[level] += 1
    worth: bool = memo.credit[level] > 0
    return worth


@helper
def recall(memo: Memo, walk: Walk, level: int, keys: Buffer, at: int, length: int, digits: int) -> bool:
    """If the count under this level's present move is known, add it."""
    entry = _entry_for(memo, keys, at, length, digits)
    work = memo.entries[entry] >> _STAGE_BITS
    difference = memo.entries[entry] ^ work << _STAGE_BITS ^ keys[at]
    for word in range(1, length):
        difference |= memo.entries[entry + word] ^ keys[at + word]
    if difference or not work:
        memo.credit[level] -= _MISS
        return False
    memo.credit[level] = min(memo.credit[level] + _STEP * work, _MOST_CREDIT)
    add(walk, level, memo.entries, entry + length, digits)
    return True


@helper
def is_worth_keeping(walk: Walk, level: int, clock: int) -> bool:
    """A level that is shared with another walk has only a part of its count."""
    worth: bool = clock - walk.begun[level] >= _LEAST_WORK and level > walk.marks[SHARED]
    return worth


@helper
def keep(memo: Memo, walk: Walk, level: int, clock: int, keys: Buffer, at: int, length: int, digits: int) -> None:
    entry = _entry_for(memo, keys, at, length, digits)
    memo.entries[entry] = keys[at] | min(clock - walk.begun[level], _MOST_CREDIT) << _STAGE_BITS
    for word in range(1, length):
        memo.entries[entry + word] = keys[at + word]
    for digit in range(digits):
        memo.entries[entry + length + digit] = walk.sums[level * digits + digit]
