"""Orders: the layouts that a product asks a generator for.

An order knows how many layouts it stands for, how large they will be, and how to make them. What only a series of
mazes needs is imported when it is used, so that other jobs do not wait for it.
"""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass

from tileart.generators.puzzles import first_solutions, puzzle_series, require_something_to_solve
from tileart.generators.spec import GeneratorSpec, make, make_maze
from tileart.geometry.shapes import xy
from tileart.model.lessons import Lesson
from tileart.model.levels import Level
from tileart.model.tiling import Hints, Layout
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.pupils import Pupil

MAX_DENSITY_CELLS = 4_000_000


@dataclass(frozen=True)
class Extent:
    """The size in tiles of a layout that is not yet generated, without the empty cells round its shape."""

    width: float
    height: float
    cells: int
    wraps: bool = False


class Order(ABC):
    """What every kind of order can say and do."""

    mazes: bool = False
    """Whether each layout must have a start, a finish and a route."""
    is_for_pencil: bool = False
    """Whether someone will draw in the paths."""
    is_shared: bool = False
    """Whether another config must make the same layout, as a plan must for its sheet. That takes a stated seed."""
    levels: tuple[Level | None, ...] = ()
    pupils: tuple[Pupil, ...] = ()
    """Those whose names the layouts may be made of."""
    codes: tuple[str, ...] = ()
    lessons: tuple[Lesson, ...] = ()
    """What its mazes teach, by turns."""

    @property
    @abstractmethod
    def count(self) -> int:
        """How many layouts it asks for. A series of puzzles may fall short."""

    @abstractmethod
    def make(self, spec: GeneratorSpec, seed: int) -> tuple[Layout, ...]:
        """Generate the layouts, each one checked."""

    def check(self, spec: GeneratorSpec) -> None:
        """Refuse what can be told from the layouts' grids, with no search."""
        spec.grid()

    def extents(self, spec: GeneratorSpec) -> Counter[Extent]:
        """How many of the layouts will have each size."""
        return Counter({_extent_at(spec, spec.level): self.count})


class NoLayout(Order):
    """Nothing, for a product that shows only the tiles of a set."""

    @property
    def count(self) -> int:
        return 0

    def make(self, spec: GeneratorSpec, seed: int) -> tuple[Layout, ...]:
        return ()

    def check(self, spec: GeneratorSpec) -> None:
        """There is no grid."""

    def extents(self, spec: GeneratorSpec) -> Counter[Extent]:
        return Counter()


@dataclass(frozen=True)
class OneLayout(Order):
    """What the generator makes from the seed."""

    mazes: bool = False
    is_shared: bool = False

    @property
    def count(self) -> int:
        return 1

    def make(self, spec: GeneratorSpec, seed: int) -> tuple[Layout, ...]:
        layout = make_maze(spec, seed) if self.mazes else make(spec, seed)
        return (layout,)


@dataclass(frozen=True)
class GradedMazes(Order):
    """Distinct mazes with codes: one of each of these levels, and perhaps for each of these pupils."""

    levels: tuple[Level | None, ...] = ()
    pupils: tuple[Pupil, ...] = ()
    age_grade: float | None = None
    """The grade that suits the solver's age, for each maze that has no level."""
    lessons: tuple[Lesson, ...] = ()

    mazes = True
    is_for_pencil = True

    @property
    def count(self) -> int:
        return len(self.levels)

    def make(self, spec: GeneratorSpec, seed: int) -> tuple[Layout, ...]:
        from tileart.generators.series import graded_series

        return graded_series(spec, seed, self.levels, self.pupils, self.age_grade)

    def check(self, spec: GeneratorSpec) -> None:
        for level in dict.fromkeys(self.levels):
            spec.grid(spec.plan.size(level or spec.level))

    def extents(self, spec: GeneratorSpec) -> Counter[Extent]:
        extents = Counter[Extent]()
        for level, count in Counter(self.levels).items():
            extents[_extent_at(spec, level or spec.level)] += count
        return extents


@dataclass(frozen=True)
class CodedMazes(Order):
    """The mazes that these printed codes stand for."""

    codes: tuple[str, ...] = ()
    pupils: tuple[Pupil, ...] = ()
    lessons: tuple[Lesson, ...] = ()

    mazes = True
    is_for_pencil = True

    @property
    def count(self) -> int:
        return len(self.codes)

    def make(self, spec: GeneratorSpec, seed: int) -> tuple[Layout, ...]:
        from tileart.generators.maze.recipes import from_codes

        return from_codes(spec, self.codes, self.pupils)

    def check(self, spec: GeneratorSpec) -> None:
        """Refuse what is no code. Each code has a grid of its own, which need not be the config's."""
        self.extents(spec)

    def extents(self, spec: GeneratorSpec) -> Counter[Extent]:
        from tileart.generators.maze.codes import decode

        extents = Counter[Extent]()
        for number, code in enumerate(self.codes):
            with about("product", "codes", number):
                recipe = decode(code)
            extents[Extent(recipe.columns, recipe.rows, recipe.columns * recipe.rows)] += 1
        return extents


@dataclass(frozen=True)
class Solutions(Order):
    """A puzzle's first distinct solutions."""

    total: int

    @property
    def count(self) -> int:
        return self.total

    def make(self, spec: GeneratorSpec, seed: int) -> tuple[Layout, ...]:
        return first_solutions(spec, seed, self.total)


@dataclass(frozen=True)
class HintedPuzzles(Order):
    """Different puzzles, each with these hints."""

    total: int
    hints: Hints

    @property
    def count(self) -> int:
        return self.total

    def make(self, spec: GeneratorSpec, seed: int) -> tuple[Layout, ...]:
        return puzzle_series(spec, seed, self.total, self.hints)

    def check(self, spec: GeneratorSpec) -> None:
        super().check(spec)
        require_something_to_solve(spec, self.hints)


def _extent_at(spec: GeneratorSpec, level: Level | None) -> Extent:
    """The size of a layout of this level."""
    grid = spec.grid(spec.plan.size(level))
    if spec.options.density_field and grid.inside.size > MAX_DENSITY_CELLS:
        cause = f"{grid.inside.size:,} cells cannot follow a density, since the limit is {MAX_DENSITY_CELLS:,}"
        raise ConfigError(cause, "Use a smaller grid.", setting=("generator", "density"))
    if grid.wraps and not spec.plan.mask:
        width, height = xy(grid.geometry.period)
    else:
        box = grid.geometry.bounds(grid.inside)
        width, height = box.width, box.height
    return Extent(width, height, int(grid.inside.sum()), grid.wraps)
