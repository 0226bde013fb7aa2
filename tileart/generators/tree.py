"""`method: tree`: paths that branch out from one root, as a plant does.

The root is the middle one of the lowest cells. Every other cell is joined to it by its cheapest way, which Dijkstra's
search finds. Each step has a random cost, so the ways wander and gather into limbs. Steps near the border cost more, so
the main limbs keep to the middle of a shape, and a ring grows up both its sides as a wreath does. Each separate part of
a mask has a root of its own.
"""

import heapq
from collections.abc import Sequence

import numpy as np

from tileart.generators import path_tiles
from tileart.generators.base import Generator, GeneratorOptions, Request
from tileart.geometry.lattices.base import LatticeKind
from tileart.geometry.named_shapes import ShapeName
from tileart.model.situation import Situation
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, clash
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import lowest_first

_MOST_CELLS = 40_000
_CHEAPEST_STEP, _DEAREST_STEP = 20, 140
_COST_AT_THE_BORDER = 70
_COST_OF_A_CROWDED_FORK = 120
"""For a branch from a cell that has two already."""
_NO_SIDE = -1


def generate(request: Request, options: GeneratorOptions) -> Tiling:
    """A tiling whose paths reach every cell, with no loop."""
    grid = request.grid
    lattice = grid.geometry
    rng = Rng(request.seed)
    random_costs = _CHEAPEST_STEP + rng.many_below(lattice.size * lattice.sides, _DEAREST_STEP - _CHEAPEST_STEP)
    is_at_the_border = lattice.outer_sides(grid.inside).reshape(-1, 1) > 0
    costs = (random_costs.reshape(-1, lattice.sides) + _COST_AT_THE_BORDER * is_at_the_border).tolist()
    neighbours = lattice.neighbours().tolist()
    back = lattice.back.tolist()

    is_waiting = [*grid.inside.ravel().tolist(), False]  # -1 picks the last
    sides = [0] * lattice.size
    for root in lowest_first(lattice, grid.inside).tolist():
        # Each entry has a cost, a cell, the cell's side that leads back, and whether a crowded fork is paid for.
        queue = [(0, root, _NO_SIDE, False)]
        while queue:
            cost, cell, way_back, has_paid = heapq.heappop(queue)
            if not is_waiting[cell]:
                continue
            if way_back != _NO_SIDE:
                parent = neighbours[cell][way_back]
                if sides[parent].bit_count() > 2 and not has_paid:
                    heapq.heappush(queue, (cost + _COST_OF_A_CROWDED_FORK, cell, way_back, True))
                    continue
                sides[cell] |= 1 << way_back
                sides[parent] |= 1 << back[cell][way_back]
            is_waiting[cell] = False
            for side, beyond in enumerate(neighbours[cell]):
                if is_waiting[beyond]:
                    heapq.heappush(queue, (cost + costs[cell][side], beyond, back[cell][side], False))
    return path_tiles.lay_tiles(request, np.reshape(sides, grid.inside.shape), rng)


def check(request: Request, options: GeneratorOptions) -> None:
    """Refuse a set that lacks some tile, and a grid that is too large."""
    path_tiles.require_every_path(request.tileset, "a tree")
    if request.grid.inside.size > _MOST_CELLS:
        because = f"a tree has at most {_MOST_CELLS:,} cells"
        remedy = "Use a smaller grid, or method: maze."
        raise clash("generator.method", beside="grid.columns", because=because, remedy=remedy)


def _usual_cells(lattice: LatticeKind, shape: ShapeName | None) -> int:
    """Few enough that each limb can be followed."""
    return 70


_CONDITIONS: Sequence[Condition[[GeneratorOptions, Situation]]] = (
    path_tiles.needs_paths("generator.method", "a tree"),
)
GENERATOR = Generator(
    "Paths that branch out from a root at the bottom",
    GeneratorOptions,
    generate,
    borders=("closed",),
    own_conditions=_CONDITIONS,
    check=check,
    usual_cells=_usual_cells,
)
