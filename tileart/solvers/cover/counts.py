"""Counting packings: all of them, and for Burnside's lemma, those that each symmetry leaves unchanged.

A packing that a symmetry leaves unchanged has, with each placement, all of that placement's images. So the region can
be *folded*: each orbit of cells becomes its lowest cell, and each orbit of placements becomes one shape that takes
several pieces. The folded region is an exact cover problem again, and the same kernel counts it.
"""

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.runtime.feedback import Deadline
from tileart.solvers.counting.burnside import count_orbits
from tileart.solvers.counting.running import CountingTask
from tileart.solvers.cover.count_kernel import WeightedCover, counting_task
from tileart.solvers.cover.problem import PackingProblem
from tileart.solvers.cover.symmetry import openings, symmetries


def count_packings(problem: PackingProblem, deadline: Deadline) -> tuple[int, int]:
    """The number of packings, and of those that differ by more than a symmetry."""
    cell_images, placement_images = symmetries(problem)
    symmetric_tasks = (
        (_symmetric_packings(problem, cell_images[symmetry], placement_images[symmetry]), 1)
        for symmetry in range(1, len(cell_images))
    )
    return count_orbits(_all_packings(problem, placement_images), symmetric_tasks, deadline)


def _all_packings(problem: PackingProblem, placement_images: Ints) -> CountingTask | None:
    """The task of counting every packing. One piece is held to its `openings`, each weighted by its orbit's size."""
    weights = problem.fits.astype(np.int16)
    orbit_sizes = openings(problem, placement_images)
    if orbit_sizes:
        opening_kind = problem.kind_index(min(orbit_sizes))
        weights[:, problem.kind_of == opening_kind] = 0
        weights.ravel()[list(orbit_sizes)] = list(orbit_sizes.values())
    copies = np.ones_like(problem.kind_of)
    cover = WeightedCover(problem.in_region, problem.offsets, problem.kind_of, copies, weights, problem.neighbours)
    return counting_task(problem, cover)


def _symmetric_packings(problem: PackingProblem, cell_image: Ints, placement_image: Ints) -> CountingTask | None:
    """The task of counting the packings that one symmetry leaves unchanged, or None if there plainly are none."""
    region = np.flatnonzero(problem.in_region)
    folded_cell = np.zeros(len(problem.in_region), dtype=np.int64)
    cell_orbit_size = np.zeros_like(folded_cell)
    folded_cell[region], cell_orbit_size[region] = _orbits(region, cell_image)

    # Keep one placement from each orbit, if there are enough pieces for the whole orbit.
    placements = np.flatnonzero(problem.fits)
    least_images, copies = _orbits(placements, placement_image)
    anchors, shapes = np.divmod(placements, problem.shape_count)
    kinds = problem.kind_of[shapes]
    stock = np.array([kind.count or 0 for kind in problem.kinds])
    is_unlimited = stock[kinds] == 0
    is_kept = (least_images == placements) & (is_unlimited | (copies <= stock[kinds]))
    kinds = kinds[is_kept]
    copies = copies[is_kept]
    has_no_placement = np.bincount(kinds, minlength=len(stock)) == 0
    if stock[has_no_placement].any():
        return None

    # Fold their cells. Two may fold on to one, and then the repeat becomes padding.
    cells = np.sort(folded_cell[anchors[is_kept, None] + problem.offsets[shapes[is_kept]]])
    is_first_mention = np.diff(cells, prepend=-1) > 0
    offsets = np.sort(np.where(is_first_mention, cells - cells[:, :1], 0))
    # A placement's images overlap if together they cover fewer cells than they have.
    cells_covered = np.where(is_first_mention, cell_orbit_size[cells], 0).sum(axis=1)
    is_disjoint = cells_covered == copies * problem.sizes[kinds]

    # Those with the same kind, copies and offsets are one shape. Its weight counts those at each anchor.
    descriptions = np.column_stack([kinds, copies, offsets])[is_disjoint]
    folded_shapes, shape_of = np.unique(descriptions, axis=0, return_inverse=True)
    weights = np.zeros((len(problem.fits), len(folded_shapes)), dtype=np.int16)
    np.add.at(weights, (cells[is_disjoint, 0], shape_of.ravel()), 1)
    cover = WeightedCover(
        in_region=problem.in_region & (folded_cell == np.arange(len(folded_cell))),
        offsets=folded_shapes[:, 2:],
        kind_of=folded_shapes[:, 0],
        copies=folded_shapes[:, 1],
        weights=weights,
    )
    return counting_task(problem, cover)


def _orbits(members: Ints, image_of: Ints) -> tuple[Ints, Ints]:
    """For each member, the least of its orbit and the orbit's size, when one symmetry is applied again and again."""
    least = members
    sizes = np.ones_like(members)
    current = image_of[members]
    while (is_away := current != members).any():
        least = np.minimum(least, current)
        sizes[is_away] += 1
        current = np.where(is_away, image_of[current], members)
    return least, sizes
