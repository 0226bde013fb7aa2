"""A thin layer over python-sat that honours time limits and Ctrl-C.

As usual in SAT, a *variable* is a number from 1 up, and a *literal* is a variable or, for "not", its negative.
"""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, count, pairwise
from types import TracebackType
from typing import Self

from tileart.runtime.feedback import Deadline
from tileart.runtime.signals import defer_signals

# CaDiCaL cannot be interrupted, so it runs in slices. Slices count conflicts, not seconds, to repeat exactly.
_CONFLICTS_PER_SLICE = 2000
_MOST_FOR_PAIRWISE = 6
"""The most literals for which `at_most_one` writes a clause for every pair."""


class Sat:
    """One formula, which may grow between solves. Use it in a `with` block, which frees the solver."""

    def __init__(self) -> None:
        from pysat.solvers import Solver

        # A numbered release of the solver, so that its answers stay the same when python-sat moves on.
        self._solver = Solver(name="cadical153")
        # On the main thread python-sat takes Ctrl-C for itself, and never gives it back. On another it leaves it be.
        self._thread = ThreadPoolExecutor(1)
        self._variable_count = 0
        self._has_empty_clause = False
        self.true: set[int] = set()
        """The variables that are true in the last solution."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._thread.shutdown()
        self._solver.delete()

    def variables(self, how_many: int) -> range:
        """Make some new variables."""
        first = self._variable_count + 1
        self._variable_count += how_many
        return range(first, first + how_many)

    def any_of(self, literals: Iterable[int]) -> None:
        """Add a clause: at least one of these literals is true. With none, the formula has no solution."""
        clause = list(literals)
        if clause:
            self._solver.add_clause(clause)
        else:
            self._has_empty_clause = True

    def at_most_one(self, literals: Sequence[int]) -> None:
        """Require that no two of these literals are true."""
        if len(literals) <= _MOST_FOR_PAIRWISE:
            for first, second in combinations(literals, 2):
                self.any_of((-first, -second))
            return
        # The sequential encoding grows only linearly. Each new variable says that some literal up to there is true.
        any_so_far = self.variables(len(literals))
        for literal, any_up_to_here in zip(literals, any_so_far, strict=True):
            self.any_of((-literal, any_up_to_here))
        for (any_before, any_up_to_here), literal in zip(pairwise(any_so_far), literals[1:], strict=True):
            self.any_of((-any_before, any_up_to_here))
            self.any_of((-any_before, -literal))

    def prefer(self, literals: Iterable[int]) -> None:
        """Have the solver try these literals before their opposites. This steers it, and forbids nothing."""
        self._solver.set_phases(list(literals))

    def solve(self, deadline: Deadline, task: str, slices: int | None = None) -> bool | None:
        """Look for a solution, and leave it in `true`. Say whether there is one, or None if `slices` ran out first."""
        if self._has_empty_clause:
            return False
        slice_numbers = count() if slices is None else range(slices)
        for _ in slice_numbers:
            deadline.check(task)
            self._solver.conf_budget(_CONFLICTS_PER_SLICE)
            with defer_signals():
                solved: bool | None = self._thread.submit(self._solver.solve_limited).result()
            if solved is not None:
                model = self._solver.get_model() if solved else ()
                self.true = {literal for literal in model if literal > 0}
                return solved
        return None
