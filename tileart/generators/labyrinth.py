"""One path, or one loop, through every cell: a random fill of straights and bends whose loops are then merged."""

from dataclasses import replace
from functools import partial
from itertools import chain, islice

import numpy as np
from pydantic import Field

from tileart.generators import path_tiles
from tileart.generators.base import Generator, Request
from tileart.generators.maze.ends import choose_ends, every_pair, openings
from tileart.generators.maze.grading import solve_maze
from tileart.generators.maze.options import RouteOptions, require_ends_on, with_goal
from tileart.generators.parity import allowed_by_parity, dark_and_light, shade
from tileart.generators.shapes import gained_by_smoothing, smooth_if_need_be, spurs
from tileart.geometry.arrays import Cell, Ints, cells_of, show_cell
from tileart.model.grid import Grid
from tileart.model.tiling import Claim, End, Tiling
from tileart.runtime.conditions import unused
from tileart.runtime.errors import Impossible, about
from tileart.runtime.randomness import Rng
from tileart.solvers.connect import connect, flip_blocks, ring_draft
from tileart.solvers.fill import fill
from tileart.solvers.fill.problem import fill_problem
from tileart.solvers.graph import islands

_PAIRS_BEFORE_SMOOTHING = 8
_RESHAPE = "Change the shape, or use `method: maze`."


class LabyrinthOptions(RouteOptions):
    loop: bool = Field(False, description="Make one closed loop, with no start or finish.")

    conditions = (
        unused(
            "generator.start", "generator.finish", when=lambda labyrinth: labyrinth.loop, because="a loop has no ends"
        ),
    )

    @property
    def has_ends(self) -> bool:
        return not self.loop


def generate(request: Request, options: LabyrinthOptions) -> Tiling:
    options = options if options.loop else with_goal(options, request.grid, request.tileset)
    return smooth_if_need_be(request.grid, partial(_generate, request, options))


def _generate(request: Request, options: LabyrinthOptions, grid: Grid) -> Tiling:
    request, rng = replace(request, grid=grid), Rng(request.seed)
    with about("grid"):
        required = _required_ends(grid, options.loop)
    if options.loop:
        sides, maze = _thread(request, (), rng), None
    else:
        sides, ends = _path(request, options, required, rng)
        maze = replace(solve_maze(sides & grid.exits(), grid.geometry, *ends), level=options.difficulty)
    tiling = path_tiles.lay_tiles(replace(request, grid=grid), sides, rng)
    claims: set[Claim] = {"connected", "no branches"}
    return replace(tiling, maze=maze, claims=frozenset(claims if options.loop else {*claims, "no loops"}))


def _required_ends(grid: Grid, loop: bool) -> tuple[Cell, ...]:
    """The cells where a path must end. Raises if the shape allows no path, wherever its ends are."""
    if (count := len(np.unique(islands(grid)[grid.inside]))) > 1:
        raise Impossible(f"the shape is in {count} separate parts, and one path cannot visit them all", _RESHAPE)
    dark, light = dark_and_light(grid)
    if abs(dark - light) > (not loop):
        odd = bool(grid.inside.all())
        raise Impossible(
            f"parity rules out a {'loop' if loop else 'path'} through every cell{' of an odd × odd grid' * odd}: on a "
            f"checkerboard it steps on dark and light by turns, but there are {dark:,} dark and {light:,} light cells",
            "Make the columns or the rows even, or remove `loop`." if odd else _RESHAPE,
        )
    required = tuple(cells_of(spurs(grid)))
    if len(required) > 2 * (not loop):
        cells = ", ".join(map(show_cell, required[:3]))
        ends = "a loop has no ends" if loop else "a path has only two ends"
        raise Impossible(f"cells {cells} have only one neighbour each, so a path ends there, and {ends}", _RESHAPE)
    return required


def _path(
    request: Request, options: LabyrinthOptions, required: tuple[Cell, ...], rng: Rng
) -> tuple[Ints, tuple[End, End]]:
    """The path between the best ends that have one."""
    grid = request.grid
    best = list(choose_ends(grid, options.start, options.finish, rng, required))
    _require_tips(request, best[0])
    pairs = allowed_by_parity(grid, chain(best, every_pair(grid, options.start, options.finish, required)))
    refusal = _parity_refusal(grid, best[0])
    # A traced shape is sooner smoothed than searched to the end.
    for ends in islice(pairs, _PAIRS_BEFORE_SMOOTHING if grid.traced else None):
        request.deadline.check("looking for ends that one path can join")
        try:
            return _thread(request, ends, rng), ends
        except Impossible as error:
            refusal = error
    raise refusal


def _require_tips(request: Request, ends: tuple[End, End]) -> None:
    for key, end in zip(("start", "finish"), ends, strict=True):
        if end.opening is None and not path_tiles.has_dead_ends(request.tileset):
            raise Impossible(
                f"a path that ends inside, at {show_cell(end.cell)}, needs a dead-end tile, "
                f"and {request.tileset.name} has none",
                "Put this end on the outside, or use wang16 or vine4.",
                setting=("generator", key),
            )


def _parity_refusal(grid: Grid, ends: tuple[End, End]) -> Impossible:
    dark, light = dark_and_light(grid)
    more, fewer = ("dark", "light") if dark > light else ("light", "dark")
    needed = "on different colours" if dark == light else f"both on {more} cells, as there is one {fewer} cell fewer"
    start, finish = (f"{show_cell(end.cell)} ({'dark' if shade(grid, end.cell) > 0 else 'light'})" for end in ends)
    return Impossible(
        f"parity rules out a path through every cell from {start} to {finish}: on a checkerboard it steps on dark "
        f"and light by turns, so its ends must be {needed}",
        "Move an end by one cell, leave one on `auto`, or add a row or a column.",
        setting=("generator",),
    )


def _thread(request: Request, ends: tuple[End, ...], rng: Rng) -> Ints:
    grid, degrees = request.grid, path_tiles.degrees(request.tileset)
    tips = {end.cell: (degrees == 1) & path_tiles.available(request.tileset) for end in ends if end.opening is None}
    with about("grid"):
        problem = fill_problem(grid, path_tiles.as_wang(request.tileset, degrees == 2), tips, openings(*ends))
        loops = fill(problem, rng, request.deadline, ring_draft(grid) if grid.geometry.is_rectangular else None)
        return connect(problem, flip_blocks(problem, loops, rng, request.grid.inside), rng, request.deadline)


GENERATOR = Generator(
    "One path, or one loop, through every cell",
    LabyrinthOptions,
    generate,
    borders=("closed",),
    tileset="labyrinth6",
    own_conditions=(path_tiles.needs_paths("generator.method", "a labyrinth"),),
    check=lambda request, options: require_ends_on(request.grid, options, gained_by_smoothing),
)
