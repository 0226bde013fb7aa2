"""A packing as a SAT formula.

There is a variable for each placement. Of those that cover a cell, exactly one is true, or at most one if the cell may
stay empty. Of those of a counted kind, exactly that many are true. These cardinality constraints use encodings with
extra variables, since forbidding each pair would take a number of clauses that is quadratic in the placements.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import show_cell
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.cover.problem import SPARE, PackingProblem, Solution
from tileart.solvers.sat import Sat

MAX_PLACEMENTS = 300_000
TASK = "packing the pieces"
_LEAST_BOUND_FOR_TOTALIZER = 4
"""Below this bound, a sequential counter is used."""
_CLAUSES_BETWEEN_CHECKS = 50_000


@dataclass(frozen=True)
class Formula:
    """Clauses, and what their variables mean."""

    placements: list[int]
    """Variable n stands for entry n - 1. Higher variables belong to the encodings."""
    variable_count: int
    clauses: list[list[int]]


class _Cardinality(NamedTuple):
    """How many of some variables must be true."""

    variables: list[int]
    least: int
    most: int


def encode(problem: PackingProblem, rng: Rng, deadline: Deadline) -> Formula:
    """The problem's formula. Its variables are shuffled, which is how the seed reaches the solver."""
    from pysat.card import CardEnc, EncType

    # Spare cells get no variables: a cell that may stay empty simply need not be covered.
    is_real_shape = np.array([kind is not SPARE for kind in problem.kinds])[problem.kind_of]
    in_order = np.flatnonzero(problem.fits & is_real_shape)
    if len(in_order) > MAX_PLACEMENTS:
        cause = f"{len(in_order):,} placements are past the SAT engine's limit of {MAX_PLACEMENTS:,}"
        raise ConfigError(cause, "Use `engine: search`.", setting=("generator", "engine"))
    placements = in_order[rng.order(len(in_order))].tolist()

    clauses: list[list[int]] = []
    last_variable = len(placements)
    for variables, least, most in _cardinalities(problem, placements):
        deadline.check(TASK)
        if least > len(variables):
            contradiction = last_variable + 1
            return Formula(placements, contradiction, [[contradiction], [-contradiction]])
        if least > 0:
            clauses.append(variables)
        bounds = []
        if most < len(variables):
            bounds.append((CardEnc.atmost, most))
        if least > 1:
            bounds.append((CardEnc.atleast, least))
        for encode_bound, bound in bounds:
            encoding = EncType.seqcounter if bound < _LEAST_BOUND_FOR_TOTALIZER else EncType.kmtotalizer
            part = encode_bound(variables, bound, top_id=last_variable, encoding=encoding)
            clauses += part.clauses
            last_variable = max(last_variable, part.nv)
    return Formula(placements, last_variable, clauses)


def _cardinalities(problem: PackingProblem, placements: list[int]) -> Iterator[_Cardinality]:
    """The constraint of each cell, and then of each counted kind."""
    by_cell: dict[int, list[int]] = {cell: [] for cell in np.flatnonzero(problem.in_region).tolist()}
    by_kind: list[list[int]] = [[] for _ in problem.kinds]
    for variable, placement in enumerate(placements, start=1):
        by_kind[problem.kind_index(placement)].append(variable)
        for cell in problem.cells_of(placement).tolist():
            by_cell[cell].append(variable)

    spare_shape = problem.shape_count - 1
    for cell, variables in by_cell.items():
        may_be_empty = not problem.rules.exact and problem.fits[cell, spare_shape]
        yield _Cardinality(variables, least=0 if may_be_empty else 1, most=1)
    for kind, variables in zip(problem.kinds, by_kind, strict=True):
        if kind.count:
            yield _Cardinality(variables, least=kind.count, most=kind.count)


def search_with_sat(problem: PackingProblem, rng: Rng, deadline: Deadline) -> Iterator[Solution | None]:
    """Yield every solution once, and a None at each pause."""
    formula = encode(problem, rng, deadline)
    variables = range(1, len(formula.placements) + 1)
    has_unlimited_pieces = any(not kind.count and kind is not SPARE for kind in problem.kinds)
    solutions_can_grow = has_unlimited_pieces and not problem.rules.exact
    with Sat() as sat:
        sat.variables(formula.variable_count)
        for number, clause in enumerate(formula.clauses):
            if number % _CLAUSES_BETWEEN_CHECKS == 0:
                deadline.check(TASK)
            sat.any_of(clause)

        while (solved := sat.solve(deadline, TASK, slices=1)) is not False:
            if solved is None:
                yield None
                continue
            chosen = [variable for variable in variables if variable in sat.true]
            yield _with_spares(problem, [formula.placements[variable - 1] for variable in chosen])
            # A blocking clause rules this solution out. Those with further pieces added to it must stay possible.
            if solutions_can_grow:
                sat.any_of(-variable if variable in sat.true else variable for variable in variables)
            else:
                sat.any_of(-variable for variable in chosen)


def _with_spares(problem: PackingProblem, placements: list[int]) -> Solution:
    """The placements, and a spare cell on each cell that they leave empty."""
    is_empty = problem.in_region.copy()
    for placement in placements:
        is_empty[problem.cells_of(placement)] = False
    spare_shape = problem.shape_count - 1
    spares = np.flatnonzero(is_empty) * problem.shape_count + spare_shape
    return (*placements, *spares.tolist())


def as_dimacs(problem: PackingProblem, formula: Formula) -> str:
    """The formula as a DIMACS file, with a comment for each placement, so that any solver's answer can be read."""
    lines = ["c tileart polyomino packing. Each line below is a variable, its piece, and its cells as [row, column]."]
    for variable, placement in enumerate(formula.placements, start=1):
        (piece,) = problem.pieces((placement,))
        lines.append(f"c {variable} {piece.name} {' '.join(map(show_cell, piece.cells))}")
    lines.append(f"p cnf {formula.variable_count} {len(formula.clauses)}")
    for clause in formula.clauses:
        lines.append(" ".join(map(str, [*clause, 0])))
    return "\n".join(lines) + "\n"
