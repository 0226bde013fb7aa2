"""Large packages, which span a block of squares.

A corner is *covered* if a path runs right round it, through all four of its cells. A rectangle of covered corners is
one package, and each cell draws the part of it that lies there: a corner, an edge, or the middle. A cell's covered
corners are held as bits, clockwise from the north-west.
"""

import numpy as np

from tileart.drawing.fonts import BOLD
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Ints
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.shapes import SIDES
from tileart.model.tiling import Tiling
from tileart.styles.circuit import parts
from tileart.styles.circuit.parts import LANES, PITCH, Circuit, Materials, Mounted, put

_NORTH_WEST, _NORTH_EAST, _SOUTH_EAST, _SOUTH_WEST = 1, 2, 4, 8
_ALL_CORNERS = 15
_PARTS_OF_A_RECTANGLE = 0, 1, 2, 4, 8, 3, 6, 12, 9, _ALL_CORNERS
_INSET = 0.25
"""From a cell's outer side to the package."""
_PIN_LENGTH, _PIN_WIDTH = 0.13, 0.075
_CLEARING = 0.18
"""The width of bare board round the package."""


def covered_corners(tiling: Tiling) -> Ints:
    """For each square, which of its corners lie under a package."""
    wraps = tiling.border == "wrap"
    vertices = tiling.geometry.vertices(wraps)
    sides = tiling.path_sides.reshape(-1, 1)
    corners = np.array(SIDES)
    # A corner lies between the side with its own number and the one before.
    is_passed = (sides >> corners & 1) & (sides >> (corners - 1) % len(SIDES) & 1) == 1
    is_covered = np.bincount(vertices[is_passed], minlength=vertices.max() + 1) == len(SIDES)
    while True:
        bits = (is_covered[vertices] << corners).sum(axis=1)
        is_misshapen = ~np.isin(bits, _PARTS_OF_A_RECTANGLE)
        if not is_misshapen.any():
            return np.asarray(bits.reshape(tiling.tiles.shape))
        is_covered[vertices[is_misshapen]] = False


def _runs_on_across(side: int, corners: int) -> bool:
    """Whether the package goes on into the cell beyond this side."""
    return bool(corners & (1 << side | 1 << (side + 1) % len(SIDES)))


def body_of(corners: int, margin: float = 0) -> Path:
    """The outline of the cell's part of the package, with a margin where that ends."""
    top, right, bottom, left = (0 if _runs_on_across(side, corners) else _INSET - margin for side in SIDES)
    return paths.rectangle(Box(left, top, 1 - left - right, 1 - top - bottom))


def clearing_of(corners: int) -> Path:
    """The outline of the bare board under and round the cell's part of the package."""
    return body_of(corners, _CLEARING)


def wire_up(corners: int, open_sides: list[int], materials: Materials) -> Circuit:
    """A row of pins along each side where the package ends, and traces to those by an open side."""
    traces: list[Path] = []
    pins: Path = ()
    for side in SIDES:
        if _runs_on_across(side, corners):
            continue
        # The row is laid out along the north, and then turned.
        first = -3 if _runs_on_across((side - 1) % len(SIDES), corners) else -1
        last = 3 if _runs_on_across((side + 1) % len(SIDES), corners) else 1
        for number in range(first, last + 1):
            pin = Box(0.5 + number * PITCH - _PIN_WIDTH / 2, _INSET - _PIN_LENGTH, _PIN_WIDTH, _PIN_LENGTH)
            pins += paths.rotate_in_tile(paths.rectangle(pin), side)
        if side in open_sides:
            lines = (paths.polyline((0.5 + lane, 0), (0.5 + lane, _INSET)) for lane in LANES)
            traces += (paths.rotate_in_tile(line, side) for line in lines)
    return Circuit(tuple(traces), (Shape(pins, Paint(materials.gold)),) if pins else ())


def markings(corners: int, variant: int, materials: Materials) -> Mounted:
    """What is printed on the cell's part of the package: a dot at the first pin, and a part number."""
    if corners == _SOUTH_EAST:
        return put(parts.first_pin_mark(materials), (_INSET + 0.16, _INSET + 0.16))
    if corners == _ALL_CORNERS:
        maker = _lettering(f"TA{32 + 8 * (variant % 5)}", 0.32, 0.5, materials)
        return maker, _lettering(f"{2417 + 131 * variant}-K", 0.19, 0.76, materials)
    if corners == _NORTH_WEST:
        return (_lettering(f"{7400 + 11 * variant}", 0.2, 0.58, materials, middle=0.36),)
    return ()


def _lettering(text: str, size: float, baseline: float, materials: Materials, middle: float = 0.5) -> Shape:
    left = middle - size * BOLD.width(text) / 2
    return Shape(paths.place(BOLD.outline(text), (left, baseline), size), Paint(materials.marking))
