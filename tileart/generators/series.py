"""Sets of distinct mazes of given levels, each with a code that makes it again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import count, pairwise

from tileart.generators import GENERATORS
from tileart.generators.maze import codes
from tileart.generators.maze.codes import Recipe, Tweaks
from tileart.generators.maze.found import NoRoute
from tileart.generators.spec import GeneratorSpec, make_maze
from tileart.geometry.masks import named_mask
from tileart.model.levels import Level, as_grade
from tileart.model.tiles import TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError, GaveUp, Impossible, about
from tileart.runtime.feedback import progress, warn
from tileart.runtime.options import validate
from tileart.runtime.pupils import Pupil
from tileart.runtime.randomness import Rng
from tileart.tilesets import TILESETS, built_in, on_lattice

_TRIES_FOR_A_NEW_ONE = 200
_SPARE_ROUNDS = 30
_ROUNDS_FOR_GRADES = 6
"""Grades may lie very close together, and each maze is tuned to its own already."""


def graded_series(
    spec: GeneratorSpec, seed: int, levels: Sequence[Level | None], pupils: Sequence[Pupil] = ()
) -> tuple[Tiling, ...]:
    """A maze of each level, perhaps for each pupil. The easiest takes the seed itself, and the others' come from it."""
    rng, levels = Rng(seed), [level or spec.level for level in levels]
    seeds = (rng.below(2**20 - 1) if number else seed for number in count())
    another = partial(_new_maze, seeds, set())
    plans = [spec.plan.for_pupil(pupil) for pupil in pupils] or [spec.plan] * len(levels)
    order = sorted(range(len(levels)), key=lambda place: as_grade(levels[place]))
    groups: dict[Level | None, list[Tiling]] = {}
    for done, place in enumerate(order):
        progress("making mazes", done / len(order))
        if not (tiling := another(replace(spec, plan=plans[place]), levels[place])):
            raise GaveUp(
                f"found only {done} different mazes of this size, not {len(order)}",
                "Use a larger grid, or ask for fewer.",
                setting=("product", "count"),
            )
        groups.setdefault(levels[place], []).append(tiling)
    # A maze that is made of a name must stay with its pupil. Any other may move.
    are_alike, are_graded = plans[0] is spec.plan, any(isinstance(level, int | float) for level in levels)
    rounds = _ROUNDS_FOR_GRADES if are_graded else _SPARE_ROUNDS + 2 * len(order)
    if are_alike and not _separate(groups, partial(another, spec), rounds) and not are_graded:
        warn("the levels overlap on this grid, so in order of score their labels are mixed; a larger grid would help")
    labelled = {
        level: [_labelled(tiling, level, codes.encode(_recipe(spec, tiling, level))) for tiling in group]
        for level, group in groups.items()
    }
    if order == sorted(order) and not (pupils or are_graded):
        return tuple(sorted((tiling for group in labelled.values() for tiling in group), key=_score))
    waiting = {level: iter(sorted(group, key=_score) if are_alike else group) for level, group in labelled.items()}
    return tuple(next(waiting[level]) for level in levels)


def _new_maze(seeds: Iterator[int], seen: set[bytes], spec: GeneratorSpec, level: Level | None) -> Tiling | None:
    """A maze unlike those `seen`, which it joins, or None if none turns up."""
    for tries in range(1, _TRIES_FOR_A_NEW_ONE + 1):
        try:
            tiling = make_maze(spec, next(seeds), level=level)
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


def from_codes(spec: GeneratorSpec, printed: Sequence[str]) -> tuple[Tiling, ...]:
    """The mazes that these codes stand for. `spec` supplies whatever a code is too short to hold."""
    mazes = []
    for number, code in enumerate(printed):
        with about("product", "codes", number):
            recipe = codes.decode(code)
        tiling = make_maze(_spec_for(recipe, spec), recipe.seed, recipe.level, (recipe.columns, recipe.rows))
        if not recipe.kind and codes.fingerprint(tiling) != recipe.fingerprint:
            raise ConfigError(
                f"maze {code} was made with a shape, tiles or a method that a code cannot hold",
                "Give the same ones again, with --config FILE, --mask or --text.",
            )
        mazes.append(_labelled(tiling, recipe.level, codes.encode(recipe)))
    return tuple(mazes)


def _score(tiling: Tiling) -> float:
    return tiling.maze.difficulty.score if tiling.maze else 0.0


def _labelled(tiling: Tiling, level: Level | None, code: str) -> Tiling:
    return replace(tiling, maze=tiling.maze and replace(tiling.maze, level=level, code=code))


def _recipe(spec: GeneratorSpec, tiling: Tiling, level: Level | None) -> Recipe:
    recipe = Recipe(tiling.seed, level, tiling.columns, tiling.rows, None, fingerprint=codes.fingerprint(tiling))
    name, lattice = spec.tileset.name, spec.tileset.lattice
    kind = spec.method, f"{name} on {lattice}" if name in TILESETS and built_in(name).lattice != lattice else name
    outline = spec.plan.mask and spec.plan.mask.name
    if (
        kind not in codes.MORE_KINDS
        or spec.plan.hidden
        or (spec.plan.mask and not outline)
        or spec.tileset != _named(kind[1])
    ):
        return recipe
    tweaks = Tweaks(**{key: getattr(spec.options, key, default) for key, default in asdict(Tweaks()).items()})
    whole = replace(recipe, kind=kind, tweaks=tweaks, fingerprint=0, outline=outline or None)
    return whole if codes.decode(codes.encode(whole)) == whole and not getattr(spec.options, "loop", False) else recipe


def _named(words: str) -> TileSet:
    """The tileset in a code's kind."""
    name, _, lattice = words.partition(" on ")
    return on_lattice(built_in(name), lattice or None)


def _spec_for(recipe: Recipe, spec: GeneratorSpec) -> GeneratorSpec:
    if not recipe.kind:
        return spec
    method, tileset = recipe.kind[0], _named(recipe.kind[1])
    changed = {key: value for key, value in asdict(recipe.tweaks).items() if value != getattr(Tweaks(), key)}
    mask = named_mask(recipe.outline) if recipe.outline else None
    plan = replace(spec.plan, border="closed", mask=mask, hidden=None, pins=(), lattice=tileset.lattice)
    return GeneratorSpec(method, validate(GENERATORS[method].options, changed), tileset, plan)
