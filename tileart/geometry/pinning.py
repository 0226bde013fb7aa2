"""Which points of a grid are pinned to its true outline, and where, so that a warp can bend it. Lengths are in tiles.

Lines that keep to the middles of their cells, such as pipes, look best with the middles of the outer cells pinned to a
*track* half a cell within the outline. That bends them gently. A drawing that fills its cells, such as a knot, would
still show their steps. So there the corners of the border are pinned as well, to the outline itself.

Every rule here treats a tie evenly, so that a symmetric grid stays symmetric.
This imports Shapely, so import it where it is used.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tileart.geometry.arrays import Bools, Points, as_points
from tileart.geometry.lattices.base import Lattice, number_points
from tileart.geometry.warp import Numbers, Warp, pairs_within, warp_through

_MOST_CORNERS = 2500
"""With more round a border, its steps are too small to matter."""
_SLACK_OF_MIDDLES, _SLACK_OF_CORNERS = 0.01, 0.03
"""How loosely a pin is held at first. Pins that landed exactly would make the lines between them lumpy."""
_LEAST_STRETCH_OF_PATHS, _LEAST_STRETCH_OF_CELLS = 0.6, 0.45
"""How far a cell may be squeezed in any direction. Wide paths keep their width, and must still stay apart."""
_LOOSENINGS, _LOOSENING = 20, 1.8
_SLIGHT_SQUEEZE, _FULL_SQUEEZE = 0.02, 0.08
_NEAR_A_SQUEEZE = 1.1
_FURTHEST_SHIFT = 1.0
_STRONGEST_PULL = 0.45
"""How much further a middle goes, into a sharp point."""
_DEEPEST_TRACK = 0.6
_SAMPLE_STEP = 0.04
_TIE = 0.03
"""Points that are about this much further than the nearest count too."""
_SHARP_TURN = np.radians(50)
_TINY = 1e-12


def warp_to_outline(
    lattice: Lattice, inside: Bools, area: BaseGeometry, fills_cells: bool, least_stretch: float | None = None
) -> Warp | None:
    """Bend the cells to the area's outline. None if they are too many to need it."""
    corners = _corners_round(lattice, inside)
    if len(corners) > _MOST_CORNERS:
        return None
    probes = _probes_near_border(lattice, inside)
    middles = lattice.centres[lattice.outer_sides(inside) > 0]
    shifts = _within_reach(_places_on_track(area, middles) - middles)
    slack = np.full(len(middles), _SLACK_OF_MIDDLES)
    warp = _warp_without_squeezing(middles, shifts, slack, probes, least_stretch or _LEAST_STRETCH_OF_PATHS)
    if not fills_cells:
        return warp

    # The corners go on from where the middles have taken them, so that the two do not pull against each other.
    places = warp.move(corners)
    places += _within_reach(_places_on_outline(area, places) - places)
    pins = np.concatenate([middles, corners])
    shifts = np.concatenate([shifts, places - corners])
    slack = np.concatenate([slack, np.full(len(corners), _SLACK_OF_CORNERS)])
    return _warp_without_squeezing(pins, shifts, slack, probes, least_stretch or _LEAST_STRETCH_OF_CELLS)


def _within_reach(shifts: Points) -> Points:
    """A pin that is far off belongs to a part that the outline does not have, and stays where it is."""
    return np.asarray(shifts * np.clip(2 - np.abs(shifts) / _FURTHEST_SHIFT, 0, 1))


def _warp_without_squeezing(pins: Points, shifts: Points, slack: Numbers, probes: Points, least_stretch: float) -> Warp:
    """The warp through some pins. Wherever it would squeeze a probe too much, those near are held more loosely."""
    near = pairs_within(pins, probes, _NEAR_A_SQUEEZE)
    for _ in range(_LOOSENINGS):
        warp = warp_through(pins, shifts, slack)
        squeezes = least_stretch - warp.at(probes).least_stretch
        if squeezes.max(initial=0) < _SLIGHT_SQUEEZE:
            break
        # A pin is loosened by degrees, so that a rounding error cannot tell it from its mirror image.
        worst = np.zeros(len(pins))
        np.maximum.at(worst, near.points, squeezes[near.others])
        slack = slack * _LOOSENING ** np.minimum(worst / _FULL_SQUEEZE, 1)
    return warp


def _corners_round(lattice: Lattice, inside: Bools) -> Points:
    """The corners on the border of these cells, once each."""
    outer_sides = lattice.outer_sides(inside)
    rows, columns = np.nonzero(outer_sides)
    starts_an_outer_side = outer_sides[rows, columns, None] >> np.arange(lattice.sides) & 1 == 1
    corners = lattice.corners_of(rows, columns)[starts_an_outer_side]
    _, firsts = np.unique(number_points(corners), return_index=True)
    return np.asarray(corners[firsts])


def _probes_near_border(lattice: Lattice, inside: Bools) -> Points:
    """The middles and the inner doors of the outer cells and their neighbours, where the lines run."""
    is_outer = lattice.outer_sides(inside) > 0
    is_near = is_outer | (lattice.outer_sides(inside & ~is_outer) > 0)
    doors, _ = lattice.doors_of(*np.nonzero(is_near))
    is_inner = lattice.exits(inside)[is_near][:, None] >> np.arange(lattice.sides) & 1 == 1
    return np.concatenate([lattice.centres[is_near], doors[is_inner]])


def track_within(area: BaseGeometry, middles: Points) -> BaseGeometry:
    """The area, shrunk until its outline runs among the middles of the outer cells."""
    points = shapely.points(middles.real, middles.imag)
    depths = shapely.distance(area.boundary, points) * np.where(shapely.contains(area, points), 1, -1)
    return area.buffer(-float(np.clip(depths.mean(), 0, _DEEPEST_TRACK)), join_style="mitre")


def _places_on_track(area: BaseGeometry, middles: Points) -> Points:
    """The nearest place to each middle on a track within the area. Those nearest to its sharp points go into them."""
    track = track_within(area, middles)
    places = nearest_on(track, middles)
    for point in _points_of(track):
        are_nearest = _are_nearest(middles, point)
        pull = point - places[are_nearest].mean()
        places[are_nearest] += pull * min(1, _STRONGEST_PULL / max(abs(pull), _TIE))
    return places


def _places_on_outline(area: BaseGeometry, corners: Points) -> Points:
    """The nearest place to each corner on the area's outline. One that is nearest to a sharp point goes into that."""
    places = nearest_on(area, corners)
    for point in _points_of(area):
        are_nearest = _are_nearest(corners, point)
        if are_nearest.sum() == 1:
            places[are_nearest] = point
    return places


def nearest_on(area: BaseGeometry, points: Points) -> Points:
    """The place on an area's outline that is nearest to each point. A point with none near it stays where it is."""
    rings = shapely.get_rings(shapely.get_parts(area.segmentize(_SAMPLE_STEP)))
    coordinates, ring_numbers = shapely.get_coordinates(rings, return_index=True)
    corners = as_points(coordinates)
    is_a_step = np.diff(ring_numbers) == 0
    samples = (corners[1:] + corners[:-1])[is_a_step] / 2
    lengths = np.abs(np.diff(corners))[is_a_step]

    pairs = pairs_within(points, samples, 2 * _FURTHEST_SHIFT)
    distances = np.abs(pairs.steps)
    least = np.full(len(points), np.inf)
    np.minimum.at(least, pairs.points, distances)
    weights = lengths[pairs.others] * np.exp((least[pairs.points] - distances) / _TIE)
    totals = np.maximum(pairs.sum_by_point(weights).real, _TINY)
    return np.asarray(points - pairs.sum_by_point(weights * pairs.steps) / totals)


def _are_nearest(points: Points, place: complex) -> Bools:
    """Which of the points is nearest to a place, with any that tie."""
    distances = np.abs(points - place)
    return np.asarray(distances < distances.min() + _TIE)


def _points_of(area: BaseGeometry) -> Points:
    """The sharp corners at which an area points outwards."""
    points = [np.zeros(0, dtype=complex)]
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area.simplify(_SAMPLE_STEP)))):
        corners = as_points(shapely.get_coordinates(ring))[:-1]
        turns = np.angle((np.roll(corners, -1) - corners) / (corners - np.roll(corners, 1)))
        points.append(corners[turns > _SHARP_TURN])
    return np.concatenate(points)
