"""Counting packings: all of them, and for each symmetry those that it keeps as they are."""

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.solvers.counting.families import count_families
from tileart.solvers.counting.running import Census
from tileart.solvers.cover.problem import Problem
from tileart.solvers.cover.sweep import Cover, census_of
from tileart.solvers.cover.symmetry import openings, symmetries


def count_packings(problem: Problem, deadline: Deadline) -> tuple[int, int]:
    cells, moves = symmetries(problem)
    symmetric = ((_symmetric(problem, *symmetry), 1) for symmetry in zip(cells[1:], moves[1:], strict=True))
    return count_families(_every(problem, moves), symmetric, deadline)


def _every(problem: Problem, moves: Ints) -> Census | None:
    """One lone piece lies only at the first of each family of its placements, and stands for the rest there."""
    weights = problem.fits.astype(np.int16)
    if firsts := dict(openings(problem, moves)):
        weights[:, problem.kind_of == problem.kind_of[min(firsts) % len(problem.kind_of)]] = 0
        weights.ravel()[list(firsts)] = list(firsts.values())
    copies = np.ones_like(problem.kind_of)
    return census_of(problem, Cover(problem.free, problem.offsets, problem.kind_of, copies, weights, problem.around))


def _symmetric(problem: Problem, cell_images: Ints, placement_images: Ints) -> Census | None:
    """The region is folded by the symmetry, so that a cell or a placement stands for all of its images."""
    numbers, placements = np.flatnonzero(problem.free), np.flatnonzero(problem.fits)
    first_cell, cells_in_one = np.zeros((2, len(problem.free)), dtype=np.int64)
    first_cell[numbers], cells_in_one[numbers] = _orbits(numbers, cell_images)
    firsts, copies = _orbits(placements, placement_images)
    anchors, shapes = np.divmod(placements, len(problem.kind_of))
    kinds = problem.kind_of[shapes]
    stock = np.array([kind.count or 0 for kind in problem.kinds])
    kept = (firsts == placements) & ((copies <= stock[kinds]) | (stock[kinds] == 0))
    if stock[np.bincount(kinds[kept], minlength=len(stock)) == 0].any():
        return None
    kinds, copies = kinds[kept], copies[kept]
    cells = np.sort(first_cell[anchors[kept, None] + problem.offsets[shapes[kept]]])
    is_new = np.diff(cells, prepend=-1) > 0
    # A placement's images overlap if together they cover fewer cells than they have.
    apart = (cells_in_one[cells] * is_new).sum(axis=1) == copies * problem.sizes[kinds]
    rows = np.column_stack([kinds, copies, np.sort((cells - cells[:, :1]) * is_new)])[apart]
    folded, shape_of = np.unique(rows, axis=0, return_inverse=True)
    weights = np.zeros((len(problem.fits), len(folded)), dtype=np.int16)
    np.add.at(weights, (cells[apart, 0], shape_of.ravel()), 1)
    free = problem.free & (first_cell == np.arange(len(problem.free)))
    return census_of(problem, Cover(free, folded[:, 2:], folded[:, 0], folded[:, 1], weights))


def _orbits(members: Ints, images: Ints) -> tuple[Ints, Ints]:
    """For each member, the least that the symmetry makes of it when used again and again, and how many it makes."""
    least, sizes, now = members, np.ones_like(members), images[members]
    while (away := now != members).any():
        least, sizes, now = np.minimum(least, now), sizes + away, np.where(away, images[now], members)
    return least, sizes
