"""From a maze to the recipe that its code holds, and from a code back to the maze."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from tileart.generators import GENERATORS
from tileart.generators.maze import codes
from tileart.generators.maze.codes import Recipe, Tweaks
from tileart.generators.maze.construct import can_weave
from tileart.generators.maze.version1 import as_version1, suits_version1
from tileart.generators.maze.version2 import as_version2, suits_version2
from tileart.generators.planning import GridPlan
from tileart.generators.spec import GeneratorSpec, make_maze
from tileart.geometry.masks import named_mask
from tileart.model.levels import Level
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError, Impossible, about
from tileart.runtime.options import validate
from tileart.runtime.pupils import Pupil
from tileart.tilesets import TILESETS, built_in, on_lattice

_NEEDLESS_IN_A_RECIPE = ("time_limit", "difficulty")
"""A time limit never steers a search, and a recipe has a level of its own."""


def with_code(tiling: Tiling, spec: GeneratorSpec, level: Level | None) -> Tiling:
    """The maze, which `spec` made at this level, labelled with that level and with its code."""
    return _with_label(tiling, _recipe(tiling, spec, level))


def from_codes(spec: GeneratorSpec, printed: Sequence[str], pupils: Sequence[Pupil] = ()) -> tuple[Tiling, ...]:
    """The mazes that these codes stand for.

    `spec` supplies whatever a code is too short to hold. If its masks hold a name, that of any of the `pupils` may fit.
    """
    plans = [spec.plan.for_pupil(pupil) for pupil in pupils] if spec.plan.holds_name else [spec.plan]
    specs = [replace(spec, plan=plan.for_turn(turn)) for plan in plans for turn in range(plan.turns)]
    mazes = []
    for number, code in enumerate(printed):
        with about("product", "codes", number):
            recipe = codes.decode(code)
        if recipe.kind:
            spec_of_code = _spec_from(recipe, recipe.kind, spec)
            _require_possible(spec_of_code, code)
            tiling = _make(recipe, spec_of_code)
        else:
            tiling = _matching_maze(recipe, specs)
        mazes.append(_with_label(tiling, recipe))
    return tuple(mazes)


def _require_possible(spec: GeneratorSpec, code: str) -> None:
    """Refuse a code that tileart cannot have printed. Unlike a config, a code meets no conditions."""
    if spec.options.weaves and not can_weave(spec.tiles):
        cause = f"code {code} asks for a weave, which {spec.tiles.name} cannot make"
        raise ConfigError(cause, "Check it for a mistyped or missing character.")


def _with_label(tiling: Tiling, recipe: Recipe) -> Tiling:
    assert tiling.maze
    return replace(tiling, maze=replace(tiling.maze, level=recipe.level, code=codes.encode(recipe)))


def _make(recipe: Recipe, spec: GeneratorSpec) -> Tiling:
    if recipe.version <= 2:
        spec = as_version2(spec)
    if recipe.version == 1:
        spec = as_version1(spec)
    return make_maze(spec, recipe.seed, recipe.level, (recipe.columns, recipe.rows))


def _matching_maze(recipe: Recipe, specs: Sequence[GeneratorSpec]) -> Tiling:
    """The one maze of these specs that has the recipe's fingerprint."""
    matches: dict[bytes, Tiling] = {}
    for spec in specs:
        try:
            tiling = _make(recipe, spec)
        except (ConfigError, Impossible):
            continue  # these settings cannot even fill the code's grid, so they are not the ones
        if codes.fingerprint(tiling) == recipe.fingerprint:
            matches[codes.identity(tiling)] = tiling
    code = codes.encode(recipe)
    if not matches:
        raise ConfigError(
            f"maze {code} was made with a shape, tiles, a lesson or settings that a code cannot hold",
            "Give the same ones again, with --config FILE, --mask, --text, --reveal or its lesson.",
        )
    if len(matches) > 1:
        raise ConfigError(f"code {code} fits several of these mazes", "Say which, with --names NAME or one shape.")
    return matches.popitem()[1]


def _recipe(tiling: Tiling, spec: GeneratorSpec, level: Level | None) -> Recipe:
    """The whole recipe if a code can hold it. Otherwise it has a fingerprint, and needs the config as well."""
    # The lowest version that will do is the shortest to type, and any release reads it.
    version = codes.VERSION
    if suits_version2(spec, level):
        version = 1 if suits_version1(spec, level) else 2
    basics = Recipe(tiling.seed, level, tiling.columns, tiling.rows, kind=None, version=version)
    kind = _kind_of(spec)
    if kind in codes.MORE_KINDS:
        tweaks = Tweaks(**{key: getattr(spec.options, key, default) for key, default in asdict(Tweaks()).items()})
        outline = spec.plan.mask.name if spec.plan.mask else None
        whole = replace(basics, kind=kind, tweaks=tweaks, outline=outline)
        read_back = codes.decode(codes.encode(whole))
        if _settings(_spec_from(read_back, kind, spec)) == _settings(spec):
            return whole
    return replace(basics, fingerprint=codes.fingerprint(tiling))


def _kind_of(spec: GeneratorSpec) -> tuple[str, str]:
    """The method and the tileset, as a code names them."""
    name, lattice = spec.tiles.name, spec.tiles.lattice
    is_moved = name in TILESETS and built_in(name).lattice != lattice
    return spec.method, f"{name} on {lattice}" if is_moved else name


def _settings(spec: GeneratorSpec) -> tuple[object, ...]:
    """All that decides a spec's mazes, besides their size and level.

    It leaves out what is known to be harmless and keeps the rest, so that no new setting can slip past a code.
    """
    options = {key: value for key, value in spec.options if key not in _NEEDLESS_IN_A_RECIPE}
    mask = spec.plan.mask
    outline = mask.name if mask and mask.name and not mask.framed else mask
    plan = replace(spec.plan, columns=None, rows=None, mask=None, edge="whole", cuts_cells=False, seed=0)
    return spec.method, options, spec.tiles, spec.guide, plan, outline


def _spec_from(recipe: Recipe, kind: tuple[str, str], spec: GeneratorSpec) -> GeneratorSpec:
    """The spec that a whole recipe stands for. Of `spec` it takes only the page's room and the time limit."""
    method, tiles = kind
    name, _, lattice = tiles.partition(" on ")
    tileset = on_lattice(built_in(name), lattice or None)
    changed = {key: value for key, value in asdict(recipe.tweaks).items() if value != getattr(Tweaks(), key)}
    options = validate(GENERATORS[method].options, changed | {"time_limit": spec.options.time_limit})
    mask = named_mask(recipe.outline) if recipe.outline else None
    room, cells = spec.plan.room, spec.plan.cells
    plan = GridPlan(recipe.columns, recipe.rows, "closed", mask, (), room, cells, lattice=tileset.lattice)
    return GeneratorSpec(method, options, tileset, replace(plan, cuts_cells=options.cuts_cells(tileset)))
