"""`method: labyrinth` with a `density`: a picture as one closed line, which crowds where the field is dark.

1. The field says how much of each place the line should cover. A photograph's details are brought out first.
2. A loop that visits about so many cells is found on the grid (`solvers/tree_walk.py`). Its cells are the layout's
   tiles, so any style can draw it, and it can be made of real tiles.
3. That loop is relaxed into a smooth curve (`solvers/relaxing.py`), which is the layout's `line`. Pipes draw that.
"""

from dataclasses import replace

import numpy as np

from tileart.generators import path_tiles
from tileart.generators.base import Request
from tileart.generators.shapes import in_blocks
from tileart.geometry.arrays import Bools, Points
from tileart.geometry.fields import Field, Values, blur
from tileart.model.grid import Grid
from tileart.model.tiling import LEAST_GAP_OF_A_LINE, Tiling
from tileart.runtime.conditions import clash
from tileart.runtime.feedback import note
from tileart.runtime.randomness import Rng
from tileart.solvers.relaxing import relax
from tileart.solvers.tree_walk import trace_loop, walk_round_tree

_LEAST_CROWDING = 1 / 5.5
"""The share of the cells that the line visits where the field is 0. With less, its bends would hide a face."""
_MOST_CROWDING = 1.0
_GAMMA = 1.15
"""It lightens the middle tones a little, since a tangle looks darker than its share of ink."""
_SHADING = 0.6
_SHADING_RADIUS = 1 / 25
"""A line has few tones, so a photograph gains so much contrast within this share of its longer side."""
_DETAIL = 1.2
_DETAIL_RADIUS = 3.5
"""It gains so much more within this many cells, or its fine features would be lost among the bends."""
_GAP_TO_SPARE = 0.03
"""For rounding, and for the checker's coarser measure."""
_DECIMALS = 2
"""A layout file holds the line to so many places, and must be drawn just as its layout was."""


def require_room(grid: Grid) -> None:
    """Refuse a grid that has no room for a loop."""
    if not in_blocks(grid).any():
        because = "a line that follows a field needs a grid of at least 2 × 2 cells"
        raise clash("generator.density", beside="grid.columns", because=because, remedy="Use more columns and rows.")


def draw_in_one_line(request: Request, field: Field) -> Tiling:
    """The tiles of one loop that follows the field, with its smooth line."""
    grid = request.grid
    rng = Rng(request.seed)
    crowding = _crowding_of(field, request)
    blocks = in_blocks(grid)
    sides = walk_round_tree(blocks, crowding, rng)

    # A cell that the loop misses gets the set's blank tile or, if there is none, no tile.
    no_paths = 0
    has_blank_tile = path_tiles.available(request.tileset)[no_paths]
    tiled = (sides > 0) | (grid.inside & has_blank_tile)
    tiling = path_tiles.lay_tiles(replace(request, grid=replace(grid, inside=tiled)), sides, rng)
    line = _smooth_line(trace_loop(sides), crowding, blocks | grid.inside)
    return replace(tiling, line=line, claims=frozenset({"connected", "no branches"}), framed=True)


def _crowding_of(field: Field, request: Request) -> Values:
    """For each cell, the length of line that it should have."""
    lattice = request.grid.geometry
    ink = field.at(lattice.centres, lattice.mask_box, request.seed, 1)
    if field.is_photograph:
        # With light ink on dark paper, it is the light parts of a photograph that need the most.
        ink = 1 - ink if request.has_light_ink else ink
        shading = ink - blur(ink, _SHADING_RADIUS * max(ink.shape))
        detail = ink - blur(ink, _DETAIL_RADIUS)
        ink = (ink + _SHADING * shading + _DETAIL * detail).clip(0, 1)
    return np.asarray(_LEAST_CROWDING + (_MOST_CROWDING - _LEAST_CROWDING) * ink**_GAMMA)


def _smooth_line(loop: Points, crowding: Values, inside: Bools) -> Points | None:
    line = relax(loop, np.reciprocal(crowding), inside, LEAST_GAP_OF_A_LINE + _GAP_TO_SPARE)
    if line is None:
        note("the shape is too narrow for a smooth line, so it keeps to the cells; more columns may help")
        return None
    return line.round(_DECIMALS)
