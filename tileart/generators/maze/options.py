"""The settings of `method: maze`, and those that it shares with `labyrinth`."""

from typing import Annotated

from pydantic import Field

from tileart.generators.base import GeneratorOptions
from tileart.generators.maze.ends import Place
from tileart.options import Share, shown_as, switch
from tileart.solvers.carvers import Algorithm
from tileart.tiling import Level

_SHARE_OR_SWITCH = shown_as("number", "string", "boolean", format="share")


class RouteOptions(GeneratorOptions):
    start: Place = Field(
        "auto", description="`auto`, a side (`top`), a corner (`top-left`), `centre`, or [row, column]."
    )
    finish: Place = Field("auto", description="The same, for the other end.")
    difficulty: Level | None = Field(None, description="Chooses whatever else is left out: the size and the method.")


class MazeOptions(RouteOptions):
    algorithm: Algorithm | None = Field(
        None, description="How the maze is carved. If left out, the difficulty chooses, or else it is `backtracker`."
    )
    braid: Annotated[Share, switch(1.0, 0.0), _SHARE_OR_SWITCH] = Field(
        0.0, description="The share of dead ends to remove by making loops, from 0 to 1."
    )
    weave: Annotated[Share, switch(0.5, 0.0), _SHARE_OR_SWITCH] = Field(
        0.0, description="Let paths pass over each other: `true`, or how often, from 0 to 1."
    )
