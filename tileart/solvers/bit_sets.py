"""Sets and small counters, packed into the bits of whole numbers for kernels.

A *word* is one such number. A set of more members than a word has bits takes several words in a row.
"""

import math
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints

WORD_BITS = 63
"""The bits in use in each word. The sign bit stays clear, so that Python's integers and the processor's agree."""


def as_words(members: Bools) -> Ints:
    """Pack sets, which run along the last axis, into at least one word each."""
    *outer_shape, member_count = members.shape
    words = max(1, math.ceil(member_count / WORD_BITS))
    padded = np.zeros((*outer_shape, words * WORD_BITS), dtype=bool)
    padded[..., :member_count] = members
    with_sign_bits = np.zeros((*outer_shape, words, 64), dtype=bool)
    with_sign_bits[..., :WORD_BITS] = padded.reshape(*outer_shape, words, WORD_BITS)
    return np.packbits(with_sign_bits, axis=-1, bitorder="little").view("<i8")[..., 0]


def group_sets(group_of: Ints, groups: int) -> Ints:
    """For each group, the packed set of its members, given each member's group."""
    return as_words(np.arange(groups)[:, None] == group_of)


class PackedCounters(NamedTuple):
    """Counters that lie side by side as bit fields, so that a whole stock is copied or compared as a word or two."""

    words: Ints
    word_of: Ints
    """For each counter, the word that it is in."""
    units: Ints
    """For each counter, what to subtract from its word to take 1 from it."""
    masks: Ints
    """For each counter, its bits."""


def pack_counters(values: list[int]) -> PackedCounters:
    """Pack counters that start at these values. They may only fall, since each has just the bits that it needs."""
    words = [0]
    fields = []
    bits_used = 0
    for value in values:
        width = value.bit_length()
        if bits_used + width >= WORD_BITS:
            words.append(0)
            bits_used = 0
        unit = 1 << bits_used
        mask = ((1 << width) - 1) * unit
        words[-1] |= value * unit
        fields.append((len(words) - 1, unit, mask))
        bits_used += width
    word_of, units, masks = np.array(fields, dtype=np.int64).T.copy()
    return PackedCounters(np.array(words, dtype=np.int64), word_of, units, masks)
