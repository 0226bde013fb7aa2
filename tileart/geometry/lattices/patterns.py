"""The built-in patterns of polygons. Lengths are a tile's edge, except in the Cairo pavement.

Five are Archimedean tilings, which are named by the regular polygons that meet at each vertex.
"""

import math

from tileart.geometry.lattices.periodic import Laid, periodic_lattice, regular_polygon
from tileart.geometry.shapes import ROOT3, turn

_TRIANGLE, _SQUARE, _HEXAGON, _OCTAGON, _DECAGON, _DODECAGON = map(regular_polygon, (3, 4, 6, 8, 10, 12))

_OCTAGON_WIDTH = 1 + math.sqrt(2)
OCTAGON_SQUARE = periodic_lattice(
    "4.8.8",
    moulds={"octagon": _OCTAGON, "square": _SQUARE},
    tiles=[Laid("octagon", 0), Laid("square", _OCTAGON_WIDTH * (0.5 + 0.5j), 45)],
    steps=(_OCTAGON_WIDTH, _OCTAGON_WIDTH * 1j),
    columns=1,
    turns=4,
    other_names=("octagon-square",),
)


def _sixfold_steps(length: float) -> tuple[complex, complex]:
    """The steps of a pattern whose large tiles lie in rows, this far apart, as hexagons do."""
    return length, length * turn(60)


def _amid_three(mould: str, step: float, degrees: float) -> list[Laid]:
    """The tiles amid three large ones. The first has two of them above it, and the second lies the other way up."""
    return [Laid(mould, step / ROOT3 * turn(30), degrees), Laid(mould, step / ROOT3 * turn(90), degrees + 180)]


def _squares_between_two(step: float) -> list[Laid]:
    """The squares that lie halfway from a large tile to its neighbours."""
    return [Laid("square", step / 2 * turn(degrees), degrees) for degrees in (0, 60, 120)]


TRIHEXAGONAL = periodic_lattice(
    "3.6.3.6",
    moulds={"hexagon": _HEXAGON, "triangle": _TRIANGLE},
    tiles=[Laid("hexagon", 0), *_amid_three("triangle", 2, 180)],
    steps=_sixfold_steps(2),
    columns=2,
    turns=6,
)

RHOMBITRIHEXAGONAL = periodic_lattice(
    "3.4.6.4",
    moulds={"hexagon": _HEXAGON, "square": _SQUARE, "triangle": _TRIANGLE},
    tiles=[Laid("hexagon", 0, 30), *_squares_between_two(1 + ROOT3), *_amid_three("triangle", 1 + ROOT3, 0)],
    steps=_sixfold_steps(1 + ROOT3),
    columns=3,
    turns=6,
)

TRUNCATED_HEXAGONAL = periodic_lattice(
    "3.12.12",
    moulds={"dodecagon": _DODECAGON, "triangle": _TRIANGLE},
    tiles=[Laid("dodecagon", 0), *_amid_three("triangle", 2 + ROOT3, 180)],
    steps=_sixfold_steps(2 + ROOT3),
    columns=2,
    turns=6,
)

_HEXAGON_AT = (3 + ROOT3) / ROOT3
TRUNCATED_TRIHEXAGONAL = periodic_lattice(
    "4.6.12",
    moulds={"dodecagon": _DODECAGON, "hexagon": _HEXAGON, "square": _SQUARE},
    tiles=[
        Laid("dodecagon", 0),
        Laid("hexagon", _HEXAGON_AT * turn(30)),
        Laid("hexagon", _HEXAGON_AT * turn(90)),
        *_squares_between_two(3 + ROOT3),
    ],
    steps=_sixfold_steps(3 + ROOT3),
    columns=3,
    turns=6,
)

# The pentagons' right angles meet at the corners of unit squares. Each square has a short edge across its middle,
# level and upright by turns, whose ends are joined to the square's corners at 120°.
_HALF_SHORT_EDGE = 0.5 - 0.5 / ROOT3
_PENTAGON_AT = -1j * _HALF_SHORT_EDGE * ROOT3
"""The centre of the pentagon above the origin. It is equally far from all five edges."""
_PENTAGON_CORNERS = ((_HALF_SHORT_EDGE - 1) * 1j, 0.5 - 0.5j, _HALF_SHORT_EDGE, -_HALF_SHORT_EDGE, -0.5 - 0.5j)
CAIRO = periodic_lattice(
    "cairo",
    moulds={"pentagon": tuple(corner - _PENTAGON_AT for corner in _PENTAGON_CORNERS)},
    tiles=[
        Laid("pentagon", _PENTAGON_AT),
        Laid("pentagon", -_PENTAGON_AT, 180),
        Laid("pentagon", 1 + _PENTAGON_AT * 1j, 90),
        Laid("pentagon", 1 - _PENTAGON_AT * 1j, 270),
    ],
    steps=(1 + 1j, 1 - 1j),
    columns=4,
    turns=4,
)

# Decagons at the points of a rhombic lattice of 72° leave bow ties between them. A corner of a decagon fits into a bow
# tie's waist, so those two share a side of two edges.
_DECAGON_WIDTH = 1 / math.tan(math.radians(18))
_DECAGON_STEP = _DECAGON_WIDTH * turn(36)
_BOW_CORNER = complex(math.sin(math.radians(72)), -0.5)
_WAIST = 1j * (0.5 - math.cos(math.radians(72)))
DECAGON_BOWTIE = periodic_lattice(
    "decagon-bowtie",
    moulds={
        "decagon": _DECAGON,
        "bowtie": (_BOW_CORNER, _BOW_CORNER.conjugate(), _WAIST, -_BOW_CORNER, -_BOW_CORNER.conjugate(), -_WAIST),
    },
    tiles=[Laid("decagon", 0, 90), Laid("bowtie", _DECAGON_STEP.real)],
    steps=(_DECAGON_STEP, _DECAGON_STEP.conjugate()),
    columns=2,
    turns=2,
    sides=8,
)
