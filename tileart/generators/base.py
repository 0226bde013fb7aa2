"""What a generator is: a function from a request to a tiling.

What it cannot do is refused before it runs. Its `conditions` have what the settings alone decide, and its `check` has
what takes the grid to tell. Whatever takes a search is for `run`, which raises `Impossible` or `GaveUp`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Generic, Self, TypeVar, get_args

from pydantic import BeforeValidator, Field

from tileart.artwork.fields import FieldValue
from tileart.artwork.masks import MaskOptions
from tileart.generators.picture_guide import Guide
from tileart.geometry import fields
from tileart.geometry.lattices import LATTICES, REGULAR_LATTICES
from tileart.geometry.lattices.base import LatticeKind
from tileart.geometry.masks import Mask
from tileart.geometry.named_shapes import ShapeName
from tileart.geometry.symmetry import Symmetry
from tileart.model.arrangements import Drop, Scales
from tileart.model.grid import Border, Grid
from tileart.model.lessons import Lesson
from tileart.model.levels import Level
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import Hints, Layout, Subject
from tileart.runtime.conditions import Condition, always, refused
from tileart.runtime.feedback import Deadline
from tileart.runtime.options import Options, shown_as

_Seconds = Annotated[
    float,
    Field(gt=0),
    BeforeValidator(lambda value: value.removesuffix("s").strip() if isinstance(value, str) else value),
    shown_as("number", "string"),
]


class GeneratorOptions(Options):
    """The settings that every method has."""

    time_limit: _Seconds = Field(60.0, description="Seconds after which a search gives up.")

    # What the rest of the config needs to know of any method. Those that have such a setting say so.
    @property
    def lattice(self) -> str | None:
        """The lattice that these options imply."""
        return None

    @property
    def level(self) -> Level | None:
        return None

    @property
    def carves_to_level(self) -> bool:
        """Whether a level shapes its layouts, besides choosing their size."""
        return False

    @property
    def picture_file(self) -> Path | None:
        return None

    @property
    def hidden_picture(self) -> MaskOptions | None:
        return None

    @property
    def density_field(self) -> fields.Field | None:
        return None

    @property
    def draws_one_line(self) -> bool:
        """Whether it follows its density with the spacing of one line, and not with the fullness of its cells."""
        return False

    @property
    def picks_freely(self) -> bool:
        """Whether it may lay any tile wherever the edges allow."""
        return False

    @property
    def wanted_symmetry(self) -> Symmetry | None:
        return None

    @property
    def has_ends(self) -> bool:
        """Whether its layouts have a start and a finish."""
        return False

    @property
    def weaves(self) -> bool:
        return False

    @property
    def prefers_odd_sides(self) -> bool | None:
        """Whether a grid of squares whose size is left open should have odd sides or even ones, if that matters."""
        return None

    def cuts_cells(self, tileset: TileSet) -> bool:
        """Whether, with these tiles, it fills cells that are cut to a mask's true outline."""
        return False

    def for_promised_seed(self) -> "GeneratorOptions":
        """The options for a config whose seed must give the layout that it gave in the last release."""
        return self

    def for_real_tiles(self) -> Self:
        """The options without whatever the tiles alone could not show."""
        return self

    def with_varied_ends(self) -> Self:
        """The options with ends that move from one layout to the next, unless they say where the ends are."""
        return self


class DensityOptions(GeneratorOptions):
    """The settings of a method whose layouts can follow a field."""

    density: FieldValue | None = Field(None, description="A field: how full the tiles are, down to bare paper.")

    @property
    def density_field(self) -> fields.Field | None:
        return self.density


@dataclass(frozen=True, eq=False)
class GridRequest:
    """What every generator is given. A packing needs no more, since its pieces are among its options."""

    grid: Grid
    seed: int
    deadline: Deadline


@dataclass(frozen=True, eq=False)
class Request(GridRequest):
    """What a generator of tilings is given."""

    tileset: TileSet
    guide: Guide | None = None
    hidden: Mask | None = None
    """The picture that a maze's route is to draw."""
    scales: Scales | None = None
    drop: Drop | None = None
    has_light_ink: bool = False
    """Whether the layout will be drawn in an ink that is lighter than the paper."""
    lesson: Lesson | None = None


_Options = TypeVar("_Options", bound=GeneratorOptions)


@dataclass(frozen=True)
class Counts:
    """How many solutions a puzzle has."""

    count: int
    distinct: int
    """Up to the symmetries that the region and the rules allow."""


@dataclass(frozen=True)
class Puzzles:
    """What a method adds when its layouts are solutions of a puzzle. Each function takes the method's options."""

    subject: Subject
    cells: Callable[[Situation, Any], int | None]
    """How many cells the pieces cover, if that is fixed, so that a board can be chosen for them."""
    count: Callable[[Any, Any], Counts]
    solutions: Callable[[Any, Any], Iterator[Layout]]
    """The distinct solutions. Like `run`, it raises `Impossible` if there is none."""
    hinted: Callable[[Any, Any, Any, Hints], Layout]
    """A solution, with some of it marked as given."""
    fills: Callable[[str, Any, int], bool] | None = None
    """Whether unlimited pieces can add up to this area on this lattice."""
    as_dimacs: Callable[[GridRequest, Any], str] | None = None


@dataclass(frozen=True)
class Generator(Generic[_Options]):
    """A method of making layouts, and what the config's reader must know of it."""

    summary: str
    options: type[_Options]
    run: Callable[[Any, _Options], Layout]
    """It takes a `Request` or, for a packing, a `GridRequest`."""
    borders: tuple[Border, ...]
    """The borders that it can promise, its default first."""
    pins: bool = False
    """Whether it can keep tiles that the user has placed."""
    scales: bool = False
    """Whether it can lay tiles of several sizes."""
    tileset: str | None = None
    """The tileset when the config names none."""
    style: str | None = None
    """The style when neither the config nor its product names one."""
    usual_cells: Callable[[LatticeKind, ShapeName | None], int] | None = None
    """About how many cells make a good poster on a lattice and in any named shape, in place of the style's number."""
    stored: Callable[[_Options], tuple[Layout, ...]] | None = None
    """For a generator that reads its result, which then settles the tileset and the grid."""
    puzzles: Puzzles | None = None
    own_conditions: Sequence[Condition[[_Options, Situation]]] = ()
    """When its own options have no effect or are refused. `run` may rely on these having been obeyed."""
    check: Callable[[Any, _Options], None] = lambda request, options: None
    """Refuses what takes the grid to tell, but no search and no seed. It is given a request, as `run` is.

    It is called once for each size of grid, by `build_job` wherever the size is known by then.
    """

    @cached_property
    def conditions(self) -> Sequence[Condition[[_Options, Situation]]]:
        """Its own, and those that follow from its fields."""
        return (*self._on_the_grid(), *self.own_conditions)

    def _on_the_grid(self) -> Iterator[Condition[[_Options, Situation]]]:
        """Refuse what it cannot do with a grid, unless it is only the default and a random fill would take over."""
        if not self.pins:
            yield refused(
                "grid.pins",
                beside="generator.method",
                when=lambda options, situation: not situation.method_gives_way,
                because="the method cannot keep pins",
                remedy=lambda options, situation: f"Use method: {methods_that(lambda other: other.pins)}.",
            )
        if not self.scales:
            yield refused(
                "grid.scales",
                beside="generator.method",
                when=lambda options, situation: not situation.method_gives_way,
                because="tiles of several sizes are picked at random",
                remedy=lambda options, situation: f"Use method: {methods_that(lambda other: other.scales)}.",
            )
        if self.borders and set(self.borders) != set(get_args(Border)):
            yield refused(
                "grid.border",
                beside="generator.method",
                when=always,
                because=f"the method can promise only border: {' or '.join(self.borders)}",
                remedy=self._border_remedy,
                only=lambda border: border not in self.borders,
            )

    def _border_remedy(self, options: _Options, situation: Situation) -> str:
        able = methods_that(lambda other: situation.border in other.borders)
        return f"Use border: {' or '.join(self.borders)}, or method: {able}."


def methods_that(can: Callable[[Generator[Any]], object]) -> str:
    """For a remedy, the names of the methods that pass this test."""
    from tileart.generators import GENERATORS  # which imports this

    return " or ".join(name for name, generator in GENERATORS.items() if can(generator))


def needs_one_shape(otherwise: str) -> Condition[[Any, Situation]]:
    """The condition that refuses a lattice whose cells differ. `otherwise` says what would go wrong."""
    able = REGULAR_LATTICES
    return refused(
        "grid.lattice",
        beside="generator.method",
        when=lambda options, situation: not LATTICES[situation.lattice].tile_shape,
        because=f"its cells differ, so {otherwise}",
        remedy=f"Use one of: {', '.join(able)}.",
    )
