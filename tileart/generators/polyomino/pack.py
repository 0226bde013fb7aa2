"""`method: polyomino`: finding, counting and listing packings, and saying why there are none."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import numpy as np

from tileart.generators.base import Counts, Generator, GridRequest, Puzzles, needs_one_shape
from tileart.generators.polyomino.options import PolyominoOptions
from tileart.generators.polyomino.regions import trimmed
from tileart.model.grid import Grid, PiecePin
from tileart.model.packing import Packing, Piece
from tileart.model.situation import Situation
from tileart.model.tiling import Hints
from tileart.runtime.errors import GaveUp, Impossible, about
from tileart.runtime.feedback import Deadline, note
from tileart.runtime.options import pick
from tileart.runtime.randomness import Rng
from tileart.solvers.cover import engines, formula
from tileart.solvers.cover.no_packing import NoPacking, Rule
from tileart.solvers.cover.problem import Problem, Solution, orientations, packing_problem
from tileart.solvers.cover.reasons import refute

_SECONDS_FOR_ADVICE = 5.0
_SLICES_FOR_A_HINT = 200
_FREEDOMS: dict[Rule, str] = {"reflect": "reflection", "rotate": "rotation"}


def _pins(request: GridRequest, options: PolyominoOptions) -> list[PiecePin]:
    pins = []
    for number, pin in enumerate(request.grid.piece_pins):
        with about("grid", "pins", number):
            pins.append(
                replace(pin, name=pick(pin.name, (kind.name for kind in options.kinds(request.grid.lattice)), "piece"))
            )
    return pins


def check(request: GridRequest, options: PolyominoOptions) -> None:
    """Refuse a pin that names none of the pieces."""
    _pins(request, options)


def _problem(request: GridRequest, options: PolyominoOptions, diagonal: bool = True) -> Problem:
    grid, pins, kinds = request.grid, _pins(request, options), options.kinds(request.grid.lattice)
    if grid.traced and options.exact and not pins and all(kind.count is None for kind in kinds):
        grid = trimmed(grid, kinds, options.rules)
        if lost := int((request.grid.inside & ~grid.inside).sum()):
            note(f"{lost} cells were left off the traced shape, so that the pieces can fill it")
    return packing_problem(grid, kinds, options.rules, pins, diagonal)


def _exhausted() -> NoPacking:
    return NoPacking("the search was exhausted: every arrangement fails", "Change the region, the pieces or the pins.")


@contextmanager
def _explained(request: GridRequest, options: PolyominoOptions, diagonal: bool = True) -> Iterator[Problem]:
    """The problem, with the rules in force added to any proof that it has no solution."""
    try:
        problem = _problem(request, options, diagonal)
        refute(problem)
        yield problem
    except NoPacking as proof:
        rules = (
            f"pieces may {'' if options.rotate else 'not '}be turned, "
            f"may {'' if options.reflect else 'not '}be flipped, "
            f"and {'must cover every cell' if options.exact else 'may leave cells empty'}"
        )
        cause = f"{proof.cause}. Rules in force: {rules}"
        remedy, reason = proof.remedy, proof.reason
        if rule := _freedom_that_solves(request, options):
            remedy = f"Allowing {_FREEDOMS[rule]} would solve it: set `{rule}: true`."
            reason = replace(reason, helps=rule)
        raise NoPacking(cause, remedy, reason, setting=("generator",)) from None


def _freedom_that_solves(request: GridRequest, options: PolyominoOptions) -> Rule | None:
    lattice = request.grid.lattice
    for key in _FREEDOMS:
        freer = options.model_copy(update={key: True})
        if any(
            orientations(k.cells, freer.rules, lattice) != orientations(k.cells, options.rules, lattice)
            for k in options.kinds(request.grid.lattice)
        ):
            with suppress(Impossible, GaveUp):
                refute(problem := _problem(request, freer))
                deadline = Deadline(min(options.time_limit, _SECONDS_FOR_ADVICE))
                if next(engines.solutions(problem, "search", Rng(0), deadline), None):
                    return key
    return None


def _packing(request: GridRequest, options: PolyominoOptions, problem: Problem, solution: Solution) -> Packing:
    pieces, pinned = problem.pieces(solution), {pin.cells[0] for pin in request.grid.piece_pins}
    given = tuple(place for place, piece in enumerate(pieces) if pinned.intersection(piece.cells))
    return Packing(
        problem.numbers >= 0,
        pieces,
        options.kinds(request.grid.lattice),
        options.rules,
        request.seed,
        given,
        lattice=request.grid.lattice,
    )


def generate(request: GridRequest, options: PolyominoOptions) -> Packing:
    with _explained(request, options) as problem:
        for solution in engines.solutions(problem, options.engine, Rng(request.seed), request.deadline):
            return _packing(request, options, problem, solution)
        raise _exhausted()


def solutions(request: GridRequest, options: PolyominoOptions) -> Iterator[Packing]:
    with _explained(request, options) as problem:
        solution = None
        for solution in engines.distinct_solutions(problem, options.engine, Rng(request.seed), request.deadline):
            yield _packing(request, options, problem, solution)
        if solution is None:
            raise _exhausted()


def count(request: GridRequest, options: PolyominoOptions) -> Counts:
    with _explained(request, options, diagonal=False) as problem:
        counts = Counts(*engines.count_solutions(problem, options.engine, request.deadline))
        if not counts.count:
            raise _exhausted()
        return counts


def as_dimacs(request: GridRequest, options: PolyominoOptions) -> str:
    problem = _problem(request, options)
    return formula.as_dimacs(problem, formula.encode(problem, Rng(request.seed), request.deadline))


def hinted(request: GridRequest, options: PolyominoOptions, packing: Packing, hints: Hints) -> Packing:
    others = [place for place in Rng(request.seed).order(len(packing.pieces)).tolist() if place not in packing.given]
    if hints != "unique":
        return replace(packing, given=tuple(sorted((*packing.given, *others[: min(hints, len(others) - 1)]))))
    # With every piece shown the answer is unique. Take hints away for as long as it provably stays so.
    shown = set(range(len(packing.pieces)))
    for place in others:
        if engines.is_surely_unique(_remainder(packing, shown - {place}), _SLICES_FOR_A_HINT, request.deadline):
            shown.remove(place)
    return replace(packing, given=tuple(sorted(shown)))


def _remainder(packing: Packing, shown: set[int]) -> Problem:
    used = Counter(packing.pieces[place].name for place in shown)
    kinds = [Piece(kind.name, kind.cells, kind.count and kind.count - used[kind.name]) for kind in packing.kinds]
    inside = packing.inside & ~np.isin(packing.owners, list(shown))
    return packing_problem(
        Grid(inside, lattice=packing.lattice),
        [kind for kind in kinds if kind.count != 0],
        packing.rules,
        diagonal=False,
    )


def _cells(situation: Situation, options: PolyominoOptions) -> int | None:
    kinds = options.kinds(situation.lattice)
    if any(kind.count is None for kind in kinds):
        return None
    area = sum(len(kind.cells) * (kind.count or 0) for kind in kinds)
    longest = max(max(cell) + 1 for kind in kinds for cell in kind.cells)
    return area if options.exact else max(math.isqrt(area * 6 // 5) + 1, longest) ** 2


def _fills(lattice: str, options: PolyominoOptions, area: int) -> bool:
    kinds = options.kinds(lattice)
    unlimited = [len(kind.cells) for kind in kinds if kind.count is None]
    fixed = sum(len(kind.cells) * (kind.count or 0) for kind in kinds)
    return not options.exact or not unlimited or (area - fixed) % math.gcd(*unlimited) == 0


GENERATOR = Generator(
    "A region packed with polyominoes, polyhexes or polyiamonds",
    PolyominoOptions,
    generate,
    borders=("closed",),
    pins=True,
    puzzles=Puzzles("pieces", _cells, count, solutions, hinted, _fills, as_dimacs),
    own_conditions=(needs_one_shape("no piece fits it in two places"),),
    check=check,
)
