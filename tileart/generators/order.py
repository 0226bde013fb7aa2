"""One generator with all that it needs but a seed, and the checked tilings that it makes."""

from dataclasses import dataclass
from typing import Any, TypeVar

from tileart.checker import check
from tileart.errors import CheckFailed
from tileart.feedback import Deadline
from tileart.generators import GENERATORS
from tileart.generators.base import Generator, GeneratorOptions, Request
from tileart.generators.likeness import Guide
from tileart.generators.maze.found import as_maze
from tileart.generators.planning import GridPlan
from tileart.tiles import TileSet
from tileart.tiling import Layout, Level, Tiling

_Layout = TypeVar("_Layout", bound=Layout)


@dataclass(frozen=True)
class Order:
    method: str
    options: GeneratorOptions
    tileset: TileSet
    plan: GridPlan
    guide: Guide | None = None

    @property
    def generator(self) -> Generator[Any]:
        return GENERATORS[self.method]

    @property
    def level(self) -> Level | None:
        return getattr(self.options, "difficulty", None)


def request_for(order: Order, seed: int, size: tuple[int, int] | None = None) -> Request:
    grid = order.plan.grid(*(size or order.plan.size(order.level)))
    return Request(order.tileset, grid, seed, Deadline(order.options.time_limit), order.guide)


def make(order: Order, seed: int) -> Layout:
    request = request_for(order, seed)
    return checked(order.generator.run(request, order.options), request)


def make_maze(order: Order, seed: int, level: Level | None = None, size: tuple[int, int] | None = None) -> Tiling:
    """A tiling with a start, a finish and a route, whatever method makes it."""
    options = order.options
    if level and "difficulty" in type(options).model_fields:
        options = options.model_copy(update={"difficulty": level})
    request = request_for(order, seed, size or order.plan.size(level or order.level))
    return checked(as_maze(order.generator.run(request, options)), request)


def checked(layout: _Layout, request: Request) -> _Layout:
    try:
        check(layout, request.grid)
    except CheckFailed as fault:
        raise CheckFailed(
            f"the result failed tileart's own check, so nothing was written: {fault.cause}",
            f"This is a fault in tileart. Please report it with the config and seed {request.seed}; "
            "another seed may work.",
        ) from None
    return layout
