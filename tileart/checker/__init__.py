"""The independent checker. It shares no logic with the solvers and generators."""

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
