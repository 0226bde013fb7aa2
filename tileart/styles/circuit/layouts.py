"""The ways to lay out each kind of tile. A path is a bus of three traces, which bend only by 45 degrees."""

from collections.abc import Callable
from dataclasses import dataclass

from tileart.geometry.paths import Point
from tileart.geometry.shapes import SIDES
from tileart.styles.circuit import parts
from tileart.styles.circuit.parts import Materials, Part, put

PITCH = 0.14
LANES = (-PITCH, 0.0, PITCH)
_PINS = tuple(PITCH / 2 * n for n in range(-2, 3))
_CENTRE = (0.5, 0.5)
_MITRE = 2 - 2**0.5
"""How much a lane's chamfer grows with its offset, if lanes are to stay the same distance apart."""
Trace = tuple[Point, ...]


@dataclass(frozen=True)
class Layout:
    traces: tuple[Trace, ...] = ()
    parts: Part = ()
    spare: tuple[int, ...] = SIDES
    """The corners with room for something small, clockwise from the north-west."""


def _turned(trace: Trace, turns: int) -> Trace:
    for _ in range(turns):
        trace = tuple((1 - y, x) for x, y in trace)
    return trace


def _down(lane: float, end: float = 1) -> Trace:
    return (0.5 + lane, 0), (0.5 + lane, end)


def _corner(lane: float, chamfer: float) -> Trace:
    """From north to east."""
    x, y, cut = 0.5 + lane, 0.5 - lane, chamfer - lane * _MITRE
    return (x, 0), (x, y - cut), (x + cut, y), (1, y)


def _vias(made: Materials, *places: Point) -> Part:
    return tuple(shape for place in places for shape in put(parts.via(made), place))


def _processor(made: Materials, sides: tuple[int, ...]) -> Layout:
    traces = tuple(_turned(_down(lane, 0.3), side) for side in sides for lane in LANES)
    # Traces under the package clear the copper from round it, pins and all.
    hidden = tuple(_turned(((0.5 + lane, 0.26), (0.5 + lane, 0.5)), side) for side in SIDES for lane in LANES)
    return Layout(traces + hidden, put(parts.chip(made, SIDES, _PINS, 0.42, 0.42), _CENTRE))


def _blank(made: Materials, choice: int) -> Layout:
    if choice % 2 == 0:
        return Layout((), put(parts.mounting_hole(made), _CENTRE))
    return Layout((), _vias(made, *((0.5 + x * 1.2, 0.5 + y * 1.2) for x in LANES for y in LANES)))


def _end(made: Materials, choice: int) -> Layout:
    """From the north."""
    if choice % 4 == 0:
        fan = tuple(
            (*_down(lane, 0.24), (0.5 + lane * 1.5, 0.31), (0.5 + lane * 1.5, 0.52)) if lane else _down(0, 0.52)
            for lane in LANES
        )
        return Layout(fan, put(parts.header(made, [lane * 1.5 for lane in LANES]), (0.5, 0.52)), (2, 3))
    if choice % 4 == 1:
        return Layout(tuple(_down(lane, 0.5) for lane in LANES), put(parts.capacitor(made), _CENTRE))
    left, right = (*_down(-PITCH, 0.4), (0.24, 0.52)), (*_down(PITCH, 0.4), (0.76, 0.52))
    fan = (left, _down(0, 0.7), right) if choice % 4 == 2 else (_down(-PITCH, 0.36), _down(0, 0.52), _down(PITCH, 0.68))
    return Layout(fan, _vias(made, *(trace[-1] for trace in fan)))


def _straight(made: Materials, choice: int) -> Layout:
    """From north to south."""
    plain = tuple(_down(lane) for lane in LANES)
    if choice in (1, 5):
        row = (put(parts.resistor(made), (0.5 + lane, 0.5 + lane * (choice == 5))) for lane in LANES)
        return Layout(plain, tuple(shape for part in row for shape in part))
    if choice == 2:
        return Layout(plain, put(parts.chip(made, (0, 2), _PINS, 0.44, 0.28), _CENTRE))
    if choice in (3, 6):
        jogs = []
        for lane in LANES:
            x, y = 0.5 + lane, 0.18 - lane * (1 - _MITRE)
            jogs.append(((x, 0), (x, y), (x + 0.13, y + 0.13), (x + 0.13, 0.87 - y), (x, 1 - y), (x, 1)))
        return Layout(tuple(jogs), _vias(made, (0.31, 0.5)), (0, 3))
    if choice == 4:
        taps = ((0.36, 0.36), (0.2, 0.52)), ((0.64, 0.64), (0.8, 0.48))
        return Layout(plain + taps, _vias(made, *(tap[-1] for tap in taps)))
    return Layout(plain)


def _bend(made: Materials, choice: int) -> Layout:
    """From north to east."""
    if choice == 7:
        return _processor(made, (0, 1))
    traces = tuple(_corner(lane, 0.3 if choice % 2 else 0.2) for lane in LANES)
    if choice == 1:
        return Layout(traces, put(parts.resistor(made), (0.65, 0.35), -45))
    if choice in (2, 4):
        middle = 0.36 + (0.2 + PITCH * _MITRE) / 2
        tap = (middle, 1 - middle), (0.3, 0.7)
        return Layout((*traces, tap), put(parts.via(made, 0.07), tap[-1]), (0, 1, 2))
    if choice == 5:
        return Layout(traces, put(parts.outlined_resistor(made), (0.36, 0.64), -45))
    return Layout(traces)


def _fork(made: Materials, choice: int) -> Layout:
    """North, east and south."""
    if choice % 3 == 0:
        return _processor(made, (0, 1, 2))
    inner = _corner(PITCH, 0.2)
    traces = _down(-PITCH), _down(0), inner, _turned(inner, 1), ((1, 0.5), _CENTRE)
    series = put(parts.resistor(made), (0.5 - PITCH, 0.5)) if choice % 3 == 1 else ()
    return Layout(traces, _vias(made, _CENTRE) + series)


def _crossing(made: Materials, choice: int) -> Layout:
    if choice % 4 != 3:
        return _processor(made, SIDES)
    corners = (_turned(_corner(PITCH, 0.2), side) for side in SIDES)
    return Layout((*corners, _down(0), _turned(_down(0), 1)), put(parts.via(made, 0.085), _CENTRE))


def bridge(made: Materials) -> Layout:
    """The east-west bus dives through vias to the back of the board."""
    stubs = tuple(_turned(_down(lane, 0.22), side) for side in (1, 3) for lane in LANES)
    return Layout((*(_down(lane) for lane in LANES), *stubs), _vias(made, *(stub[-1] for stub in stubs)))


LAYOUTS: dict[int, Callable[[Materials, int], Layout]] = {
    0: _blank,
    1: _end,
    5: _straight,
    3: _bend,
    7: _fork,
    15: _crossing,
}
"""By the sides that the paths leave by. Every other tile is one of these, turned."""
CHOICES = 8
