"""The turns and flips that leave a packing problem as it is."""

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.symmetry import images_of
from tileart.solvers.cover.problem import Problem, Solution, moves_for


def images(problem: Problem) -> Ints:
    """A row for each symmetry that the region, the rules and the pins allow: what it makes of each placement."""
    return symmetries(problem)[1]


def symmetries(problem: Problem) -> tuple[Ints, Ints]:
    """What each symmetry makes of each cell, and of each placement. The first leaves all as they are."""
    inside, count = np.flatnonzero(problem.numbers >= 0), len(problem.kind_of)
    numbers, pivot = np.append(problem.numbers, -1), problem.lattice.centres.ravel()[inside].mean()
    anchors, shapes = np.nonzero(problem.fits)
    fitting, samples = np.unique(shapes, return_index=True)
    classes = np.zeros(len(problem.free), dtype=np.int8)
    classes[numbers[inside]] = problem.lattice.classes[inside]

    def key_of(shape: int, cells: Ints) -> tuple[int, ...]:
        return problem.kind_of[shape], classes[cells.min()], *np.unique(cells - cells.min()).tolist()

    known = {
        key_of(shape, anchor + problem.offsets[shape]): shape
        for anchor, shape in zip(anchors[samples], fitting, strict=True)
    }
    if not problem.rules.exact:  # a spare cell is one shape, whichever way its cell points
        known |= {(len(problem.kinds) - 1, way, 0): count - 1 for way in (0, 1)}
    cell_rows, rows = [np.arange(len(problem.free))], [np.arange(problem.fits.size, dtype=np.int32)]
    for move in moves_for(problem.rules, problem.lattice.name)[1:]:
        if (landed := numbers[images_of(problem.lattice, move, pivot)[inside]]).min() < 0:
            continue
        goes_to = np.zeros(len(problem.free), dtype=np.int64)
        goes_to[numbers[inside]] = landed
        cells = goes_to[anchors[:, None] + problem.offsets[shapes]]
        new_anchors, new_shapes = cells.min(axis=1), np.full(count, -1)
        for shape, sample in zip(fitting.tolist(), samples.tolist(), strict=True):
            new_shapes[shape] = known.get(key_of(shape, cells[sample]), -1)
        if new_shapes[fitting].min() >= 0 and problem.fits[new_anchors, new_shapes[shapes]].all():
            cell_rows.append(goes_to)
            rows.append(np.zeros_like(rows[0]))
            rows[-1][anchors * count + shapes] = new_anchors * count + new_shapes[shapes]
    return np.array(cell_rows), np.array(rows)


def canonical(moves: Ints, solution: Solution) -> Solution:
    """The same for all solutions that symmetries turn into each other."""
    return tuple(min(np.sort(moves[:, solution], axis=1).tolist()))


def openings(problem: Problem, moves: Ints) -> list[tuple[int, int]]:
    """Placements of one lone piece, one from each family of mirror images, with the family's size.

    Every solution is an image of one that starts with one of these, so the others need no search.
    """
    ways = np.bincount(problem.kind_of, problem.fits.sum(axis=0), minlength=len(problem.kinds))
    lone = [place for place, kind in enumerate(problem.kinds) if kind.count == 1]
    if not lone:
        return []
    placements = np.flatnonzero(problem.fits & (problem.kind_of == min(lone, key=lambda place: ways[place])))
    firsts, sizes = np.unique(moves[:, placements].min(axis=0), return_counts=True)
    return list(zip(firsts.tolist(), sizes.tolist(), strict=True))
