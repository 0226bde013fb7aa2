"""Sets of distinct mazes of given levels, each with a code that makes it again."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import count, pairwise

from tileart.generators.maze import codes
from tileart.generators.maze.best_route import NoRoute
from tileart.generators.maze.levels import hardest_grade
from tileart.generators.maze.recipes import with_code
from tileart.generators.spec import GeneratorSpec, make_maze, request_for
from tileart.model.levels import Level, as_grade
from tileart.model.tiling import Tiling
from tileart.runtime.errors import GaveUp, Impossible
from tileart.runtime.feedback import progress, report_on_success, warn
from tileart.runtime.pupils import Pupil
from tileart.runtime.randomness import Rng

_TRIES_FOR_A_NEW_ONE = 200
_GROWTHS_FOR_A_LESSON = (1, 1.3, 1.7, 2.2, 3, 4)
_SEPARATING_ROUNDS = 6
"""Only a few, since grades may lie very close together, and each maze is tuned to its own already."""


@dataclass(frozen=True)
class _MazeOrder:
    """What one maze of a series is to be."""

    spec: GeneratorSpec
    level: Level | None
    size: tuple[int, int]


_MakeAnother = Callable[[_MazeOrder], Tiling | None]


def graded_series(
    spec: GeneratorSpec,
    seed: int,
    levels: Sequence[Level | None],
    pupils: Sequence[Pupil] = (),
    age_grade: float | None = None,
) -> tuple[Tiling, ...]:
    """A maze of each level, perhaps for each pupil. The easiest takes the seed itself, and the others' come from it.

    A maze with no stated level has the `age_grade`, and the size that suits that age.
    """
    spec_for = cache(partial(_spec_for, spec))
    order_for = cache(lambda pupil, turn, level: _order(spec_for(pupil, turn), seed, level, age_grade))
    orders = [
        order_for(pupils[place] if spec.plan.holds_name else None, place % spec.plan.turns, level)
        for place, level in enumerate(levels)
    ]

    rng = Rng(seed)
    seeds = (rng.below(2**20 - 1) if number else seed for number in count())
    make_another = partial(_new_maze, seeds, set())
    mazes: dict[int, Tiling] = {}
    for place in sorted(range(len(orders)), key=lambda place: as_grade(orders[place].level)):
        progress("making mazes", len(mazes) / len(orders))
        tiling = make_another(orders[place])
        if not tiling:
            raise GaveUp(
                f"found only {len(mazes)} different mazes of this size, not {len(orders)}",
                "Use a larger grid, or ask for fewer.",
                setting=("product", "count"),
            )
        mazes[place] = tiling

    # A maze that is has a name or a shape of its own must stay in its place. Any other may move.
    if not spec.plan.holds_name and spec.plan.turns == 1:
        mazes = _in_order_of_score(mazes, orders, make_another)
    return tuple(with_code(mazes[place], order.spec, order.level) for place, order in enumerate(orders))


def _spec_for(spec: GeneratorSpec, pupil: Pupil | None, turn: int) -> GeneratorSpec:
    """The spec with this pupil's name, and the shape whose turn it is."""
    if not pupil and spec.plan.turns == 1:
        return spec  # with the grids that it has checked already
    plan = spec.plan.for_turn(turn)
    return replace(spec, plan=plan.for_pupil(pupil) if pupil else plan)


def _order(spec: GeneratorSpec, seed: int, stated: Level | None, age_grade: float | None) -> _MazeOrder:
    """The order for a maze of the stated level. Its own level is the one that can be made, since that is printed."""
    level = stated or spec.level
    if spec.plan.lesson:
        return _order_with_lesson(spec, seed, level, age_grade)
    if not level or not spec.follows_level:
        return _MazeOrder(spec, age_grade, spec.plan.size(level))
    size = _size(spec, seed, level)
    cells = _cells_used(spec, seed, size)
    hardest = hardest_grade(cells)
    if as_grade(level) > hardest:
        warn(
            f"{cells} cells are too few for a level above {hardest}, so harder mazes are made and labelled as "
            f"level {hardest}; use a larger grid, or fewer mazes to a page"
        )
        level = hardest
    return _MazeOrder(spec, level, size)


def _order_with_lesson(spec: GeneratorSpec, seed: int, level: Level | None, age_grade: float | None) -> _MazeOrder:
    """The same for a maze that teaches. Unless its size is stated, that grows until the lesson fits."""
    sizes = [replace(spec.plan, lesson_growth=growth).size(level) for growth in _GROWTHS_FOR_A_LESSON]
    *smaller, largest = dict.fromkeys(sizes)
    for size in smaller:
        with suppress(Impossible), report_on_success():
            make_maze(spec, seed, level or age_grade, size)
            break
    else:
        size = largest
    hardest = hardest_grade(_cells_used(spec, seed, size))
    return _MazeOrder(spec, hardest if as_grade(level) > hardest else level or age_grade, size)


def _size(spec: GeneratorSpec, seed: int, level: Level) -> tuple[int, int]:
    """The size for a level. Unless it is stated, it makes up for the cells that a density leaves empty."""
    plan = spec.plan
    size = plan.size(level)
    wanted = int(spec.grid(size, seed).inside.sum())
    used = _cells_used(spec, seed, size)
    if used == wanted:
        return size
    larger_room = replace(plan.room, cells=wanted * wanted // used)
    return replace(plan, room=larger_room).size(level)


def _cells_used(spec: GeneratorSpec, seed: int, size: tuple[int, int]) -> int:
    return int(request_for(spec, seed, size).grid.inside.sum())


def _new_maze(seeds: Iterator[int], seen: set[bytes], order: _MazeOrder) -> Tiling | None:
    """A maze unlike those `seen`, which it joins, or None if none turns up."""
    for tries in range(1, _TRIES_FOR_A_NEW_ONE + 1):
        try:
            tiling = make_maze(order.spec, next(seeds), order.level, order.size)
        except Impossible as error:
            # A layout with no route is only bad luck, and so is any refusal once one maze has been made.
            if not seen and (tries == _TRIES_FOR_A_NEW_ONE or not isinstance(error, NoRoute)):
                raise
            continue
        identity = codes.identity(tiling)
        if identity not in seen:
            seen.add(identity)
            return tiling
    return None


@dataclass
class _Group:
    """The mazes of one grade and size, any of which may take another's place in the series."""

    order: _MazeOrder
    places: list[int]
    mazes: list[Tiling]


def _in_order_of_score(
    mazes: dict[int, Tiling], orders: Sequence[_MazeOrder], make_another: _MakeAnother
) -> dict[int, Tiling]:
    """The mazes by their place, moved and replaced so that scores rise within a grade and from one to the next.

    `mazes` has the easiest grade first.
    """
    groups: dict[object, _Group] = {}
    for place, tiling in mazes.items():
        order = orders[place]
        group = groups.setdefault((as_grade(order.level), order.size), _Group(order, [], []))
        group.places.append(place)
        group.mazes.append(tiling)
    _separate(list(groups.values()), make_another)
    arranged: dict[int, Tiling] = {}
    for group in groups.values():
        arranged.update(zip(group.places, sorted(group.mazes, key=_score), strict=True))
    return arranged


def _separate(groups: Sequence[_Group], make_another: _MakeAnother) -> None:
    """Swap in new mazes, for a few rounds, until none scores above one of the next group."""
    for _ in range(_SEPARATING_ROUNDS):
        clashes = [(lower, upper) for lower, upper in pairwise(groups) if _overlap(lower, upper)]
        if not clashes:
            return
        progress("setting the levels apart")
        for lower, upper in clashes:
            easier = make_another(lower.order)
            harder = easier and make_another(upper.order)
            if not (easier and harder):
                return
            lower.mazes = sorted([*lower.mazes, easier], key=_score)[:-1]
            upper.mazes = sorted([*upper.mazes, harder], key=_score)[1:]


def _overlap(lower: _Group, upper: _Group) -> bool:
    return max(map(_score, lower.mazes)) > min(map(_score, upper.mazes))


def _score(tiling: Tiling) -> float:
    return tiling.maze.difficulty.score if tiling.maze else 0.0
