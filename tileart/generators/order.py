"""One generator with all that it needs but a seed, and the checked tilings that it makes."""

from dataclasses import dataclass
from typing import Any

from tileart.checker import check
from tileart.errors import CheckFailed
from tileart.feedback import Deadline
from tileart.generators import GENERATORS
from tileart.generators.base import Generator, GeneratorOptions, Request
from tileart.generators.maze.found import as_maze
from tileart.generators.planning import GridPlan
from tileart.tiles import TileSet
from tileart.tiling import Level, Tiling


@dataclass(frozen=True)
class Order:
    method: str
    options: GeneratorOptions
    tileset: TileSet
    plan: GridPlan

    @property
    def generator(self) -> Generator[Any]:
        return GENERATORS[self.method]

    @property
    def level(self) -> Level | None:
        return getattr(self.options, "difficulty", None)


def make(
    order: Order, seed: int, maze: bool = False, level: Level | None = None, size: tuple[int, int] | None = None
) -> Tiling:
    """A checked tiling. With `maze`, it has a start, a finish and a route, whatever made it."""
    options = order.options
    if level and "difficulty" in type(options).model_fields:
        options = options.model_copy(update={"difficulty": level})
    grid = order.plan.grid(*(size or order.plan.size(level or order.level)))
    tiling = order.generator.run(Request(order.tileset, grid, seed, Deadline(options.time_limit)), options)
    if maze:
        tiling = as_maze(tiling)
    try:
        check(tiling, grid)
    except CheckFailed as fault:
        raise CheckFailed(
            f"the result failed tileart's own check, so nothing was written: {fault.cause}",
            f"This is a fault in tileart. Please report it with the config and seed {seed}; another seed may work.",
        ) from None
    return tiling
