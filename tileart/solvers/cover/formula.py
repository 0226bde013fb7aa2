"""A packing as SAT: a variable for each placement, with encodings whose size is linear in their number."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tileart.geometry.arrays import show_cell
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.cover.problem import SPARE, Problem, Solution
from tileart.solvers.sat import Sat

MAX_PLACEMENTS = 300_000
TASK = "packing the pieces"


@dataclass(frozen=True)
class Formula:
    placements: list[int]
    """Variable n stands for entry n - 1. Higher variables belong to the encodings."""
    variables: int
    clauses: list[list[int]]


def encode(problem: Problem, rng: Rng, deadline: Deadline) -> Formula:
    from pysat.card import CardEnc, EncType

    # Spare cells get no variables: a cell that may stay empty simply need not be covered.
    real = np.array([kind is not SPARE for kind in problem.kinds])[problem.kind_of]
    found = np.flatnonzero(problem.fits & real)
    if len(found) > MAX_PLACEMENTS:
        cause = f"{len(found):,} placements are past the SAT engine's limit of {MAX_PLACEMENTS:,}"
        raise ConfigError(cause, "Use `engine: search`.", setting=("generator", "engine"))
    placements = found[rng.order(len(found))].tolist()
    by_cell: dict[int, list[int]] = {cell: [] for cell in np.flatnonzero(problem.free).tolist()}
    by_kind: list[list[int]] = [[] for _ in problem.kinds]
    for variable, placement in enumerate(placements, start=1):
        by_kind[problem.kind_of[placement % len(problem.kind_of)]].append(variable)
        for cell in problem.cells_of(placement).tolist():
            by_cell[cell].append(variable)
    may_be_empty = np.asarray(problem.fits[:, ~real].any(axis=1))
    groups = [(own, int(not may_be_empty[cell]), 1) for cell, own in by_cell.items()]
    groups += [(own, kind.count, kind.count) for kind, own in zip(problem.kinds, by_kind, strict=True) if kind.count]

    clauses: list[list[int]] = []
    top = len(placements)
    for own, least, most in groups:
        deadline.check(TASK)
        if least > len(own):
            return Formula(placements, top + 1, [[top + 1], [-top - 1]])
        clauses += [own] if least else []
        bounds = [(CardEnc.atmost, most)] * (most < len(own)) + [(CardEnc.atleast, least)] * (least > 1)
        for bounded, bound in bounds:
            part = bounded(own, bound, top_id=top, encoding=EncType.seqcounter if bound < 4 else EncType.kmtotalizer)
            clauses += part.clauses
            top = max(top, part.nv)
    return Formula(placements, top, clauses)


def solve(problem: Problem, rng: Rng, deadline: Deadline) -> Iterator[Solution | None]:
    """Every solution, once, with a None at each pause."""
    formula = encode(problem, rng, deadline)
    own = range(1, len(formula.placements) + 1)
    settled = problem.rules.exact or all(kind.count or kind is SPARE for kind in problem.kinds)
    with Sat() as sat:
        sat.variables(formula.variables)
        for done, clause in enumerate(formula.clauses):
            if done % 50_000 == 0:
                deadline.check(TASK)
            sat.any_of(clause)
        while (solved := sat.solve(deadline, TASK, slices=1)) is not False:
            if not solved:
                yield None
                continue
            yield _with_spares(problem, [formula.placements[v - 1] for v in own if v in sat.true])
            # Where more pieces could be added to a solution, those larger solutions must stay possible.
            sat.any_of(-v if v in sat.true else v for v in own if v in sat.true or not settled)


def _with_spares(problem: Problem, placements: list[int]) -> Solution:
    empty = problem.free.copy()
    for placement in placements:
        empty[problem.cells_of(placement)] = False
    shapes = len(problem.kind_of)
    return (*placements, *(np.flatnonzero(empty) * shapes + shapes - 1).tolist())


def as_dimacs(problem: Problem, formula: Formula) -> str:
    """With a comment for each placement's variable, so that any solver's answer can be read back."""
    lines = ["c tileart polyomino packing. Each line below is a variable, its piece, and its cells as [row, column]."]
    for variable, placement in enumerate(formula.placements, start=1):
        (piece,) = problem.pieces((placement,))
        lines.append(f"c {variable} {piece.name} {' '.join(map(show_cell, piece.cells))}")
    lines.append(f"p cnf {formula.variables} {len(formula.clauses)}")
    return "\n".join([*lines, *(" ".join(map(str, [*clause, 0])) for clause in formula.clauses), ""])
