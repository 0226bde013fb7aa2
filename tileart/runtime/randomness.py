"""Random numbers whose stream is ours, so that a seed gives the same layout on every machine and in every release.

Python and NumPy make no such promise for their shuffles and ranges. `Rng` is SplitMix64 (Steele, Lea and Flood),
which NumPy can draw in bulk. Kernels use sfc32 (Doty-Humphrey), which needs no unsigned 64-bit arithmetic.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from tileart.runtime.kernels import Buffer, helper

_Item = TypeVar("_Item")
_LOW_32_BITS = 0xFFFFFFFF
_GAMMA = 0x9E3779B97F4A7C15
"""What SplitMix64 adds to its state for each number."""
_MIXING_ROUNDS = ((np.uint64(30), np.uint64(0xBF58476D1CE4E5B9)), (np.uint64(27), np.uint64(0x94D049BB133111EB)))
"""The shift and the factor of each round that scrambles the state into a number."""
_BATCH = 2**15
"""How many numbers are mixed at a time, so that they stay in the processor's cache."""


class Rng:
    """A stream of random numbers. Each call moves it on, so the order of the calls is part of a seed's promise."""

    def __init__(self, seed: int) -> None:
        self._state = seed % 2**64

    def words(self, count: int) -> NDArray[np.int64]:
        """The next `count` numbers, each from 0 up to 2³²."""
        # The nth number depends only on the state plus n times gamma, so all can be worked out at once.
        mixed = np.arange(1, count + 1, dtype=np.uint64)
        for start in range(0, count, _BATCH):
            batch = mixed[start : start + _BATCH]
            batch *= np.uint64(_GAMMA)
            batch += np.uint64(self._state)
            for shift, factor in _MIXING_ROUNDS:
                batch ^= batch >> shift
                batch *= factor
            batch ^= batch >> np.uint64(31)
            batch >>= np.uint64(32)
        self._state = (self._state + count * _GAMMA) % 2**64
        words: NDArray[np.int64] = mixed.view(np.int64)
        return words

    def below(self, limit: int) -> int:
        """A number from 0 up to `limit`, which is left out."""
        return (int(self.words(1)[0]) * limit) >> 32

    def many_below(self, count: int, limit: int | NDArray[np.integer[Any]]) -> NDArray[np.int64]:
        """So many numbers, each from 0 up to `limit`, which is left out. Each may have a limit of its own."""
        numbers: NDArray[np.int64] = (self.words(count) * limit) >> 32
        return numbers

    def choice(self, items: Sequence[_Item]) -> _Item:
        """One of the items, each as likely as any other."""
        return items[self.below(len(items))]

    def weighted_choices(self, weights: NDArray[np.int64]) -> NDArray[np.intp]:
        """Pick one column for each row, in proportion to the row's whole-number weights."""
        running_totals = weights.cumsum(axis=1)
        drawn = self.many_below(len(weights), running_totals[:, -1])
        picked: NDArray[np.intp] = (running_totals > drawn[:, None]).argmax(axis=1)
        return picked

    def order(self, count: int) -> NDArray[np.int64]:
        """The numbers below `count`, shuffled."""
        # With its number in the low bits each key is unique, so every sorting method agrees.
        keys = self.words(count)
        keys >>= 1
        keys <<= 32
        keys |= np.arange(count, dtype=np.int32)
        keys.sort()
        keys &= _LOW_32_BITS
        return keys

    def for_kernel(self) -> NDArray[np.int64]:
        """A fresh state for `draw`, which is how kernels get their random numbers."""
        return self.words(4)


@helper
def draw(state: Buffer, limit: int) -> int:
    """A random number below `limit`, which must be under 2³¹. This is one step of sfc32, with its author's names."""
    a = state[0]
    b = state[1]
    c = state[2]
    counter = state[3]
    word: int = (a + b + counter) & _LOW_32_BITS
    rotated_c = (c << 21) | (c >> 11)
    state[0] = b ^ (b >> 9)
    state[1] = (c * 9) & _LOW_32_BITS
    state[2] = (rotated_c + word) & _LOW_32_BITS
    state[3] = counter + 1
    return (word * limit) >> 32
