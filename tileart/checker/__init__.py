"""The independent checker. It shares no logic with the solvers and generators.

It does not even trust a lattice's tables: `meetings.py` finds which sides touch from the cells' outlines. On that,
`tiles.py` checks a tiling's edges and calls the other checks: of its paths (`paths.py`), its maze's route (`route.py`)
and lesson, its knot's cords, its symmetry, its puzzle and its floor. `pieces.py` checks a packing.
"""

from tileart.checker.pieces import check_packing
from tileart.checker.tiles import check_tiling
from tileart.model.grid import Grid
from tileart.model.packing import Packing
from tileart.model.tiling import Layout


def check(layout: Layout, grid: Grid | None = None) -> None:
    """Raise `CheckFailed` at the first fault. With a `grid`, its cells and pins are checked as well."""
    if isinstance(layout, Packing):
        check_packing(layout, grid)
    else:
        check_tiling(layout, grid)
