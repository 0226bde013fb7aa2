"""Running a search in slices: short plain ones at first, then compiled ones of a few hundredths of a second."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tileart.runtime.kernels import compile_kernel, is_numba_started

_FIRST_SLICE = 1000
_PLAIN_CALLS = 12


@dataclass
class StepBudget:
    """Slices are counted in steps and never in seconds, so that a search goes the same way on every machine."""

    longest: int
    calls: int = 0

    def run(self, search: Callable[..., int], *arguments: Any) -> int:
        """Call a kernel whose last argument is the steps that it may take."""
        self.calls += 1
        steps = min(_FIRST_SLICE << min(max(self.calls - _PLAIN_CALLS, 0), 30), self.longest)
        return (compile_kernel(search) if self.calls > _PLAIN_CALLS or is_numba_started() else search)(
            *arguments, steps
        )
