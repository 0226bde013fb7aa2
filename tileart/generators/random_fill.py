"""Weighted random fill, for any tileset, border, shape and pins."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from pydantic import Field

from tileart.errors import Impossible, about
from tileart.generators import path_tiles
from tileart.generators.base import Generator, GeneratorOptions, Request
from tileart.generators.shapes import bridged, smoothed_if_need_be
from tileart.grid import NORTH, SOUTH, Bools, Cell, Grid, cells_of
from tileart.randomness import Rng
from tileart.solvers.connect import connect
from tileart.solvers.fill import fill
from tileart.solvers.fill.problem import fill_problem
from tileart.solvers.graph import DEGREE
from tileart.tiling import Tiling, tiling_of_poses


class RandomOptions(GeneratorOptions):
    connected: bool = Field(False, description="Join all the paths into one piece.")


def generate(request: Request, options: RandomOptions) -> Tiling:
    return smoothed_if_need_be(request.grid, lambda grid: _generate(replace(request, grid=grid), options))


def _generate(request: Request, options: RandomOptions) -> Tiling:
    tileset, grid, rng = request.tileset, request.grid, Rng(request.seed)
    pins = path_tiles.pinned_poses(tileset, grid)
    if options.connected:
        return _connected(request, pins, rng)
    with about("grid"):
        poses = fill(fill_problem(grid, tileset.poses, pins), rng, request.deadline)
    return tiling_of_poses(tileset, poses, grid.border, request.seed)


def _connected(request: Request, pins: dict[Cell, Bools], rng: Rng) -> Tiling:
    tileset = request.tileset
    path_tiles.require_paths(tileset, "`connected`")
    grid, ids = bridged(request.grid), path_tiles.wang_ids(tileset)
    pinned = {cell: np.isin(np.arange(16), ids[allowed]) for cell, allowed in pins.items()}
    attempts = list(_attempts(grid, path_tiles.available(tileset)))
    for attempt in attempts:
        board, usable, openings = attempt
        try:
            with about("generator", "connected"):
                problem = fill_problem(board, path_tiles.as_wang(tileset, usable), pinned, openings)
                sides = connect(problem, fill(problem, rng, request.deadline), rng, request.deadline)
            break
        except Impossible:
            if attempt is attempts[-1]:
                raise
    return replace(path_tiles.lay_tiles(request, sides, grid.inside, rng, pins), claims=frozenset({"connected"}))


def _attempts(grid: Grid, usable: Bools) -> Iterator[tuple[Grid, Bools, list[tuple[Cell, int]]]]:
    """Easier problems whose answers would do, and last of all the problem as it was set."""
    no_blanks = usable & (DEGREE > 0)
    if grid.border == "open" and DEGREE[usable].max() <= 2:
        # One path without branches has two ends at most, so nearly all of the border is closed in any case.
        closed, cells = replace(grid, border="closed"), cells_of(grid.inside)
        yield closed, no_blanks, []
        yield closed, no_blanks, [(cells[0], NORTH), (cells[-1], SOUTH)]
    if usable[0]:
        yield grid, no_blanks, []
    yield grid, usable, []


GENERATOR = Generator(
    "A weighted random fill in which every edge matches",
    RandomOptions,
    generate,
    borders=("open", "closed", "wrap"),
    pins=True,
)
