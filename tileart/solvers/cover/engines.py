"""Finding, listing and counting packings, by a portfolio of searches.

No one search is best for every problem, and it is hard to tell beforehand which will be. So they take turns, in
*rounds*. The likeliest runs in every round. The others join later and run less often, so an easy problem never pays
for them. A turn is a fixed amount of work, never of time, so a seed always gives the same answer.

Each search is a generator, which yields a solution or None after each turn, and ends once it has tried everything.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import Literal

import numpy as np

from tileart.runtime.errors import GaveUp
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.counting.burnside import unfinished_count
from tileart.solvers.cover import formula
from tileart.solvers.cover.bitboard import shape_tables
from tileart.solvers.cover.counts import count_packings
from tileart.solvers.cover.exhaustive import search_exhaustively
from tileart.solvers.cover.problem import SPARE, PackingProblem, Solution
from tileart.solvers.cover.repair import search_with_repair
from tileart.solvers.cover.restarts import search_with_restarts
from tileart.solvers.cover.step_budget import StepBudget
from tileart.solvers.cover.symmetry import canonical_form, symmetries

Engine = Literal["auto", "search", "sat"]

_MANY_PIECES = 48
_LARGEST_FOR_EXHAUSTION = 2_000_000
"""In anchors times shapes."""
_LARGEST_FOR_SAT = 60_000
"""In placements."""
_RANDOM_SLICE_STEPS = 100_000
_EXHAUSTIVE_SLICE_STEPS = 400_000


@dataclass(frozen=True)
class _Turn:
    """A search, and the rounds in which it runs."""

    search: Iterator[Solution | None]
    first_round: int = 0
    every: int = 1


def solutions(problem: PackingProblem, engine: Engine, rng: Rng, deadline: Deadline) -> Iterator[Solution]:
    """Yield solutions, which may repeat. If it ends, each solution has been given, or is an image of one that has."""
    turns = [_Turn(formula.search_with_sat(problem, rng, deadline))] if engine == "sat" else _searches(problem, rng)
    if engine == "auto" and problem.fits.sum() < _LARGEST_FOR_SAT:
        # SAT is far slower at finding packings, but it can refute some that no search would finish.
        turns.append(_Turn(formula.search_with_sat(problem, rng, deadline), first_round=100, every=10))

    for round_number in count():
        for turn in turns:
            if round_number < turn.first_round or round_number % turn.every != 0:
                continue
            deadline.check(formula.TASK)
            try:
                solution = next(turn.search)
            except StopIteration:
                return
            if solution is not None:
                yield solution


def _searches(problem: PackingProblem, rng: Rng) -> list[_Turn]:
    """The turns of the bitboard's searches, with the likeliest first."""
    tables = shape_tables(problem)
    restarts = search_with_restarts(problem, tables, rng, StepBudget(_RANDOM_SLICE_STEPS))
    repair = search_with_repair(problem, tables, rng, StepBudget(_RANDOM_SLICE_STEPS))

    def exhaust() -> Iterator[Solution | None]:
        # As a generator, this finds the symmetries only if its turn comes.
        images = symmetries(problem).placement_images
        yield from search_exhaustively(problem, tables, images, StepBudget(_EXHAUSTIVE_SLICE_STEPS))

    is_large = problem.area > _MANY_PIECES * problem.sizes.max()
    unlimited_kinds = [kind for kind in problem.kinds if kind.count is None and kind is not SPARE]
    # Given a choice of unlimited kinds, repair keeps the mix even, where restarts would use their favourites.
    if is_large or len(unlimited_kinds) > 1:
        turns = [_Turn(repair), _Turn(restarts, first_round=40 if is_large else 8, every=4)]
    else:
        turns = [_Turn(restarts), _Turn(repair, first_round=60, every=6)]
    if problem.fits.size < _LARGEST_FOR_EXHAUSTION:
        turns.append(_Turn(exhaust(), first_round=40 if is_large else 20, every=2))
    return turns


def distinct_solutions(problem: PackingProblem, engine: Engine, rng: Rng, deadline: Deadline) -> Iterator[Solution]:
    """Yield solutions of which no two are turns or mirror images of each other."""
    images = symmetries(problem).placement_images
    seen = set()
    for solution in solutions(problem, engine, rng, deadline):
        form = canonical_form(images, solution)
        if form not in seen:
            seen.add(form)
            yield solution


def count_solutions(problem: PackingProblem, engine: Engine, deadline: Deadline) -> tuple[int, int]:
    """The number of solutions, and of those that differ by more than a symmetry."""
    if engine != "sat":
        return count_packings(problem, deadline)
    # SAT can count only by listing. It gives each solution once.
    images = symmetries(problem).placement_images
    total = 0
    forms = set()
    try:
        for solution in solutions(problem, engine, Rng(0), deadline):
            total += 1
            forms.add(canonical_form(images, solution))
    except GaveUp:
        raise unfinished_count(deadline, total, searched=None) from None
    return total, len(forms)


def is_surely_unique(problem: PackingProblem, slices: int, deadline: Deadline) -> bool:
    """Whether an exhaustive search of this many slices proves that there is no second solution."""
    # A mirror image is a second solution here, so no symmetry may be used to skip it.
    identity_only = np.arange(problem.fits.size, dtype=np.int32)[None]
    search = search_exhaustively(problem, shape_tables(problem), identity_only, StepBudget(_EXHAUSTIVE_SLICE_STEPS))
    solution_count = 0
    for solution in islice(search, slices):
        deadline.check("choosing hints")
        if solution is not None:
            solution_count += 1
        if solution_count > 1:
            return False
    # It is a proof only if the search has nothing more to yield.
    return not list(islice(search, 1))
