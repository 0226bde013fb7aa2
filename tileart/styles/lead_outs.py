"""Lead-outs: the ends of the paths that leave a tiling, which would otherwise look sawn off. Lengths are in tiles.

What a tile draws across an outer door is read from its picture, as *stubs*. So a lead-out has its tile's own colours
and widths, in any style and colouring. It is drawn with the door's middle at the origin and the way out along x, and
then laid on each door that needs it, under the tiles.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Cell, Ints
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy

_AT_THE_DOOR = 0.03
_OVERLAP = 0.012
"""How far a lead-out runs on under its tile, so that no seam shows."""
_ALIKE = 1e-3
_MOUTH_FLARE = 50
"""In degrees: how far the walls of an open mouth curve apart."""


class Stub(NamedTuple):
    """A line that stops at a door."""

    depth: int
    """The place of its layer in the tile's picture. Details come last."""
    paint: Paint
    """As a stroke, even if the tile fills it."""
    offset: float
    """How far it lies to the right of the door's middle, looking out."""


class Doorway(NamedTuple):
    """What a lead-out has to finish."""

    stubs: tuple[Stub, ...]
    """In painting order."""
    length: float
    """How far the path may run on before its end begins. It is 0 except at a maze's entrance and exit."""


LeadOut = Callable[[Doorway], Sequence[Shape]]


def round_end(doorway: Doorway) -> list[Shape]:
    """A round end for each line. Two that are alike on either side of the middle turn into each other instead."""
    shapes = []
    start = -_OVERLAP
    tip = doorway.length
    for stub in doorway.stubs:
        _, paint, offset = stub
        if not any(_are_mirror_images(stub, other) for other in doorway.stubs):
            shapes.append(Shape(paths.polyline((start, offset), (tip, offset)), replace(paint, cap="round")))
        elif offset > 0:
            hairpin = paths.arc((tip, 0), offset, -90, 90)
            line = paths.join(paths.polyline((start, -offset)), hairpin, paths.polyline((start, offset)))
            shapes.append(Shape(line, paint))
    return shapes


def _are_mirror_images(stub: Stub, other: Stub) -> bool:
    is_off_the_middle = abs(stub.offset) > stub.paint.width / 2
    return is_off_the_middle and stub.paint == other.paint and abs(stub.offset + other.offset) < _ALIKE


def open_mouth(doorway: Doorway) -> list[Shape]:
    """The end of a hollow path that must stay open. Its two walls curve apart, and have round ends."""
    if len(doorway.stubs) < 2:
        return round_end(doorway)
    casing, core = doorway.stubs[0].paint, doorway.stubs[-1].paint
    wall = Paint(casing.colour, (casing.width - core.width) / 2, "round")
    offset = (casing.width + core.width) / 4
    radius = doorway.length / math.sin(math.radians(_MOUTH_FLARE))
    right = paths.arc((0, offset + radius), radius, -90, -90 + _MOUTH_FLARE)
    left = paths.map_points(right, lambda point: (point[0], -point[1]))
    return [Shape(left + right, wall)]


def cover_joint(doorway: Doorway) -> list[Shape]:
    """A patch across the door for each line that lies on another. Where both stop, the lower would show as a hair."""
    patches = []
    for stub in doorway.stubs:
        beneath = sum(
            other.depth < stub.depth and abs(other.offset - stub.offset) < other.paint.width / 2
            for other in doorway.stubs
        )
        if beneath:
            reach = _OVERLAP * (1 + beneath)
            patches.append(Shape(paths.polyline((-reach, stub.offset), (reach, stub.offset)), stub.paint))
    return patches


class Exit(NamedTuple):
    """A door by which a path leaves a tiling, and how that lies."""

    cell: Cell
    side: int
    length: float
    """See `Doorway.length`."""
    middle: complex
    way_out: complex
    """It has a length of 1."""
    along: complex
    """Where a step of 1 to the right along the door leads. In a bent cell, it is stretched and may slant."""

    def lay(self, path: Path) -> Path:
        """A lead-out's path as it lies at this door."""
        return paths.map_points(path, lambda point: xy(self.middle + point[0] * self.way_out + point[1] * self.along))


def exits_of(lattice: Lattice, sides: Ints) -> list[Exit]:
    """The exits on some sides of a lattice's cells, which are given as bits."""
    rows, columns = np.nonzero(sides)
    middles, ways_out = lattice.doors_of(rows, columns)
    exits = []
    for number, side in np.argwhere(sides[rows, columns, None] >> np.arange(lattice.sides) & 1).tolist():
        cell = int(rows[number]), int(columns[number])
        way_out = complex(ways_out[number, side])
        exits.append(Exit(cell, side, 0, complex(middles[number, side]), way_out, 1j * way_out))
    return exits


def draw_lead_outs(grid: TileGrid, exits: Sequence[Exit], lead_out: LeadOut, keeps_widths: bool = True) -> list[Shape]:
    """The ends at these exits of a grid. Like shapes are gathered into one."""

    @cache
    def shapes_for(picture: Picture, side: int, length: float) -> Sequence[Shape]:
        return lead_out(Doorway(_stubs_at(picture, side), length))

    gathered: dict[tuple[int, Paint], list[paths.Segment]] = defaultdict(list)
    for door in exits:
        stretch = 1 if keeps_widths else (door.along / door.way_out).imag
        for place, shape in enumerate(shapes_for(grid.pictures[grid.cells[door.cell]], door.side, door.length)):
            gathered[place, replace(shape.paint, width=shape.paint.width * stretch)] += door.lay(shape.path)
    in_order = sorted(gathered, key=lambda place_and_paint: place_and_paint[0])
    return [Shape(tuple(gathered[place, paint]), paint) for place, paint in in_order]


def _stubs_at(picture: Picture, side: int) -> tuple[Stub, ...]:
    """The lines of a picture that stop at one side's door."""
    door = picture.shape.middle(side)
    way_out = picture.shape.outward(side)
    start, end = picture.shape.ends(side)
    half_door = abs(end - start) / 2 - _ALIKE
    stubs = []
    for depth, layer in enumerate((*picture.layers, picture.details)):
        for shape in layer:
            path = paths.map_points(shape.path, lambda point: xy((complex(*point) - door) / way_out))
            for offset, width in _stroke_ends(path, shape.paint) if shape.paint.width else _fill_ends(path):
                if abs(offset) + width / 2 < half_door:
                    paint = Paint(shape.paint.colour, round(width, 4), is_line=shape.paint.is_line)
                    stubs.append(Stub(depth, paint, round(offset, 4)))
    return tuple(dict.fromkeys(stubs))


def _stroke_ends(path: Path, paint: Paint) -> Iterator[tuple[float, float]]:
    """The offset and the width of each end of a stroke that lies on the y axis."""
    for part in paths.subpaths(path):
        if part[-1] != paths.CLOSE:
            ends = part[0][1][-1], part[-1][1][-1]
            yield from ((y, paint.width) for x, y in ends if abs(x) < _AT_THE_DOOR)


def _fill_ends(path: Path) -> Iterator[tuple[float, float]]:
    """The offset and the width of each straight edge of a fill that lies along the y axis."""
    for part in paths.subpaths(path):
        corners = [(command, points[-1]) for command, points in part if points]
        for (_, (x, y)), (command, (next_x, next_y)) in pairwise([*corners, corners[0]]):
            if command != "C" and max(abs(x), abs(next_x)) < _AT_THE_DOOR and abs(next_y - y) > _AT_THE_DOOR:
                yield (y + next_y) / 2, abs(next_y - y)
