"""Fairing: drawing a knot whole, so that its cords run smoothly and follow its outline.

Tiles must fit any neighbour. So on any lattice but squares their cords wriggle, and along a mask they make a staircase.

1. The knot is *sketched* in straight lines, from door to door.
2. It is bent roughly to its outline (`outline.py`), and pinned to each sharp corner of that, to make a point. A maze
   is instead pinned at all its doors, since its route is drawn through them.
3. The sketch settles like springy cane (`springs.py`), and is made exactly as symmetric as it was (`evening.py`).
4. Smooth curves are drawn through the result.

This imports Shapely, so import it where it is used.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tileart.geometry.arrays import Cell, Ints, Points
from tileart.geometry.outlines import area_of_cells
from tileart.geometry.pinning import warp_to_outline
from tileart.geometry.plaits import CROSSING, UNCROSSED, Plait
from tileart.model.tiling import Tiling
from tileart.styles.curves import Curve, subdivide, turn_between, waypoint
from tileart.styles.knot.cords import HEAD_ON, SQUARE_SLANT, Crossing, Stretch
from tileart.styles.knot.evening import even_out
from tileart.styles.knot.outline import notches_of, outline_of, tips_of
from tileart.styles.knot.springs import Web, settle

_CLEARANCE = 0.22
"""From the outline to the middle of a cord that runs along it, in a knot of scale 1."""
_FURTHEST_TIP, _FURTHEST_NOTCH = 1.6, 1.3
"""A cord is drawn out to a corner of the outline from no further away than this."""
_DOORS_TO_A_SQUARE = 1.7
"""About how many doors a faired knot has in a square of its own scale. It needs more air than a plain plait's 2."""
_ROUNDS_FOR_ALL_SIDES, _FEWEST_ROUNDS, _MOST_ROUNDS = 24_000, 5, 24
"""A large knot settles for fewer rounds, to save time."""
_THINNER_WITHIN_CELLS = 0.7
"""A knot that cannot spread out evenly needs thinner cords."""
_MOST_SKEW = 31
"""How far a crossing's slant may be from square, in degrees."""
_TIE = 0.02
"""Places whose distances differ by less than this are equally near. A warp keeps a symmetry only to about 0.001."""


class FairStretch(NamedTuple):
    """A stretch, and the cell and the side at which it starts."""

    cell: Cell
    side: int
    stretch: Stretch


class FairKnot(NamedTuple):
    """A knot that has been faired."""

    eyes: list[list[FairStretch]]
    """The stretches round each eye that holds a cell, clockwise."""
    scale: float
    """The size of its knotwork, where that on squares is 1."""


class _Sketch(NamedTuple):
    """A stretch in straight lines."""

    arcs: list[int]
    last: int
    """The side of the plait at which it ends."""
    line: Points
    is_outermost: bool

    @property
    def first(self) -> int:
        """The side at which it starts."""
        return self.arcs[0]


_Points = dict[tuple[int, int], complex]
"""Where cords come to a point, by the number of the sketch and of the place along its line."""


class _Setting(NamedTuple):
    """A knot that is ready to settle. Its sketches and all its places are those of a knot of scale 1."""

    scale: float
    sketches: list[_Sketch]
    track: BaseGeometry
    points: _Points


@lru_cache(maxsize=4)
def fair_knot(tiling: Tiling, is_pointed: bool, keeps_to_cells: bool) -> FairKnot | None:
    """A tiling's knot, faired. None if it tangles, as one that is full of loose rings and dead ends may.

    If it `keeps_to_cells`, its crossings stay at their doors, and it has no outline to fill.
    """
    plait, doors = tiling.plait, tiling.plait_doors
    middles, _ = tiling.geometry.doors_of(*tiling.geometry.cells)
    places = middles[plait.cells, plait.sides]
    eyes = list(_sketch_eyes(plait, doors, places))
    sketches = [sketch for eye in eyes for sketch in eye]
    setting = _within_cells(tiling, sketches, places) if keeps_to_cells else _on_outline(tiling, sketches, is_pointed)
    if setting.track.is_empty:
        return None

    web, spans_by_side = _web_of(setting.sketches, setting.points, plait, doors)
    if keeps_to_cells:
        starts = {int(node): complex(span[0]) for node, span in zip(web.nodes[::2], web.spans, strict=True)}
        web = replace(web, pins=starts | web.pins)
    rounds = min(max(_ROUNDS_FOR_ALL_SIDES // len(plait), _FEWEST_ROUNDS), _MOST_ROUNDS)
    settled = settle(web, setting.track, rounds)
    if tiling.symmetry:
        settled = even_out(settled, web, tiling.symmetry, tiling.geometry.kind)
    curves = _curves_of(settled, setting.scale)
    curve_from = {side: sum((curves[span] for span in spans), ()) for side, spans in spans_by_side.items()}
    curve_to = {sketch.last: curve_from[sketch.first] for sketch in sketches}

    def crossing_at(side: int) -> Crossing:
        upper, lower = curve_from[side][0], curve_to[side][-1]
        if doors[side] != CROSSING:  # a cord that crosses nothing starts and ends here
            return Crossing(upper.turn(-HEAD_ON), HEAD_ON, HEAD_ON)
        slant = turn_between(lower.heading, upper.heading) / 2
        return Crossing(upper.turn(-slant), slant, slant)

    def finish(sketch: _Sketch) -> FairStretch:
        curve = curve_from[sketch.first]
        # Where it goes under, its coats are cut short, which takes waypoints that are close together.
        stretch = Stretch(crossing_at(sketch.first), crossing_at(sketch.last), curve[:-2] + subdivide(curve[-2:]))
        cell = divmod(int(plait.cells[sketch.first]), tiling.columns)
        return FairStretch(cell, int(plait.sides[sketch.first]), stretch)

    knot = FairKnot([list(map(finish, eye)) for eye in eyes], setting.scale)
    return None if _is_tangled(knot) else knot


def _scale_to_fill(area: BaseGeometry, tiling: Tiling) -> float:
    door_count = len(tiling.plait) / 2
    return math.sqrt(_DOORS_TO_A_SQUARE * area.area / door_count)


def _on_outline(tiling: Tiling, sketches: list[_Sketch], is_pointed: bool) -> _Setting:
    """The knot bent roughly to its outline, with points at the outline's corners if it is to have them."""
    outline = outline_of(tiling)
    scale = _scale_to_fill(outline, tiling)
    lines = [sketch.line for sketch in sketches]
    if warp := warp_to_outline(tiling.geometry, tiling.inside, outline, fills_cells=True):
        lines = np.split(warp.move(np.concatenate(lines)), np.cumsum([len(line) for line in lines])[:-1])
    sketches = [sketch._replace(line=line / scale) for sketch, line in zip(sketches, lines, strict=True)]
    outline = shapely.transform(outline, lambda points: points / scale)
    track = outline.buffer(-_CLEARANCE)
    if not is_pointed:
        return _Setting(scale, sketches, track, {})
    notches = _points_of(sketches, notches_of(outline, _CLEARANCE), _FURTHEST_NOTCH)
    return _Setting(scale, sketches, track, notches | _points_of(sketches, tips_of(track), _FURTHEST_TIP))


def _within_cells(tiling: Tiling, sketches: list[_Sketch], places: Points) -> _Setting:
    """The knot where it is, with a point at each door by which a path leaves the tiling."""
    plait = tiling.plait
    cells = area_of_cells(tiling.geometry, tiling.inside)
    scale = _THINNER_WITHIN_CELLS * _scale_to_fill(cells, tiling)
    is_a_way_out = (plait.twins < 0) & (tiling.path_sides.ravel()[plait.cells] >> plait.sides & 1 == 1)
    points = {}
    for number, sketch in enumerate(sketches):
        for count, arc in enumerate(sketch.arcs):
            if count and is_a_way_out[arc]:
                points[number, 2 * count] = places[arc] / scale
    sketches = [sketch._replace(line=sketch.line / scale, is_outermost=False) for sketch in sketches]
    track = shapely.transform(cells, lambda points: points / scale).buffer(-_CLEARANCE)
    return _Setting(scale, sketches, track, points)


def _is_tangled(knot: FairKnot) -> bool:
    """Whether any cords cross where they should not, or too obliquely to be seen to."""
    stretches = [stretch for eye in knot.eyes for _, _, stretch in eye]
    slants = np.array([stretch.start.upper_slant for stretch in stretches if stretch.start.has_two_cords])
    lines = [shapely.LineString([point.at for point in stretch.curve]) for stretch in stretches]
    has_stray_crossings = shapely.STRtree(lines).query(lines, "crosses").size or not shapely.is_simple(lines).all()
    return bool(has_stray_crossings or (np.abs(slants - SQUARE_SLANT) > _MOST_SKEW).any())


def _sketch_eyes(plait: Plait, doors: Ints, places: Points) -> Iterator[list[_Sketch]]:
    """The stretches round each eye. `places` has the middle of each side."""
    # Between crossings a line runs by the middles of its arcs, which keeps it clear of every other.
    arc_middles = (places + places[plait.following]) / 2
    next_arcs = np.where(doors == UNCROSSED, plait.twins, np.arange(len(plait)))[plait.following].tolist()
    is_visited = np.zeros(len(plait), dtype=bool)
    # Crossings come first, so that an eye starts at one if it has any.
    for first in np.argsort(doors != CROSSING, kind="stable").tolist():
        stretches: list[list[int]] = []
        arc = first
        while not is_visited[arc]:
            is_visited[arc] = True
            if doors[arc] == CROSSING or arc == first:
                stretches.append([])
            stretches[-1].append(arc)
            arc = next_arcs[arc]
        if stretches:
            yield [_sketch(arcs, next_arcs[arcs[-1]], plait, doors, places, arc_middles) for arcs in stretches]


def _sketch(arcs: list[int], last: int, plait: Plait, doors: Ints, places: Points, arc_middles: Points) -> _Sketch:
    middles = arc_middles[arcs]
    # There is a point between each two arcs as well, since that is where a mirror may lie.
    line = np.interp(np.arange(2 * len(arcs) - 1) / 2, np.arange(len(arcs)), middles)
    if doors[last] == CROSSING:
        line = np.concatenate([[places[arcs[0]]], line, [places[last]]])
    else:
        line = np.append(line, line[0])
    return _Sketch(arcs, last, line, is_outermost=bool((plait.twins[arcs] < 0).any()))


def _points_of(sketches: list[_Sketch], corners: Points, furthest: float) -> _Points:
    """A point at each of these corners, on the nearest outer cord."""
    candidates = [
        (number, along)
        for number, sketch in enumerate(sketches)
        if sketch.is_outermost
        for along in range(1, len(sketch.line) - 1)
    ]
    places = np.array([sketches[number].line[along] for number, along in candidates])
    points = {}
    for corner in corners.tolist():
        nearest = _nearest_on_one_cord(corner, places, [number for number, _ in candidates], furthest)
        if nearest:
            number, first = candidates[nearest[0]]
            _, last = candidates[nearest[-1]]
            points[number, (first + last) // 2] = corner
    return points


def _nearest_on_one_cord(corner: complex, places: Points, cords: list[int], furthest: float) -> list[int]:
    """Which of the places, all on one cord, are nearest to a corner. There may be none.

    To choose between two cords that are equally near would spoil a symmetry. Only a third, between them, will then do.
    """
    distances = np.abs(places - corner)
    rivals: tuple[complex, complex] | None = None
    for distance in np.sort(distances[distances < furthest]):
        equals = np.flatnonzero(np.abs(distances - distance) < _TIE).tolist()
        first, last = equals[0], equals[-1]
        middle = (places[first] + places[last]) / 2
        if cords[first] != cords[last]:
            rivals = rivals or (places[first], places[last])
        elif not rivals or abs(abs(middle - rivals[0]) - abs(middle - rivals[1])) < _TIE:
            return list(equals)
    return []


def _web_of(sketches: list[_Sketch], points: _Points, plait: Plait, doors: Ints) -> tuple[Web, dict[int, range]]:
    """The sketches as a web, and the spans of the stretch that starts at each side. A point divides a stretch."""
    spans: list[Points] = []
    spans_by_side = {}
    node_names: list[int] = []
    pins: dict[int, complex] = {}
    is_outermost = []
    for number, sketch in enumerate(sketches):
        tips = [along for along in range(len(sketch.line)) if (number, along) in points]
        # A node is named after the lower side of its door, and the points are numbered on from the sides.
        names = [_node_name(sketch.first, plait, doors)]
        for along in tips:
            names.append(len(plait) + len(pins))
            pins[names[-1]] = points[number, along]
        names.append(_node_name(sketch.last, plait, doors))
        spans_by_side[sketch.first] = range(len(spans), len(spans) + len(tips) + 1)
        spans += [sketch.line[start : end + 1] for start, end in pairwise([0, *tips, len(sketch.line) - 1])]
        node_names += [name for ends in pairwise(names) for name in ends]
        is_outermost += [sketch.is_outermost] * (len(tips) + 1)

    start_at = {sketch.first: 2 * spans_by_side[sketch.first][0] for sketch in sketches}
    end_at = {sketch.last: 2 * spans_by_side[sketch.first][-1] + 1 for sketch in sketches}
    onward = np.full(2 * len(spans), -1)
    for side in start_at:
        if doors[side] == CROSSING:
            twin = int(plait.twins[side])
            onward[[start_at[side], end_at[side]]] = start_at[twin], end_at[twin]
        else:
            onward[[start_at[side], end_at[side]]] = end_at[side], start_at[side]
    used_names, nodes = np.unique(node_names, return_inverse=True)
    pinned_nodes = {int(np.searchsorted(used_names, name)): place for name, place in pins.items()}
    return Web(spans, nodes, onward, pinned_nodes, np.array(is_outermost)), spans_by_side


def _node_name(side: int, plait: Plait, doors: Ints) -> int:
    return min(side, int(plait.twins[side])) if doors[side] == CROSSING else side


def _curves_of(web: Web, scale: float) -> list[Curve]:
    """A smooth curve along each span, in tiles."""
    next_to_ends = np.array([(span[1], span[-2]) for span in web.spans]).ravel()
    curves = []
    for span, (before, after) in zip(web.spans, web.onward.reshape(-1, 2).tolist(), strict=True):
        # Beyond a sharp point, the line is taken to run on as it was bending.
        previous = next_to_ends[before] if before >= 0 else span[0] - (span[1] - span[0]) ** 2 / (span[2] - span[1])
        following = next_to_ends[after] if after >= 0 else span[-1] + (span[-1] - span[-2]) ** 2 / (span[-2] - span[-3])
        links = np.diff(np.concatenate([[previous], span, [following]]))
        # This is the tangent of the circle through each bead and its two neighbours.
        directions = links[:-1] * links[1:] / (links[:-1] + links[1:])
        curves.append(tuple(map(waypoint, span * scale, directions)))
    return curves


def middle_of(eye: list[FairStretch], clearance: float) -> complex | None:
    """The centroid of an eye, or None if the eye is so hollow that this is within `clearance` of its cords."""
    ring = shapely.Polygon([point.at for _, _, stretch in eye for point in stretch.curve])
    is_clear = ring.contains(ring.centroid) and ring.exterior.distance(ring.centroid) > clearance
    return complex(*ring.centroid.coords[0]) if is_clear else None
