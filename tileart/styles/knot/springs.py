"""Letting a knot settle, as if its cords were springy cane that is pinned together at the crossings.

Each cord is a chain of beads, and two cords share a bead where they cross. At every step the beads feel four forces:

1. Stiffness evens out each cord's bends, and a spring keeps it near the length that it starts with.
2. Beads that come near each other push apart. That keeps the eyes open and the crossings square.
3. The *track*, a line just within the knot's outline, holds them in.
4. The outermost cords are drawn out to the track, so that they show its shape.

The forces are the same for a bead and for its images, so a symmetric knot stays so. Lengths are those of a knot of
scale 1. This imports Shapely, so import it where it is used.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tileart.geometry.arrays import Bools, Ints, Points, as_points, as_rows
from tileart.styles.curves import distances_along

_BEAD_SPACING = 0.3
_FEWEST_LINKS = 2
_STIFFNESS = 0.0025
_SHORTEST_LEVER = 0.26
"""Shorter links are no stiffer than one of this length, or they would shake."""
_EVENING = 0.1
_SPRING = 0.008
_SLACK, _SHORTEST_SPAN = 0.85, 0.7
"""A span would like to have this share of the length that it starts with, or else this length."""
_PUSH, _PUSH_REACH = 0.085, 0.52
_PULL_TO_TRACK, _PULL_REACH = 0.12, 0.3
_RUN_IN = 0.9
"""How far from a crossing a cord feels the whole pull of the track."""
_HOLD = 0.5
_MOMENTUM = 0.9
_LONGEST_STEP = 0.025
"""It keeps a bead from jumping over a cord."""
_STEPS_IN_A_ROUND = 20
"""The beads are spaced out afresh for each round, and their neighbours found."""
_NEIGHBOUR_MARGIN = 0.1
_HAIR = 1e-4 + 0.4e-4j
"""A tiny step that lies along no mirror."""


@dataclass(frozen=True, eq=False)
class Web:
    """Lengths of cord, or *spans*, that are tied together at *nodes*. Span n has the ends 2n and 2n + 1."""

    spans: list[Points]
    nodes: Ints
    """For each end, its node."""
    onward: Ints
    """For each end, the end from which its cord runs smoothly on, or -1 at a sharp point."""
    pins: dict[int, complex]
    """Where some of the nodes must go."""
    is_outermost: Bools
    """For each span, whether it passes the border."""


class _Beads(NamedTuple):
    """A web as beads. The nodes come first."""

    places: Points
    chains: list[Ints]
    """For each span, its beads."""
    bends: Ints
    """Three rows: the bead before, a bead at which a cord resists bending, and the bead after."""


def settle(web: Web, track: BaseGeometry, rounds: int) -> Web:
    """The web after so many rounds of settling within the track."""
    shapely.prepare(track)
    rest_lengths = np.array([max(_SLACK * distances_along(span)[-1], _SHORTEST_SPAN) for span in web.spans])
    for _ in range(rounds):
        beads = _thread_beads(web)
        places = _run_round(beads, web, rest_lengths, track)
        web = replace(web, spans=[places[chain] for chain in beads.chains])
    return web


def _thread_beads(web: Web) -> _Beads:
    """Evenly spaced beads along every span."""
    count = int(web.nodes.max()) + 1
    at_nodes = np.zeros(count, dtype=complex)
    at_nodes[web.nodes] = [place for span in web.spans for place in (span[0], span[-1])]
    places = [at_nodes]
    chains = []
    for span, (first, last) in zip(web.spans, web.nodes.reshape(-1, 2).tolist(), strict=True):
        distances = distances_along(span)
        links = max(round(distances[-1] / _BEAD_SPACING), _FEWEST_LINKS)
        places.append(np.interp(np.arange(1, links) * (distances[-1] / links), distances, span))
        chains.append(np.array([first, *range(count, count + links - 1), last]))
        count += links - 1

    within_spans = [
        np.concatenate([chain[offset : len(chain) - 2 + offset] for chain in chains]) for offset in range(3)
    ]
    next_to_ends = np.array([(chain[1], chain[-2]) for chain in chains]).ravel()
    ends = np.flatnonzero(web.onward > np.arange(len(web.onward)))
    at_ends = [next_to_ends[ends], web.nodes[ends], next_to_ends[web.onward[ends]]]
    return _Beads(np.concatenate(places), chains, np.hstack([within_spans, at_ends]))


def _near_pairs(beads: _Beads) -> Ints:
    """Two rows of beads that may come near each other, but not merely by being close together on one cord."""
    points = np.asarray(shapely.points(as_rows(beads.places)))
    first, second = shapely.STRtree(points).query(points, "dwithin", _PUSH_REACH + _NEIGHBOUR_MARGIN)
    before, middle, after = beads.bends
    linked = np.sort([np.concatenate([before, middle, before]), np.concatenate([middle, after, after])], axis=0)
    is_linked = np.isin(first * len(points) + second, linked[0] * len(points) + linked[1])
    return np.stack([first, second])[:, (first < second) & ~is_linked]


def _nearest_on_track(places: Points, track: BaseGeometry) -> tuple[Points, Points]:
    """For each place, the nearest point of the track and the way inwards from there."""
    # A bead on a mirror may have two nearest points. Looking from a hair to each side finds both, to take their mean.
    either_side = shapely.points(as_rows(np.concatenate([places + _HAIR, places - _HAIR])))
    lines = shapely.shortest_line(track.boundary, either_side)
    nearest = as_points(shapely.get_coordinates(lines))[::2].reshape(2, -1).mean(axis=0)
    is_within = shapely.contains_xy(track, places.real, places.imag)
    return nearest, np.sign(places - nearest) * np.where(is_within, 1, -1)


def _sum_by_bead(beads: Ints, forces: Points, count: int) -> Points:
    return np.asarray(np.bincount(beads, forces.real, count) + 1j * np.bincount(beads, forces.imag, count))


def _bending_forces(places: Points, bends: Ints) -> Points:
    """The forces of a bent spring, whose energy at a bead is the square of its turn there, over its length."""
    before, middle, after = bends
    arriving = places[middle] - places[before]
    leaving = places[after] - places[middle]
    turns = np.angle(leaving * arriving.conj())
    lever_before = np.abs(arriving).clip(min=_SHORTEST_LEVER)
    lever_after = np.abs(leaving).clip(min=_SHORTEST_LEVER)
    curvatures = 2 * turns / (lever_before + lever_after)
    # Each link is turned to straighten the bend, and lengthened to ease it. The two also even out their lengths.
    easing = _STIFFNESS * curvatures**2 / 4
    evening = _EVENING * (np.abs(leaving) - np.abs(arriving))
    on_before = -np.sign(arriving) * (1j * _STIFFNESS * curvatures / lever_before + easing + evening)
    on_after = -np.sign(leaving) * (1j * _STIFFNESS * curvatures / lever_after - easing + evening)
    return _sum_by_bead(bends.ravel(), np.concatenate([on_before, -on_before - on_after, on_after]), len(places))


def _run_round(beads: _Beads, web: Web, rest_lengths: NDArray[np.float64], track: BaseGeometry) -> Points:
    """Where the beads are after one round."""
    places = beads.places
    count = len(places)
    link_starts = np.concatenate([chain[:-1] for chain in beads.chains])
    link_ends = np.concatenate([chain[1:] for chain in beads.chains])
    link_counts = [len(chain) - 1 for chain in beads.chains]
    link_lengths = np.repeat(rest_lengths / link_counts, link_counts)
    first, second = _near_pairs(beads)
    on_track, inwards = _nearest_on_track(places, track)
    pulls_to_track = np.zeros(count)
    for span in np.flatnonzero(web.is_outermost):
        chain = beads.chains[span]
        # A cord leaves the track gently as it nears a crossing.
        from_an_end = np.minimum(np.arange(len(chain)), np.arange(len(chain))[::-1]) * _BEAD_SPACING
        pulls_to_track[chain] = _PULL_TO_TRACK * (from_an_end / _RUN_IN).clip(max=1) ** 3
    pinned = np.array(list(web.pins), dtype=int)
    pins = np.array(list(web.pins.values()), dtype=complex)

    speeds = np.zeros_like(places)
    for _ in range(_STEPS_IN_A_ROUND):
        forces = _bending_forces(places, beads.bends)

        links = places[link_ends] - places[link_starts]
        pulls = _SPRING * np.sign(links) * (np.abs(links) / link_lengths - 1)
        forces += _sum_by_bead(link_starts, pulls, count) - _sum_by_bead(link_ends, pulls, count)

        gaps = places[first] - places[second]
        pushes = _PUSH * np.sign(gaps) * (1 - np.abs(gaps) / _PUSH_REACH).clip(min=0) ** 2
        forces += _sum_by_bead(first, pushes, count) - _sum_by_bead(second, pushes, count)

        depths = ((places - on_track) * inwards.conj()).real
        forces -= inwards * (_HOLD * depths.clip(max=0) + pulls_to_track * depths.clip(0, _PULL_REACH))

        speeds = _MOMENTUM * speeds + forces
        speeds[pinned] = pins - places[pinned]
        speeds = np.sign(speeds) * np.abs(speeds).clip(max=_LONGEST_STEP)
        places = places + speeds
    return places
