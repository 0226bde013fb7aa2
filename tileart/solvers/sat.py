"""A thin layer over python-sat that honours time limits and Ctrl-C."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise
from types import TracebackType
from typing import Self

from tileart.runtime.feedback import Deadline
from tileart.runtime.signals import defer_signals

# CaDiCaL cannot be interrupted, so it runs in slices. Slices count conflicts, not seconds, to repeat exactly.
_CONFLICTS_PER_SLICE = 2000


class Sat:
    """One formula, which may grow between solves."""

    def __init__(self) -> None:
        from pysat.solvers import Solver

        # A numbered release of the solver, so that its answers stay the same when python-sat moves on.
        self._solver = Solver(name="cadical153")
        # On the main thread python-sat takes Ctrl-C for itself, and never gives it back. On another it leaves it be.
        self._thread = ThreadPoolExecutor(1)
        self._variables = 0
        self._contradicted = False
        self.true: set[int] = set()
        """The variables that are true in the last solution."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self._thread.shutdown()
        self._solver.delete()

    def variables(self, count: int) -> range:
        self._variables += count
        return range(self._variables - count + 1, self._variables + 1)

    def any_of(self, literals: Iterable[int]) -> None:
        clause = list(literals)
        if clause:
            self._solver.add_clause(clause)
        else:
            self._contradicted = True

    def at_most_one(self, literals: Sequence[int]) -> None:
        if len(literals) <= 6:
            for first, second in combinations(literals, 2):
                self.any_of((-first, -second))
            return
        so_far = self.variables(len(literals))
        for literal, seen in zip(literals, so_far, strict=True):
            self.any_of((-literal, seen))
        for (before, seen), literal in zip(pairwise(so_far), literals[1:], strict=True):
            self.any_of((-before, seen))
            self.any_of((-before, -literal))

    def prefer(self, literals: Iterable[int]) -> None:
        self._solver.set_phases(list(literals))

    def solve(self, deadline: Deadline, task: str, slices: int | None = None) -> bool | None:
        """Whether there is a solution, or None if `slices` ran out first."""
        if self._contradicted:
            return False
        while slices != 0:
            deadline.check(task)
            self._solver.conf_budget(_CONFLICTS_PER_SLICE)
            with defer_signals():
                solved: bool | None = self._thread.submit(self._solver.solve_limited).result()
            if solved is not None:
                self.true = {literal for literal in self._solver.get_model() if literal > 0} if solved else set()
                return solved
            slices = slices and slices - 1
        return None
