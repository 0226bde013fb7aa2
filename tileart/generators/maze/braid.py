"""Braiding: removing dead ends, by loops that mislead and do not give the route away.

Each cell hangs from the route at some distance *along* it, and lies at some *depth* from it. Opening the wall between
two cells makes a short cut if they hang from places far apart and neither is deep. So each dead end opens the wall that
shortens the route least and, of those, the one that makes the largest loop.
"""

import numpy as np

from tileart.geometry.arrays import Ints, number_of
from tileart.model.grid import Grid
from tileart.model.tiling import End
from tileart.runtime.kernels import Buffer, helper, kernel
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import DEGREE, Links, count_sides, flood, links_of
from tileart.solvers.spanning import TreeRules

_COST_OF_A_SAVED_STEP = 1024
"""It outweighs any loop's size."""
_NO_MERIT = -(1 << 62)


def braid(
    tree: Ints, grid: Grid, rules: TreeRules, ends: tuple[End, End], share: float, rng: Rng, keeps_route: bool
) -> Ints:
    """Open a wall at this share of a tree's dead ends. If it `keeps_route`, no loop offers any way round the route."""
    lattice = grid.geometry
    first, last = (number_of(end.cell, grid.columns) for end in ends)
    from_start = flood(tree, lattice, np.array([first]), rules.is_weave)
    from_route = flood(tree, lattice, from_start.way_to(last), rules.is_weave)
    origins = from_route.origins()
    hangs_from = np.where(from_route.distance > 0, from_route.previous[origins], origins)

    is_dead_end = (DEGREE[tree] == 1) & (rules.room > 1)
    for end in ends:
        if end.opening is not None:
            is_dead_end[end.cell] = False
    dead_ends = np.flatnonzero(is_dead_end)
    sides = tree.flatten()
    _open_dead_ends(
        sides,
        rules.passable.ravel(),
        rules.room.ravel(),
        is_dead_end.ravel().view(np.uint8),
        from_start.distance[hangs_from],
        from_route.distance,
        links_of(lattice),
        dead_ends[rng.order(len(dead_ends))],
        round(share * len(dead_ends)),
        keeps_route,
    )
    return sides.reshape(tree.shape)


@helper
def _merit(along: Buffer, depth: Buffer, cell: int, neighbour: int) -> int:
    """How good a loop the wall between two cells would make."""
    skipped = abs(along[cell] - along[neighbour])
    # A way round that saves nothing still shows a little of where the route leads.
    saved = max(0, skipped - 1 - depth[cell] - depth[neighbour]) + skipped // 4
    loop_size = min(skipped + abs(depth[cell] - depth[neighbour]), _COST_OF_A_SAVED_STEP - 1)
    merit: int = loop_size - _COST_OF_A_SAVED_STEP * saved
    return merit


@kernel
def _open_dead_ends(
    sides: Buffer,
    passable: Buffer,
    room: Buffer,
    is_dead_end: Buffer,
    along: Buffer,
    depth: Buffer,
    links: Links,
    dead_ends: Buffer,
    wanted: int,
    keeps_route: bool,
) -> None:
    """Go through the dead ends until so many are gone. A wall between two of them removes both."""
    for cell in dead_ends:
        if wanted <= 0:
            return
        if not is_dead_end[cell]:
            continue
        walls = passable[cell] & ~sides[cell]
        best_merit = _NO_MERIT
        best_side = -1
        for side in range(links.sides):
            if not walls >> side & 1:
                continue
            neighbour = cell + links.steps[links.stride * cell + side]
            if count_sides(sides[neighbour]) >= room[neighbour] or 1 + is_dead_end[neighbour] > wanted:
                continue
            if keeps_route and along[cell] != along[neighbour]:
                continue
            merit = _merit(along, depth, cell, neighbour)
            if merit > best_merit:
                best_merit = merit
                best_side = side
        if best_side >= 0:
            link = links.stride * cell + best_side
            neighbour = cell + links.steps[link]
            wanted -= 1 + is_dead_end[neighbour]
            is_dead_end[cell] = is_dead_end[neighbour] = 0
            sides[cell] |= 1 << best_side
            sides[neighbour] |= 1 << links.back[link]
