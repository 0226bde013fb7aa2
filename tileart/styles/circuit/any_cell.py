"""Circuits for a cell of any shape. The bus follows the cell's courses, and its parts shrink with the lattice's room.

Squares have layouts of their own in `squares.py`, whose traces keep to 45 degrees.
"""

import cmath
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import as_points, as_rows
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, CellShape, xy
from tileart.geometry.strands import sample_evenly
from tileart.runtime.randomness import Rng
from tileart.styles.bridges import cut_line, distances_to
from tileart.styles.circuit import parts
from tileart.styles.circuit.parts import LANES, PITCH, Circuit, Materials, Mounted
from tileart.styles.courses import OVERSHOOT, course, lines_above, rims, room_in, spoke, way_to_tip

_BRIDGE_GAP = 0.28
"""From the middle of the upper bus to the vias of the lower one, in a square."""
_VIA_RADIUS = 0.05
_CHIP_INSETS = 0.5, 0.35, 0.27, 0.2, 0.15
"""From a cell's outline to its chip, in a square. The largest that leaves room for every pin is taken."""
_DEEPEST_CHIP = 0.48
"""The most that such an inset may be, as a share of the depth of the cell's centre."""
_PIN_LENGTH, _PIN_WIDTH = 0.09, 0.07
_LEAST_SPACING = 0.1
"""Between the middles of two traces, in a square."""
_ROOM_FOR_A_SPARE_PART = 0.17
_TO_A_SPARE_PART = 0.7
"""As a share of the way from a cell's centre to a corner."""
_SMALLEST_SPARE_PART = 0.8
"""Spare parts shrink no further than this, or they would be mere specks."""


def lay_out(shape: CellShape, sides: Sequence[int], materials: Materials, choice: int) -> Circuit:
    """One of the ways to join these sides."""
    if not sides:
        part = parts.mounting_hole(materials) if choice == 0 else _mount(parts.wired_resistor(materials), 0, 2)
        depth = float(distances_to(np.array(CENTRE), shape.outline))
        return Circuit((), _mount(part, CENTRE, min(2 * depth, room_in(shape))))
    if len(sides) == 1:
        return _dead_end(shape, sides[0], materials, choice)
    if len(sides) == 2:
        return _bus(shape, sides[0], sides[1], materials, choice)
    if chip := _chip_for(shape):
        return _wire_chip(chip, shape, sides, materials)
    return _fork(shape, sides, materials)


def separate_buses(shape: CellShape, lowest_first: Sequence[tuple[int, int]], materials: Materials) -> list[Circuit]:
    """A bus between each pair of sides. To pass under another, one dives through vias to the board's back."""
    room = room_in(shape)
    circuits = []
    for height, sides in enumerate(lowest_first):
        traces = _lanes(shape, *sides)
        if above := lines_above(shape, sides, lowest_first[height + 1 :]):
            traces = tuple(paths.subpaths(cut_line(sum(traces, ()), 0, above, _BRIDGE_GAP * room)))
        ends = [complex(*points[-1]) for trace in traces for _, points in (trace[0], trace[-1])]
        inner_ends = [end for end in ends if distances_to(np.array(end), shape.outline) > _VIA_RADIUS * room]
        circuits.append(Circuit(traces, _vias(materials, inner_ends, room)))
    return circuits


def _mount(part: Mounted, at: complex, scale: float, degrees: float = 0) -> Mounted:
    return tuple(shape.place(xy(at), scale, degrees) for shape in part)


def _vias(materials: Materials, places: Sequence[complex], room: float) -> Mounted:
    return sum((_mount(parts.via(materials), place, room) for place in places), ())


def _lanes(shape: CellShape, first: int, last: int) -> tuple[Path, ...]:
    return tuple(course(shape, first, last, lane * room_in(shape)) for lane in LANES)


def _way_in(shape: CellShape, side: int, lane: float) -> Path:
    """A trace from a door to the depth of its `tip`."""
    return way_to_tip(shape, side, lane * room_in(shape))


def _dead_end(shape: CellShape, side: int, materials: Materials, choice: int) -> Circuit:
    room = room_in(shape)
    traces = tuple(_way_in(shape, side, lane) for lane in LANES)
    ends = [complex(*trace[-1][1][-1]) for trace in traces]
    has_room = distances_to(np.array(ends[1]), shape.outline) > 0.3 * room
    if choice % 4 == 2 and has_room:
        degrees = math.degrees(cmath.phase(ends[2] - ends[0]))
        return Circuit(traces, _mount(parts.header(materials, LANES), ends[1], room, degrees))
    if choice % 2 and has_room:
        return Circuit(traces, _mount(parts.capacitor(materials), ends[1], room))
    return Circuit(traces, _vias(materials, ends, room))


def _bus(shape: CellShape, first: int, last: int, materials: Materials, choice: int) -> Circuit:
    """Three traces from one side to another, now and then with a resistor in the middle one or in each."""
    room = room_in(shape)
    traces = _lanes(shape, first, last)
    with_resistors = {1: traces[1:2], 4: traces, 7: traces}.get(choice, ())
    return Circuit(traces, sum((_resistor_in(trace, room, materials) for trace in with_resistors), ()))


def _resistor_in(trace: Path, room: float, materials: Materials) -> Mounted:
    """A resistor halfway along a trace, if that is long enough."""
    points = as_points(np.array(paths.flatten(trace, 1e-3)))
    distances = np.append(0, np.abs(np.diff(points)).cumsum())
    if distances[-1] < 0.8 * room:
        return ()
    one_pad, other_pad = np.interp(distances[-1] / 2 + np.array([-0.1, 0.1]) * room, distances, points).tolist()
    degrees = math.degrees(cmath.phase(other_pad - one_pad)) + 90
    return _mount(parts.resistor(materials), (one_pad + other_pad) / 2, room, degrees)


def _fork(shape: CellShape, sides: Sequence[int], materials: Materials) -> Circuit:
    """The outer traces part along the rims. The middle ones meet at a via or, if that would cross them, part too."""
    room = room_in(shape)
    outer = rims(shape, sides, PITCH * room)
    spokes = [spoke(shape, side) for side in sides]
    along_spokes = np.concatenate([sample_evenly(line, per_tile=40)[0] for line in spokes])
    if distances_to(along_spokes, sum(outer, ()), 0.005).min() < _LEAST_SPACING * room:
        return Circuit((*outer, *rims(shape, sides)))
    return Circuit((*outer, *spokes), _vias(materials, [CENTRE], room))


class _Chip(NamedTuple):
    """A package that has its cell's own outline, only smaller."""

    body: Path
    depth: float
    """From the cell's centre to the body's outline."""
    pins: dict[int, list[complex]]
    """For each side, where its three lanes meet the body."""


@lru_cache(maxsize=256)
def _chip_for(shape: CellShape) -> _Chip | None:
    """The smallest package that every lane runs squarely into, if there is any."""
    import shapely

    from tileart.drawing.areas import area_of_cell, as_path

    room = room_in(shape)
    cell = area_of_cell(shape)
    depth = float(distances_to(np.array(CENTRE), shape.outline))
    for inset in (room * inset for inset in _CHIP_INSETS if room * inset < _DEEPEST_CHIP * depth):
        body = cell.buffer(-inset, join_style="mitre")
        pins = {
            side: [shape.middle(side) + shape.outward(side) * complex(-inset, lane * room) for lane in LANES]
            for side in shape.real_sides
        }
        tips = np.array([*pins.values()]).ravel()
        are_on_the_body = shapely.dwithin(body, shapely.points(as_rows(tips)), _PIN_LENGTH * room / 3).all()
        spacings = np.abs(tips[:, None] - tips) + np.eye(len(tips))
        if body.geom_type == "Polygon" and are_on_the_body and spacings.min() > _PIN_WIDTH * room:
            return _Chip(as_path(body), depth - inset, pins)
    return None


def _wire_chip(chip: _Chip, shape: CellShape, sides: Sequence[int], materials: Materials) -> Circuit:
    """Every trace runs in to a pin. The sides that have no traces have pins all the same."""
    room = room_in(shape)
    traces = []
    pins: Path = ()
    for side, roots in chip.pins.items():
        way_out = shape.outward(side)
        for root, lane in zip(roots, LANES, strict=True):
            pins += paths.polyline(xy(root - way_out * _PIN_LENGTH * room / 2), xy(root + way_out * _PIN_LENGTH * room))
            if side in sides:
                outside = shape.middle(side) + way_out * complex(OVERSHOOT, lane * room)
                traces.append(paths.polyline(xy(outside), xy(root)))
    label = _mount(parts.label(materials, 0.42), CENTRE, 3.5 * chip.depth)
    mounted = Shape(pins, Paint(materials.gold, _PIN_WIDTH * room)), Shape(chip.body, Paint(materials.body)), *label
    return Circuit(tuple(traces), mounted)


def has_room_to_scatter(shape: CellShape) -> bool:
    """Whether a small part would fit towards some corner of an empty cell."""
    scale = max(room_in(shape), _SMALLEST_SPARE_PART)
    places = CENTRE + _TO_A_SPARE_PART * (np.array(shape.corners) - CENTRE)
    return bool(distances_to(places, shape.outline, 0.01).max() > _ROOM_FOR_A_SPARE_PART * scale)


def scatter(shape: CellShape, circuit: Circuit, materials: Materials, rng: Rng) -> Mounted:
    """Small parts towards some of the cell's corners, wherever they keep clear of all else."""
    scale = max(room_in(shape), _SMALLEST_SPARE_PART)
    taken = shape.outline + sum(circuit.traces, ()) + sum((part.path for part in circuit.mounted), ())
    kinds = parts.spare_parts(materials)
    mounted: Mounted = ()
    for side in shape.real_sides:
        corner = shape.corners[side] - CENTRE
        place = CENTRE + _TO_A_SPARE_PART * corner
        part = rng.choice(kinds)
        if part and distances_to(np.array(place), taken, 0.01) > _ROOM_FOR_A_SPARE_PART * scale:
            mounted += _mount(part, place, scale, math.degrees(cmath.phase(corner)))
            taken += paths.circle(xy(place), _ROOM_FOR_A_SPARE_PART * scale / 2)
    return mounted
