"""Sets of distinct mazes in rising order of difficulty, each with a code that makes it again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import count, pairwise

from tileart.errors import ConfigError, GaveUp, Impossible, about
from tileart.feedback import progress, warn
from tileart.generators import GENERATORS
from tileart.generators.maze import codes
from tileart.generators.maze.codes import Recipe, Tweaks
from tileart.generators.maze.found import NoRoute
from tileart.generators.order import Order, make_maze
from tileart.options import validate
from tileart.randomness import Rng
from tileart.tilesets import built_in
from tileart.tiling import Level, Tiling

_TRIES_FOR_A_NEW_ONE = 200
_SPARE_ROUNDS = 30


def graded_series(order: Order, seed: int, total: int, levels: Sequence[Level]) -> tuple[Tiling, ...]:
    """The levels share the mazes equally. The first maze takes the seed itself, and the others' come from it."""
    rng = Rng(seed)
    seeds = (rng.below(2**20 - 1) if number else seed for number in count())
    another = partial(_new_maze, order, seeds, set())
    groups: dict[Level | None, list[Tiling]] = {}
    for number in range(total):
        progress("making mazes", number / total)
        level = _level(levels, number, total) or order.level
        if not (tiling := another(level)):
            raise GaveUp(
                f"found only {number} different mazes of this size, not {total}",
                "Use a larger grid, or ask for fewer.",
                setting=("product", "count"),
            )
        groups.setdefault(level, []).append(tiling)
    if not _separate(groups, another, _SPARE_ROUNDS + 2 * total):
        warn("the levels overlap on this grid, so in order of score their labels are mixed; a larger grid would help")
    mazes = (_labelled(t, level, codes.encode(_recipe(order, t, level))) for level in groups for t in groups[level])
    return tuple(sorted(mazes, key=_score))


def _new_maze(order: Order, seeds: Iterator[int], seen: set[bytes], level: Level | None) -> Tiling | None:
    """A maze unlike those `seen`, which it joins, or None if none turns up."""
    for tries in range(1, _TRIES_FOR_A_NEW_ONE + 1):
        try:
            tiling = make_maze(order, next(seeds), level=level)
        except Impossible as error:
            # A layout with no route is only bad luck, and so is any refusal once one maze has been made.
            if not seen and (tries == _TRIES_FOR_A_NEW_ONE or not isinstance(error, NoRoute)):
                raise
            continue
        if (identity := tiling.path_sides.tobytes()) not in seen:
            seen.add(identity)
            return tiling
    return None


def _separate(
    groups: dict[Level | None, list[Tiling]], another: Callable[[Level | None], Tiling | None], rounds: int
) -> bool:
    """Swap in new mazes until none scores above one of the next level. False if that is out of reach."""
    for _ in range(rounds):
        clashes = [(a, b) for a, b in pairwise(groups) if max(map(_score, groups[a])) > min(map(_score, groups[b]))]
        if not clashes:
            return True
        progress("setting the levels apart")
        for lower, upper in clashes:
            if not (easier := another(lower)) or not (harder := another(upper)):
                return False
            groups[lower] = sorted([*groups[lower], easier], key=_score)[:-1]
            groups[upper] = sorted([*groups[upper], harder], key=_score)[1:]
    return False


def from_codes(order: Order, printed: Sequence[str]) -> tuple[Tiling, ...]:
    """The mazes that these codes stand for. `order` supplies whatever a code is too short to hold."""
    mazes = []
    for number, code in enumerate(printed):
        with about("product", "codes", number):
            recipe = codes.decode(code)
        tiling = make_maze(_order_for(recipe, order), recipe.seed, recipe.level, (recipe.columns, recipe.rows))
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


def _labelled(tiling: Tiling, level: Level | None, code: str) -> Tiling:
    return replace(tiling, maze=tiling.maze and replace(tiling.maze, level=level, code=code))


def _recipe(order: Order, tiling: Tiling, level: Level | None) -> Recipe:
    recipe = Recipe(tiling.seed, level, tiling.columns, tiling.rows, None, fingerprint=codes.fingerprint(tiling))
    kind = order.method, order.tileset.name
    if kind not in codes.KINDS or order.plan.mask or order.tileset != built_in(kind[1]):
        return recipe
    tweaks = Tweaks(**{key: getattr(order.options, key, default) for key, default in asdict(Tweaks()).items()})
    whole = replace(recipe, kind=kind, tweaks=tweaks, fingerprint=0)
    return whole if codes.decode(codes.encode(whole)) == whole and not getattr(order.options, "loop", False) else recipe


def _order_for(recipe: Recipe, order: Order) -> Order:
    if not recipe.kind:
        return order
    method, tileset = recipe.kind
    changed = {key: value for key, value in asdict(recipe.tweaks).items() if value != getattr(Tweaks(), key)}
    plan = replace(order.plan, border="closed", mask=None, pins=())
    return Order(method, validate(GENERATORS[method].options, changed), built_in(tileset), plan)
