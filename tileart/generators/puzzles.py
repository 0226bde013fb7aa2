"""What can be asked of a method whose layouts are puzzles: how many solutions, the first few, and sets with hints."""

from collections import Counter
from itertools import islice

import numpy as np

from tileart.generators.base import Counts, Puzzles, methods_that
from tileart.generators.spec import GeneratorSpec, check_and_outline, request_for
from tileart.geometry.symmetry import all_moves, move_points
from tileart.model.packing import Packing
from tileart.model.tiling import Hints, Layout
from tileart.runtime.conditions import clash
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import note, progress, warn
from tileart.runtime.randomness import Rng

_TRIES_FOR_A_NEW_ONE = 20
_SEED_LIMIT = 2**20


def _methods(spec: GeneratorSpec) -> Puzzles:
    """The functions that the spec's method has for puzzles. A method that has none is refused."""
    if not spec.generator.puzzles:
        able = methods_that(lambda generator: generator.puzzles)
        cause = f"method: {spec.method} has no solutions to count or list"
        raise ConfigError(cause, f"Use method: {able}.", setting=("generator", "method"))
    return spec.generator.puzzles


def count(spec: GeneratorSpec, seed: int) -> Counts:
    """Count all the puzzle's solutions, and those that differ by more than a symmetry."""
    return _methods(spec).count(request_for(spec, seed), spec.options)


def as_dimacs(spec: GeneratorSpec, seed: int) -> str:
    """The puzzle as a file for any SAT solver."""
    encode = _methods(spec).as_dimacs
    if not encode:
        raise ConfigError("only a packing can be written as DIMACS", "Use method: polyomino.", setting=("generator",))
    return encode(request_for(spec, seed), spec.options)


def first_solutions(spec: GeneratorSpec, seed: int, total: int) -> tuple[Layout, ...]:
    """Up to `total` solutions, of which no symmetry turns one into another."""
    request = request_for(spec, seed)
    solutions = islice(_methods(spec).solutions(request, spec.options), total)
    layouts = tuple(check_and_outline(solution, request) for solution in solutions)
    if len(layouts) < total:
        how_many = "is only 1 distinct solution" if len(layouts) == 1 else f"are only {len(layouts)} distinct solutions"
        note(f"there {how_many}")
    return layouts


def require_something_to_solve(spec: GeneratorSpec, hints: Hints) -> None:
    """Refuse so many hints that they would fill an edge puzzle. A packing always keeps a piece back."""
    if not spec.tileset or not hints or hints == "unique":
        return
    grid = spec.grid()
    free_cells = int(grid.inside.sum()) - len(grid.pins)
    if hints >= free_cells:
        because = f"{hints} hints leave nothing to solve, since {free_cells} cells are free"
        raise clash("product.hints", beside="grid.columns", because=because, remedy="Ask for fewer.")


def puzzle_series(spec: GeneratorSpec, seed: int, total: int, hints: Hints) -> tuple[Layout, ...]:
    """Make puzzles whose answers differ, and whose hints do. The first takes the seed, and the others' come from it."""
    methods = _methods(spec)
    rng = Rng(seed)
    by_answer: dict[object, Layout] = {}
    questions: set[object] = set()
    tries = 0
    while len(by_answer) < total and tries < _TRIES_FOR_A_NEW_ONE:
        progress("making puzzles", len(by_answer) / total)
        tries += 1
        request = request_for(spec, rng.below(_SEED_LIMIT) if by_answer else seed)
        layout = spec.generator.run(request, spec.options)
        if _answer(layout) in by_answer:
            continue
        if hints:
            layout = methods.hinted(request, spec.options, layout, hints)
        question = _question(layout)
        if hints and question in questions:
            continue
        by_answer[_answer(layout)] = check_and_outline(layout, request)
        questions.add(question)
        tries = 0
    if len(questions) < total:
        some = "1 puzzle" if len(questions) == 1 else f"{len(questions)} different puzzles"
        repeats = ": the others are repeats with another answer" if len(by_answer) > len(questions) else ""
        warn(f"found only {some}, not {total}{repeats}. More `hints`, or a larger puzzle, would give more.")
    return tuple(by_answer.values())


def _answer(layout: Layout) -> object:
    """A key that is the same for two layouts if their solutions are."""
    if isinstance(layout, Packing):
        return frozenset(layout.pieces)
    return layout.tiles.tobytes(), layout.turns.tobytes()


def _question(layout: Layout) -> object:
    """A key for what the player is shown: the pieces, and those already in place. A turned board is the same."""
    if not isinstance(layout, Packing):
        given = layout.puzzle.given if layout.puzzle else ()
        return frozenset((cell, int(layout.tiles[cell]), int(layout.turns[cell])) for cell in given)

    # Each cell shows its piece's name if that is given. The last entry is for empty cells, whose owner is -1.
    names = [piece.name if place in layout.given else "" for place, piece in enumerate(layout.pieces)]
    shown = np.array([*names, ""])[layout.owners[layout.inside]].tolist()
    centres = layout.geometry.centres[layout.inside]
    views = []
    for move in all_moves(layout.geometry.kind, layout.rules.rotate, layout.rules.reflect and layout.rules.rotate):
        places = np.round(move_points(layout.geometry.kind, move, centres - centres.mean()), 4).tolist()
        views.append(frozenset(zip(places, shown, strict=True)))
    return frozenset(Counter(piece.name for piece in layout.pieces).items()), frozenset(views)
