"""Which looser rules would let an impossible drawing be solved.

A *relaxation* is a set of rules to relax together. One is offered only once a short search has found a packing under
it, so an offer is never in vain.
"""

from collections.abc import Iterable
from itertools import combinations

from tileart.generators.polyomino.options import PolyominoOptions
from tileart.model.grid import Grid
from tileart.runtime.errors import GaveUp, Impossible
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.cover import engines
from tileart.solvers.cover.no_packing import Rule
from tileart.solvers.cover.problem import packing_problem
from tileart.solvers.cover.reasons import refute

Relaxation = tuple[Rule, ...]

_RELAXED_VALUES: dict[Rule, bool] = {"reflect": True, "rotate": True, "exact": False}
"""In the order in which they are offered."""
_SECONDS_FOR_A_TRIAL = 5.0


def find_relaxations(grid: Grid, options: PolyominoOptions) -> list[Relaxation]:
    """The relaxations that are proved to give a solution, without those that relax more than they need to."""
    strict_rules = tuple(rule for rule, relaxed in _RELAXED_VALUES.items() if getattr(options, rule) != relaxed)
    relaxations: list[Relaxation] = []
    for size in range(1, len(strict_rules) + 1):
        for rules in combinations(strict_rules, size):
            is_needless = any(set(smaller) <= set(rules) for smaller in relaxations)
            if not is_needless and _is_solved_quickly(grid, _relax(options, rules)):
                relaxations.append(rules)
    return relaxations


def allows_an_empty_board(grid: Grid, options: PolyominoOptions) -> bool:
    """Whether the solver would accept a board with no piece on it, which is no solution to a player."""
    return not options.exact and all(kind.count is None for kind in options.kinds(grid.lattice))


def some_piece_fits(grid: Grid, options: PolyominoOptions) -> bool:
    """Whether any of the pieces can lie anywhere in the region."""
    rules = options.model_copy(update={"exact": True}).rules  # or an empty cell would count as a piece that fits
    return bool(packing_problem(grid, options.kinds(grid.lattice), rules).fits.any())


def _relax(options: PolyominoOptions, rules: Iterable[Rule]) -> PolyominoOptions:
    return options.model_copy(update={rule: _RELAXED_VALUES[rule] for rule in rules})


def _is_solved_quickly(grid: Grid, options: PolyominoOptions) -> bool:
    """Whether a short search finds a packing with at least one piece in it."""
    if allows_an_empty_board(grid, options):
        return some_piece_fits(grid, options)
    try:
        problem = packing_problem(grid, options.kinds(grid.lattice), options.rules)
        refute(problem)
        deadline = Deadline(min(options.time_limit, _SECONDS_FOR_A_TRIAL))
        return next(engines.solutions(problem, options.engine, Rng(0), deadline), None) is not None
    except (Impossible, GaveUp):
        return False
