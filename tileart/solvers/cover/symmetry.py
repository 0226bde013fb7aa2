"""The turns and flips that leave a packing problem as it is.

Such a *symmetry* takes the region on to itself, and each placement to another, its *image*. So it takes solutions to
solutions. A thing and all its images are an *orbit*, and a search needs only one solution from each orbit.
"""

from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.symmetry import images_of
from tileart.solvers.cover.problem import PackingProblem, Solution, moves_for


class PackingSymmetries(NamedTuple):
    """Each table has a row for each symmetry. The first is the identity."""

    cell_images: Ints
    """By number, the cell that each cell goes to."""
    placement_images: Ints
    """The placement that each placement becomes."""


def symmetries(problem: PackingProblem) -> PackingSymmetries:
    """Find the symmetries that the region, the rules and the pins allow."""
    lattice = problem.lattice
    shape_count = problem.shape_count
    inside = np.flatnonzero(problem.numbers >= 0)
    numbers = np.append(problem.numbers, -1)  # so that a cell that leaves the grid, as -1, has the number -1
    centre = lattice.centres.ravel()[inside].mean()
    cell_classes = np.zeros(len(problem.in_region), dtype=np.int8)
    cell_classes[numbers[inside]] = lattice.classes[inside]

    # All placements of a shape become placements of one other shape, so one sample of each is enough to look up.
    anchors, shapes = np.nonzero(problem.fits)
    used_shapes, samples = np.unique(shapes, return_index=True)

    def shape_key(kind: int, cells: Ints) -> tuple[int, ...]:
        """What tells a shape from all others, wherever it lies."""
        anchor = cells.min()
        return kind, cell_classes[anchor], *np.unique(cells - anchor).tolist()

    shape_by_key = {}
    for shape, anchor in zip(used_shapes, anchors[samples], strict=True):
        shape_by_key[shape_key(problem.kind_of[shape], anchor + problem.offsets[shape])] = shape
    if not problem.rules.exact:  # a spare cell is one shape, whichever way its cell points
        spare_kind = len(problem.kinds) - 1
        for cell_class in (0, 1):
            shape_by_key[spare_kind, cell_class, 0] = shape_count - 1

    cell_images = [np.arange(len(problem.in_region))]
    placement_images = [np.arange(problem.fits.size, dtype=np.int32)]
    for move in moves_for(problem.rules, lattice.name)[1:]:
        moved_region = numbers[images_of(lattice, move, centre)[inside]]
        if moved_region.min() < 0:
            continue
        cell_image = np.zeros(len(problem.in_region), dtype=np.int64)
        cell_image[numbers[inside]] = moved_region

        moved_cells = cell_image[anchors[:, None] + problem.offsets[shapes]]
        moved_anchors = moved_cells.min(axis=1)
        shape_image = np.full(shape_count, -1)
        for shape, sample in zip(used_shapes.tolist(), samples.tolist(), strict=True):
            shape_image[shape] = shape_by_key.get(shape_key(problem.kind_of[shape], moved_cells[sample]), -1)
        # Pins have struck placements out, so a move may keep the region and still not be a symmetry.
        if shape_image[used_shapes].min() < 0 or not problem.fits[moved_anchors, shape_image[shapes]].all():
            continue

        placement_image = np.zeros(problem.fits.size, dtype=np.int32)
        placement_image[anchors * shape_count + shapes] = moved_anchors * shape_count + shape_image[shapes]
        cell_images.append(cell_image)
        placement_images.append(placement_image)
    return PackingSymmetries(np.array(cell_images), np.array(placement_images))


def canonical_form(placement_images: Ints, solution: Solution) -> Solution:
    """The least of a solution's images, which is the same for its whole orbit."""
    images = np.sort(placement_images[:, solution], axis=1)
    return tuple(min(images.tolist()))


def openings(problem: PackingProblem, placement_images: Ints) -> dict[int, int]:
    """For one piece that has no copy, one placement from each orbit, with the orbit's size.

    Every solution is an image of one that has one of these, so the piece's other placements need no search. The piece
    is the one with the fewest placements. The result is empty if no kind has a count of 1.
    """
    single_kinds = [index for index, kind in enumerate(problem.kinds) if kind.count == 1]
    if not single_kinds:
        return {}
    placement_counts = np.bincount(problem.kind_of, problem.fits.sum(axis=0), minlength=len(problem.kinds))
    kind = min(single_kinds, key=lambda index: placement_counts[index])
    placements = np.flatnonzero(problem.fits & (problem.kind_of == kind))
    least_images = placement_images[:, placements].min(axis=0)
    representatives, orbit_sizes = np.unique(least_images, return_counts=True)
    return dict(zip(representatives.tolist(), orbit_sizes.tolist(), strict=True))
