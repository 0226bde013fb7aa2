"""Running a search in slices: short plain ones at first, then compiled ones of a few hundredths of a second."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tileart.runtime.kernels import compile_kernel, is_numba_started

_FIRST_SLICE_STEPS = 1000
_PLAIN_SLICES = 12
"""The slices that run as plain Python, in the hope that the search ends before numba is needed."""
_MOST_DOUBLINGS = 30


@dataclass
class StepBudget:
    """The lengths of one search's slices. They are in steps, not seconds, so that it goes alike on every machine."""

    longest_slice: int
    slices_run: int = 0

    def run_slice(self, search: Callable[..., int], *arguments: Any) -> int:
        """Call a kernel with these arguments and then the steps that it may take, and return its result."""
        self.slices_run += 1
        doublings = max(self.slices_run - _PLAIN_SLICES, 0)
        steps = min(_FIRST_SLICE_STEPS << min(doublings, _MOST_DOUBLINGS), self.longest_slice)
        if self.slices_run > _PLAIN_SLICES or is_numba_started():
            search = compile_kernel(search)
        return search(*arguments, steps)
