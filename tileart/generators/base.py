"""What a generator is: a function from a request to a tiling."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BeforeValidator, Field

from tileart.feedback import Deadline
from tileart.generators.likeness import Guide
from tileart.grid import Border, Grid
from tileart.options import Options, shown_as
from tileart.tiles import TileSet
from tileart.tiling import Layout

_Seconds = Annotated[
    float,
    Field(gt=0),
    BeforeValidator(lambda value: value.removesuffix("s").strip() if isinstance(value, str) else value),
    shown_as("number", "string"),
]


class GeneratorOptions(Options):
    time_limit: _Seconds = Field(60.0, description="Seconds after which a search gives up.")


@dataclass(frozen=True, eq=False)
class Request:
    tileset: TileSet
    grid: Grid
    seed: int
    deadline: Deadline
    guide: Guide | None = None


_Options = TypeVar("_Options", bound=GeneratorOptions)


Subject = Literal["tiles", "puzzle", "pieces"]
"""What a layout is to a product: plain tiles, an edge-matching puzzle, or a packing."""
Hints = int | Literal["unique"]
"""How many pieces to show, or as many as leave only one solution."""


@dataclass(frozen=True)
class Counts:
    count: int
    distinct: int
    """Up to the symmetries that the region and the rules allow."""


@dataclass(frozen=True)
class Puzzles:
    """What a method adds when its layouts are solutions of a puzzle. Each function takes the method's options."""

    subject: Subject
    cells: Callable[[TileSet, Any], int | None]
    """How many cells the pieces cover, if that is fixed, so that a board can be chosen for them."""
    count: Callable[[Request, Any], Counts]
    solutions: Callable[[Request, Any], Iterator[Layout]]
    """The distinct solutions. Like `run`, it raises `Impossible` if there is none."""
    hinted: Callable[[Request, Any, Any, Hints], Layout]
    """A solution, with some of it marked as given."""
    fills: Callable[[Any, int], bool] = lambda options, area: True
    """Whether unlimited pieces can add up to this area."""
    as_dimacs: Callable[[Request, Any], str] | None = None


@dataclass(frozen=True)
class Generator(Generic[_Options]):
    summary: str
    options: type[_Options]
    run: Callable[[Request, _Options], Layout]
    borders: tuple[Border, ...]
    """The borders that it can promise, its default first."""
    pins: bool = False
    tileset: str | None = None
    """The tileset when the config names none."""
    stored: Callable[[_Options], tuple[Layout, ...]] | None = None
    """For a generator that reads its result, which then settles the tileset and the grid."""
    puzzles: Puzzles | None = None
