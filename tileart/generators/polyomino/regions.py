"""Making a traced shape one that unlimited pieces can fill."""

import math
from collections.abc import Sequence

import numpy as np

from tileart.grid import Bools
from tileart.packing import Piece, Rules
from tileart.solvers.cover.problem import packing_problem
from tileart.solvers.cover.reasons import coverable
from tileart.solvers.graph import DEGREE, exits, islands


def trimmed(traced: Bools, kinds: Sequence[Piece], rules: Rules) -> Bools:
    """The shape less cells that no piece covers, and less each island's most exposed cells until its area divides."""
    inside, grain = traced.copy(), math.gcd(*(len(kind.cells) for kind in kinds))
    while inside.any():
        problem = packing_problem(inside, kinds, rules)
        kept = inside & coverable(problem)[problem.numbers]
        island, exposure = islands(kept), DEGREE[exits(kept)]
        for name, area in zip(*np.unique(island[kept], return_counts=True), strict=True):
            if area % grain:
                kept.ravel()[np.where(kept & (island == name), exposure, 5).argmin()] = False
        if (kept == inside).all():
            return inside
        inside = kept
    return traced
