"""What a generator is: a function from a request to a tiling."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from pydantic import BeforeValidator, Field

from tileart.feedback import Deadline
from tileart.grid import Border, Grid
from tileart.options import Options, shown_as
from tileart.tiles import TileSet
from tileart.tiling import Tiling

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


_Options = TypeVar("_Options", bound=GeneratorOptions)


@dataclass(frozen=True)
class Generator(Generic[_Options]):
    summary: str
    options: type[_Options]
    run: Callable[[Request, _Options], Tiling]
    borders: tuple[Border, ...]
    """The borders that it can promise, its default first."""
    pins: bool = False
    tileset: str | None = None
    """The tileset when the config names none."""
    stored: Callable[[_Options], tuple[Tiling, ...]] | None = None
    """For a generator that reads its result, which then settles the tileset and the grid."""
