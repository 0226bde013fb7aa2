"""What a circuit board is made of, and what is soldered to it or drilled through it.

Each part is drawn about the origin, at the size that suits a square tile.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tileart.drawing.colours import BLACK, Colour, contrast, mix
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path, Point
from tileart.styles.palettes import Palette

PITCH = 1 / 7
LANES = (-PITCH, 0.0, PITCH)
"""A path is a bus of three traces, which lie so far from its middle."""
CLEARING = 0.18
"""The width of bare board along each trace. It is over the pitch, so that a bus lies in one channel."""
_SILK_WIDTH = 0.012
_BORE = 0.45
"""A hole's radius, as a share of its pad's."""
_LIGHT_PAPER = 7
"""Paper with more contrast than this against black is drawn on in line, as a plan of a board is."""

Mounted = tuple[Shape, ...]
"""The shapes of a part, or of several, from the bottom up."""


class Circuit(NamedTuple):
    """The copper traces in one cell, and the parts on top of them."""

    traces: tuple[Path, ...]
    mounted: Mounted = ()


@dataclass(frozen=True)
class Materials:
    """The colours of a board and its parts."""

    board: Colour
    pour: Colour
    """The board where spare copper lies under its lacquer."""
    gold: Colour
    silk: Colour
    """The outlines that are printed on the board."""
    body: Colour
    marking: Colour
    """What is printed on a part's body."""
    hole: Colour
    edge: Colour


def materials_from(palette: Palette) -> Materials:
    """The materials in a palette's colours."""
    paper, ink = palette.paper, palette.ink
    in_one_ink = Materials(board=paper, pour=paper, gold=ink, silk=ink, body=ink, marking=paper, hole=paper, edge=ink)
    if len(palette.colours) < 3 or palette.second == paper:
        return in_one_ink
    pour = mix(paper, palette.second, 0.5) if len(palette.colours) > 3 else paper
    on_light_paper = replace(in_one_ink, pour=pour, gold=palette.accent)
    if contrast(paper, BLACK) > _LIGHT_PAPER:
        return on_light_paper
    body = mix(paper, "#101012", 0.85)
    marking = mix(body, palette.third, 0.5)
    edge = mix(palette.second, palette.third, 0.45)
    return replace(on_light_paper, silk=palette.third, body=body, marking=marking, hole=body, edge=edge)


def put(part: Iterable[Shape], at: Point, degrees: float = 0) -> Mounted:
    """A part turned clockwise and moved to a place."""
    return tuple(shape.place(at, 1, degrees) for shape in part)


def _block(width: float, height: float, paint: Paint, at: Point = (0, 0), radius: float = 0.008) -> Shape:
    return Shape(paths.rectangle(Box(at[0] - width / 2, at[1] - height / 2, width, height), radius), paint)


def _disc(radius: float, paint: Paint, at: Point = (0, 0)) -> Shape:
    return Shape(paths.circle(at, radius), paint)


def via(materials: Materials, radius: float = 0.05) -> Mounted:
    """A plated hole, through which a trace reaches the back of the board."""
    return _disc(radius, Paint(materials.gold)), _disc(_BORE * radius, Paint(materials.hole))


def _square_pad(materials: Materials, radius: float) -> Mounted:
    return _block(2 * radius, 2 * radius, Paint(materials.gold)), _disc(_BORE * radius, Paint(materials.hole))


def resistor(materials: Materials, length: float = 0.26) -> Mounted:
    """A resistor that lies north to south, on its two pads."""
    bare_board = _block(0.4 * length, 0.6 * length, Paint(materials.board))
    pads = [_block(0.4 * length, 0.28 * length, Paint(materials.gold), (0, way * 0.36 * length)) for way in (-1, 1)]
    body = _block(0.33 * length, 0.52 * length, Paint(materials.body), radius=0)
    marking = _block(0.07 * length, 0.26 * length, Paint(materials.marking), radius=0)
    return bare_board, *pads, body, marking


def wired_resistor(materials: Materials) -> Mounted:
    """A small resistor, with a trace from each pad to a via beside it."""
    bare_board = _block(0.2, 0.22, Paint(materials.board), radius=0.04)
    ends = (-0.06, 0.06)
    traces = sum((paths.polyline((-0.045, y), (0.05, y)) for y in ends), ())
    vias = (shape for y in ends for shape in put(via(materials, 0.03), (0.05, y)))
    return bare_board, *put(resistor(materials, 0.17), (-0.045, 0)), Shape(traces, Paint(materials.gold, 0.02)), *vias


def label(materials: Materials, width: float) -> Mounted:
    """Two lines that stand for the lettering on a package of this width."""
    left = -0.2 * width
    lines = paths.polyline((left, -0.01), (0.2 * width, -0.01)) + paths.polyline((left, 0.045), (0.08 * width, 0.045))
    return (Shape(lines, Paint(materials.marking, 0.018)),)


def first_pin_mark(materials: Materials) -> Mounted:
    """The dot on a large package that shows which way round it goes."""
    return (_disc(0.055, Paint(materials.marking)),)


def chip(materials: Materials, sides: Iterable[int], pins: Sequence[float], width: float, height: float) -> Mounted:
    """A package with pins on these sides, each so far from the side's middle."""
    legs: list[Shape] = []
    for side in sides:
        reach = (width if side % 2 else height) / 2 + 0.03
        on_the_north = [_block(0.046, 0.1, Paint(materials.gold), (pin, -reach)) for pin in pins]
        legs += put(on_the_north, (0, 0), 90 * side)
    body = _block(width, height, Paint(materials.body), radius=0.02)
    dot_at_first_pin = _disc(0.02, Paint(materials.marking), (0.055 - width / 2, 0.055 - height / 2))
    return *legs, body, dot_at_first_pin, *label(materials, width)


def capacitor(materials: Materials) -> Mounted:
    """A can seen from above, with its vent scored in the top."""
    vent = paths.polyline((-0.09, 0), (0.09, 0)) + paths.polyline((0, -0.09), (0, 0.09))
    return (
        _disc(0.245, Paint(materials.silk, _SILK_WIDTH)),
        _disc(0.215, Paint(materials.body)),
        _disc(0.15, Paint(materials.marking)),
        Shape(paths.place(vent, (0, 0), 1, 45), Paint(materials.body, 0.016, "round")),
    )


def mounting_hole(materials: Materials) -> Mounted:
    """A large hole in a plated ring, which has small holes round it."""
    small_hole = _disc(0.016, Paint(materials.hole), (0.16, 0))
    return (
        _disc(0.25, Paint(materials.board)),
        _disc(0.21, Paint(materials.gold)),
        _disc(0.11, Paint(materials.hole)),
        *(small_hole.place((0, 0), 1, degrees) for degrees in range(0, 360, 45)),
    )


def header(materials: Materials, pins: Sequence[float]) -> Mounted:
    """A row of holes for a connector. The first is square."""
    height = 0.22
    radius = 0.068
    shapes = [_block(pins[-1] - pins[0] + height, height, Paint(materials.silk, _SILK_WIDTH))]
    shapes += put(_square_pad(materials, radius), (pins[0], 0))
    for pin in pins[1:]:
        shapes += put(via(materials, radius), (pin, 0))
    return tuple(shapes)


def spare_parts(materials: Materials) -> tuple[Mounted, ...]:
    """What may be scattered between the paths, each as often as it should be picked. Most places stay empty."""
    lone_via = (_disc(0.052, Paint(materials.board)), *via(materials, 0.03))
    two_vias = put(lone_via, (-0.045, 0)) + put(lone_via, (0.045, 0))
    upright = wired_resistor(materials)
    level = put(upright, (0, 0), 90)
    nothing: list[Mounted] = [()] * 7
    return lone_via, lone_via, two_vias, upright, level, *nothing
