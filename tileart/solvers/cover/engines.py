"""Putting the searches together. They take turns by fixed amounts of work, so a seed always gives the same answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import Literal

import numpy as np

from tileart.runtime.errors import GaveUp
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.counting.families import gave_up
from tileart.solvers.cover import formula
from tileart.solvers.cover.bitboard import tables_for
from tileart.solvers.cover.counts import count_packings
from tileart.solvers.cover.exhaustive import explore
from tileart.solvers.cover.flow import flow
from tileart.solvers.cover.problem import Problem, Solution
from tileart.solvers.cover.restarts import restart
from tileart.solvers.cover.step_budget import StepBudget
from tileart.solvers.cover.symmetry import canonical, images

Engine = Literal["auto", "search", "sat"]
_MANY_PIECES = 48
_LARGEST_FOR_EXHAUSTION = 2_000_000
_LARGEST_FOR_SAT = 60_000
_RANDOM_SLICE, _EXHAUSTIVE_SLICE = 100_000, 400_000


@dataclass(frozen=True)
class _Turn:
    search: Iterator[Solution | None]
    first: int
    """The round in which it joins."""
    every: int = 1


def solutions(problem: Problem, engine: Engine, rng: Rng, deadline: Deadline) -> Iterator[Solution]:
    """Solutions, which may repeat. When it ends, every solution has been given or is a mirror image of one that has."""
    turns = [_Turn(formula.solve(problem, rng, deadline), 0)] if engine == "sat" else _searches(problem, rng)
    if engine == "auto" and problem.fits.sum() < _LARGEST_FOR_SAT:
        # SAT is far slower at finding packings, but it can refute some that no search would finish.
        turns.append(_Turn(formula.solve(problem, rng, deadline), first=100, every=10))
    for number in count():
        for turn in turns:
            if number >= turn.first and number % turn.every == 0:
                deadline.check(formula.TASK)
                if (found := next(turn.search, False)) is False:
                    return
                if isinstance(found, tuple):
                    yield found


def _searches(problem: Problem, rng: Rng) -> list[_Turn]:
    tables = tables_for(problem)

    def exhaust() -> Iterator[Solution | None]:
        yield from explore(problem, tables, images(problem), StepBudget(_EXHAUSTIVE_SLICE))

    hunting, flowing = (search(problem, tables, rng, StepBudget(_RANDOM_SLICE)) for search in (restart, flow))
    many = problem.free.sum() > _MANY_PIECES * problem.sizes.max()
    # With unlimited pieces, the flow keeps the mix even where a hunt would use its favourites.
    if many or sum(kind.count is None for kind in problem.kinds) > 1 + (not problem.rules.exact):
        turns = [_Turn(flowing, 0), _Turn(hunting, 40 if many else 8, every=4)]
    else:
        turns = [_Turn(hunting, 0), _Turn(flowing, 60, every=6)]
    return turns + [_Turn(exhaust(), 40 if many else 20, every=2)] * (problem.fits.size < _LARGEST_FOR_EXHAUSTION)


def distinct_solutions(problem: Problem, engine: Engine, rng: Rng, deadline: Deadline) -> Iterator[Solution]:
    moves, seen = images(problem), set()
    for solution in solutions(problem, engine, rng, deadline):
        if (key := canonical(moves, solution)) not in seen:
            seen.add(key)
            yield solution


def count_solutions(problem: Problem, engine: Engine, deadline: Deadline) -> tuple[int, int]:
    """All of them, and those that differ by more than a symmetry."""
    if engine != "sat":
        return count_packings(problem, deadline)
    moves, found, families = images(problem), 0, set()
    try:
        for solution in solutions(problem, engine, Rng(0), deadline):
            found += 1
            families.add(canonical(moves, solution))
    except GaveUp:
        raise gave_up(deadline, found, None) from None
    return found, len(families)


def is_surely_unique(problem: Problem, slices: int, deadline: Deadline) -> bool:
    """Whether a search of this length proves that there is only one solution."""
    no_symmetry = np.arange(problem.fits.size, dtype=np.int32)[None]
    search, found = explore(problem, tables_for(problem), no_symmetry, StepBudget(_EXHAUSTIVE_SLICE)), 0
    for solution in islice(search, slices):
        deadline.check("choosing hints")
        if (found := found + (solution is not None)) > 1:
            return False
    return next(search, False) is False
