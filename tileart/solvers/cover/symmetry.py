"""The turns and flips that leave a packing problem as it is."""

import numpy as np

from tileart.grid import Ints, occupied
from tileart.solvers.cover.problem import Problem, Solution, symmetries


def images(problem: Problem) -> Ints:
    """A row for each symmetry that the region, the rules and the pins allow: what it makes of each placement."""
    own, count = problem.numbers[occupied(problem.numbers >= 0)], len(problem.kind_of)
    anchors, shapes = np.nonzero(problem.fits)
    fitting, samples = np.unique(shapes, return_index=True)
    known = {
        (problem.kind_of[shape], *sorted(set(problem.offsets[shape].tolist()))): shape for shape in fitting.tolist()
    }
    rows = [np.arange(problem.fits.size, dtype=np.int32)]
    for turns, flip in symmetries(problem.rules)[1:]:
        other = np.rot90(own, -turns)[:, :: -1 if flip else 1]
        if not np.array_equal(other >= 0, own >= 0):
            continue
        goes_to = np.zeros(len(problem.free), dtype=np.int64)
        goes_to[other[other >= 0]] = own[own >= 0]
        cells = goes_to[anchors[:, None] + problem.offsets[shapes]]
        new_anchors, new_shapes = cells.min(axis=1), np.full(count, -1)
        for shape, sample in zip(fitting.tolist(), samples.tolist(), strict=True):
            key = problem.kind_of[shape], *sorted(set((cells[sample] - new_anchors[sample]).tolist()))
            new_shapes[shape] = known.get(key, -1)
        if new_shapes[fitting].min() >= 0 and problem.fits[new_anchors, new_shapes[shapes]].all():
            rows.append(np.zeros_like(rows[0]))
            rows[-1][anchors * count + shapes] = new_anchors * count + new_shapes[shapes]
    return np.array(rows)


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
