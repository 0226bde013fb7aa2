"""One generator with all that it needs but a seed, and the checked tilings that it makes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from tileart.checker import check
from tileart.generators import GENERATORS
from tileart.generators.base import Generator, GeneratorOptions, GridRequest, Request
from tileart.generators.density import with_density
from tileart.generators.maze.best_route import as_maze
from tileart.generators.picture_guide import Guide
from tileart.generators.planning import GridPlan
from tileart.geometry.lattices import LATTICES
from tileart.model.grid import Grid
from tileart.model.levels import EASIEST, HARDEST, Level
from tileart.model.tiles import TileSet
from tileart.model.tiling import Layout, Tiling
from tileart.runtime.errors import CheckFailed
from tileart.runtime.feedback import Deadline, progress

_Layout = TypeVar("_Layout", bound=Layout)


@dataclass(frozen=True)
class GeneratorSpec:
    """A method with its options, its tiles and the plan for its grid."""

    method: str
    options: GeneratorOptions
    tileset: TileSet | None
    """None for a packing."""
    plan: GridPlan
    guide: Guide | None = None
    has_light_ink: bool = False

    @property
    def generator(self) -> Generator[Any]:
        return GENERATORS[self.method]

    @property
    def tiles(self) -> TileSet:
        """The tileset, for code that only meets tilings."""
        assert self.tileset
        return self.tileset

    @property
    def level(self) -> Level | None:
        return self.options.level

    @property
    def follows_level(self) -> bool:
        """Whether a level makes any difference. Only a maze is carved to it, and other layouts just take their size."""
        return self.options.carves_to_level or self.plan.size(EASIEST) != self.plan.size(HARDEST)

    def grid(self, size: tuple[int, int] | None = None, seed: int | None = None) -> Grid:
        """The grid of so many columns and rows for this seed, once the generator has checked it.

        Both are the plan's if they are left out.
        """
        size = size or self.plan.size(self.level)
        plan = self.plan
        if seed is not None and LATTICES[plan.lattice].is_seeded:
            plan = replace(plan, seed=seed)
        key = size, plan.seed
        if key not in self._checked_grids:
            grid = plan.grid(*size)
            self.generator.check(_request_on(grid, self, seed=0), self.options)
            self._checked_grids[key] = grid
        return self._checked_grids[key]

    @cached_property
    def _checked_grids(self) -> dict[tuple[tuple[int, int], int], Grid]:
        """By their size and seed. `build_job`, the limits and every seed all ask for the same few."""
        return {}

    def minimum_sets(self) -> Iterator[tuple[str, ...]]:
        """Each value that `generator.tiles` can have with `method: seeded`."""
        from tileart.generators.seeded import minimum_sets

        return minimum_sets(self.tiles)


def request_for(spec: GeneratorSpec, seed: int, size: tuple[int, int] | None = None) -> GridRequest:
    """What the generator is given for this seed, on a grid of this size or else of the plan's."""
    request = _request_on(spec.grid(size, seed), spec, seed)
    density = spec.options.density_field
    if density and isinstance(request, Request) and not spec.options.draws_one_line:
        return with_density(request, spec.options, density)
    return request


def _request_on(grid: Grid, spec: GeneratorSpec, seed: int) -> GridRequest:
    deadline = Deadline(spec.options.time_limit)
    if not spec.tileset:
        return GridRequest(grid, seed, deadline)
    plan = spec.plan
    return Request(
        grid,
        seed,
        deadline,
        spec.tileset,
        spec.guide,
        plan.hidden,
        plan.scales,
        plan.drop,
        spec.has_light_ink,
        plan.lesson,
    )


def make(spec: GeneratorSpec, seed: int) -> Layout:
    """The layout for this seed, once the independent checker has passed it."""
    progress("generating")
    request = request_for(spec, seed)
    return check_and_outline(spec.generator.run(request, spec.options), request)


def make_maze(
    spec: GeneratorSpec, seed: int, level: Level | None = None, size: tuple[int, int] | None = None
) -> Tiling:
    """A tiling with a start, a finish and a route, whatever method makes it."""
    options = spec.options
    if level and "difficulty" in type(options).model_fields:
        options = options.model_copy(update={"difficulty": level})
    request = request_for(spec, seed, size or spec.plan.size(level or spec.level))
    return check_and_outline(as_maze(spec.generator.run(request, options)), request)


def check_and_outline(layout: _Layout, request: GridRequest) -> _Layout:
    """The layout with its grid's outline, if the independent checker passes it."""
    try:
        check(layout, request.grid)
    except CheckFailed as fault:
        raise CheckFailed(
            f"the result failed tileart's own check, so nothing was written: {fault.cause}",
            f"This is a fault in tileart. Please report it with the config and seed {request.seed}; "
            "another seed may work.",
        ) from None
    grid = request.grid
    if isinstance(layout, Tiling) and (grid.silhouette or grid.contours or grid.framed):
        return replace(layout, silhouette=grid.silhouette, contours=grid.contours, framed=layout.framed or grid.framed)
    return layout
