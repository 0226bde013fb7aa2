"""The settings of `method: maze`, and those that it shares with `labyrinth`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Self, TypeVar

from pydantic import Field

from tileart.artwork.masks import MaskOptions, MaskValue
from tileart.generators.base import DensityOptions, GeneratorOptions
from tileart.generators.maze.ends import Place, require_inside, same_ends
from tileart.generators.maze.levels import RANKS, UNGRADED, Carving, carving_of
from tileart.generators.path_tiles import has_dead_ends, has_every_tile_up_to_a_fork
from tileart.geometry.arrays import Bools
from tileart.model.grid import Grid
from tileart.model.levels import Level, LevelValue
from tileart.model.tiles import TileSet
from tileart.runtime.options import Share, shown_as, switch
from tileart.solvers.carvers import Algorithm

_SHARE_OR_SWITCH = shown_as("number", "string", "boolean", format="share")
_BRAID_THAT_UNDOES_TUNING = 0.5
"""With so many short cuts, all grades would score alike, so a grade also chooses among several drafts."""


class RouteOptions(GeneratorOptions):
    """The settings of a method whose layouts have a route from a start to a finish."""

    start: Place = Field(
        "auto", description="`auto`, `anywhere`, a side (`top`), a corner (`top-left`), `centre`, or [row, column]."
    )
    finish: Place = Field("auto", description="The same, for the other end.")
    difficulty: LevelValue | None = Field(
        None,
        description="A grade from 1 to 10, or easy (3), medium (5), hard (7) or expert (9). "
        "It chooses the size, unless you do.",
    )

    @property
    def level(self) -> Level | None:
        return self.difficulty

    @property
    def has_ends(self) -> bool:
        return True

    def with_varied_ends(self) -> Self:
        if {"start", "finish", "loop"} & self.model_fields_set:
            return self
        return self.model_copy(update={"start": "anywhere"})


class MazeOptions(DensityOptions, RouteOptions):
    """The settings of `method: maze`."""

    algorithm: Algorithm | None = Field(
        None, description="How the maze is carved. Default: `growing-tree` with a difficulty, or else `backtracker`."
    )
    braid: Annotated[Share, switch(1.0, 0.0), _SHARE_OR_SWITCH] = Field(
        0.0, description="The share of dead ends to remove by making loops, from 0 to 1."
    )
    weave: Annotated[Share, switch(0.5, 0.0), _SHARE_OR_SWITCH] = Field(
        0.0, description="Let paths pass over each other: `true`, or how often, from 0 to 1."
    )

    reveal: MaskValue | None = Field(
        None, description="A picture or letters, written like a mask, that the route draws."
    )

    @property
    def carves_to_level(self) -> bool:
        return True

    @property
    def hidden_picture(self) -> MaskOptions | None:
        return self.reveal

    @property
    def weaves(self) -> bool:
        return self.weave > 0

    def cuts_cells(self, tileset: TileSet) -> bool:
        # A cut cell may have any of its sides barred, and a density leaves no outline to cut to.
        return tileset.has_meeting_paths and has_every_tile_up_to_a_fork(tileset) and not self.density

    def for_promised_seed(self) -> GeneratorOptions:
        return UnwoundMazeOptions.model_construct(self.model_fields_set, **dict(self))

    @property
    def avoids_marks(self) -> bool:
        """Whether a route that draws a picture keeps off its marks, such as the dot of an i."""
        return True

    @property
    def carving(self) -> Carving:
        """How the maze is carved and tuned, given its level and its other settings."""
        if not self.difficulty:
            return UNGRADED
        carving = carving_of(self.difficulty)
        if self.reveal:
            # A hidden picture is all winding corridor, so the maze round it must be too.
            return replace(carving, algorithm="backtracker")
        if self.braid >= _BRAID_THAT_UNDOES_TUNING:
            return replace(carving, drafts=RANKS, winds=False)
        return carving


class UnwoundMazeOptions(MazeOptions):
    """The same settings, for a maze whose seed or code was promised before easy mazes were made to wind."""

    @property
    def carving(self) -> Carving:
        return replace(super().carving, winds=False)


def require_ends_on(grid: Grid, options: RouteOptions, cells_to_gain: Callable[[Grid], Bools]) -> None:
    """Refuse ends that are given as cells, and that no layout on this grid could have.

    `cells_to_gain` gives those that the method may yet add to the shape. There `choose_ends` has the last word.
    """
    for key, place in (("start", options.start), ("finish", options.finish)):
        if not isinstance(place, tuple) or grid.contains(place):
            continue
        may_be_gained = grid.spans(place) and cells_to_gain(grid)[place]
        if not may_be_gained:
            require_inside(grid, key, place)
    if isinstance(options.start, tuple) and options.start == options.finish and grid.inside.sum() > 1:
        raise same_ends(options.start)


_Options = TypeVar("_Options", bound=RouteOptions)


def with_goal(options: _Options, grid: Grid, tileset: TileSet) -> _Options:
    """The options with the lattice's own goal as the finish, unless they name an end or no tile could lie there."""
    goal = grid.geometry.kind.goal
    if not goal or not grid.contains(goal) or not has_dead_ends(tileset):
        return options
    if options.finish != "auto" or options.start in (goal, "centre"):
        return options
    return options.model_copy(update={"finish": goal})
