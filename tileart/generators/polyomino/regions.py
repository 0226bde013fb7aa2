"""Making a traced shape one that unlimited pieces can fill."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tileart.model.grid import Grid
from tileart.model.packing import Piece, Rules
from tileart.solvers.cover.problem import packing_problem
from tileart.solvers.cover.reasons import coverable
from tileart.solvers.graph import DEGREE, islands


def trimmed(traced: Grid, kinds: Sequence[Piece], rules: Rules) -> Grid:
    """The shape less cells that no piece covers, and less each island's most exposed cells until its area divides."""
    grid, grain = traced, math.gcd(*(len(kind.cells) for kind in kinds))
    while grid.inside.any():
        problem = packing_problem(grid, kinds, rules)
        kept = replace(grid, inside=grid.inside & coverable(problem)[problem.numbers])
        island, exposure = islands(kept), DEGREE[kept.exits()]
        for name, area in zip(*np.unique(island[kept.inside], return_counts=True), strict=True):
            if area % grain:
                kept.inside.ravel()[np.where(kept.inside & (island == name), exposure, 7).argmin()] = False
        if (kept.inside == grid.inside).all():
            return grid
        grid = kept
    return traced
