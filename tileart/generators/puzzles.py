"""What can be asked of a method whose layouts are puzzles: how many solutions, the first few, and sets with hints."""

from collections import Counter
from itertools import islice

import numpy as np

from tileart.generators.base import Counts, Puzzles, methods_that
from tileart.generators.spec import GeneratorSpec, checked, request_for
from tileart.geometry.symmetry import all_moves, move_points
from tileart.model.packing import Packing
from tileart.model.tiling import Hints, Layout
from tileart.runtime.conditions import clash
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import note, progress, warn
from tileart.runtime.randomness import Rng

_TRIES_FOR_A_NEW_ONE = 20


def _methods(spec: GeneratorSpec) -> Puzzles:
    if not spec.generator.puzzles:
        able = methods_that(lambda generator: generator.puzzles)
        cause = f"method: {spec.method} has no solutions to count or list"
        raise ConfigError(cause, f"Use method: {able}.", setting=("generator", "method"))
    return spec.generator.puzzles


def count(spec: GeneratorSpec, seed: int) -> Counts:
    return _methods(spec).count(request_for(spec, seed), spec.options)


def as_dimacs(spec: GeneratorSpec, seed: int) -> str:
    if not (encode := _methods(spec).as_dimacs):
        raise ConfigError("only a packing can be written as DIMACS", "Use method: polyomino.", setting=("generator",))
    return encode(request_for(spec, seed), spec.options)


def first_solutions(spec: GeneratorSpec, seed: int, total: int) -> tuple[Layout, ...]:
    """Solutions that no symmetry turns into each other."""
    request = request_for(spec, seed)
    found = tuple(checked(one, request) for one in islice(_methods(spec).solutions(request, spec.options), total))
    if len(found) < total:
        note(
            f"there {'is only 1 distinct solution' if len(found) == 1 else f'are only {len(found)} distinct solutions'}"
        )
    return found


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
    """Puzzles whose answers differ, and whose hints do. The first takes the seed, and the others' come from it."""
    methods, rng, tries = _methods(spec), Rng(seed), 0
    found: dict[object, Layout] = {}
    questions: set[object] = set()
    while len(found) < total and tries < _TRIES_FOR_A_NEW_ONE:
        progress("making puzzles", len(found) / total)
        request = request_for(spec, rng.below(2**20) if found else seed)
        layout, tries = spec.generator.run(request, spec.options), tries + 1
        if _answer(layout) in found:
            continue
        layout = methods.hinted(request, spec.options, layout, hints) if hints else layout
        question = _question(layout)
        if not hints or question not in questions:
            found[_answer(layout)], tries = checked(layout, request), 0
            questions.add(question)
    if len(questions) < total:
        some = "1 puzzle" if len(questions) == 1 else f"{len(questions)} different puzzles"
        repeats = ": the others are repeats with another answer" if len(found) > len(questions) else ""
        warn(f"found only {some}, not {total}{repeats}. More `hints`, or a larger puzzle, would give more.")
    return tuple(found.values())


def _answer(layout: Layout) -> object:
    return frozenset(layout.pieces) if isinstance(layout, Packing) else (layout.tiles.tobytes(), layout.turns.tobytes())


def _question(layout: Layout) -> object:
    """What the solver is shown: the pieces, and those already in place. A board that is only turned is the same."""
    if not isinstance(layout, Packing):
        given = layout.puzzle.given if layout.puzzle else ()
        return frozenset((cell, int(layout.tiles[cell]), int(layout.turns[cell])) for cell in given)
    names = np.array([*(piece.name if n in layout.given else "" for n, piece in enumerate(layout.pieces)), ""])
    centres, shown = layout.geometry.centres[layout.inside], names[layout.owners[layout.inside]].tolist()
    views = []
    for move in all_moves(layout.geometry.kind, layout.rules.rotate, layout.rules.reflect and layout.rules.rotate):
        places = np.round(move_points(layout.geometry.kind, move, centres - centres.mean()), 4).tolist()
        views.append(frozenset(zip(places, shown, strict=True)))
    return frozenset(Counter(piece.name for piece in layout.pieces).items()), frozenset(views)
