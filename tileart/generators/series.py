"""Sets of distinct mazes in rising order of difficulty, each with a code that makes it again."""

from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from itertools import count

from tileart.errors import ConfigError, GaveUp, Impossible, about
from tileart.feedback import progress
from tileart.generators import GENERATORS
from tileart.generators.maze import codes
from tileart.generators.maze.codes import Recipe, Tweaks
from tileart.generators.order import Order, make
from tileart.options import validate
from tileart.randomness import Rng
from tileart.tilesets import built_in
from tileart.tiling import Level, Tiling

_TRIES_FOR_A_HARDER_ONE = 4
_TRIES_FOR_A_NEW_ONE = 200


def graded_series(order: Order, seed: int, total: int, levels: Sequence[Level]) -> tuple[Tiling, ...]:
    """The levels share the mazes equally. The first maze takes the seed itself, and the others' come from it."""
    rng = Rng(seed)
    seeds = (rng.below(2**20 - 1) if number else seed for number in count())
    mazes: dict[bytes, Tiling] = {}
    previous, floor = None, 0.0
    for number in range(total):
        progress("making mazes", number / total)
        level = _level(levels, number, total) or order.level
        if level != previous:
            previous, floor = level, max(map(_score, mazes.values()), default=0.0)
        found: list[Tiling] = []
        for attempt in range(_TRIES_FOR_A_NEW_ONE):
            try:
                tiling = make(order, next(seeds), maze=True, level=level)
            except Impossible:
                # Once one layout has had a route, a later one without is only bad luck.
                if not mazes:
                    raise
                continue
            if _identity(tiling) not in mazes:
                found.append(tiling)
            if found and (_score(found[-1]) >= floor or attempt >= _TRIES_FOR_A_HARDER_ONE):
                break
        if not found:
            raise GaveUp(
                f"found only {len(mazes)} different mazes of this size, not {total}",
                "Use a larger grid, or ask for fewer.",
                setting=("product", "count"),
            )
        best = max(found, key=_score)
        mazes[_identity(best)] = _labelled(best, level, codes.encode(_recipe(order, best, level)))
    return tuple(sorted(mazes.values(), key=_score))


def from_codes(order: Order, printed: Sequence[str]) -> tuple[Tiling, ...]:
    """The mazes that these codes stand for. `order` supplies whatever a code is too short to hold."""
    mazes = []
    for number, code in enumerate(printed):
        with about("product", "codes", number):
            recipe = codes.decode(code)
        tiling = make(_order_for(recipe, order), recipe.seed, True, recipe.level, (recipe.columns, recipe.rows))
        if not recipe.kind and codes.fingerprint(tiling) != recipe.fingerprint:
            raise ConfigError(
                f"maze {code} was made with a shape, tiles or a method that a code cannot hold",
                "Give the same ones again, with --config FILE, --mask or --text.",
            )
        mazes.append(_labelled(tiling, recipe.level, codes.encode(recipe)))
    return tuple(mazes)


def _level(levels: Sequence[Level], number: int, total: int) -> Level | None:
    if total < len(levels):  # too few for every level, so keep the first and the last
        return levels[round(number * (len(levels) - 1) / max(total - 1, 1))]
    return levels[number * len(levels) // total] if levels else None


def _score(tiling: Tiling) -> float:
    return tiling.maze.difficulty.score if tiling.maze else 0.0


def _identity(tiling: Tiling) -> bytes:
    return tiling.path_sides.tobytes()


def _labelled(tiling: Tiling, level: Level | None, code: str) -> Tiling:
    return replace(tiling, maze=tiling.maze and replace(tiling.maze, level=level, code=code))


def _recipe(order: Order, tiling: Tiling, level: Level | None) -> Recipe:
    recipe = Recipe(tiling.seed, level, tiling.columns, tiling.rows, None, fingerprint=codes.fingerprint(tiling))
    kind = order.method, order.tileset.name
    if kind not in codes.KINDS or order.plan.mask or order.tileset != built_in(kind[1]):
        return recipe
    tweaks = Tweaks(**{key.name: getattr(order.options, key.name, key.default) for key in fields(Tweaks)})
    whole = replace(recipe, kind=kind, tweaks=tweaks, fingerprint=0)
    return whole if codes.decode(codes.encode(whole)) == whole and not getattr(order.options, "loop", False) else recipe


def _order_for(recipe: Recipe, order: Order) -> Order:
    if not recipe.kind:
        return order
    method, tileset = recipe.kind
    changed = {key: value for key, value in asdict(recipe.tweaks).items() if value != getattr(Tweaks(), key)}
    plan = replace(order.plan, border="closed", mask=None, pins=())
    return Order(method, validate(GENERATORS[method].options, changed), built_in(tileset), plan)
