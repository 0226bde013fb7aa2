"""What grows from a vine's stems, wherever `bed.py` finds room.

A *scroll* is a shoot that winds in to a flower in a clearing, and a *tendril* is a bare coil. A *sprig* is a leaf, a
bud or a bunch of berries.
"""

import cmath
import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Points
from tileart.geometry.paths import Point
from tileart.geometry.shapes import xy
from tileart.styles.curves import Curve, Waypoint, coil, offshoot, polar, samples, waypoint, widths_along
from tileart.styles.vine.bed import Bed, index_of_largest
from tileart.styles.vine.flora import Flora, young_leaf
from tileart.styles.vine.growth import BLOSSOM, HEAD_LENGTH, Plant
from tileart.styles.vine.motifs import Shapes
from tileart.styles.vine.stems import mark_taken

GAP = 0.014
"""Between one part of the plant and the next."""
_SPRIG_GAP = 0.022
_SMALLEST_SCROLL = 0.165
"""The radius of the clearing that it needs."""
_PARTING = 0.16
"""How far from its root a shoot is clear of its host."""
_PARTING_FROM_A_LIMB = 0.3
_STALK_LENGTH, _STALK_SETBACK = 0.075, 0.035
_STALK_LEEWAY = 0.02
_STALK_SHARE, _GAP_SHARE = 0.3, 0.105
"""A large leaf's stalk and the gap round it, as shares of its length."""
_SITES = slice(3, -1, 2)
"""Those of a host's samples at which a sprig may grow."""
_LEAST_SAMPLES_BEHIND = 6
_SPRIG_ANGLES = np.radians([-135, -115, -65, -45, 45, 65, 115, 135])
"""The ways in which a sprig may point from its stem."""
_FARTHEST_TENDRIL = 0.45
"""From its root to the middle of its coil."""
_FORWARD_ANGLES = np.radians([-65, -48, -34, 34, 48, 65])
_CURL = 38
"""The degrees through which a leaf's midrib turns."""
_GROWN_LEAF = 0.17
"""The least length at which a leaf has its variant's own shape."""
_HANGING = 0.45
"""The least sine of the angle below the level at which a head seems to hang."""
_HEAD = (0.3, 0.44), (0.72, 0.44)
"""The circles that a tulip or a bunch of grapes takes up, as in `Sprig.body`."""


class Host(NamedTuple):
    """A stem or a shoot on which more may grow, and the plant that it belongs to."""

    curve: Curve
    plant: Plant
    is_rooted: bool = False
    """Whether its curve starts at the root's end, so that all must grow forwards. In a tile, either end may be that."""
    widths: tuple[float, ...] = ()
    """If it tapers, its widths, spread evenly from its start to its end."""


class Sprig(NamedTuple):
    """Something that grows on a short stalk."""

    length: float
    body: tuple[tuple[float, float], ...]
    """The circles that it takes up, each as its distance from the base and its radius, in shares of the length."""
    draw: Callable[[Host, Point, Waypoint, float, float], Shapes]
    """From its host, its root, its base, its length, and 1 or -1 for the way that it would curl."""
    most: float
    """How many there may be in an area of 1."""
    curl: float = 0
    """The degrees through which it turns, which swing its middle out to one side."""


def _draw_leaf(host: Host, root: Point, base: Waypoint, length: float, clockwise: float) -> Shapes:
    plant = host.plant
    if length < _GROWN_LEAF:
        plant = replace(plant, flora=plant.flora._replace(leaf=young_leaf))
    return plant.leaf(host.curve, root, base.at, base.ahead(length), _CURL * clockwise)


def _draw_bud(host: Host, root: Point, base: Waypoint, length: float, clockwise: float) -> Shapes:
    return host.plant.bud(host.curve, root, base.at, base.heading, 0.9 * length)


def _draw_berries(host: Host, root: Point, base: Waypoint, length: float, clockwise: float) -> Shapes:
    return host.plant.berries(host.curve, root, base.at, base.heading)


# The bodies of sprigs.
_LEAF = (0.22, 0.25), (0.46, 0.27), (0.7, 0.21), (0.92, 0.08)
_BUD = (0.15, 0.2), (0.45, 0.38), (0.75, 0.3)
_BERRIES = (0.42, 0.55), (0.8, 0.22)


def leaf_of(length: float, most: float = 0) -> Sprig:
    """The sprig that is a leaf of this length."""
    return Sprig(length, _LEAF, _draw_leaf, most, _CURL)


SPRIGS = (
    leaf_of(0.29, most=4),
    leaf_of(0.24, most=3),
    leaf_of(0.19, most=2),
    Sprig(0.15, _BERRIES, _draw_berries, most=0.8),
    Sprig(0.14, _BUD, _draw_bud, most=2),
    leaf_of(0.15, most=2),
    leaf_of(0.115, most=1),
)


def _sprig_sites(hosts: list[Host]) -> tuple[list[Host], Points, Points]:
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


def grow_sprigs(sprig: Sprig, count: int, hosts: list[Host], bed: Bed) -> Shapes:
    """Up to so many sprigs of one kind, each wherever along the hosts there is most room for it."""
    owners, places, directions = _sprig_sites(hosts)
    # These have a row for each site and a column for each angle. `bodies` also has a layer for each circle.
    angles = _FORWARD_ANGLES if hosts[0].is_rooted else _SPRIG_ANGLES
    headings = np.outer(directions, np.exp(1j * angles))
    bases = places[:, None] + max(_STALK_LENGTH, _STALK_SHARE * sprig.length) * headings
    shares, radii = np.array(sprig.body).T
    radii = sprig.length * radii
    clockwise = np.sign(np.sin(2 * angles))  # it curls on the way that its stalk has turned
    swings = np.outer(clockwise, shares * (1 - shares)) * math.radians(sprig.curl) / 2
    bodies = bases[..., None] + headings[..., None] * sprig.length * (shares - 1j * swings)
    # Something else is in a stalk's way if its middle has less room than its host leaves it.
    stalk_middles = (places[:, None] + 2 * bases) / 3
    from_the_host = np.abs(((stalk_middles - places[:, None]) / directions[:, None]).imag)
    stalk_clearances = np.minimum(from_the_host + bed.room_at(places)[:, None] - _STALK_LEEWAY, GAP)

    shapes: Shapes = ()
    for _ in range(count):
        spare_round_body = (bed.room_at(bodies) - radii - max(_SPRIG_GAP, _GAP_SHARE * sprig.length)).min(axis=-1)
        spare = np.minimum(spare_round_body, bed.room_at(bases) - GAP / 2)
        spare[bed.room_at(stalk_middles) < stalk_clearances] = -1
        if spare.max() < 0:
            break
        site, angle = divmod(index_of_largest(spare), len(angles))
        base = waypoint(bases[site, angle], headings[site, angle])
        # The stalk leaves its host a little way back, so that it curves out to the base.
        root = places[site] - directions[site] * math.copysign(_STALK_SETBACK, math.cos(angles[angle]))
        shapes += sprig.draw(owners[site], xy(root), base, sprig.length, float(clockwise[angle]))
        stalk = [stalk_middles[site, angle], base.place]
        bed.take(np.append(bodies[site, angle], stalk), np.append(radii, [GAP, GAP]))
    return shapes


class _Approach(NamedTuple):
    """How a shoot comes to wind round a clearing."""

    host: Host
    plant: Plant
    """The host's, with shoots that suit its width at the root."""
    root: Point
    start: float
    """The bearing from the clearing's centre to where the coil begins."""
    clockwise: float
    """1 or -1."""


def _approach(centre: complex, radius: float, hosts: list[Host]) -> _Approach:
    """The way into a clearing from the nearest host. A shoot parts from it before the point where the two touch."""
    host = min(hosts, key=lambda host: np.abs(samples(host.curve)[0] - centre).min())
    places, directions = samples(host.curve)
    widths = widths_along(host.widths or [host.plant.width], len(places))
    contact = int(np.abs(places - centre).argmin())
    least_behind = _LEAST_SAMPLES_BEHIND if host.is_rooted else len(places) / 2
    if contact < least_behind:  # the root needs some of the host behind it, so go from the other end
        places = places[::-1]
        directions = -directions[::-1]
        widths = widths[::-1]
        contact = len(places) - 1 - contact
    to_centre = centre - places[contact]

    # The farther off the clearing is, the longer the run that the shoot needs to turn towards it.
    lead = max(abs(to_centre) - radius, 0)
    run = 0.45 * radius + 0.7 * lead
    behind = places[: contact + 1]
    from_contact = np.abs(behind - places[contact])
    root = np.abs(from_contact - run).argmin()
    plant = host.plant.on_a_stem_of(float(widths[root]))

    clockwise = math.copysign(1, (to_centre / directions[contact]).imag)
    touches_at = math.degrees(cmath.phase(places[contact] - centre))
    degrees_further = 65 + 100 * lead
    return _Approach(host, plant, xy(places[root]), touches_at + degrees_further * clockwise, clockwise)


def has_a_clear_way(shoot: Curve, bed: Bed, parting: float = _PARTING) -> bool:
    """Whether a shoot, once it has parted from its host, touches nothing else. It must not double back to do so."""
    places, directions = samples(shoot)
    first_chord = (shoot[1].place - places[0]) / directions[0]
    sets_out_forwards = first_chord.real > abs(first_chord) / 3
    has_parted = np.abs(places - places[0]) > parting
    touches_nothing = (bed.room_at(places[has_parted]) > 0).all()
    stays_in_the_cell = bed.depth_at(places).min() > GAP
    return bool(sets_out_forwards and touches_nothing and stays_in_the_cell)


def grow_flower(flora: Flora, centre: complex, radius: float, hosts: list[Host], bed: Bed) -> Shapes:
    """A flower in a clearing, or nothing if its shoot cannot get there. In a large one, a scroll winds round it."""
    approach = _approach(centre, radius, hosts)
    plant = replace(approach.plant, flora=flora)
    flower = xy(centre)
    outer = radius - 2 * GAP
    is_a_scroll = radius >= _SMALLEST_SCROLL
    if is_a_scroll:
        size = (0.42 if flora.head else 0.5) * outer
        course = plant.scroll_course(_scroll(approach, flower, outer, size), flower, size)
        if flora.head and flora.head_hangs and approach.host.is_rooted and course[-1].direction.imag < _HANGING:
            return grow_flower(flora._replace(head=None), centre, radius, hosts, bed)
    else:
        size = min(outer, BLOSSOM)
        course = offshoot(approach.host.curve, approach.root, [flower])
    if not has_a_clear_way(course, bed, _PARTING_FROM_A_LIMB if approach.host.is_rooted else _PARTING):
        return ()

    mark_taken(bed, course, GAP)
    bed.take(np.array([centre]), 0.85 * outer if is_a_scroll else size)
    if not is_a_scroll:
        return plant.shoot(course), *plant.blossom(course, flower, size)
    if flora.head:
        distances, radii = HEAD_LENGTH * size * np.array(_HEAD).T
        bed.take(course[-1].place + distances * course[-1].direction, radii)
    hosts.append(Host(course, plant, approach.host.is_rooted, plant.shoot_widths))
    return plant.scroll(course, flower, size)


def _scroll(approach: _Approach, flower: Point, outer: float, size: float) -> Curve:
    """A shoot that winds in from the `outer` radius, and ends under the petals of a flower whose radius is `size`."""
    turns = coil(flower, (outer, 1.43 * size), approach.start, 255 * approach.clockwise)
    end = polar(flower, 0.72 * size, approach.start + 305 * approach.clockwise)
    return offshoot(approach.host.curve, approach.root, [*turns, end])


def grow_twig(flora: Flora, centre: complex, radius: float, hosts: list[Host], bed: Bed) -> Shapes:
    """A shoot into a clearing, with a bud on its end, or nothing if it cannot get there. It joins the hosts."""
    approach = _approach(centre, 2 * radius, hosts)
    course = offshoot(approach.host.curve, approach.root, [xy(centre)])
    if not has_a_clear_way(course, bed, _PARTING_FROM_A_LIMB):
        return ()
    plant = replace(approach.plant, flora=flora)
    mark_taken(bed, course, GAP)
    bed.take(np.array([complex(*course[-1].ahead(radius / 4))]), radius / 4)
    hosts.append(Host(course, plant, is_rooted=True, widths=plant.shoot_widths))
    return plant.shoot(course), *flora.bud(course[-1], radius / 2, plant.palette)


def grow_tendril(centre: complex, radius: float, hosts: list[Host], bed: Bed) -> Shapes:
    """A tendril in a clearing, or nothing if it cannot get there."""
    host, plant, root, start, clockwise = _approach(centre, radius, hosts)
    turns = coil(xy(centre), (radius - GAP, 0.018), start, 400 * clockwise)
    course = offshoot(host.curve, root, turns)
    if abs(centre - complex(*root)) > _FARTHEST_TENDRIL or not has_a_clear_way(course, bed):
        return ()
    mark_taken(bed, course, GAP)
    bed.take(np.array([centre]), radius)
    return plant.tendril(host.curve, root, turns)
