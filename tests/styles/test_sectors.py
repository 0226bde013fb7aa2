"""Paths on a round grid."""

from itertools import combinations

import numpy as np
import pytest

from tileart.geometry.lattices import lattice_of
from tileart.geometry.shapes import CENTRE
from tileart.styles.courses import course
from tileart.styles.curves import points_along

SECTORS = lattice_of("round", (9, 48)).shapes[1:]
INWARD = 3
each_sector = pytest.mark.parametrize("sector", SECTORS, ids=lambda sector: f"{abs(CENTRE - sector.arc_centre):g}")


def points_of(sector, first, last, offset=0):
    points = points_along(course(sector, first, last, offset), 1e-6)
    return points[np.append(True, np.abs(np.diff(points)) > 1e-5)]


@each_sector
@pytest.mark.parametrize("offset", [-0.25, 0, 0.25])
def test_a_course_has_no_kink(sector, offset):
    for first, last in combinations(sector.real_sides, 2):
        steps = np.diff(points_of(sector, first, last, offset))
        assert np.abs(np.angle(steps[1:] / steps[:-1])).max(initial=0) < 0.05, (first, last)


@each_sector
def test_a_course_keeps_to_the_ring_and_the_radii_but_for_its_corners(sector):
    hub = sector.arc_centre
    for first, last in combinations(sector.real_sides, 2):
        if last == INWARD and first < 2 and 1 in sector.real_sides:
            continue  # it steps aside to the next ring's radius
        points = points_of(sector, first, last) - hub
        strays = [np.abs(np.abs(points) - abs(CENTRE - hub))]
        strays += [np.abs((points / np.sign(sector.middle(side) - hub)).imag) for side in (first, last)]
        assert np.min(strays, axis=0).max() < 0.14, (first, last)
