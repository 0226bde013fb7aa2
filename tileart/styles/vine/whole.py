"""A vine that is grown as one plant, with no regard for the edges of its tiles.

A layout whose paths form a tree can be drawn so. The cells then only guide it:

1. Each limb (`limbs.py`) becomes a stem that swings from side to side through its cells, and thins as it goes.
2. Each tip winds in to a large flower, in the clearing that is nearest.
3. Leaves, scrolls and berries fill the room that is left (`foliage.py`), right up to the grid's true outline.
4. The trunk stands on roots, or ends in a curl (`feet.py`).

Lengths are in tiles. This imports Shapely.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, product

import numpy as np
import shapely

from tileart.drawing.areas import Area, area_of_box
from tileart.drawing.pictures import Shape
from tileart.geometry import outlines
from tileart.geometry.arrays import Points, as_rows
from tileart.geometry.shapes import xy
from tileart.model.tiling import Tiling, fills_a_rectangle
from tileart.runtime.randomness import Rng
from tileart.styles.curves import Curve, Waypoint, bearing, coil, entry, polar, samples, subdivide, through, waypoint
from tileart.styles.true_outline import traced_outline
from tileart.styles.vine import feet, foliage
from tileart.styles.vine.bed import Bed, bed_over
from tileart.styles.vine.flora import FLORAS, Flora
from tileart.styles.vine.florets import whole_floret
from tileart.styles.vine.foliage import Host, Sprig
from tileart.styles.vine.growth import Plant
from tileart.styles.vine.limbs import Limb
from tileart.styles.vine.motifs import Shapes
from tileart.styles.vine.stems import best_of, mark_taken

MOST_CELLS = 400
"""A larger vine is drawn tile by tile, which is far quicker, and whose leaves are then too small to show a grid."""
_SMOOTHING = 0.8
"""The radius to which the steps of a ragged outline are rounded."""
_SWING, _CELLS_TO_A_SWING = 0.17, 3.6
_JITTER = 0.08
_LEAST_DEPTH = 0.4
"""A stem keeps so far within the outline."""
_SETBACKS = 0.6, 0.4, 0.85, 0.2, 0.05
"""How far before its fork a limb may leave its parent, the best first."""
_WRONG_SIDE = 0.008
"""How far a limb may stray to the far side of its parent as it leaves."""
_PARTING_SAMPLES = 36
_TRUNK_OF_A_TREE, _TRUNK_OF_A_VINE = 9, 5
"""The greatest width, as a multiple of the least."""
_TIP_REACH = 0.4
"""How far from the middle of its cell a tip's flower may be."""
_SMALLEST_COIL = 0.24
_BLOOM = 0.6
"""A large flower's radius, as a share of its clearing's."""
_FLOWER_COIL_LEADS = 50, 75, 100, 125
"""In degrees round a flower: how far from the stem's end its coil may begin."""
_PARTING = 0.6
"""How far from its start a tip's coil is clear of its own stem."""
_BUD_LENGTH = 0.2
_SMALL_SCROLL, _LARGE_SCROLL, _LARGEST_SCROLL = 0.17, 0.37, 0.42
_SCROLL_FOR_A_HEAD = 0.25
_TENDRIL_ROOM = 0.08, 0.12
_FLORET_ROOM = 0.115
"""All are radii of clearings."""
_LARGE_LEAVES = foliage.leaf_of(0.48, most=1), foliage.leaf_of(0.38, most=1.4)
_AREA_ALONG_A_STEM = 0.5
"""The area that a stem of length 1 has to fill with sprigs."""


def grow_whole(tiling: Tiling, limbs: list[Limb], plant: Plant, has_florets: bool) -> list[Shape]:
    """The shapes of the whole vine."""
    rng = Rng(tiling.seed)
    outline = _outline_of(tiling)
    is_a_tree = feet.stands_on_roots(tiling, limbs)
    if is_a_tree:
        limbs, outline = feet.lift_crown(limbs, tiling.frame)
    bed = bed_over(outline)
    floras = [FLORAS[place] for place in rng.order(len(FLORAS))]

    widths = _widths_of(limbs, plant.width, _TRUNK_OF_A_TREE if is_a_tree else _TRUNK_OF_A_VINE)
    stems = _lay_stems(limbs, widths, outline, bed, rng)
    wood: list[Shape] = []
    for limb, stem, stem_widths in zip(limbs, stems, widths, strict=True):
        if is_a_tree and limb.parent is None:
            wood += feet.spread_roots(stem[0], stem_widths[0], tiling.frame.bottom, plant, bed)
        elif limb.parent is None and len(stem) > 1:
            wood += feet.curl_foot(stem[0], stem_widths[0], plant, bed)

    hosts: list[Host] = []
    blooms: list[Shape] = []
    for limb, stem, stem_widths, flora in zip(limbs, stems, widths, cycle(floras)):
        limb_plant = replace(plant, flora=flora)
        ending, bloom = _wind_in_to_a_flower(stem, complex(limb.centres[-1]), limb_plant, bed)
        blooms += bloom
        host = Host(stem + ending, limb_plant, is_rooted=True, widths=_thin_out(stem_widths, len(ending), plant))
        if len(host.curve) > 1:
            wood.append(limb_plant.limb(subdivide(host.curve), host.widths))
            hosts.append(host)
    ornament = _grow_foliage(hosts, floras, bed)
    florets = _scatter_florets(bed, plant) if has_florets else []
    return [*wood, *ornament, *blooms, *florets]


def _outline_of(tiling: Tiling) -> Area:
    """The smooth shape that the tiling's cells stand for."""
    lattice = tiling.geometry
    if fills_a_rectangle(tiling):
        return area_of_box(tiling.frame)
    if shape := traced_outline(tiling):
        return shape.intersection(area_of_box(tiling.frame))
    cells = outlines.area_of_cells(lattice, tiling.inside)
    return cells.buffer(_SMOOTHING).buffer(-_SMOOTHING)


def _widths_of(limbs: list[Limb], thinnest: float, most_times: float) -> list[list[float]]:
    """The width of each limb's stem at each of its waypoints.

    By Leonardo's rule, it goes with the square root of the load. A large plant thickens more slowly, to stay in bounds.
    """
    greatest_load = max(int(limb.loads[0]) for limb in limbs)
    power = min(0.5, math.log(most_times) / math.log(greatest_load + 1))
    widths = []
    for limb in limbs:
        # A limb starts on its parent, before its first cell, and its tip's cell is left to the flower.
        loads = limb.loads if limb.parent is None else np.append(limb.loads[0], limb.loads)
        widths.append((thinnest * loads[: max(len(loads) - 1, 1)] ** power).tolist())
    return widths


def _thin_out(widths: list[float], more: int, plant: Plant) -> tuple[float, ...]:
    """A stem's widths, and those at so many more waypoints, of which the last is its tip."""
    ending = np.linspace(widths[-1], plant.tip_width, more + 1)[:-1]
    return *widths[:-1], *ending.tolist(), plant.tip_width


def _lay_stems(limbs: list[Limb], widths: list[list[float]], outline: Area, bed: Bed, rng: Rng) -> list[Curve]:
    """For each limb, its stem as far as the cell before its tip. That of a lone cell is just its starting point."""
    room = outline.buffer(-_LEAST_DEPTH)
    stems: list[Curve] = []
    for limb, stem_widths in zip(limbs, widths, strict=True):
        if limb.parent is None:
            # A trunk sets out halfway between upwards and towards its second cell.
            onward = limb.centres[min(1, len(limb.centres) - 1)] - limb.centres[0]
            start = waypoint(limb.centres[0], np.sign(onward) - 1.2j)
            stem = _stem_from(start, _nudge_into(room, _swing(limb.centres, rng)))
        else:
            fork = complex(limbs[limb.parent].centres[limb.fork])
            points = _nudge_into(room, _swing(np.append(fork, limb.centres), rng))
            stem = _branch_from(stems[limb.parent], fork, points)
        if len(stem) > 1:
            mark_taken(bed, stem, *stem_widths)
        stems.append(stem)
    return stems


def _stem_from(start: Waypoint, points: Points) -> Curve:
    return through(start, [*map(xy, points.tolist())]) if len(points) else (start,)


def _branch_from(parent: Curve, fork: complex, points: Points) -> Curve:
    """A stem through these points that leaves its parent a little before the fork, and does not cross back over it."""
    if len(parent) == 1:
        return _stem_from(parent[0], points)
    places, directions = samples(parent)
    nearest = int(np.abs(places - fork).argmin())
    behind = np.abs(places[: nearest + 1] - places[nearest])
    roots = [int(np.abs(behind - setback).argmin()) for setback in _SETBACKS]
    stems = [_stem_from(waypoint(places[root], directions[root]), points) for root in roots]
    if not len(points):
        return stems[0]

    def straying(stem: Curve) -> float:
        parting = samples(stem)[0][:_PARTING_SAMPLES]
        beside = np.abs(parting[:, None] - places).argmin(axis=1)
        offsets = ((parting - places[beside]) / directions[beside]).imag
        return max(float((-np.sign(offsets[-1]) * offsets).max().round(6)), _WRONG_SIDE)

    return min(stems, key=straying)


def _swing(guides: Points, rng: Rng) -> Points:
    """All but the first and the last of these points, with their corners eased and a wave added."""
    before, points, after = guides[:-2], guides[1:-1], guides[2:]
    eased = (before + 3 * points + after) / 5
    phases = 2 * np.pi * (np.arange(len(points)) / _CELLS_TO_A_SWING + rng.below(100) / 100)
    sideways = 1j * np.sign(after - before)
    jitter = _JITTER * np.exp(2j * np.pi * rng.many_below(len(points), 100) / 100)
    return np.asarray(eased + _SWING * np.sin(phases) * sideways + jitter)


def _nudge_into(area: Area, points: Points) -> Points:
    """The points, with any that are just outside the area moved on to its outline."""
    if area.is_empty or not len(points):
        return points
    ways_in = shapely.get_coordinates(shapely.shortest_line(shapely.points(as_rows(points)), area))[1::2]
    moved = ways_in[:, 0] + 1j * ways_in[:, 1]
    return np.where(np.abs(moved - points) < _LEAST_DEPTH, moved, points)


def _wind_in_to_a_flower(stem: Curve, tip: complex, plant: Plant, bed: Bed) -> tuple[Curve, Shapes]:
    """The waypoints of a coil on a stem's end, and the flower in that. With no room for one, the stem bears a bud."""
    middle, room = bed.clearing_near(tip, _TIP_REACH)
    centre = xy(middle)
    radius = _BLOOM * room
    if room >= _SMALLEST_COIL:
        choices = []
        for way in -1, 1:
            for lead in _FLOWER_COIL_LEADS:
                start = bearing(centre, stem[-1].at) + way * lead
                turns = coil(centre, (0.9 * room, 1.2 * radius), start, way * 200)
                choices.append(through(stem[-1], [*turns, polar(centre, 0.75 * radius, start + way * 255)]))
        ending = best_of(choices, bed, is_branch=True)
        if foliage.has_a_clear_way(ending, bed, _PARTING):
            mark_taken(bed, ending, plant.width)
            bed.take(np.array([middle]), radius)
            heading = entry(ending, centre, 0.85 * radius)
            return ending[1:], plant.flora.bloom(centre, radius, heading, plant.palette)
    if len(stem) == 1:
        return (), ()
    bed.take(np.array([complex(*stem[-1].ahead(_BUD_LENGTH / 2))]), 0.4 * _BUD_LENGTH)
    return (), plant.flora.bud(stem[-1], _BUD_LENGTH, plant.palette)


def _grow_foliage(hosts: list[Host], floras: list[Flora], bed: Bed) -> list[Shape]:
    """Large leaves on the stems, scrolls in the clearings between, and then ever smaller sprigs on all these."""
    if not hosts:
        return []
    shapes: list[Shape] = []
    kinds = cycle(floras)

    def grow_scrolls(least_radius: float) -> None:
        for centre, radius in bed.every_clearing(least_radius, _LARGEST_SCROLL):
            flora = next(kinds)
            if radius < _SCROLL_FOR_A_HEAD:
                flora = flora._replace(head=None)
            shapes.extend(foliage.grow_flower(flora, centre, radius, hosts, bed))

    def grow_sprigs(sprigs: Sequence[Sprig]) -> None:
        for sprig, host in product(sprigs, hosts):
            count = math.ceil(sprig.most * _length_of(host.curve) * _AREA_ALONG_A_STEM)
            shapes.extend(foliage.grow_sprigs(sprig, count, [host], bed))

    grow_scrolls(_LARGE_SCROLL)
    for centre, radius in bed.every_clearing(_LARGE_SCROLL, _LARGEST_SCROLL):
        shapes += foliage.grow_twig(next(kinds), centre, radius, hosts, bed)
    grow_sprigs(_LARGE_LEAVES)
    grow_scrolls(_SMALL_SCROLL)
    grow_sprigs(foliage.SPRIGS)
    for centre, radius in bed.every_clearing(*_TENDRIL_ROOM):
        shapes += foliage.grow_tendril(centre, radius, hosts, bed)
    return shapes


def _length_of(curve: Curve) -> float:
    places, _ = samples(curve)
    return float(np.abs(np.diff(places)).sum())


def _scatter_florets(bed: Bed, plant: Plant) -> list[Shape]:
    """A small flower in each gap that nothing could reach."""
    shapes: list[Shape] = []
    for centre, _ in bed.every_clearing(_FLORET_ROOM, _FLORET_ROOM):
        shapes += whole_floret(xy(centre), 0.7 * _FLORET_ROOM, plant.palette)
        bed.take(np.array([centre]), 1.5 * _FLORET_ROOM)
    return shapes
