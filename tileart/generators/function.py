"""A generator that is a program's own function."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tileart.generators.base import Generator, GeneratorOptions, Request
from tileart.generators.by_hand import with_tiles
from tileart.geometry.arrays import cells_of
from tileart.model.tiling import Tiling, tiling_of_poses
from tileart.runtime.errors import ConfigError, about


class FunctionGeneratorOptions(GeneratorOptions):
    """The settings of a generator that is a function."""

    function: Callable[..., Any]
    """It takes an array of which cells are inside, the tiles and the seed, and gives rows of tile ids."""


def generate(request: Request, options: FunctionGeneratorOptions) -> Tiling:
    """The tiling whose ids the function gives, if their edges match."""
    grid = request.grid
    rows = options.function(grid.inside.copy(), request.tileset.tiles, request.seed)
    with about("generator"):
        try:
            changes = {(row, column): rows[row][column] for row, column in cells_of(grid.inside)}
        except (TypeError, LookupError):
            cause = f"the function did not give {grid.rows} rows of {grid.columns} ids"
            raise ConfigError(cause, "Return an id for each cell of the array that it is given.") from None
        empty = tiling_of_poses(request.tileset, np.full(grid.inside.shape, -1), grid.border, request.seed)
        return with_tiles(empty, changes, grid)


GENERATOR = Generator("A function of your own", FunctionGeneratorOptions, generate, borders=("open", "closed", "wrap"))
