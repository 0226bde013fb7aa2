"""Counting arguments. They prove at once what a search, SAT included, would take exponential time to find.

Each inner edge is shared by two cells. So on each island of the shape, the cells' inner edges of any one kind add up to
an even number. If the cells can be shaded like a checkerboard, each inner edge is also shared by a dark cell and a
light one, so the dark cells have just as many of that kind as the light ones. The domains say how few and how many each
cell can have, which may rule out either.

The same holds for any part of the shape: some dark cells may need more edges than their light neighbours can give
(Hall's theorem). Such a part is looked for round the mismatches of a draft.
"""

from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Ints, bits_type, show_cell
from tileart.model.grid import Grid
from tileart.model.tiles import BLANK, PATH
from tileart.runtime.errors import Impossible
from tileart.solvers.fill.problem import FillProblem
from tileart.solvers.graph import flood, islands

_MOST_EDGE_KINDS = 8


class _EdgeCounts(NamedTuple):
    """For each cell, how many inner edges of one kind it can have."""

    least: Ints
    most: Ints
    may_be_odd_or_even: Bools


def refute_by_counting(problem: FillProblem) -> None:
    """Raise `Impossible` if counting shows that there is no fill."""
    grid, poses = problem.grid, problem.poses
    if len(poses.edges) > _MOST_EDGE_KINDS:
        return
    cells = np.flatnonzero(grid.inside)
    island_of = islands(grid).ravel()[cells]
    shades = grid.geometry.shades(grid.wraps)
    case_of, allowed, is_inner = _cases(problem, cells)

    for code, edge in reversed(list(enumerate(poses.edges))):
        if not np.array_equal(poses.codes == code, poses.facing == code):
            continue  # it pairs with another kind of edge
        is_path = edge == (PATH,) and poses.edges == ((BLANK,), (PATH,))
        what = "path ends" if is_path else f"'{' '.join(edge)}' edges"
        by_case_and_pose = is_inner @ (poses.codes == code).T
        is_odd = by_case_and_pose % 2 == 1
        counts = _EdgeCounts(
            least=np.where(allowed, by_case_and_pose, problem.sides).min(axis=1)[case_of],
            most=np.where(allowed, by_case_and_pose, 0).max(axis=1)[case_of],
            may_be_odd_or_even=((allowed & is_odd).any(axis=1) & (allowed & ~is_odd).any(axis=1))[case_of],
        )
        if shades is not None:
            _require_equal_shades(grid, island_of, shades.ravel()[cells], counts, what)
        _require_even_total(grid, island_of, counts, what)


def refute_by_matching(problem: FillProblem, draft: Ints) -> None:
    """Raise `Impossible` if the draft's loose path ends can never be paired, as tiles with one number of paths need.

    A loose end moves by opening a closed edge at a dark cell, closing an open one at the light cell beyond, and so on.
    If no dark cell's loose end can reach a light cell's so, then no fill has more paths than the draft.
    """
    grid, poses = problem.grid, problem.poses
    is_dark = grid.geometry.shades()
    if is_dark is None or grid.wraps or poses.edges != ((BLANK,), (PATH,)):
        return
    has_path = ~poses.blank
    _, allowed, is_inner = _cases(problem, np.flatnonzero(grid.inside))
    path_counts = is_inner @ has_path.T
    fewest_paths = np.where(allowed, path_counts, problem.sides).min(axis=1)
    most_paths = np.where(allowed, path_counts, 0).max(axis=1)
    if (fewest_paths != most_paths).any():
        return

    has_neighbour = (problem.neighbours >= 0) & grid.inside.reshape(-1, 1)
    is_mismatch = problem.mismatches(draft)
    is_open = has_neighbour & has_path[draft] & ~is_mismatch
    has_loose_end = (has_neighbour & has_path[draft] & is_mismatch).any(axis=1)
    is_dark = is_dark.ravel()
    sources = np.flatnonzero(has_loose_end & is_dark)
    if not len(sources):
        return
    is_way_on = np.where(is_dark[:, None], has_neighbour & ~is_open, is_open)
    ways_on = (is_way_on @ (1 << np.arange(problem.sides))).astype(bits_type(problem.sides))
    is_reached = flood(ways_on.reshape(grid.inside.shape), grid.geometry, sources).distance >= 0
    if not (is_reached & has_loose_end & ~is_dark).any():
        raise Impossible(
            f"parity rules out the part of the shape round {show_cell(divmod(int(sources[0]), grid.columns))}: on a "
            "checkerboard, its dark cells have more path ends than their light neighbours can take",
            "Change the shape or the pins, or allow more tiles.",
        )


def _cases(problem: FillProblem, cells: Ints) -> tuple[Ints, Bools, Ints]:
    """Sort the cells into cases that have the same domain and the same inner sides, since there are few of those.

    Gives each cell's case, each case's domain, and a 1 for each of its inner sides.
    """
    keys = problem.domain_of[cells].astype(np.int64) << problem.sides
    for side in range(problem.sides):
        keys |= (problem.neighbours[cells, side] >= 0) << side
    is_used = np.bincount(keys) > 0
    case_of_key = is_used.cumsum() - 1
    domains, inner_sides = np.divmod(np.flatnonzero(is_used), 2**problem.sides)
    is_inner = inner_sides[:, None] >> np.arange(problem.sides) & 1
    return case_of_key[keys], problem.domains[domains], is_inner.astype(np.int8)


def _require_equal_shades(grid: Grid, island_of: Ints, is_dark: Bools, counts: _EdgeCounts, what: str) -> None:
    dark_has_more = np.bincount(island_of, np.where(is_dark, counts.least, -counts.most)) > 0
    light_has_more = np.bincount(island_of, np.where(is_dark, -counts.most, counts.least)) > 0
    is_unequal = dark_has_more | light_has_more
    if not is_unequal.any():
        return
    island = int(is_unequal.argmax())
    is_on_it = island_of == island
    dark = (is_on_it & is_dark).sum()
    light = (is_on_it & ~is_dark).sum()
    is_odd_block = grid.inside.all() and grid.inside.size % 2
    raise Impossible(
        f"parity rules out {_in_words(grid, island, bool(is_on_it.all()))}. Colour it like a checkerboard: "
        f"{what} pair up between dark and light cells, so both colours need the same number, and with these "
        f"tiles its {dark:,} dark and {light:,} light cells cannot have that",
        "Make the columns or the rows even, or open the border."
        if is_odd_block
        else "Change the shape or the pins, or allow more tiles.",
    )


def _require_even_total(grid: Grid, island_of: Ints, counts: _EdgeCounts, what: str) -> None:
    has_no_choice = np.bincount(island_of, counts.may_be_odd_or_even) == 0
    is_odd = has_no_choice & (np.bincount(island_of, counts.least) % 2 == 1)
    if is_odd.any():
        raise Impossible(
            f"parity rules out {_in_words(grid, int(is_odd.argmax()), not island_of.any())}: {what} meet in pairs, "
            "and these tiles would have an odd number of them",
            "Add or remove a row or a column, open the border, or allow more tiles.",
        )


def _in_words(grid: Grid, island: int, is_whole_shape: bool) -> str:
    """An island, which is known by its first cell, as a message names it."""
    if not grid.inside.all():
        return "this shape" if is_whole_shape else f"the part of the shape at {show_cell(divmod(island, grid.columns))}"
    border = "wrapped" if grid.wraps else grid.border
    odd = " (odd × odd)" if grid.columns % 2 and grid.rows % 2 else ""
    return f"a {border} {grid.columns} × {grid.rows} grid{odd}"
