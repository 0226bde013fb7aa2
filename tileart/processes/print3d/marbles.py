"""Tiles for a marble: their grooves, and what keeps it from rolling out where a path leaves the layout."""

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.drawing.solids import Groove
from tileart.geometry import paths
from tileart.geometry.paths import Point
from tileart.geometry.shapes import CENTRE, CellShape, xy
from tileart.geometry.strands import sample_evenly
from tileart.model.tiling import Tiling
from tileart.parts.faces import Face, TileFace
from tileart.parts.outlines import RegularPolygon
from tileart.parts.part import Part
from tileart.styles.courses import TRUE_ARC, course, each_with_next, open_sides, room_in, spoke

Links = Sequence[Sequence[int]]
"""For each path on a tile, the sides that it joins. A path with one side ends in a cup."""

_CLEARANCE_MM = 0.4
"""How much wider a groove's radius is than its marble's."""
_DEPTH_SHARE = 0.8
"""A groove's depth, as a share of its radius."""
_CUP_EXTRA_DEPTH_MM = 1.2
"""How much deeper than a groove a cup is."""
_CUP_WIDENING = 0.25
"""How much wider than a groove a cup is, as a share."""
_RUN_ON = 0.16
"""How far a groove runs on past its side and any tab, as a share of the tile."""
_ABOVE_GROOVE_AXIS_MM = 1.0
"""How much higher than a groove's axis a tray's rim stands."""


def deepest_cut(marble_diameter: float) -> float:
    """How far below a tile's top the bottom of a cup is."""
    return _DEPTH_SHARE * (marble_diameter / 2 + _CLEARANCE_MM) + _CUP_EXTRA_DEPTH_MM


def rim_above_tiles(marble_diameter: float) -> float:
    """How far a rim must stand above the tiles' tops, so that the marble meets a wall and not a step."""
    return (1 - _DEPTH_SHARE) * (marble_diameter / 2 + _CLEARANCE_MM) + _ABOVE_GROOVE_AXIS_MM


@dataclass(frozen=True)
class CupFace(Face):
    """The top of a tile on which each path ends in a cup."""

    shape: CellShape
    links: Links

    @property
    def picture(self) -> Picture:
        room = room_in(self.shape)
        ways_in = [Shape(spoke(self.shape, side), Paint(BLACK, 0.4 * room)) for (side,) in self.links]
        cup = Shape(paths.circle(xy(CENTRE), 0.27 * room), Paint(BLACK))
        return Picture(WHITE, details=(*ways_in, cup), shape=self.shape)


def links_on(face: Face) -> Links:
    """The paths on a face."""
    if isinstance(face, TileFace):
        return face.tile.links or [open_sides(face.tile)]
    return face.links if isinstance(face, CupFace) else ()


def grooves(tile: RegularPolygon, links: Links, marble_diameter: float, top: float, shift: Point) -> tuple[Groove, ...]:
    """The grooves along a tile's paths, cut down from the height `top`, with its picture's origin at `shift`."""
    shape = tile.cell
    radius = marble_diameter / 2 + _CLEARANCE_MM
    axis_height = top + (1 - _DEPTH_SHARE) * radius
    beyond = [shape.middle(side) + shape.outward(side) * _RUN_ON for side in range(shape.sides)]

    def in_millimetres(points: Iterable[complex]) -> tuple[Point, ...]:
        return tuple(xy(point * tile.size + complex(*shift)) for point in points)

    cuts = []
    for sides in links:
        if len(sides) == 1:
            cup_level = axis_height + _CUP_WIDENING * radius - _CUP_EXTRA_DEPTH_MM
            cuts.append(Groove(in_millimetres([beyond[sides[0]], CENTRE]), radius, axis_height))
            cuts.append(Groove(in_millimetres([CENTRE]), (1 + _CUP_WIDENING) * radius, cup_level))
        for first, last in _pairs_to_join(sides, shape):
            curve = course(shape, first, last, run_on=False, bend=TRUE_ARC)
            line = sample_evenly(curve, 1, most_bend=0.14)[0].tolist()
            cuts.append(Groove(in_millimetres([beyond[first], *line, beyond[last]]), radius, axis_height))
    return tuple(cuts)


def _pairs_to_join(sides: Sequence[int], shape: CellShape) -> list[tuple[int, int]]:
    """Every pair of a path's sides or, at a large junction, only those that are opposite or next to each other."""
    pairs = list(combinations(sides, 2))
    if len(sides) < 4:
        return pairs
    opposite = [(first, last) for first, last in pairs if 2 * (last - first) == shape.sides]
    return [*opposite, *each_with_next(sides)]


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
        exit_bits = layout.path_sides & lattice.outer_sides(layout.inside)
        headings_into: dict[Point, list[complex]] = defaultdict(list)
        for row, column in np.argwhere(exit_bits).tolist():
            centre = complex(lattice.centres_of(np.array([row]), np.array([column]))[0])
            for side in range(lattice.sides):
                if exit_bits[row, column] >> side & 1:
                    middle, heading = lattice.door((row, column), side)
                    beyond = 2 * middle - centre  # the centre, mirrored through the door
                    headings_into[round(beyond.real, 3), round(beyond.imag, 3)].append(heading)
        side_angle = math.tau / lattice.sides
        for headings in headings_into.values():
            # Each heading becomes the number of a side, counted from the first.
            links = [[round(cmath.phase(heading / headings[0]) / side_angle)] for heading in headings]
            cups[canonical_links(links, lattice.sides)] += 1
    return cups


def cup_part(tile: RegularPolygon, links: Links, count: int) -> Part:
    """So many cup tiles. The usual one has one way in, and any other is named by the sides that it has them on."""
    sides = "".join(str(side + 1) for (side,) in links)
    name = "cup" if len(links) == 1 else f"cup-{sides}"
    return Part(name, tile, CupFace(tile.cell, links), count)
