"""The paths in the cells along a bent border, drawn afresh so that they sweep along it. Lengths are in tiles.

A warp lines up the outer cells, but a path that follows the border's steps would still zigzag. A *rung* is a side with
one end on the border, so a path that crosses it runs along the border. Each rung's door is moved on to the track
(`geometry/pinning.py`), and turned to face along it. The *rim* is the cells that touch the border, and
each line in them is redrawn as one curve from door to door. That suits tiles that hold only plain courses, as pipes do.

This imports Shapely, so import it where it is used.
"""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, groupby, pairwise
from typing import NamedTuple

import numpy as np

from tileart.drawing.areas import Area
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Cell, Ints, Points, number_of
from tileart.geometry.paths import Path
from tileart.geometry.pinning import nearest_on, track_within
from tileart.geometry.shapes import CENTRE, CellShape, xy
from tileart.geometry.warp import Warp, pairs_within
from tileart.model.tiling import Tiling

_AT_A_DOOR = 0.12
_FURTHEST_MOVE = 0.6
_NORMAL_REACH = 0.3
"""The track's normals are read from a line so far outside it."""
_ENTRANCE_DEPTH = 0.6
_TRIES = 6
_PROBE_TOLERANCE = 0.004
_EASINGS = 12
_RUN_ON = 0.006
_TINY = 1e-9


@dataclass(frozen=True, eq=False)
class Rim:
    """Where the doors and the middles of the rim's cells lie."""

    cells: Bools
    numbers: dict[Cell, int]
    """For each cell of the rim, its row in the tables below."""
    middles: Points
    doors: Points
    ways_out: Points
    """For each cell and side, as `doors` is."""

    def course(self, cell: Cell, first: int | None, last: int | None) -> Path:
        """The curve from one side of a cell to another. None stands for the cell's middle."""
        if first is None:
            return () if last is None else paths.backwards(self.course(cell, last, None))
        number = self.numbers[cell]
        start = complex(self.doors[number, first])
        heading = -complex(self.ways_out[number, first])
        if last is None:
            end = complex(self.middles[number])
            leaving = ((end - start) / abs(end - start)) ** 2 / heading  # as an arc would
        else:
            end = complex(self.doors[number, last])
            leaving = complex(self.ways_out[number, last])
        # With handles of this length, a cubic curve is close to an arc.
        handle = abs(end - start) / (3 * math.cos(cmath.phase(leaving / heading) / 4) ** 2)
        curve = "C", (xy(start + heading * handle), xy(end - leaving * handle), xy(end))
        before = paths.polyline(xy(start - heading * _RUN_ON), xy(start))
        return (*before, curve, ("L", (xy(end + leaving * _RUN_ON),)))

    def redraw(self, path: Path, shape: CellShape, cell: Cell) -> Path:
        """A path of a tile's picture, in this cell. It must be made of courses, or be a dot in the middle."""
        redrawn: Path = ()
        for part in paths.subpaths(path):
            stops = _stops_of(part, shape)
            if len(stops) < 2:
                redrawn += paths.place(part, xy(complex(self.middles[self.numbers[cell]]) - CENTRE))
            elif part[-1] == paths.CLOSE:
                rims = (self.course(cell, first, last) for first, last in pairwise([*stops, stops[0]]))
                redrawn += (*paths.join(*rims), paths.CLOSE)
            else:
                redrawn += paths.join(*(self.course(cell, first, last) for first, last in pairwise(stops)))
        return redrawn


@lru_cache(maxsize=4096)
def _stops_of(part: Path, shape: CellShape) -> list[int | None]:
    """The sides whose doors a subpath visits, in order, and None if it ends in the middle. A dot has none."""
    if [command for command, _ in part] == ["M", "C", "C", "C", "C", "Z"]:
        return []
    corners = [complex(*points[-1]) for _, points in part if points]
    visits = [side for corner in corners for side in shape.real_sides if abs(corner - shape.middle(side)) < _AT_A_DOOR]
    stops: list[int | None] = [side for side, _ in groupby(visits)]
    if part[-1] == paths.CLOSE:
        return list(dict.fromkeys(stops))
    return [*stops, None] if len(stops) == 1 else stops


def rim_of(tiling: Tiling, warp: Warp, area: Area, clearance: float) -> Rim | None:
    """The rim of a tiling that a warp takes to the outline of this area.

    Where two separate paths would come within `clearance`, their doors stay as the warp left them. If that keeps
    crowding others, there is no rim.
    """
    sides = _sides_by_the_border(tiling)
    track = track_within(area, tiling.geometry.centres[tiling.geometry.outer_sides(tiling.inside) > 0])
    is_held = np.zeros(len(sides.is_open), dtype=bool)
    for _ in range(_TRIES):
        is_loose = ~(is_held[:, None] | is_held[sides.partners[0]])
        loose_sides = sides._replace(is_rung=sides.is_rung & is_loose, followers=sides.followers * is_loose)
        rim = _lay_rim(tiling, warp, track, loose_sides)
        is_crowded = _crowded_cells(tiling, warp, rim, clearance)[sides.cells]
        if not (is_crowded & ~is_held).any():
            return rim
        is_held |= is_crowded
    return None


def _crowded_cells(tiling: Tiling, warp: Warp, rim: Rim, clearance: float) -> Bools:
    """The cells whose paths come too near to those of another, which is more than two steps away along them."""
    lattice = tiling.geometry
    is_open = tiling.path_sides.reshape(-1, 1) >> np.arange(lattice.sides) & 1 == 1
    is_inner = tiling.inside & ~rim.cells & ~tiling.bridges
    is_beside_rim = is_inner & (lattice.outer_sides(is_inner) > 0)
    points = warp.move(lattice.centres[is_beside_rim]).tolist()
    owners = np.flatnonzero(is_beside_rim).tolist()
    for cell in rim.numbers:
        number = number_of(cell, lattice.columns)
        ways: list[int | None] = [*np.flatnonzero(is_open[number]).tolist()]
        for first, last in combinations([*ways, None] if len(ways) == 1 else ways, 2):
            line = paths.flatten(rim.course(cell, first, last), _PROBE_TOLERANCE)
            points += [complex(*point) for point in line]
            owners += [number] * len(line)
    pairs = pairs_within(np.array(points), np.array(points), clearance)
    firsts, seconds = np.array(owners)[[pairs.points, pairs.others]]
    firsts, seconds = np.divmod(np.unique(firsts * lattice.size + seconds), lattice.size)
    # Each cell, with those that its path leads to. A closed side counts as the cell itself.
    neighbours = np.where(is_open & (lattice.neighbours() >= 0), lattice.neighbours(), np.arange(lattice.size)[:, None])
    reached = np.column_stack([np.arange(lattice.size), neighbours])
    are_joined = (reached[firsts, :, None] == reached[seconds, None, :]).any(axis=(1, 2))
    return np.isin(np.arange(lattice.size), firsts[~are_joined]).reshape(tiling.inside.shape)


def _lay_rim(tiling: Tiling, warp: Warp, track: Area, sides: "_Sides") -> Rim:
    """Move and turn the rungs' doors."""
    lattice = tiling.geometry
    rows, columns = np.nonzero(sides.cells)
    plain_doors, plain_ways = lattice.doors_of(rows, columns)
    at_doors = warp.at(plain_doors)
    middles = warp.move(lattice.centres_of(rows, columns))

    # A door goes all the way to the track if the path follows the border on both sides of it.
    places, normals = _places_and_normals(track, at_doors.moved)
    is_by_track = (np.abs(places - at_doors.moved) < _FURTHEST_MOVE) & (normals != 0)
    shares = sides.followers / 2 * is_by_track
    doors = at_doors.moved + shares * (places - at_doors.moved)
    is_on_track = shares == 1
    along_track = np.where(sides.leads_clockwise, 1j, -1j) * normals
    ways_out = np.where(is_on_track, along_track, np.sign(at_doors.carry(plain_ways)))

    # An entrance leaves square to the outline, from a cell whose other doors have moved.
    _, outwards = _places_and_normals(track, middles[:, None])
    is_entrance = sides.is_open & sides.is_outer & shares.any(axis=1, keepdims=True) & (outwards != 0)
    ways_out = np.where(is_entrance, outwards, ways_out)
    doors = np.where(is_entrance, middles[:, None] + _ENTRANCE_DEPTH * outwards, doors)

    ways_out = _ease(doors, ways_out, middles, sides, is_free=sides.is_rung & ~is_on_track)
    cells = zip(rows.tolist(), columns.tolist(), strict=True)
    return Rim(sides.cells, {cell: number for number, cell in enumerate(cells)}, middles, doors, ways_out)


class _Sides(NamedTuple):
    """What the sides of the rim's cells are. Each table has a row for each of `cells`, and a column for each side."""

    cells: Bools
    is_open: Bools
    is_outer: Bools
    is_rung: Bools
    """Only those that a path crosses count."""
    leads_clockwise: Bools
    """Whether the way out by a rung is clockwise round the area."""
    followers: Ints
    """In how many of a rung's two cells the path follows the border."""
    partners: tuple[Ints, Ints]
    """The row and the column of the same rung, as the cell beyond it has it."""


def _sides_by_the_border(tiling: Tiling) -> _Sides:
    """The cells that touch the border, if only by a corner, and their sides. A bridge is left to the warp."""
    lattice = tiling.geometry
    each_side = np.arange(lattice.sides)
    vertices = lattice.vertices()
    is_outer = lattice.outer_sides(tiling.inside).reshape(-1, 1) >> each_side & 1 == 1
    starts_on_border = np.isin(vertices, vertices[is_outer])
    is_on_rim = (tiling.inside & ~tiling.bridges).ravel() & starts_on_border.any(axis=1)
    starts_on_border = starts_on_border[is_on_rim]
    ends_on_border = np.roll(starts_on_border, -1, axis=1)
    is_outer = is_outer[is_on_rim]

    is_open = tiling.path_sides.reshape(-1, 1)[is_on_rim] >> each_side & 1 == 1
    neighbours = lattice.neighbours()[is_on_rim]
    is_rung = is_open & (starts_on_border != ends_on_border) & (neighbours >= 0) & is_on_rim[neighbours]
    rows_beyond = np.where(is_rung, (is_on_rim.cumsum() - 1)[neighbours], 0)

    # A path follows the border if it crosses two rungs, or ends in an outer cell.
    follows = (is_rung.sum(axis=1) > 1) | (is_outer.any(axis=1) & (is_open.sum(axis=1) == 1))
    followers = (follows[:, None].astype(int) + follows[rows_beyond]) * is_rung
    # A cell's sides run clockwise, so the way out by a rung that starts on the border does too.
    cells = is_on_rim.reshape(tiling.inside.shape)
    return _Sides(
        cells, is_open, is_outer, is_rung, starts_on_border, followers, (rows_beyond, lattice.back[is_on_rim])
    )


def _ease(doors: Points, ways_out: Points, middles: Points, sides: _Sides, is_free: Bools) -> Points:
    """Turn the free doors until the courses on both sides of each bend as little as they can, as a lath would.

    If a course's two ends make the angles a and b with its chord, it resists turning the first by (2a + b) / length.
    """
    chords = doors[:, None, :] - doors[:, :, None]
    is_a_course = sides.is_open[:, None, :] & sides.is_open[:, :, None] & (chords != 0)
    stiffness = is_a_course / np.maximum(np.abs(chords), _TINY)
    spokes = middles[:, None] - doors
    stiffness_of_spokes = (sides.is_open.sum(axis=1, keepdims=True) == 1) / np.abs(spokes)
    resistance = 2 * stiffness.sum(axis=2) + stiffness_of_spokes
    resistance = np.maximum(resistance + resistance[sides.partners], _TINY)
    for _ in range(_EASINGS):
        first_angles = np.angle(-ways_out[:, :, None] * np.conj(chords))
        last_angles = np.angle(ways_out[:, None, :] * np.conj(chords))
        torque = (stiffness * (2 * first_angles + last_angles)).sum(axis=2)
        torque += stiffness_of_spokes * np.angle(-ways_out * np.conj(spokes))
        turns = -(torque + torque[sides.partners]) / resistance / 2
        ways_out = ways_out * np.exp(1j * turns * is_free)
    return ways_out


def _places_and_normals(track: Area, points: Points) -> tuple[Points, Points]:
    """The nearest place on the track to each point, and the way out of the area there, which is 0 if it is far off."""
    places = nearest_on(track, points.ravel())
    normals = np.sign(nearest_on(track.buffer(_NORMAL_REACH), places) - places)
    return places.reshape(points.shape), normals.reshape(points.shape)
