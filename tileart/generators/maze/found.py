"""Finding the best maze in a layout that was not made as one."""

from dataclasses import replace

import numpy as np

from tileart.generators.maze.ends import outer_openings
from tileart.generators.maze.grading import solved
from tileart.geometry.arrays import Ints, cells_of, number_of
from tileart.geometry.lattices.base import Lattice
from tileart.model.grid import Grid
from tileart.model.tiling import CROSSING, End, Layout, Tiling
from tileart.runtime.errors import ConfigError, Impossible
from tileart.runtime.feedback import warn
from tileart.solvers.graph import flood, pieces
from tileart.tilesets.wang import MEETING_PATHS, use_paths

_MOST_VISITS = 200_000


class NoRoute(Impossible):
    """This layout has no route, though another seed's may."""


def as_maze(tiling: Layout) -> Tiling:
    """The tiling with the two ends that are farthest apart along its paths: openings, unless its border is closed."""
    if not isinstance(tiling, Tiling):
        raise ConfigError("a packing has no route to show", "Remove `solution`.", setting=("product", "solution"))
    if tiling.maze:
        return tiling
    # A config's own tiles are refused sooner, but a program may bring any layout.
    if not tiling.tileset.has_meeting_paths:
        cause = f"a maze needs {MEETING_PATHS}, and {tiling.tileset.name} has others"
        raise ConfigError(cause, use_paths(tiling.lattice), setting=("tileset",))
    possible = (grid := Grid(tiling.inside, lattice=tiling.lattice)).exits()
    inner = tiling.path_sides & possible
    if tiling.border == "closed":
        ends = [End(cell, None) for cell in cells_of(inner > 0)]
    else:
        ends = outer_openings(tiling.path_sides, possible)
    ends = [end for end in ends if not (tiling.weave and tiling.path_sides[end.cell] == CROSSING)]
    cells = np.array([number_of(end.cell, tiling.columns) for end in ends], dtype=np.int64)
    steps, pair = _farthest(inner, grid.geometry, pieces(inner, grid).ravel()[cells], cells, tiling.weave)
    if steps < 1:
        places = "cells" if tiling.border == "closed" else "openings"
        raise NoRoute(
            f"this layout cannot be a maze: no path joins two of its {places}",
            "Try another seed or other tiles, or use `method: maze`.",
            setting=("generator",),
        )
    if steps < min(tiling.rows, tiling.columns) / 2:
        warn(f"the longest route through this layout is only {steps + 1} cells; another seed may give a better maze")
    start, finish = sorted((ends[place] for place in pair), key=lambda end: end.cell)
    return replace(tiling, maze=solved(inner, grid.geometry, start, finish, tiling.weave))


def _farthest(inner: Ints, lattice: Lattice, piece: Ints, cells: Ints, weave: bool) -> tuple[int, tuple[int, int]]:
    """Flood all pieces at once, each from the end that its last flood reached latest, until all ends have had a turn
    or, on a large grid, the best has had time to settle.
    """
    best, tried = (0, (0, 0)), np.zeros(len(cells), dtype=bool)
    distance: Ints = np.zeros_like(cells)
    for _ in range(max(4, _MOST_VISITS // inner.size)):
        waiting = np.lexsort((-distance, piece))
        waiting = waiting[~tried[waiting]]
        if not len(waiting):
            break
        sources = waiting[np.unique(piece[waiting], return_index=True)[1]]
        tried[sources] = True
        distance = flood(inner, lattice, cells[sources], weave).distance[cells]
        far = int(distance.argmax())
        if distance[far] > best[0]:
            best = int(distance[far]), (int(sources[piece[sources] == piece[far]][0]), far)
    return best
