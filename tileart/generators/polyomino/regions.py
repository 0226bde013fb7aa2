"""Making a traced shape one that unlimited pieces can fill."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tileart.model.grid import Grid
from tileart.model.packing import Piece, Rules
from tileart.solvers.cover.problem import packing_problem
from tileart.solvers.cover.reasons import coverable_cells
from tileart.solvers.graph import DEGREE, islands

_NEVER_DROPPED = 7
"""More neighbours than any cell has."""


def trim_to_fit(traced: Grid, kinds: Sequence[Piece], rules: Rules) -> Grid:
    """Drop the cells that no piece covers, and drop cells from each island until the pieces' sizes divide its area.

    Dropping a cell can strand another, so this repeats until nothing changes. If nothing is left, the shape is
    returned whole, for the solver to say what is wrong with it.
    """
    size_divisor = math.gcd(*(len(kind.cells) for kind in kinds))
    grid = traced
    while grid.inside.any():
        problem = packing_problem(grid, kinds, rules)
        kept = replace(grid, inside=grid.inside & coverable_cells(problem)[problem.numbers])
        island_of = islands(kept)
        neighbour_counts = DEGREE[kept.exits()]
        names, areas = np.unique(island_of[kept.inside], return_counts=True)
        for name, area in zip(names, areas, strict=True):
            if area % size_divisor:
                # The cell with the fewest neighbours is the hardest to cover, and the least missed.
                is_on_island = kept.inside & (island_of == name)
                most_exposed = np.where(is_on_island, neighbour_counts, _NEVER_DROPPED).argmin()
                kept.inside.ravel()[most_exposed] = False
        if (kept.inside == grid.inside).all():
            return grid
        grid = kept
    return traced
