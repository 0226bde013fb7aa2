"""The memo: a transposition table, which holds the counts under positions that some walk has finished with.

It is a hash table with one entry to a slot. A position's *key* is the first few numbers of its frame, and the first of
those is its *stage*: the cell to fill next. Whole keys are compared, so a count is never taken for another's. A newer
entry replaces an older one, which only costs time.

An entry is its key and then its count. The stage is small, so the entry's first number, its *header*, holds more:

    version (24 bits) | claimed (1 bit) | work (10 bits) | stage (27 bits)

The *work* is how many steps the count took, and is 0 in an empty slot.

All threads share one memo, in the manner of a sequence lock. A writer claims an entry by setting that bit, and gives it
a new version when it is done. A reader trusts an entry only if its header was unclaimed, and is still the same after
the reading. Nobody ever waits: a reader counts the position itself, and a writer drops its count.

A look-up usually misses the processor's cache, and at some levels positions seldom come again. So each level of a walk
has *credit*, which misses spend and hits earn, and the memo is asked only while there is some.
"""

from typing import NamedTuple

import numpy as np

from tileart.runtime.instructions import compare_and_swap, read_shared, write_shared
from tileart.runtime.kernels import Buffer, helper
from tileart.solvers.counting.walk import MOST_CREDIT, SHARED_DEPTH, Walk, add_from_below

# The fields of a header:
_WORK_UNIT = 1 << 27
_CLAIMED = 1 << 37
_VERSION_UNIT = 1 << 38
_STAGE_MASK = _WORK_UNIT - 1
_MOST_WORK = _CLAIMED // _WORK_UNIT - 1
_VERSIONS = (1 << 62) // _VERSION_UNIT

_HASH_FACTOR = 0x1E3779B97F4A7C15
_HASH_MASK = (1 << 63) - 1

_FIRST_SLOTS = 8192
_MOST_BYTES = 320 << 20
_STEPS_A_SLOT = 8
_GROWTH = 4
_CACHE_LINE_BYTES = 64
_NUMBER_BYTES = 8

_LEAST_WORK = 3
"""The steps that a count must have taken to be worth keeping."""
_COST_OF_A_MISS = 16
_CREDIT_FOR_A_STEP_SAVED = 8


class Memo(NamedTuple):
    """The transposition table."""

    slots: int
    """A power of two."""
    digits: int
    """The length of a count."""
    entries: Buffer


def empty_memo(key_length: int, digits: int) -> Memo:
    """A small memo, so that a small count starts at once."""
    return Memo(_FIRST_SLOTS, digits, np.zeros(_FIRST_SLOTS * (key_length + digits), dtype=np.int64))


def is_outgrown(memo: Memo, steps: int) -> bool:
    """Whether a search of so many steps should have a larger memo, and there is room for one."""
    return memo.slots * _STEPS_A_SLOT < steps and _GROWTH * memo.entries.nbytes <= _MOST_BYTES


def grow(memo: Memo) -> Memo:
    """A larger memo with the same entries. No thread may be using the old one."""
    length = _GROWTH * len(memo.entries)
    # An entry that lies within one line of the processor's cache is quicker to fetch, so the table starts at a line.
    memory = np.empty(length + _CACHE_LINE_BYTES // _NUMBER_BYTES, dtype=np.int64)
    start = (-memory.ctypes.data % _CACHE_LINE_BYTES) // _NUMBER_BYTES
    entries = memory[start : start + length]
    # Repeating the old table puts each entry in every slot to which its key may now lead, with no hashing.
    entries.reshape(_GROWTH, -1)[:] = memo.entries
    return memo._replace(slots=memo.slots * _GROWTH, entries=entries)


@helper
def is_worth_asking(walk: Walk, level: int) -> bool:
    """Whether this level has credit. Each visit earns a little, so that the memo is still tried now and then."""
    walk.credit[level] += 1
    has_credit: bool = walk.credit[level] > 0
    return has_credit


@helper
def recall(memo: Memo, walk: Walk, level: int, frame: int, key_length: int, digits: int) -> bool:
    """Look up the position that this level's move leads to. If its count is known, add it and return True.

    `frame` is where that position starts in `walk.frames`.
    """
    entry = _entry_for(memo, walk, frame, key_length, digits)
    header = read_shared(memo.entries, entry)
    work = (header // _WORK_UNIT) & _MOST_WORK
    # With the claimed bit left in, a claimed entry matches no key.
    difference = (header & (_CLAIMED | _STAGE_MASK)) ^ walk.frames[frame]
    for word in range(1, key_length):
        difference |= read_shared(memo.entries, entry + word) ^ walk.frames[frame + word]
    if difference or not work:
        walk.credit[level] -= _COST_OF_A_MISS
        return False

    for digit in range(digits):
        walk.sums[(level + 1) * digits + digit] = read_shared(memo.entries, entry + key_length + digit)
    if read_shared(memo.entries, entry) != header:  # a writer came meanwhile
        return False
    walk.credit[level] = min(walk.credit[level] + _CREDIT_FOR_A_STEP_SAVED * work, MOST_CREDIT)
    add_from_below(walk, level, digits)
    return True


@helper
def close_level(memo: Memo, walk: Walk, level: int, step: int, frame: int, key_length: int, digits: int) -> None:
    """Finish a level that has no choices left: pass its sum up, and remember it if it took some work."""
    work = step - walk.opened_at[level]
    # A level that is shared with another walk has only a part of its count.
    if work >= _LEAST_WORK and level > walk.status[SHARED_DEPTH]:
        _store(memo, walk, level, work, frame, key_length, digits)
    add_from_below(walk, level - 1, digits)
    walk.status[SHARED_DEPTH] = min(walk.status[SHARED_DEPTH], level - 1)


@helper
def _store(memo: Memo, walk: Walk, level: int, work: int, frame: int, key_length: int, digits: int) -> None:
    """Write a level's position and sum into their slot, unless another thread is writing there."""
    entry = _entry_for(memo, walk, frame, key_length, digits)
    header = read_shared(memo.entries, entry)
    if header & _CLAIMED or not compare_and_swap(memo.entries, entry, header, header | _CLAIMED):
        return
    for word in range(1, key_length):
        write_shared(memo.entries, entry + word, walk.frames[frame + word])
    for digit in range(digits):
        write_shared(memo.entries, entry + key_length + digit, walk.sums[level * digits + digit])
    stage = walk.frames[frame]
    version = (header // _VERSION_UNIT + 1) % _VERSIONS
    write_shared(memo.entries, entry, stage + min(work, _MOST_WORK) * _WORK_UNIT + version * _VERSION_UNIT)


@helper
def _entry_for(memo: Memo, walk: Walk, frame: int, key_length: int, digits: int) -> int:
    """Hash a frame's key, and give the index at which its slot starts."""
    key_hash = 0
    for index in range(frame, frame + key_length):
        word = walk.frames[index]
        key_hash ^= word ^ (word >> 31)
        key_hash = (key_hash * _HASH_FACTOR) & _HASH_MASK
        key_hash ^= key_hash >> 32
    slot = key_hash & (memo.slots - 1)
    entry: int = slot * (key_length + digits)
    return entry
