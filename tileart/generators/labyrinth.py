"""One path, or one loop, through every cell: a random fill of straights and bends whose loops are then merged."""

from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
from pydantic import Field

from tileart.errors import ConfigError, Impossible, about
from tileart.generators import path_tiles
from tileart.generators.base import Generator, Request
from tileart.generators.maze.ends import choose_ends, openings
from tileart.generators.maze.grading import solved
from tileart.generators.maze.options import RouteOptions
from tileart.generators.path_tiles import RUNS, TIPS
from tileart.generators.shapes import smoothed_if_need_be, spurs
from tileart.grid import Bools, Cell, Grid, Ints, cells_of, show_cell
from tileart.randomness import Rng
from tileart.solvers.connect import connect, ring_draft, stirred
from tileart.solvers.fill import fill
from tileart.solvers.fill.problem import fill_problem
from tileart.solvers.graph import exits, islands
from tileart.tiling import End, Tiling

_PAIRS_TO_TRY = 8
_RESHAPE = "Change the shape, or use `method: maze`."


class LabyrinthOptions(RouteOptions):
    loop: bool = Field(False, description="Make one closed loop, with no start or finish.")


def generate(request: Request, options: LabyrinthOptions) -> Tiling:
    path_tiles.require_paths(request.tileset, "a labyrinth")
    if options.loop and (options.start, options.finish) != ("auto", "auto"):
        raise ConfigError("a loop has no start or finish", "Remove them, or `loop`.", setting=("generator", "loop"))
    return smoothed_if_need_be(request.grid, partial(_generate, request, options))


def _generate(request: Request, options: LabyrinthOptions, grid: Grid) -> Tiling:
    request, rng = replace(request, grid=grid), Rng(request.seed)
    with about("grid"):
        required = _required_ends(grid, options.loop)
    if options.loop:
        sides, maze = _thread(request, (), rng), None
    else:
        pairs = _ends_that_parity_allows(request, options, required, rng)
        for ends in pairs:
            try:
                sides = _thread(request, ends, rng)
                break
            except Impossible:
                if ends is pairs[-1]:
                    raise
        maze = replace(solved(sides & exits(grid.inside), *ends), level=options.difficulty)
    tiling = path_tiles.lay_tiles(request, sides, grid.inside, rng)
    return replace(tiling, maze=maze, claims=frozenset({"connected", "no branches"}))


def _shade(cell: Cell) -> int:
    """1 for a dark square of a checkerboard whose top left is dark, and -1 for a light one."""
    return -1 if sum(cell) % 2 else 1


def _dark_and_light(inside: Bools) -> tuple[int, int]:
    dark = int(inside[::2, ::2].sum() + inside[1::2, 1::2].sum())
    return dark, int(inside.sum()) - dark


def _required_ends(grid: Grid, loop: bool) -> tuple[Cell, ...]:
    """The cells where a path must end. Raises if the shape allows no path, wherever its ends are."""
    if (count := len(np.unique(islands(grid.inside)[grid.inside]))) > 1:
        raise Impossible(f"the shape is in {count} separate parts, and one path cannot visit them all", _RESHAPE)
    dark, light = _dark_and_light(grid.inside)
    if abs(dark - light) > (not loop):
        odd = bool(grid.inside.all())
        raise Impossible(
            f"parity rules out a {'loop' if loop else 'path'} through every cell{' of an odd × odd grid' * odd}: on a "
            f"checkerboard it steps on dark and light by turns, but there are {dark:,} dark and {light:,} light cells",
            "Make the columns or the rows even, or remove `loop`." if odd else _RESHAPE,
        )
    required = tuple(cells_of(spurs(grid.inside)))
    if len(required) > 2 * (not loop):
        cells = ", ".join(map(show_cell, required[:3]))
        ends = "a loop has no ends" if loop else "a path has only two ends"
        raise Impossible(f"cells {cells} have only one neighbour each, so a path ends there, and {ends}", _RESHAPE)
    return required


def _ends_that_parity_allows(
    request: Request, options: LabyrinthOptions, required: tuple[Cell, ...], rng: Rng
) -> list[tuple[End, End]]:
    pairs = list(choose_ends(request.grid, options.start, options.finish, rng, required))
    for key, end in zip(("start", "finish"), pairs[0], strict=True):
        if end.opening is None and not (path_tiles.available(request.tileset) & TIPS).any():
            raise Impossible(
                f"a path that ends inside, at {show_cell(end.cell)}, needs a dead-end tile, "
                f"and {request.tileset.name} has none",
                "Put this end on the outside, or use wang16 or vine4.",
                setting=("generator", key),
            )
    dark, light = _dark_and_light(request.grid.inside)
    allowed = (pair for pair in pairs if sum(_shade(end.cell) for end in pair) == 2 * (dark - light))
    if found := list(islice(allowed, _PAIRS_TO_TRY)):
        return found
    more, fewer = ("dark", "light") if dark > light else ("light", "dark")
    needed = "on different colours" if dark == light else f"both on {more} cells, as there is one {fewer} cell fewer"
    start, finish = (f"{show_cell(end.cell)} ({'dark' if _shade(end.cell) > 0 else 'light'})" for end in pairs[0])
    raise Impossible(
        f"parity rules out a path through every cell from {start} to {finish}: on a checkerboard it steps on dark "
        f"and light by turns, so its ends must be {needed}",
        "Move an end by one cell, leave one on `auto`, or add a row or a column.",
        setting=("generator",),
    )


def _thread(request: Request, ends: tuple[End, ...], rng: Rng) -> Ints:
    tips = {end.cell: TIPS & path_tiles.available(request.tileset) for end in ends if end.opening is None}
    with about("grid"):
        problem = fill_problem(request.grid, path_tiles.as_wang(request.tileset, RUNS), tips, openings(*ends))
        loops = fill(problem, rng, request.deadline, ring_draft(request.grid.inside.shape))
        return connect(problem, stirred(problem, loops, rng), rng, request.deadline)


GENERATOR = Generator(
    "One path, or one loop, through every cell", LabyrinthOptions, generate, borders=("closed",), tileset="labyrinth6"
)
