"""`method: polyomino`: finding, counting and listing packings, and saying why there are none."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import numpy as np

from tileart.generators.base import Counts, Generator, GridRequest, Puzzles, needs_one_shape
from tileart.generators.polyomino.options import PolyominoOptions
from tileart.generators.polyomino.regions import trim_to_fit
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
from tileart.solvers.cover.problem import PackingProblem, Solution, orientations, packing_problem
from tileart.solvers.cover.reasons import refute

_SECONDS_FOR_ADVICE = 5.0
_SLICES_FOR_A_HINT = 200
_FREEDOMS: dict[Rule, str] = {"reflect": "reflection", "rotate": "rotation"}
"""The rules that advice may relax, with their names in a message."""


def _pins(request: GridRequest, options: PolyominoOptions) -> list[PiecePin]:
    """The grid's pins, each with its piece's name spelt as the piece has it."""
    pins = []
    for number, pin in enumerate(request.grid.piece_pins):
        with about("grid", "pins", number):
            names = [kind.name for kind in options.kinds(request.grid.lattice)]
            pins.append(replace(pin, name=pick(pin.name, names, "piece")))
    return pins


def check(request: GridRequest, options: PolyominoOptions) -> None:
    """Refuse a pin that names none of the pieces."""
    _pins(request, options)


def _problem(request: GridRequest, options: PolyominoOptions, diagonal: bool = True) -> PackingProblem:
    """The request as exact cover. A traced shape is trimmed first, if nothing depends on its exact cells."""
    grid = request.grid
    pins = _pins(request, options)
    kinds = options.kinds(grid.lattice)
    if grid.traced and options.exact and not pins and all(kind.count is None for kind in kinds):
        grid = trim_to_fit(grid, kinds, options.rules)
        lost = int((request.grid.inside & ~grid.inside).sum())
        if lost:
            note(f"{lost} cells were left off the traced shape, so that the pieces can fill it")
    return packing_problem(grid, kinds, options.rules, pins, diagonal)


def _exhausted_error() -> NoPacking:
    return NoPacking("the search was exhausted: every arrangement fails", "Change the region, the pieces or the pins.")


@contextmanager
def _explain_failure(
    request: GridRequest, options: PolyominoOptions, diagonal: bool = True
) -> Iterator[PackingProblem]:
    """Give the problem to the block. Any proof that it has no solution gains the rules in force, and advice."""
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
        remedy = proof.remedy
        reason = proof.reason
        rule = _freedom_that_solves(request, options)
        if rule:
            remedy = f"Allowing {_FREEDOMS[rule]} would solve it: set `{rule}: true`."
            reason = replace(reason, helps=rule)
        raise NoPacking(cause, remedy, reason, setting=("generator",)) from None


def _freedom_that_solves(request: GridRequest, options: PolyominoOptions) -> Rule | None:
    """A rule which, once relaxed, lets a short search find a packing."""
    lattice = request.grid.lattice
    for rule in _FREEDOMS:
        freer = options.model_copy(update={rule: True})
        adds_orientations = any(
            orientations(kind.cells, freer.rules, lattice) != orientations(kind.cells, options.rules, lattice)
            for kind in options.kinds(lattice)
        )
        if not adds_orientations:
            continue
        with suppress(Impossible, GaveUp):
            problem = _problem(request, freer)
            refute(problem)
            deadline = Deadline(min(options.time_limit, _SECONDS_FOR_ADVICE))
            if next(engines.solutions(problem, "search", Rng(0), deadline), None):
                return rule
    return None


def _packing(request: GridRequest, options: PolyominoOptions, problem: PackingProblem, solution: Solution) -> Packing:
    """A solution as a layout, in which the pinned pieces are given."""
    pieces = problem.pieces(solution)
    pinned = {pin.cells[0] for pin in request.grid.piece_pins}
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
    """The first packing that the seed leads to."""
    with _explain_failure(request, options) as problem:
        for solution in engines.solutions(problem, options.engine, Rng(request.seed), request.deadline):
            return _packing(request, options, problem, solution)
        raise _exhausted_error()


def solutions(request: GridRequest, options: PolyominoOptions) -> Iterator[Packing]:
    """Yield the packings that differ by more than a symmetry."""
    with _explain_failure(request, options) as problem:
        solution = None
        for solution in engines.distinct_solutions(problem, options.engine, Rng(request.seed), request.deadline):
            yield _packing(request, options, problem, solution)
        if solution is None:
            raise _exhausted_error()


def count(request: GridRequest, options: PolyominoOptions) -> Counts:
    """Count all packings, and the distinct ones."""
    with _explain_failure(request, options, diagonal=False) as problem:
        counts = Counts(*engines.count_solutions(problem, options.engine, request.deadline))
        if not counts.count:
            raise _exhausted_error()
        return counts


def as_dimacs(request: GridRequest, options: PolyominoOptions) -> str:
    """The problem as a file for any SAT solver."""
    problem = _problem(request, options)
    return formula.as_dimacs(problem, formula.encode(problem, Rng(request.seed), request.deadline))


def add_hints(request: GridRequest, options: PolyominoOptions, packing: Packing, hints: Hints) -> Packing:
    """Mark some pieces as given: so many besides the pinned ones, or enough to leave one solution."""
    others = [place for place in Rng(request.seed).order(len(packing.pieces)).tolist() if place not in packing.given]
    if hints != "unique":
        hint_count = min(hints, len(others) - 1)  # one piece is always left to place
        return replace(packing, given=tuple(sorted([*packing.given, *others[:hint_count]])))
    # With every piece shown the answer is unique. Take hints away for as long as it provably stays so.
    shown = set(range(len(packing.pieces)))
    for place in others:
        if engines.is_surely_unique(_remainder(packing, shown - {place}), _SLICES_FOR_A_HINT, request.deadline):
            shown.remove(place)
    return replace(packing, given=tuple(sorted(shown)))


def _remainder(packing: Packing, shown: set[int]) -> PackingProblem:
    """The problem that is left once these pieces are in place."""
    used = Counter(packing.pieces[place].name for place in shown)
    kinds_left: list[Piece] = []
    for kind in packing.kinds:
        count_left = None if kind.count is None else kind.count - used[kind.name]
        if count_left != 0:
            kinds_left.append(Piece(kind.name, kind.cells, count_left))
    inside = packing.inside & ~np.isin(packing.owners, list(shown))
    return packing_problem(Grid(inside, lattice=packing.lattice), kinds_left, packing.rules, diagonal=False)


def _board_area(situation: Situation, options: PolyominoOptions) -> int | None:
    """How many cells a board for these pieces should have, or None if some are unlimited."""
    kinds = options.kinds(situation.lattice)
    if any(kind.count is None for kind in kinds):
        return None
    area = sum(len(kind.cells) * (kind.count or 0) for kind in kinds)
    if options.exact:
        return area
    # A loose packing gets a square with a fifth to spare, which is also wide enough for the longest piece.
    longest = max(max(cell) + 1 for kind in kinds for cell in kind.cells)
    side = max(math.isqrt(area * 6 // 5) + 1, longest)
    return side**2


def _can_fill(lattice: str, options: PolyominoOptions, area: int) -> bool:
    """Whether the unlimited pieces' sizes could make up what the counted ones leave of this area."""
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
    puzzles=Puzzles("pieces", _board_area, count, solutions, add_hints, _can_fill, as_dimacs),
    own_conditions=(needs_one_shape("no piece fits it in two places"),),
    check=check,
)
