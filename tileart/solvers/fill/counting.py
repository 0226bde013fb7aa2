"""Counting arguments. They prove at once what a search, SAT included, would take exponential time to find."""

import numpy as np

from tileart.geometry.arrays import show_cell
from tileart.model.tiles import BLANK, PATH
from tileart.runtime.errors import Impossible
from tileart.solvers.fill.problem import FillProblem
from tileart.solvers.graph import islands

_MOST_EDGE_KINDS = 8


def refute_by_counting(problem: FillProblem) -> None:
    """Each inner edge is shared by two cells, which on a checkerboard are one dark and one light."""
    grid, poses = problem.grid, problem.poses
    if len(poses.edges) > _MOST_EDGE_KINDS:
        return
    cells, sides = np.flatnonzero(grid.inside), range(problem.sides)
    island, shades = islands(grid).ravel()[cells], grid.geometry.shades(grid.wraps)
    dark = np.zeros(len(cells), dtype=bool) if shades is None else shades.ravel()[cells]
    inner = sum((problem.neighbours[cells, side] >= 0) << side for side in sides)
    keys = problem.domain_of[cells] * 2 ** len(sides) + inner
    is_used = np.bincount(keys) > 0
    kind = (is_used.cumsum() - 1)[keys]
    domains, inner_sides = np.divmod(np.flatnonzero(is_used), 2 ** len(sides))
    sides_of = (inner_sides[:, None] >> np.arange(len(sides)) & 1).astype(np.int8)
    allowed = problem.domains[domains]

    for code, edge in reversed(list(enumerate(poses.edges))):
        if not np.array_equal(poses.codes == code, poses.facing == code):
            continue  # it pairs with another kind of edge
        what = "path ends" if poses.edges == ((BLANK,), (PATH,)) and edge == (PATH,) else f"'{' '.join(edge)}' edges"
        counts = sides_of @ (poses.codes == code).T
        least, most = (
            np.where(allowed, counts, len(sides)).min(axis=1).ravel(),
            np.where(allowed, counts, 0).max(axis=1).ravel(),
        )
        either_parity = ((allowed & (counts % 2 == 0)).any(axis=1) & (allowed & (counts % 2 == 1)).any(axis=1)).ravel()
        low, high = least[kind], most[kind]
        unequal = np.bincount(island, np.where(dark, low, -high)) > 0
        unequal |= np.bincount(island, np.where(dark, -high, low)) > 0
        if shades is not None and unequal.any():
            here = island == unequal.argmax()
            raise Impossible(
                f"parity rules out {_name(problem, here.all(), int(unequal.argmax()))}. Colour it like a checkerboard: "
                f"{what} pair up between dark and light cells, so both colours need the same number, and with these "
                f"tiles its {(here & dark).sum():,} dark and {(here & ~dark).sum():,} light cells cannot have that",
                "Make the columns or the rows even, or open the border."
                if grid.inside.all() and len(cells) % 2
                else "Change the shape or the pins, or allow more tiles.",
            )
        odd = (np.bincount(island, either_parity[kind]) == 0) & (np.bincount(island, low) % 2 == 1)
        if odd.any():
            raise Impossible(
                f"parity rules out {_name(problem, not island.any(), int(odd.argmax()))}: {what} meet in pairs, "
                "and these tiles would have an odd number of them",
                "Add or remove a row or a column, open the border, or allow more tiles.",
            )


def _name(problem: FillProblem, whole: bool | np.bool_, first_cell: int) -> str:
    grid = problem.grid
    if not whole and not grid.inside.all():
        return f"the part of the shape at {show_cell(divmod(first_cell, grid.columns))}"
    border = "wrapped" if grid.border == "wrap" else grid.border
    odd = " (odd × odd)" if grid.columns % 2 and grid.rows % 2 else ""
    return f"a {border} {grid.columns} × {grid.rows} grid{odd}" if grid.inside.all() else "this shape"
