"""Circuits for a square, in several designs for each kind of tile. Their traces bend only by 45 degrees.

Each kind is designed one way round, and the picture is then turned. Points are (x, y) within the unit square.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tileart.geometry import paths
from tileart.geometry.paths import Point
from tileart.geometry.shapes import EAST, NORTH, SIDES, SOUTH, WEST
from tileart.runtime.randomness import Rng
from tileart.styles.circuit import parts
from tileart.styles.circuit.parts import LANES, PITCH, Circuit, Materials, Mounted, put

_PINS = tuple(PITCH / 2 * number for number in range(-2, 3))
_CENTRE = (0.5, 0.5)
_MITRE = 2 - 2**0.5
"""How much a lane's chamfer grows with its offset, if lanes are to stay the same distance apart."""
_SPARE_PLACE = (0.135, 0.135)
"""Where a small part goes in the north-west corner."""
_Trace = tuple[Point, ...]


class TraceDesign(NamedTuple):
    """A square's circuit, and the corners that it leaves room in, clockwise from the north-west."""

    circuit: Circuit
    spare_corners: tuple[int, ...]


def _design(traces: Iterable[_Trace], mounted: Mounted = (), spare_corners: tuple[int, ...] = SIDES) -> TraceDesign:
    return TraceDesign(Circuit(tuple(paths.polyline(*trace) for trace in traces), mounted), spare_corners)


def _turn_trace(trace: _Trace, turns: int) -> _Trace:
    for _ in range(turns):
        trace = tuple((1 - y, x) for x, y in trace)
    return trace


def _down(lane: float, end: float = 1) -> _Trace:
    """Straight down from the north."""
    return (0.5 + lane, 0), (0.5 + lane, end)


def _corner(lane: float, chamfer: float) -> _Trace:
    """From north to east."""
    x = 0.5 + lane
    y = 0.5 - lane
    cut = chamfer - lane * _MITRE
    return (x, 0), (x, y - cut), (x + cut, y), (1, y)


def _jog(lane: float) -> _Trace:
    """From north to south, stepping aside to the east on the way."""
    x = 0.5 + lane
    y = 0.18 - lane * (1 - _MITRE)
    step = 0.13
    return (x, 0), (x, y), (x + step, y + step), (x + step, 1 - step - y), (x, 1 - y), (x, 1)


def _vias(materials: Materials, *places: Point) -> Mounted:
    return tuple(shape for place in places for shape in put(parts.via(materials), place))


def _vias_at_ends(materials: Materials, traces: Iterable[_Trace]) -> Mounted:
    return _vias(materials, *(trace[-1] for trace in traces))


def _processor(materials: Materials, sides: tuple[int, ...]) -> TraceDesign:
    traces = [_turn_trace(_down(lane, 0.3), side) for side in sides for lane in LANES]
    # Traces under the package clear the copper from round it, pins and all.
    hidden = [_turn_trace(((0.5 + lane, 0.26), (0.5 + lane, 0.5)), side) for side in SIDES for lane in LANES]
    return _design(traces + hidden, put(parts.chip(materials, SIDES, _PINS, 0.42, 0.42), _CENTRE))


def _blank(materials: Materials, choice: int) -> TraceDesign:
    """A mounting hole, a row of resistors, or a field of vias."""
    if choice == 0:
        return _design((), put(parts.mounting_hole(materials), _CENTRE))
    if choice % 2:
        traces = [((0.5 + 1.3 * lane, 0.24), (0.5 + 1.3 * lane, 0.76)) for lane in LANES]
        resistors = sum((put(parts.resistor(materials), (x, 0.5)) for (x, _), _ in traces), ())
        return _design(traces, resistors + _vias(materials, *(end for trace in traces for end in trace)), ())
    places = [0.5 + 1.2 * lane for lane in LANES]
    return _design((), _vias(materials, *((x, y) for x in places for y in places)))


def _dead_end(materials: Materials, choice: int) -> TraceDesign:
    """From the north: to a connector, a capacitor, a fan of vias or a stair of them."""
    if choice % 4 == 0:
        pins = [1.5 * lane for lane in LANES]
        traces = [
            (*_down(lane, 0.24), (0.5 + pin, 0.24 + PITCH / 2), (0.5 + pin, 0.52)) if lane else _down(0, 0.52)
            for lane, pin in zip(LANES, pins, strict=True)
        ]
        return _design(traces, put(parts.header(materials, pins), (0.5, 0.52)), spare_corners=(2, 3))
    if choice % 4 == 1:
        return _design((_down(lane, 0.5) for lane in LANES), put(parts.capacitor(materials), _CENTRE))
    if choice % 4 == 2:
        traces = [
            (*_down(-PITCH, 0.4), (0.38 - PITCH, 0.52)),
            _down(0, 0.7),
            (*_down(PITCH, 0.4), (0.62 + PITCH, 0.52)),
        ]
    else:
        traces = [_down(-PITCH, 0.36), _down(0, 0.52), _down(PITCH, 0.68)]
    return _design(traces, _vias_at_ends(materials, traces))


def _straight(materials: Materials, choice: int) -> TraceDesign:
    """From north to south: through resistors or a chip, round a via, with taps, or plain."""
    traces = [_down(lane) for lane in LANES]
    if choice in (1, 5):
        stagger = 1 if choice == 5 else 0
        resistors = (put(parts.resistor(materials), (0.5 + lane, 0.5 + stagger * lane)) for lane in LANES)
        return _design(traces, sum(resistors, ()))
    if choice == 2:
        return _design(traces, put(parts.chip(materials, (NORTH, SOUTH), _PINS, 0.44, 0.28), _CENTRE))
    if choice in (3, 6):
        return _design(map(_jog, LANES), _vias(materials, (0.31, 0.5)), spare_corners=(0, 3))
    if choice == 4:
        taps: list[_Trace] = [((0.5 - PITCH, 0.36), (0.34 - PITCH, 0.52))]
        taps.append(_turn_trace(taps[0], 2))
        return _design(traces + taps, _vias_at_ends(materials, taps))
    return _design(traces)


def _bend(materials: Materials, choice: int) -> TraceDesign:
    """From north to east: through a chip or a resistor, with a tap or a resistor beside it, or plain."""
    if choice == 7:
        return _processor(materials, (NORTH, EAST))
    chamfer = 0.3 if choice % 2 else 0.2
    traces = [_corner(lane, chamfer) for lane in LANES]
    if choice == 1:
        return _design(traces, put(parts.resistor(materials), (0.65, 0.35), -45))
    if choice in (2, 4):
        outer_chamfer = 0.5 - PITCH + (chamfer + PITCH * _MITRE) / 2
        tap = (outer_chamfer, 1 - outer_chamfer), (0.3, 0.7)
        return _design([*traces, tap], put(parts.via(materials, 0.07), tap[-1]), spare_corners=(0, 1, 2))
    if choice == 5:
        return _design(traces, put(parts.wired_resistor(materials), (0.3, 0.7)), spare_corners=(0, 1, 2))
    return _design(traces)


def _fork(materials: Materials, choice: int) -> TraceDesign:
    """North, east and south."""
    if choice < 6:
        return _processor(materials, (NORTH, EAST, SOUTH))
    inner = _corner(PITCH, 0.2)
    traces = _down(-PITCH), _down(0), inner, _turn_trace(inner, 1), ((1, 0.5), _CENTRE)
    resistor = put(parts.resistor(materials), (0.5 - PITCH, 0.5)) if choice == 7 else ()
    return _design(traces, _vias(materials, _CENTRE) + resistor)


def _crossroads(materials: Materials, choice: int) -> TraceDesign:
    if choice % 4 != 3:
        return _processor(materials, SIDES)
    corners = [_turn_trace(_corner(PITCH, 0.2), side) for side in SIDES]
    return _design([*corners, _down(0), _turn_trace(_down(0), 1)], put(parts.via(materials, 0.085), _CENTRE))


def bridge(materials: Materials) -> tuple[Circuit, Circuit]:
    """The east-west bus, which dives through vias to the back of the board, and the north-south one over it."""
    stubs = [_turn_trace(_down(lane, 0.22), side) for side in (EAST, WEST) for lane in LANES]
    return _design(stubs, _vias_at_ends(materials, stubs)).circuit, _design(map(_down, LANES)).circuit


def scatter(corners: Iterable[int], materials: Materials, rng: Rng) -> Mounted:
    """Small parts in some of these corners."""
    kinds = parts.spare_parts(materials)
    return tuple(shape.rotate(corner) for corner in corners for shape in put(rng.choice(kinds), _SPARE_PLACE))


DESIGNS: dict[int, Callable[[Materials, int], TraceDesign]] = {
    0b0000: _blank,
    0b0001: _dead_end,
    0b0101: _straight,
    0b0011: _bend,
    0b0111: _fork,
    0b1111: _crossroads,
}
"""By the sides that the paths leave by, as bits. Every other tile is one of these, turned."""
