"""Tiles for a marble: their grooves, and what keeps it from rolling out where a path leaves the layout."""

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pages import Groove
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Point
from tileart.geometry.shapes import CENTRE, CellShape, xy
from tileart.geometry.strands import sampled
from tileart.model.tiling import Tiling
from tileart.parts.part import Part
from tileart.products.sheet.process import PartSet
from tileart.styles.courses import course, neighbouring, room_in, spoke

Links = Sequence[Sequence[int]]
"""For each path on a tile, the sides that it joins. A path with one side ends in a cup."""

_ROLLING = 0.4
"""How much wider a groove's radius is than its marble's."""
_SUNK, _CUP = 0.8, 1.2
"""A groove's depth as a share of its radius, and how much deeper a cup is, in millimetres."""
_ABOVE_CENTRE = 1.0
"""How much higher than the marble's centre a tray's rim stands."""


def deepest_cut(marble: float) -> float:
    """How far below a tile's top the bottom of a cup is."""
    return _SUNK * (marble / 2 + _ROLLING) + _CUP


def rim_above_tiles(marble: float) -> float:
    """How far a rim must stand above the tiles' tops, so that the marble meets a wall and not a step."""
    return (1 - _SUNK) * (marble / 2 + _ROLLING) + _ABOVE_CENTRE


def grooves(made: PartSet, marble: float, top: float, links: Links, shift: Point) -> tuple[Groove, ...]:
    """The grooves along a tile's paths. Each runs on past its side. A path that ends has a cup to rest in."""
    radius, shape, found = marble / 2 + _ROLLING, made.shape, []
    level = top + (1 - _SUNK) * radius

    def placed(points: Iterable[complex]) -> tuple[Point, ...]:
        return tuple(xy(point * made.size + complex(*shift)) for point in points)

    for sides in links:
        ends = [shape.middle(side) + shape.outward(side) * 0.16 for side in range(shape.sides)]
        if len(sides) == 1:
            found += [
                Groove(placed([ends[sides[0]], CENTRE]), radius, level),
                Groove(placed([CENTRE]), 1.25 * radius, level + 0.25 * radius - _CUP),
            ]
        for first, last in (
            combinations(sides, 2)
            if len(sides) < 4
            else [*((a, b) for a, b in combinations(sides, 2) if 2 * (b - a) == shape.sides), *neighbouring(sides)]
        ):
            line = sampled(course(shape, first, last, run_on=False, true_arc=True), 1, most_bend=0.14)[0].tolist()
            found.append(Groove(placed([ends[first], *line, ends[last]]), radius, level))
    return tuple(found)


def canonical_links(links: Links, sides: int) -> Links:
    """One spelling for these paths, however their tile is turned."""

    def after(turns: int) -> Links:
        return tuple(sorted(tuple(sorted((side + turns) % sides for side in link)) for link in links))

    return min(map(after, range(sides)), key=repr)


def cups_for_open_ends(layouts: Sequence[Tiling]) -> Counter[Links]:
    """How many of each kind of cup tile it takes to catch every path that leaves these layouts.

    A cup lies in a cell just outside its layout. Where several paths run into one such cell, it has a way in for each.
    """
    cups = Counter[Links]()
    for layout in layouts:
        lattice = layout.geometry
        open_sides = layout.path_sides & lattice.outer_sides(layout.inside)
        headings_into: dict[Point, list[complex]] = defaultdict(list)
        for row, column in np.argwhere(open_sides).tolist():
            centre = complex(lattice.centres_of(np.array([row]), np.array([column]))[0])
            for side in range(lattice.sides):
                if open_sides[row, column] >> side & 1:
                    middle, heading = lattice.door((row, column), side)
                    beyond = 2 * middle - centre
                    headings_into[round(beyond.real, 3), round(beyond.imag, 3)].append(heading)
        side_angle = math.tau / lattice.sides
        for headings in headings_into.values():
            links = [[round(cmath.phase(heading / headings[0]) / side_angle)] for heading in headings]
            cups[canonical_links(links, lattice.sides)] += 1
    return cups


def cup_part(links: Links, count: int, made: PartSet) -> Part:
    """The usual cup has one way in. Any other is named by the sides that it has them on."""
    ways_in = [side for (side,) in links]
    name = "cup" if len(ways_in) == 1 else "cup-" + "".join(str(side + 1) for side in ways_in)
    return Part(name, _cup_picture(made.shape, ways_in), count, lattice=made.parts[0].lattice)


def _cup_picture(shape: CellShape, ways_in: Sequence[int]) -> Picture:
    lines = [Shape(spoke(shape, side), Paint(BLACK, 0.4 * room_in(shape))) for side in ways_in]
    cup = Shape(paths.circle(xy(CENTRE), 0.27 * room_in(shape)), Paint(BLACK))
    return Picture(WHITE, details=(*lines, cup), shape=shape)
