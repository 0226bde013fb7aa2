"""The rooms of a maze whose outer wall is a true outline. Lengths are in tiles. This imports Shapely.

A *room* is the main piece of a cell that holds a tile (`pieces.py`), with the scraps beside it.

1. Wherever a path would be blocked, the area is widened. That makes the causeways between letters, and also lets any
   layout be drawn that was not made for this outline.
2. The scraps beyond an entrance go to the entrance's room. Each other scrap goes to the room with which it shares most.
3. A wall stands wherever two rooms meet, unless a path crosses there.
4. The outline has a gap at each entrance.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from tileart.geometry.arrays import Bools, Cell, Ints, as_points, as_rows, number_of
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.pieces import NONE, Geometries, Pieces, as_lines, cut_into_pieces, join_seams
from tileart.geometry.shapes import xy

_LEAST_DOOR = 0.4
_LEAST_WAY = 0.25
"""A path is blocked if its door's share or its way's share is less than these. See `Pieces`."""
_WIDENING = 0.84
"""The width of a widened passage, as a share of an ordinary one."""
_WIDENINGS = 4
_PLAINLY_OUTSIDE = 0.05
_BLENDING = 0.25
"""The radius with which it joins the outline."""
_NECK = 0.14
"""About the widest gap that the ink of two walls closes."""
_NEARLY_CONVEX = 0.95
_FURTHEST_ENTRANCE = 4.0
_WAY_OUT_WIDTH = 0.5
_GAP_WIDTH = 0.95
"""Both are shares of an ordinary passage."""
_NEAR = 0.01
_HAIR = 1e-4

CellSide = tuple[Cell, int]


class Entrance(NamedTuple):
    """A gap in the outline."""

    middle: complex
    way_out: complex
    width: float


@dataclass(frozen=True, eq=False)
class Rooms:
    """Where a maze's rooms, walls and entrances lie."""

    pieces: Pieces
    owners: Ints
    """For each piece, the number of the cell whose room it is part of. Scenery, which no room touches, has `NONE`."""
    walls: Geometries
    """The lines between rooms."""
    entrances: dict[CellSide, Entrance]
    gaps: BaseGeometry
    """The stretches of the outline that the entrances take."""

    def less_gaps(self, outline: BaseGeometry) -> Geometries:
        """The lines of an outline that runs along the area's own, with a gap at each entrance."""
        return shapely.get_parts(shapely.line_merge(outline.difference(self.gaps.buffer(_NEAR))))

    def doorstep(self, cell: Cell, side: int | None) -> tuple[complex, complex]:
        """Where a way through this side of a room crosses it, and its heading into the room. None stands for the hub.

        The heading is the same from both sides, so that the ways of the two rooms meet smoothly.
        """
        pieces = self.pieces
        number = number_of(cell, pieces.lattice.columns)
        hub = complex(pieces.hubs[number])
        if side is None:
            return hub, 0
        if entrance := self.entrances.get((cell, side)):
            return entrance.middle, complex(np.sign(hub - entrance.middle))
        middle = complex(pieces.door_middles[number, side])
        beyond = pieces.lattice.neighbours()[number, side]
        if not pieces.is_cut[beyond]:
            return middle, -pieces.lattice.door(cell, side)[1]
        hub_beyond = complex(pieces.hubs[beyond])
        return middle, complex(np.sign(np.sign(hub - middle) + np.sign(middle - hub_beyond)))


def rooms_within(
    area: BaseGeometry, lattice: Lattice, inside: Bools, path_sides: Ints, entrances: Sequence[CellSide]
) -> Rooms | None:
    """The rooms of these cells and paths. None if the paths stray too far from the area to be drawn in it."""
    is_open = (path_sides & lattice.exits(inside)).reshape(-1, 1) >> np.arange(lattice.sides) & 1 == 1
    pieces = _pieces_with_room_for(is_open, lattice, area)
    if not pieces:
        return None
    owners = pieces.owners_among(inside)
    targets = [_claim_way_out(pieces, owners, *entrance) for entrance in entrances]
    _share_out_scraps(pieces, owners)

    gaps = []
    for (cell, _), target in zip(entrances, targets, strict=True):
        gaps.append(_gap_near(target, pieces, owners == number_of(cell, lattice.columns)))
    if any(gap.is_empty for gap in gaps):
        return None
    return Rooms(
        pieces,
        owners,
        walls=_walls(pieces, owners, is_open),
        entrances={entrance: _as_entrance(gap, pieces) for entrance, gap in zip(entrances, gaps, strict=True)},
        gaps=shapely.GeometryCollection(gaps),
    )


def _pieces_with_room_for(is_open: Bools, lattice: Lattice, area: BaseGeometry) -> Pieces | None:
    """The area's pieces, once it is widened wherever it blocks one of these sides."""
    centres = lattice.centres.ravel()
    shapely.prepare(area)
    # The cells of a causeway are plainly outside. Widening there first usually saves cutting the area twice.
    is_outside = ~np.asarray(shapely.dwithin(area, shapely.points(as_rows(centres)), _PLAINLY_OUTSIDE))
    is_blocked = is_open & is_outside[:, None]
    for _ in range(_WIDENINGS):
        if is_blocked.any():
            area = _widen(area, lattice, *np.nonzero(is_blocked))
        pieces = cut_into_pieces(lattice, area)
        if slits := _slits_across_necks(pieces):
            pieces = cut_into_pieces(lattice, area.difference(shapely.union_all(slits)))
        is_blocked = is_open & ((pieces.door_shares < _LEAST_DOOR) | (pieces.way_shares < _LEAST_WAY))
        if not is_blocked.any():
            return pieces
    return None


def _slits_across_necks(pieces: Pieces) -> list[BaseGeometry]:
    """A hairline across each neck that a notch in the outline leaves in a piece.

    The walls' ink would close such a neck and seal off what is beyond it. Once cut off, that joins another room.
    """
    polygons = pieces.polygons[shapely.get_num_coordinates(pieces.polygons) > pieces.lattice.sides + 1]
    notched = polygons[shapely.area(polygons) < _NEARLY_CONVEX * shapely.area(shapely.convex_hull(polygons))]
    slits = []
    for piece, core in zip(notched, shapely.buffer(notched, -_NECK / 2), strict=True):
        for one, other in pairwise(shapely.get_parts(core)):
            in_neck = shapely.shortest_line(one, other).centroid
            notch, middle = as_points(shapely.get_coordinates(shapely.shortest_line(pieces.area.boundary, in_neck)))
            across = _NECK * np.sign(middle - notch)
            line = shapely.LineString([xy(notch - across), xy(notch + 1.5 * across)])
            slits.append(line.intersection(piece.buffer(_NEAR)).buffer(_HAIR))
    return slits


def _widen(area: BaseGeometry, lattice: Lattice, cells: Ints, sides: Ints) -> BaseGeometry:
    """The area with a passage through each of these sides of these numbered cells."""
    centres = lattice.centres.ravel()
    doors, _ = lattice.doors_of(*np.divmod(cells, lattice.columns))
    stops = [centres[cells], doors[np.arange(len(cells)), sides], centres[lattice.neighbours()[cells, sides]]]
    radius = _WIDENING * lattice.typical_shape.passage / 2
    passages = shapely.union_all(shapely.buffer(as_lines(np.column_stack(stops)), radius))
    near_passages = area.intersection(passages.buffer(4 * _BLENDING)).union(passages)
    fillets = near_passages.buffer(_BLENDING).buffer(-_BLENDING).intersection(passages.buffer(_BLENDING))
    return shapely.union_all([area, passages, fillets]).buffer(_HAIR).simplify(_HAIR)


def _claim_way_out(pieces: Pieces, owners: Ints, cell: Cell, side: int) -> complex:
    """Give an entrance's room the scraps that lie straight out from its hub, and say where that way ends.

    It ends at the outline, unless it comes to another room first.
    """
    number = number_of(cell, pieces.lattice.columns)
    hub = pieces.hubs[number : number + 1]
    _, heading = pieces.lattice.door(cell, side)
    (run,) = pieces.run_to_outline(hub, np.array([heading]), _FURTHEST_ENTRANCE)
    way = shapely.LineString([xy(hub[0]), xy(hub[0] + heading * (min(run, _FURTHEST_ENTRANCE) - _HAIR))])
    crossed = np.flatnonzero(shapely.intersects(pieces.polygons, way))
    distances = shapely.distance(shapely.intersection(pieces.polygons[crossed], way), shapely.Point(xy(hub[0])))
    is_anothers = ~np.isin(owners[crossed], (NONE, number))
    run = distances[is_anothers].min(initial=way.length)
    end = complex(hub[0] + heading * run)
    width = _WAY_OUT_WIDTH * pieces.lattice.typical_shape.passage
    strip = shapely.LineString([xy(hub[0]), xy(end)]).buffer(width / 2, cap_style="flat")
    owners[shapely.intersects(pieces.polygons, strip) & (owners == NONE)] = number
    return end


def _share_out_scraps(pieces: Pieces, owners: Ints) -> None:
    """Give each scrap an owner. The longest seam between a scrap and a room is always taken next."""
    seams = pieces.seams
    is_by_a_scrap = (seams.second != NONE) & ((owners[seams.first] == NONE) | (owners[seams.second] == NONE))
    lengths = np.abs(np.diff(seams.ends[is_by_a_scrap])).ravel()
    shared: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for first, second, length in zip(seams.first[is_by_a_scrap], seams.second[is_by_a_scrap], lengths, strict=True):
        shared[first][second] += length
        shared[second][first] += length

    waiting: list[tuple[float, int, int]] = []

    def offer_neighbours(piece: int) -> None:
        for neighbour, length in shared[piece].items():
            heapq.heappush(waiting, (-round(length, 6), neighbour, piece))

    for piece in list(shared):
        if owners[piece] != NONE:
            offer_neighbours(piece)
    while waiting:
        _, scrap, piece = heapq.heappop(waiting)
        if owners[scrap] == NONE:
            owners[scrap] = owners[piece]
            offer_neighbours(scrap)


def _walls(pieces: Pieces, owners: Ints, is_open: Bools) -> Geometries:
    """The borders between rooms, less the one that holds the door between each two that a path joins."""
    borders = pieces.borders(owners)
    leads_there = is_open[borders.lower] & (pieces.lattice.neighbours()[borders.lower] == borders.higher[:, None])
    places, sides = np.nonzero(leads_there)
    doors = shapely.points(as_rows(pieces.door_middles[borders.lower[places], sides]))
    is_crossed = np.zeros(len(borders.lines), dtype=bool)
    is_crossed[places[shapely.dwithin(borders.lines[places], doors, _NEAR)]] = True
    return shapely.get_parts(shapely.line_merge(shapely.multilinestrings(borders.lines[~is_crossed])))


def _gap_near(target: complex, pieces: Pieces, is_in_room: Bools) -> BaseGeometry:
    """The stretch of a room's own outer wall that an entrance takes. It is empty if the room has none."""
    seams = pieces.seams
    ends = seams.ends[(seams.second == NONE) & is_in_room[seams.first]]
    stretches, _ = join_seams(ends, np.zeros(len(ends), dtype=int))
    if not len(stretches):
        return shapely.LineString()
    point = shapely.Point(xy(target))
    stretch = stretches[shapely.distance(stretches, point).argmin()]
    half = min(_GAP_WIDTH * pieces.lattice.typical_shape.passage, stretch.length) / 2
    middle = np.clip(stretch.project(point), half, stretch.length - half)
    return substring(stretch, middle - half, middle + half)


def _as_entrance(gap: BaseGeometry, pieces: Pieces) -> Entrance:
    first, *_, last = as_points(shapely.get_coordinates(gap)).tolist()
    middle = complex(*gap.interpolate(0.5, normalized=True).coords[0])
    way_out = (last - first) * 1j / abs(last - first)
    if shapely.contains_xy(pieces.area, *xy(middle + way_out * _NEAR)):
        way_out = -way_out
    # A gap that cuts off a point of the shape begins where its walls end.
    depth = max(((middle - (first + last) / 2) / way_out).real, 0)
    return Entrance(middle - depth * way_out, way_out, abs(last - first))
