"""Sets and small counters, packed into the bits of whole numbers for kernels."""

import numpy as np

from tileart.geometry.arrays import Bools, Ints

WORD = 63
"""The bits in use in each number, which is thus never negative."""


def as_words(members: Bools) -> Ints:
    """Sets, which run along the last axis, as at least one number each."""
    *others, count = members.shape
    words = max(1, -(-count // WORD))
    flat, padded = np.zeros((*others, words * WORD), dtype=bool), np.zeros((*others, words, 64), dtype=bool)
    flat[..., :count] = members
    padded[..., :WORD] = flat.reshape(*others, words, WORD)
    return np.packbits(padded, axis=-1, bitorder="little").view("<i8")[..., 0]


def counters(values: list[int]) -> tuple[Ints, Ints, Ints, Ints]:
    """Counters that start at these values and only fall: the packed numbers, and each one's word, unit and mask."""
    packed, fields, used = [0], [], 0
    for value in values:
        if used + value.bit_length() >= WORD:
            packed, used = [*packed, 0], 0
        packed[-1] |= value << used
        fields.append((len(packed) - 1, 1 << used, (1 << value.bit_length()) - 1 << used))
        used += value.bit_length()
    words, units, masks = np.array(fields, dtype=np.int64).T.copy()
    return np.array(packed, dtype=np.int64), words, units, masks
