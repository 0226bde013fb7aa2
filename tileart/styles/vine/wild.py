"""A vine that is grown to fill a cell of any shape.

`stems.py` lays the stems along the tile's paths. The rest grows from them wherever `bed.py` finds room, the largest
first: scrolls in the clearings, then *sprigs*, which are leaves, buds and berries, and last of all tendrils.
"""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Points
from tileart.geometry.paths import Point
from tileart.geometry.shapes import CellShape, xy
from tileart.styles.bridges import Bridge
from tileart.styles.cell_outlines import cell_polygon
from tileart.styles.curves import Curve, Waypoint, coil, entry, offshoot, polar, samples, subdivide, through, waypoint
from tileart.styles.vine.bed import Bed, index_of_largest
from tileart.styles.vine.flora import FLORAS, Flora
from tileart.styles.vine.florets import corners_of, floret_radius
from tileart.styles.vine.growth import BERRY, BLOSSOM, Design, Plant
from tileart.styles.vine.motifs import Shapes
from tileart.styles.vine.stems import bloom_place, bloom_radius, forking_stems, main_stem, mark_taken, tip_stem

_GAP = 0.014
"""Between one part of the plant and the next."""
_SPRIG_GAP = 0.022
_LARGEST_SCROLL, _SMALLEST_SCROLL, _SMALLEST_FLOWER = 0.27, 0.165, 0.085
_LARGEST_TENDRIL, _SMALLEST_TENDRIL = 0.1, 0.062
"""The radii of the clearings that they need."""
_BARE_CLEARING = 0.24
"""The radius of a clearing that leaves alone would not fill."""
_LONGEST_LEAD = 0.2
"""How far from a stem a clearing may be. See `Bed.clearings`."""
_CLEARINGS_TO_TRY = 4
_PARTING = 0.16
"""How far from its root a shoot is clear of its host."""
_FLOWERS = 1.5
"""In an area of 1."""
_STALK_LENGTH, _STALK_SETBACK = 0.075, 0.035
_SITES = slice(3, -1, 2)
"""Those of a host's samples at which a sprig may grow."""
_SPRIG_ANGLES = np.radians([-135, -115, -65, -45, 45, 65, 115, 135])
"""The ways in which a sprig may point from its stem."""
_CURL = 38
"""The degrees through which a leaf's midrib turns."""
_POSY_HEADINGS = 30, 150, 270


class _Host(NamedTuple):
    """A stem or a shoot on which more may grow, and the plant that it belongs to."""

    curve: Curve
    plant: Plant


class _Sprig(NamedTuple):
    """Something that grows on a short stalk."""

    length: float
    body: tuple[tuple[float, float], ...]
    """The circles that it takes up, each as its distance from the base and its radius, in shares of the length."""
    draw: Callable[[_Host, Point, Waypoint, float, float], Shapes]
    """From its host, its root, its base, its length, and 1 or -1 for the way that it would curl."""
    most: float
    """How many there may be in an area of 1."""


def _draw_leaf(host: _Host, root: Point, base: Waypoint, length: float, clockwise: float) -> Shapes:
    return host.plant.leaf(host.curve, root, base.at, base.ahead(length), _CURL * clockwise)


def _draw_bud(host: _Host, root: Point, base: Waypoint, length: float, clockwise: float) -> Shapes:
    return host.plant.bud(host.curve, root, base.at, base.heading, 0.9 * length)


def _draw_berries(host: _Host, root: Point, base: Waypoint, length: float, clockwise: float) -> Shapes:
    return host.plant.berries(host.curve, root, base.at, base.heading)


# The bodies of sprigs.
_LEAF = (0.2, 0.19), (0.42, 0.25), (0.7, 0.18), (0.95, 0.06)
_BUD = (0.15, 0.2), (0.45, 0.38), (0.75, 0.3)
_BERRIES = (0.42, 0.55), (0.8, 0.22)
_SPRIGS = (
    _Sprig(0.29, _LEAF, _draw_leaf, most=4),
    _Sprig(0.24, _LEAF, _draw_leaf, most=3),
    _Sprig(0.19, _LEAF, _draw_leaf, most=2),
    _Sprig(0.15, _BERRIES, _draw_berries, most=0.8),
    _Sprig(0.14, _BUD, _draw_bud, most=2),
    _Sprig(0.15, _LEAF, _draw_leaf, most=2),
    _Sprig(0.115, _LEAF, _draw_leaf, most=1),
)


def _sprig_sites(hosts: list[_Host]) -> tuple[list[_Host], Points, Points]:
    """Every site from which a sprig might grow: its host, its place, and the host's direction there."""
    owners = []
    places = []
    directions = []
    for host in hosts:
        host_places, host_directions = samples(host.curve)
        places.append(host_places[_SITES])
        directions.append(host_directions[_SITES])
        owners += [host] * len(places[-1])
    return owners, np.concatenate(places), np.concatenate(directions)


def _grow_sprigs(sprig: _Sprig, count: int, hosts: list[_Host], bed: Bed) -> Shapes:
    """Up to so many sprigs of one kind, each wherever along the hosts there is most room for it."""
    owners, places, directions = _sprig_sites(hosts)
    # These have a row for each site and a column for each angle. `bodies` also has a layer for each circle.
    headings = np.outer(directions, np.exp(1j * _SPRIG_ANGLES))
    bases = places[:, None] + _STALK_LENGTH * headings
    distances, radii = sprig.length * np.array(sprig.body).T
    bodies = bases[..., None] + headings[..., None] * distances

    shapes: Shapes = ()
    for _ in range(count):
        spare_round_body = (bed.room_at(bodies) - radii - _SPRIG_GAP).min(axis=-1)
        spare = np.minimum(spare_round_body, bed.room_at(bases) - _GAP / 2)
        if spare.max() < 0:
            break
        site, angle = divmod(index_of_largest(spare), len(_SPRIG_ANGLES))
        base = waypoint(bases[site, angle], headings[site, angle])
        # The stalk leaves its host a little way back, so that it curves out to the base, and a leaf curls on that way.
        lean = headings[site, angle] / directions[site]
        root = places[site] - directions[site] * math.copysign(_STALK_SETBACK, lean.real)
        clockwise = math.copysign(1, lean.real * lean.imag)
        shapes += sprig.draw(owners[site], xy(root), base, sprig.length, clockwise)
        bed.take(np.append(bodies[site, angle], base.place), np.append(radii, _GAP))
    return shapes


class _Approach(NamedTuple):
    """How a shoot comes to wind round a clearing."""

    host: _Host
    root: Point
    start: float
    """The bearing from the clearing's centre to where the coil begins."""
    clockwise: float
    """1 or -1."""


def _approach(centre: complex, radius: float, hosts: list[_Host]) -> _Approach:
    """The way into a clearing from the nearest host. A shoot parts from it before the point where the two touch."""
    host = min(hosts, key=lambda host: np.abs(samples(host.curve)[0] - centre).min())
    places, directions = samples(host.curve)
    contact = int(np.abs(places - centre).argmin())
    if contact < len(places) / 2:  # the root needs some of the host behind it, so go from the other end
        places = places[::-1]
        directions = -directions[::-1]
        contact = len(places) - 1 - contact
    to_centre = centre - places[contact]

    # The farther off the clearing is, the longer the run that the shoot needs to turn towards it.
    lead = max(abs(to_centre) - radius, 0)
    run = 0.45 * radius + 0.7 * lead
    behind = places[: contact + 1]
    from_contact = np.abs(behind - places[contact])
    root = behind[np.abs(from_contact - run).argmin()]

    clockwise = math.copysign(1, (to_centre / directions[contact]).imag)
    touches_at = math.degrees(cmath.phase(places[contact] - centre))
    degrees_further = 65 + 100 * lead
    return _Approach(host, xy(root), touches_at + degrees_further * clockwise, clockwise)


def _has_a_clear_way(shoot: Curve, bed: Bed) -> bool:
    """Whether a shoot, once it has parted from its host, touches nothing else. It must not double back to do so."""
    places, directions = samples(shoot)
    first_chord = (shoot[1].place - places[0]) / directions[0]
    sets_out_forwards = first_chord.real > abs(first_chord) / 3
    has_parted = np.abs(places - places[0]) > _PARTING
    touches_nothing = (bed.room_at(places[has_parted]) > 0).all()
    stays_in_the_cell = bed.depth_at(places).min() > _GAP
    return bool(sets_out_forwards and touches_nothing and stays_in_the_cell)


def _grow_flower(flora: Flora, centre: complex, radius: float, hosts: list[_Host], bed: Bed) -> Shapes:
    """A flower in a clearing, or nothing if its shoot cannot get there. In a large one, a scroll winds round it."""
    approach = _approach(centre, radius, hosts)
    plant = replace(approach.host.plant, flora=flora)
    flower = xy(centre)
    outer = radius - 2 * _GAP
    is_a_scroll = radius >= _SMALLEST_SCROLL
    if is_a_scroll:
        size = (0.46 if flora.head else 0.5) * outer
        course = plant.scroll_course(_scroll(approach, flower, outer, size), flower, size)
    else:
        size = min(outer, BLOSSOM)
        course = offshoot(approach.host.curve, approach.root, [flower])
    if not _has_a_clear_way(course, bed):
        return ()

    mark_taken(bed, course, _GAP)
    bed.take(np.array([centre]), 0.85 * outer if is_a_scroll else size)
    if not is_a_scroll:
        return plant.shoot(course), *plant.blossom(course, flower, size)
    hosts.append(_Host(course, plant))
    return plant.scroll(course, flower, size)


def _scroll(approach: _Approach, flower: Point, outer: float, size: float) -> Curve:
    """A shoot that winds in from the `outer` radius, and ends under the petals of a flower whose radius is `size`."""
    turns = coil(flower, (outer, 1.43 * size), approach.start, 255 * approach.clockwise)
    end = polar(flower, 0.72 * size, approach.start + 305 * approach.clockwise)
    return offshoot(approach.host.curve, approach.root, [*turns, end])


def _grow_flower_anywhere(flora: Flora, least_radius: float, hosts: list[_Host], bed: Bed) -> Shapes:
    """A flower in the best clearing of at least this radius that its shoot can reach, or nothing if there is none."""
    for most_lead in _LONGEST_LEAD, 0:
        for centre, radius in islice(bed.clearings(_LARGEST_SCROLL, most_lead), _CLEARINGS_TO_TRY):
            if radius < least_radius:
                break
            if flower := _grow_flower(flora, centre, radius, hosts, bed):
                return flower
    return ()


def _grow_flowers(wanted: int, hosts: list[_Host], bed: Bed) -> Shapes:
    """As many flowers as are wanted and will fit, and then one more in each clearing that would look bare."""
    first_kind = FLORAS.index(hosts[0].plant.flora)
    flowers: list[Shapes] = []
    while True:
        # A large cell would look patchy with one kind, so each is of the next.
        flora = FLORAS[(first_kind + len(flowers)) % len(FLORAS)]
        least_radius = _SMALLEST_FLOWER if len(flowers) < wanted else _BARE_CLEARING
        flower = _grow_flower_anywhere(flora, least_radius, hosts, bed)
        if not flower:
            return sum(flowers, ())
        flowers.append(flower)


def _grow_tendrils(count: int, hosts: list[_Host], bed: Bed) -> Shapes:
    """Up to so many tendrils in the clearings that are left."""
    shapes: Shapes = ()
    for _ in range(count):
        centre, radius = next(bed.clearings(_LARGEST_TENDRIL))
        if radius < _SMALLEST_TENDRIL:
            break
        host, root, start, clockwise = _approach(centre, radius, hosts)
        turns = coil(xy(centre), (radius - _GAP, 0.018), start, 400 * clockwise)
        if _has_a_clear_way(offshoot(host.curve, root, turns), bed):
            shapes += host.plant.tendril(host.curve, root, turns)
        bed.take(np.array([centre]), radius)
    return shapes


def _grow_ornament(shape: CellShape, hosts: list[_Host], bed: Bed, flowers: int = 0) -> Shapes:
    """All that grows on the stems of a cell that has so many `flowers` already."""
    area = cell_polygon(shape).area
    for host in hosts:
        mark_taken(bed, host.curve, host.plant.width)
    for corner, _ in corners_of(shape):
        bed.take(np.array([corner.place]), floret_radius(shape))
    hosts = list(hosts)  # scrolls join them
    shapes = _grow_flowers(max(round(_FLOWERS * area), 1) - flowers, hosts, bed)
    for sprig in _SPRIGS:
        shapes += _grow_sprigs(sprig, math.ceil(sprig.most * area), hosts, bed)
    return shapes + _grow_tendrils(math.ceil(area), hosts, bed)


def _posy(shape: CellShape, plant: Plant) -> Design:
    """For a cell with no path: a flower, with shoots that radiate from it."""
    bed = Bed(shape)
    middle, depth = bloom_place(shape, shape.real_sides[0], bed)
    radius = bloom_radius(depth, is_in_a_coil=False)
    bed.take(np.array([middle]), radius)
    bloom = plant.flora.bloom(xy(middle), radius, _POSY_HEADINGS[0], plant.palette)
    has_room_for_shoots = depth > 1.5 * radius
    if not has_room_for_shoots:
        return Design((), bloom)

    shoots = []
    berries: Shapes = ()
    for heading in _POSY_HEADINGS:
        start = Waypoint(xy(middle), heading).shift(radius / 2)
        end = polar(xy(middle), 0.55 * (depth + radius), heading + 25)
        shoots.append(through(start, [end]))
        berries += plant.flora.berry(end, BERRY, plant.palette)
    ornament = _grow_ornament(shape, [_Host(shoot, plant) for shoot in shoots], bed, flowers=1)
    return Design((), (*map(plant.shoot, shoots), *ornament, *berries, *bloom))


def _tip(shape: CellShape, side: int, plant: Plant) -> Design:
    """For a cell in which a path ends: a stem that winds in to a large flower."""
    bed = Bed(shape)
    middle, depth = bloom_place(shape, side, bed)
    radius = bloom_radius(depth, is_in_a_coil=True)
    stem = tip_stem(shape, side, bed)
    bed.take(np.array([middle]), radius)
    ornament = _grow_ornament(shape, [_Host(stem, plant)], bed, flowers=1)
    bloom = plant.flora.bloom(xy(middle), radius, entry(stem, xy(middle), 0.85 * radius), plant.palette)
    return Design((plant.stem(subdivide(stem), ends_at_door=False),), ornament + bloom)


def grow(shape: CellShape, sides: list[int], plant: Plant) -> Design:
    """The vine in a cell whose paths leave by these sides."""
    if not sides:
        return _posy(shape, plant)
    if len(sides) == 1:
        return _tip(shape, sides[0], plant)
    bed = Bed(shape)
    main, *branches = forking_stems(shape, sides, bed)
    stems = [plant.stem(subdivide(main))]
    stems += (plant.stem(subdivide(branch), starts_at_door=False) for branch in branches)
    hosts = [_Host(stem, plant) for stem in (main, *branches)]
    return Design(tuple(stems), _grow_ornament(shape, hosts, bed))


def grow_bridge(shape: CellShape, bridge: Bridge, upper: Plant, lower: Plant) -> Design:
    """The vine in a cell where one stem passes over another."""
    bed = Bed(shape)
    upper_stem = main_stem(shape, bridge.upper, bed)
    mark_taken(bed, upper_stem, 0)
    lower_stem = main_stem(shape, bridge.lower, bed)
    ornament = _grow_ornament(shape, [_Host(upper_stem, upper), _Host(lower_stem, lower)], bed)
    above = upper.stem(subdivide(upper_stem))
    below = lower.stem_under(subdivide(lower_stem), upper_stem)
    return Design((above, *below), ornament)
