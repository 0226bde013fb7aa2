"""Random numbers whose stream is ours, so that a seed gives the same layout on every machine and in every release.

Python and NumPy make no such promise for their shuffles and ranges. `Rng` is SplitMix64 (Steele, Lea and Flood),
which NumPy can draw in bulk. Kernels use sfc32 (Doty-Humphrey), which needs no unsigned 64-bit arithmetic.
"""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tileart.runtime.kernels import Buffer, helper

_Item = TypeVar("_Item")
_GAMMA = 0x9E3779B97F4A7C15
_MIXING = ((np.uint64(30), np.uint64(0xBF58476D1CE4E5B9)), (np.uint64(27), np.uint64(0x94D049BB133111EB)))
_STRETCH = 2**15


class Rng:
    def __init__(self, seed: int) -> None:
        self._state = seed % 2**64

    def words(self, count: int) -> NDArray[np.int64]:
        """Numbers from 0 up to 2³²."""
        mixed = np.arange(1, count + 1, dtype=np.uint64)
        # Many numbers are mixed a stretch at a time, which stays in the processor's cache.
        for start in range(0, count, _STRETCH):
            part = mixed[start : start + _STRETCH]
            part *= np.uint64(_GAMMA)
            part += np.uint64(self._state)
            for shift, factor in _MIXING:
                part ^= part >> shift
                part *= factor
            part ^= part >> np.uint64(31)
            part >>= np.uint64(32)
        self._state = (self._state + count * _GAMMA) % 2**64
        words: NDArray[np.int64] = mixed.view(np.int64)
        return words

    def below(self, limit: int) -> int:
        return int(self.words(1)[0]) * limit >> 32

    def choice(self, items: Sequence[_Item]) -> _Item:
        return items[self.below(len(items))]

    def weighted_choices(self, weights: NDArray[np.int64]) -> NDArray[np.intp]:
        """One column for each row, picked in proportion to the row's whole-number weights."""
        running = weights.cumsum(axis=1)
        drawn = self.words(len(weights)) * running[:, -1] >> 32
        picked: NDArray[np.intp] = (running > drawn[:, None]).argmax(axis=1)
        return picked

    def order(self, count: int) -> NDArray[np.int64]:
        """The numbers below `count`, shuffled."""
        # With its number in the low bits each key is unique, so every sorting method agrees.
        keys = self.words(count)
        keys >>= 1
        keys <<= 32
        keys |= np.arange(count, dtype=np.int32)
        keys.sort()
        keys &= 0xFFFFFFFF
        return keys

    def for_kernel(self) -> NDArray[np.int64]:
        """The state that `draw` advances."""
        return self.words(4)


@helper
def draw(state: Buffer, limit: int) -> int:
    """A number below `limit`, which must be under 2³¹."""
    b, c = state[1], state[2]
    word: int = (state[0] + b + state[3]) & 0xFFFFFFFF
    state[0] = b ^ (b >> 9)
    state[1] = (c * 9) & 0xFFFFFFFF
    state[2] = ((c << 21 | c >> 11) + word) & 0xFFFFFFFF
    state[3] += 1
    return (word * limit) >> 32
