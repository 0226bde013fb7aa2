"""Finding the best maze in a layout that was not made as one: the two ends that are farthest apart along its paths.

All the layout's pieces are flooded at once, each from the end that its last flood reached latest. That goes on until
every end has had a turn or, on a large grid, until the best pair has had time to settle.
"""

from dataclasses import replace

import numpy as np

from tileart.generators.maze.ends import outer_openings
from tileart.generators.maze.grading import solve_maze
from tileart.geometry.arrays import Ints, cells_of, number_of
from tileart.model.grid import Grid
from tileart.model.tiling import End, Layout, Tiling
from tileart.runtime.errors import ConfigError, Impossible
from tileart.runtime.feedback import warn
from tileart.solvers.graph import flood, pieces
from tileart.tilesets.wang import MEETING_PATHS, use_paths

_MOST_VISITS = 200_000
_FEWEST_FLOODS = 4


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

    grid = Grid(tiling.inside, lattice=tiling.lattice, laying=tiling.laying)
    exits = grid.exits()
    inner = tiling.path_sides & exits
    is_closed = tiling.border == "closed"
    ends = [End(cell, None) for cell in cells_of(inner > 0)] if is_closed else outer_openings(tiling.path_sides, exits)
    bridges = tiling.bridges
    ends = [end for end in ends if not bridges[end.cell]]

    steps, pair = _farthest_pair(inner, grid, ends, tiling.weave)
    if not pair:
        raise NoRoute(
            f"this layout cannot be a maze: no path joins two of its {'cells' if is_closed else 'openings'}",
            "Try another seed or other tiles, or use `method: maze`.",
            setting=("generator",),
        )
    if steps < min(tiling.rows, tiling.columns) / 2:
        warn(f"the longest route through this layout is only {steps + 1} cells; another seed may give a better maze")
    start, finish = sorted(pair, key=lambda end: end.cell)
    return replace(tiling, maze=solve_maze(inner, grid.geometry, start, finish, tiling.weave), line=None)


def _farthest_pair(inner: Ints, grid: Grid, ends: list[End], weave: bool) -> tuple[int, tuple[End, End] | None]:
    """The most steps that were found between two of these ends, and those two."""
    cells = np.array([number_of(end.cell, grid.columns) for end in ends], dtype=np.int64)
    piece_of = pieces(inner, grid).ravel()[cells]
    most_steps = 0
    pair = None
    has_had_a_turn = np.zeros(len(ends), dtype=bool)
    distance: Ints = np.zeros_like(cells)
    for _ in range(max(_FEWEST_FLOODS, _MOST_VISITS // inner.size)):
        waiting = np.lexsort((-distance, piece_of))
        waiting = waiting[~has_had_a_turn[waiting]]
        if not len(waiting):
            break
        _, first_of_each_piece = np.unique(piece_of[waiting], return_index=True)
        sources = waiting[first_of_each_piece]
        has_had_a_turn[sources] = True
        distance = flood(inner, grid.geometry, cells[sources], weave).distance[cells]
        farthest = int(distance.argmax())
        if distance[farthest] > most_steps:
            most_steps = int(distance[farthest])
            (source,) = sources[piece_of[sources] == piece_of[farthest]]
            pair = ends[source], ends[farthest]
    return most_steps, pair
