"""Proofs that a region cannot be packed, which need no search. Some such regions would keep a search busy for ever.

They are the arguments that a person would try: the areas must add up, on each island too; each piece must fit
somewhere, and something must fit each cell; and on a checkerboard, the dark and light cells must add up.
"""

import numpy as np

from tileart.geometry.arrays import Bools, cells_of, show_cell
from tileart.model.grid import Grid
from tileart.solvers.cover.no_packing import NoPacking, Reason
from tileart.solvers.cover.problem import PackingProblem
from tileart.solvers.graph import islands

_LOOSEN = "Change the region or the pieces, or set `exact: false` to leave cells empty."


def refute(problem: PackingProblem) -> None:
    """Raise `NoPacking` if one of the proofs applies. If none does, there may still be no packing."""
    _check_area(problem)
    _check_islands(problem)
    _check_each_piece_fits(problem)
    _check_each_cell_is_coverable(problem)
    if problem.shades.any():
        _check_checkerboard(problem)


def coverable_cells(problem: PackingProblem) -> Bools:
    """By number, the cells that some placement covers."""
    is_coverable = np.zeros_like(problem.in_region)
    for offset in set(problem.offsets.ravel().tolist()):
        has_offset = (problem.offsets == offset).any(axis=1)
        is_anchor = problem.fits[:, has_offset].any(axis=1)
        is_coverable[offset : offset + len(problem.fits)] |= is_anchor
    return is_coverable


def _subset_sums(sizes_and_counts: list[tuple[int, int]], most: int) -> int:
    """The totals up to `most` that some of these items add up to, as a number whose bit n is set if n is one."""
    up_to_most = (2 << most) - 1
    sums = 1
    for size, count in sizes_and_counts:
        # Batches of 1, 2, 4 and so on, and the remainder, can make up any number of copies.
        batch = 1
        while count > 0:
            sums |= sums << (size * min(batch, count))
            sums &= up_to_most
            count -= batch
            batch *= 2
    return sums


def _has_sum(sums: int, total: int) -> bool:
    return bool((sums >> total) & 1)


def _check_area(problem: PackingProblem) -> None:
    """The counted pieces must fit in the region, and the unlimited ones must make up the rest exactly."""
    slack = problem.slack
    unlimited_sizes = sorted({len(kind.cells) for kind in problem.kinds if kind.count is None})
    if slack < 0 or (slack > 0 and not unlimited_sizes):
        pieces_area = problem.area - slack
        cause = f"the area is wrong: the pieces cover {pieces_area:,} cells and the region has {problem.area:,}"
        facts = {"pieces": pieces_area, "region": problem.area}
        if slack < 0:
            raise NoPacking(cause, "Enlarge the region, or use fewer pieces.", Reason("area", facts=facts))
        raise NoPacking(cause, _LOOSEN, Reason("area", facts=facts, helps="exact"))

    sums = _subset_sums([(size, slack // size) for size in unlimited_sizes], slack)
    if not _has_sum(sums, slack):
        sizes = " or ".join(map(str, unlimited_sizes))
        reason = Reason("indivisible", facts={"area": slack, "sizes": unlimited_sizes}, helps="exact")
        raise NoPacking(f"the area is wrong: {slack:,} cells cannot be split into pieces of {sizes}", _LOOSEN, reason)


def _check_islands(problem: PackingProblem) -> None:
    """Each separate part of the region must have the area of some choice of pieces."""
    sizes_and_counts = []
    for kind in problem.kinds:
        size = len(kind.cells)
        sizes_and_counts.append((size, problem.slack // size if kind.count is None else kind.count))
    sums = _subset_sums(sizes_and_counts, problem.area)

    inside = problem.numbers >= 0
    island_of = islands(Grid(inside, lattice=problem.lattice.name))  # each island is named by its first cell
    first_cells, areas = np.unique(island_of[inside], return_counts=True)
    for first_cell, area in zip(first_cells.tolist(), areas.tolist(), strict=True):
        if not _has_sum(sums, area):
            where = show_cell(divmod(first_cell, inside.shape[1]))
            raise NoPacking(
                f"the area is wrong: no choice of pieces covers the {area} cells of the island at {where}",
                _LOOSEN,
                Reason("island", tuple(cells_of(inside & (island_of == first_cell))), helps="exact"),
            )


def _check_each_piece_fits(problem: PackingProblem) -> None:
    fitting_shapes = np.bincount(problem.kind_of, problem.fits.any(axis=0), minlength=len(problem.kinds))
    for kind, shape_count in zip(problem.kinds, fitting_shapes, strict=True):
        if kind.count and not shape_count:
            remedy = "Enlarge the region, or leave it out, or move its pin."
            raise NoPacking(f"piece {kind.name} fits nowhere", remedy, Reason("misfit", facts={"piece": kind.name}))


def _check_each_cell_is_coverable(problem: PackingProblem) -> None:
    unreachable = np.flatnonzero(problem.in_region & ~coverable_cells(problem))
    if unreachable.size:
        cells = [problem.cell_at(number) for number in unreachable.tolist()]
        reason = Reason("unreachable", tuple(sorted(cells)), helps="exact")
        raise NoPacking(f"no piece fits over cell {show_cell(cells[0])}", _LOOSEN, reason)


def _imbalances(problem: PackingProblem) -> list[int]:
    """For each kind, how many more cells of one shade than of the other a piece covers. A T of four has 2."""
    some_anchor = problem.fits.argmax(axis=0)
    shades = problem.shades[some_anchor[:, None] + problem.offsets]
    by_shape = np.abs(np.where(problem.is_real_offset, shades, 0).sum(axis=1))
    by_shape[~problem.fits.any(axis=0)] = 0  # a shape that fits nowhere covers nothing
    return [int(by_shape[problem.kind_of == kind].max(initial=0)) for kind in range(len(problem.kinds))]


def _check_checkerboard(problem: PackingProblem) -> None:
    """Each piece's imbalance goes to the dark or to the light, and together they must make the region's."""
    imbalances = _imbalances(problem)
    counts = [kind.count or 0 for kind in problem.kinds]
    unlimited = [index for index, kind in enumerate(problem.kinds) if kind.count is None]
    leeway = 0
    if len(unlimited) == 1:  # the slack decides how many there are
        counts[unlimited[0]] = problem.slack // int(problem.sizes[unlimited[0]])
    elif unlimited:  # the mix is unknown, so allow for any imbalance up to the worst
        leeway = max(problem.slack * imbalances[index] // int(problem.sizes[index]) for index in unlimited)

    # Start with every piece favouring the light. Each one that favours the dark instead adds twice its imbalance.
    all_light = sum(imbalance * count for imbalance, count in zip(imbalances, counts, strict=True))
    swings = [(2 * imbalance, count) for imbalance, count in zip(imbalances, counts, strict=True) if imbalance]
    sums = _subset_sums(swings, 2 * all_light)
    dark = int((problem.shades > 0).sum())
    light = int((problem.shades < 0).sum())
    swing_needed = all_light + dark - light
    lowest = max(swing_needed - leeway, 0)
    highest = swing_needed + leeway
    if highest >= 0:
        sums_in_range = (sums >> lowest) & ((2 << (highest - lowest)) - 1)
        if sums_in_range:
            return

    commoner_shade = 1 if dark >= light else -1
    commoner_cells = map(problem.cell_at, np.flatnonzero(problem.shades == commoner_shade).tolist())
    raise NoPacking(
        f"checkerboard parity rules it out: the region has {max(dark, light):,} cells of one colour and "
        f"{min(dark, light):,} of the other, and however these pieces lie they cover other numbers",
        "Change the region or the pieces.",
        Reason("parity", tuple(sorted(commoner_cells)), {"others": min(dark, light)}),
    )
