"""Mazes for tiles that have no dead ends.

Closing off a tree's dead ends cuts its route short. So this starts from a fill of straights and bends, which is one
path among many loops. The path swallows loops until it is long, and the rest are hung on by a single link each:
a wrong turn leads into loops whose only way out is the way in.
"""

import math

import numpy as np

from tileart.generators import path_tiles
from tileart.generators.base import Request
from tileart.generators.maze.ends import openings
from tileart.generators.maze.pins import PinnedPaths
from tileart.geometry.arrays import Bools, Ints, number_of
from tileart.model.grid import Grid
from tileart.model.tiling import End
from tileart.runtime.randomness import Rng
from tileart.solvers.connect import connect, flip_blocks, merge_up_to, ring_draft
from tileart.solvers.fill import fill
from tileart.solvers.fill.mend import mend
from tileart.solvers.fill.problem import FillProblem, fill_problem
from tileart.solvers.graph import dilate, pieces


def build_from_loops(
    request: Request, pins: PinnedPaths, ends: tuple[End, End], usable: Bools, winding: float, rng: Rng
) -> Ints:
    """A connected fill of squares, of the `usable` Wang ids, whose route takes about the share `winding` of them."""
    grid = request.grid
    start, _ = ends
    cell_count = int(grid.inside.sum())

    def problem_of(wang_ids: Bools) -> FillProblem:
        return fill_problem(grid, path_tiles.as_wang(request.tileset, wang_ids), pins.as_domains(), openings(*ends))

    unforked = problem_of(usable & (path_tiles.degrees(request.tileset) == 2))
    forked = problem_of(usable)
    draft = unforked.nearest_allowed(ring_draft(grid).ravel(), rng)
    mend(unforked, draft, rng, request.deadline)
    # Where parity defeats straights and bends alone, a fork or two makes up the difference.
    sides = fill(forked, rng, request.deadline, draft)

    # Flipping lets the path swallow about half of what is flipped. So it gets a band, and the rest is done without it.
    band_width = math.ceil(winding * math.sqrt(cell_count) / 4) + 1
    band = dilate(_cells_joined_to(start, sides, grid), band_width, grid.geometry)
    sides = flip_blocks(unforked, sides, rng, band & grid.inside)
    sides = flip_blocks(unforked, sides, rng, grid.inside & ~_cells_joined_to(start, sides, grid))

    longest_route = int(winding * cell_count)
    longest_loop = math.isqrt(cell_count) // 2
    merge_up_to(unforked, sides, number_of(start.cell, grid.columns), longest_route, longest_loop, rng)
    return connect(forked, sides, rng, request.deadline)


def _cells_joined_to(end: End, sides: Ints, grid: Grid) -> Bools:
    piece_of = pieces(sides.clip(0).astype(np.uint8), grid)
    return np.asarray(piece_of == piece_of[end.cell])
