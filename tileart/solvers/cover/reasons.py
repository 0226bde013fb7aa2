"""Proofs that need no search. Some of these would keep a search busy for ever."""

import numpy as np

from tileart.geometry.arrays import Bools, cells_of, show_cell
from tileart.model.grid import Grid
from tileart.solvers.cover.no_packing import NoPacking, Reason
from tileart.solvers.cover.problem import Problem
from tileart.solvers.graph import islands

_LOOSEN = "Change the region or the pieces, or set `exact: false` to leave cells empty."


def refute(problem: Problem) -> None:
    _by_area(problem)
    placeable = np.bincount(problem.kind_of, problem.fits.any(axis=0), minlength=len(problem.kinds))
    for kind, ways in zip(problem.kinds, placeable, strict=True):
        if kind.count and not ways:
            remedy = "Enlarge the region, or leave it out, or move its pin."
            raise NoPacking(f"piece {kind.name} fits nowhere", remedy, Reason("misfit", facts={"piece": kind.name}))
    if (bare := np.flatnonzero(problem.free & ~coverable(problem))).size:
        cells = tuple(map(problem.cell_at, bare.tolist()))
        reason = Reason("unreachable", tuple(sorted(cells)), helps="exact")
        raise NoPacking(f"no piece fits over cell {show_cell(cells[0])}", _LOOSEN, reason)
    if problem.shades.any():
        _by_checkerboard(problem)


def coverable(problem: Problem) -> Bools:
    """By number, the cells that some placement covers."""
    covered = np.zeros_like(problem.free)
    for offset in set(problem.offsets.ravel().tolist()):
        covered[offset : offset + len(problem.fits)] |= problem.fits[:, (problem.offsets == offset).any(axis=1)].any(
            axis=1
        )
    return covered


def _sums(sizes_and_counts: list[tuple[int, int]], most: int) -> int:
    """Bit n is set if some of the pieces cover n cells."""
    sums = 1
    for size, count in sizes_and_counts:
        batch = 1
        while count > 0:
            sums = (sums | sums << size * min(batch, count)) & ((2 << most) - 1)
            count, batch = count - batch, 2 * batch
    return sums


def _by_area(problem: Problem) -> None:
    area, slack = int(problem.free.sum()), problem.slack
    unlimited = sorted({len(kind.cells) for kind in problem.kinds if kind.count is None})
    if slack < 0 or (slack and not unlimited):
        remedy = "Enlarge the region, or use fewer pieces." if slack < 0 else _LOOSEN
        raise NoPacking(
            f"the area is wrong: the pieces cover {area - slack:,} cells and the region has {area:,}",
            remedy,
            Reason("area", facts={"pieces": area - slack, "region": area}, helps=None if slack < 0 else "exact"),
        )
    if not _sums([(size, slack // size) for size in unlimited], slack) >> slack:
        sizes = " or ".join(map(str, unlimited))
        reason = Reason("indivisible", facts={"area": slack, "sizes": unlimited}, helps="exact")
        raise NoPacking(f"the area is wrong: {slack:,} cells cannot be split into pieces of {sizes}", _LOOSEN, reason)
    inside = problem.numbers >= 0
    island = islands(Grid(inside, lattice=problem.lattice.name))
    firsts, areas = np.unique(island[inside], return_counts=True)
    sums = _sums([(len(k.cells), slack // len(k.cells) if k.count is None else k.count) for k in problem.kinds], area)
    for first, cells in zip(firsts.tolist(), areas.tolist(), strict=True):
        if not sums >> cells & 1:
            where = show_cell(divmod(first, inside.shape[1]))
            raise NoPacking(
                f"the area is wrong: no choice of pieces covers the {cells} cells of the island at {where}",
                _LOOSEN,
                Reason("island", tuple(cells_of(inside & (island == first))), helps="exact"),
            )


def _by_checkerboard(problem: Problem) -> None:
    """Each piece covers so many more dark cells than light, or light than dark, and these must add up."""
    leans = [set(np.abs(problem.leans[problem.kind_of == place]).tolist()) for place in range(len(problem.kinds))]
    lean = [max(own, default=0) for own in leans]
    unlimited = [place for place, kind in enumerate(problem.kinds) if kind.count is None]
    counts = [kind.count or 0 for kind in problem.kinds]
    play = 0
    if len(unlimited) == 1:
        counts[unlimited[0]] = problem.slack // int(problem.sizes[unlimited[0]])
    elif unlimited:
        play = max(problem.slack * lean[place] // int(problem.sizes[place]) for place in unlimited)
    # Start with every piece leaning light. Each one that leans dark instead adds twice its lean.
    reach = sum(own * count for own, count in zip(lean, counts, strict=True))
    sums = _sums([(2 * own, count) for own, count in zip(lean, counts, strict=True) if own], 2 * reach)
    dark, light = int((problem.shades > 0).sum()), int((problem.shades < 0).sum())
    lowest, highest = max(reach + dark - light - play, 0), reach + dark - light + play
    if highest < 0 or not sums >> lowest & ((2 << highest - lowest) - 1):
        commoner = np.flatnonzero(problem.shades == (1 if dark >= light else -1))
        raise NoPacking(
            f"checkerboard parity rules it out: the region has {max(dark, light):,} cells of one colour and "
            f"{min(dark, light):,} of the other, and however these pieces lie they cover other numbers",
            "Change the region or the pieces.",
            Reason("parity", tuple(sorted(map(problem.cell_at, commoner.tolist()))), {"others": min(dark, light)}),
        )
