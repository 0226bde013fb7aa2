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
from tileart.geometry.arrays import Bools, Ints, number_of
from tileart.model.grid import Grid
from tileart.model.tiling import End
from tileart.runtime.randomness import Rng
from tileart.solvers.connect import connect, merge_up_to, ring_draft, stirred
from tileart.solvers.fill import fill
from tileart.solvers.fill.mend import mend
from tileart.solvers.fill.problem import fill_problem
from tileart.solvers.graph import grown, pieces


def looped(request: Request, ends: tuple[End, End], wanted: Bools, winding: float, rng: Rng) -> Ints:
    """A connected fill whose route takes about the share `winding` of the cells."""
    grid, deadline = request.grid, request.deadline
    plain, forked = (
        fill_problem(grid, path_tiles.as_wang(request.tileset, tiles), openings=openings(*ends))
        for tiles in (wanted & (path_tiles.degrees(request.tileset) == 2), wanted)
    )
    draft = plain.nearest_allowed(ring_draft(grid).ravel(), rng)
    mend(plain, draft, rng, deadline)
    # Where parity defeats straights and bends alone, a fork or two makes up the difference.
    sides, cells = fill(forked, rng, deadline, draft), int(grid.inside.sum())
    # Stirring lets the path swallow about half of what is stirred, so it gets a band, and the rest is done without it.
    band = grown(_path_cells(sides, grid, ends[0]), math.ceil(winding * math.sqrt(cells) / 4) + 1, grid.geometry)
    sides = stirred(plain, sides, rng, band & grid.inside)
    sides = stirred(plain, sides, rng, grid.inside & ~_path_cells(sides, grid, ends[0]))
    merge_up_to(plain, sides, number_of(ends[0].cell, grid.columns), int(winding * cells), math.isqrt(cells) // 2, rng)
    return connect(forked, sides, rng, deadline)


def _path_cells(sides: Ints, grid: Grid, start: End) -> Bools:
    labels = pieces(sides.clip(0).astype(np.uint8), grid)
    joined: Bools = labels == labels[start.cell]
    return joined
