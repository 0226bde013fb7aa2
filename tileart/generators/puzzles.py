"""What can be asked of a method whose layouts are puzzles: how many solutions, the first few, and sets with hints."""

from itertools import islice

from tileart.errors import ConfigError
from tileart.feedback import note, progress, warn
from tileart.generators import GENERATORS
from tileart.generators.base import Counts, Hints, Puzzles
from tileart.generators.order import Order, checked, request_for
from tileart.packing import Packing
from tileart.randomness import Rng
from tileart.tiling import Layout

_TRIES_FOR_A_NEW_ONE = 20


def _methods(order: Order) -> Puzzles:
    if not order.generator.puzzles:
        able = " or ".join(name for name, generator in GENERATORS.items() if generator.puzzles)
        cause = f"method: {order.method} has no solutions to count or list"
        raise ConfigError(cause, f"Use method: {able}.", setting=("generator", "method"))
    return order.generator.puzzles


def count(order: Order, seed: int) -> Counts:
    return _methods(order).count(request_for(order, seed), order.options)


def as_dimacs(order: Order, seed: int) -> str:
    if not (encode := _methods(order).as_dimacs):
        raise ConfigError("only a packing can be written as DIMACS", "Use method: polyomino.", setting=("generator",))
    return encode(request_for(order, seed), order.options)


def first_solutions(order: Order, seed: int, total: int) -> tuple[Layout, ...]:
    """Solutions that no symmetry turns into each other."""
    request = request_for(order, seed)
    found = tuple(checked(one, request) for one in islice(_methods(order).solutions(request, order.options), total))
    if len(found) < total:
        note(
            f"there {'is only 1 distinct solution' if len(found) == 1 else f'are only {len(found)} distinct solutions'}"
        )
    return found


def puzzle_series(order: Order, seed: int, total: int, hints: Hints) -> tuple[Layout, ...]:
    """Puzzles whose answers differ. The first takes the seed itself, and the others' come from it."""
    methods, rng, tries = _methods(order), Rng(seed), 0
    found: dict[object, Layout] = {}
    while len(found) < total and tries < _TRIES_FOR_A_NEW_ONE:
        progress("making puzzles", len(found) / total)
        request = request_for(order, rng.below(2**20) if found else seed)
        layout = order.generator.run(request, order.options)
        tries = tries + 1 if _identity(layout) in found else 0
        if not tries:
            found[_identity(layout)] = checked(
                methods.hinted(request, order.options, layout, hints) if hints else layout, request
            )
    if len(found) < total:
        warn(f"found only {len(found)} different puzzles, not {total}")
    return tuple(found.values())


def _identity(layout: Layout) -> object:
    return frozenset(layout.pieces) if isinstance(layout, Packing) else (layout.tiles.tobytes(), layout.turns.tobytes())
