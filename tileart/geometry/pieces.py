"""A lattice's cells, cut to an outline. Lengths are in tiles. This imports Shapely, so import it where it is used.

The cells' sides and the outline together divide the area into *pieces*. A cell's *main* piece is its largest, and any
other is a *scrap*. The line between the main pieces of two cells is their *door*. A cell's *hub* is the place in its
main piece at which its paths meet.

A generator asks which cells and doors are fit for a maze (`generators/maze/cutting.py`), and a drawing joins the pieces
into rooms (`rooms.py`). Printed codes depend on these measures, so all are made by plain arithmetic, with no offset
curves, which differ from one version of GEOS to the next.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, Points, as_points, as_rows
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.outlines import area_of_cells, lines_along_sides
from tileart.geometry.shapes import CellShape

Geometries = NDArray[Any]
Lengths = NDArray[np.float64]
NONE = -1
"""In place of the number of a piece or a cell."""
MOST_CELLS = 60_000
"""On a larger lattice the steps in an outline are too small to see, and cutting would be slow."""

_PRECISION = 1e-7
_PROBE_REACHES = (0.2, 0.4, 0.55, 0.7)
"""A hub is tried at the cell's centre, and then at these shares of the way to each door and corner."""
_ENOUGH_CLEARANCE = 0.66
"""As a share of what the centre of a whole cell has. With so much, a hub moves no further."""
_TOLERANCE = 0.002
_PAST_THE_OUTLINE = 1.01


class Seams(NamedTuple):
    """The straight lines that bound the pieces, with the piece on each side. The second is `NONE` on the outline."""

    ends: Points
    """A row of two for each."""
    first: Ints
    second: Ints


class Borders(NamedTuple):
    """The unbroken lines between pairs of owners, the lower owner first. Of one pair's lines, the longest is first."""

    lines: Geometries
    lower: Ints
    higher: Ints
    is_longest: Bools


@dataclass(frozen=True, eq=False)
class Pieces:
    """An area, divided by the sides of a lattice's cells. Tables with an entry for each cell go by its number."""

    lattice: Lattice
    area: BaseGeometry
    polygons: Geometries
    cells: Ints
    """For each piece, the cell that it lies in, or `NONE` if it is beyond the lattice."""

    @cached_property
    def main(self) -> Ints:
        """For each cell, its main piece, or `NONE`."""
        main = np.full(self.lattice.size + 1, NONE)  # the extra entry takes the pieces that lie in no cell
        smallest_first = np.argsort(shapely.area(self.polygons).round(6), kind="stable")
        main[self.cells[smallest_first]] = smallest_first
        return main[:-1]

    @cached_property
    def main_polygons(self) -> Geometries:
        """For each cell, its main piece's polygon, which may be empty."""
        return np.asarray(np.append(self.polygons, np.array(shapely.Polygon()))[self.main])

    def owners_among(self, cells: Bools) -> Ints:
        """For each piece, its cell if that is one of these and it is the main piece, or else `NONE`."""
        owners = np.full(len(self.polygons), NONE)
        numbers = np.flatnonzero(cells.ravel() & (self.main != NONE))
        owners[self.main[numbers]] = numbers
        return owners

    @cached_property
    def seams(self) -> Seams:
        """Two pieces that touch have the very same corners there, so their seams are found by sorting."""
        rings, piece_of_ring = shapely.get_rings(self.polygons, return_index=True)
        coordinates, ring_of_point = shapely.get_coordinates(rings, return_index=True)
        points, point_numbers = np.unique(as_points(coordinates), return_inverse=True)
        starts = np.flatnonzero(ring_of_point[:-1] == ring_of_point[1:])
        ends = np.sort(np.column_stack([point_numbers[starts], point_numbers[starts + 1]]), axis=1)
        pieces = piece_of_ring[ring_of_point[starts]]

        keys = ends[:, 0] * len(points) + ends[:, 1]
        _, first_uses = np.unique(keys, return_index=True)
        _, from_the_end = np.unique(keys[::-1], return_index=True)
        last_uses = len(keys) - 1 - from_the_end
        second = np.where(last_uses == first_uses, NONE, pieces[last_uses])
        return Seams(points[ends[first_uses]], pieces[first_uses], second)

    def borders(self, owners: Ints) -> Borders:
        """Where pieces that have different owners meet. Pieces whose owner is `NONE` are left out."""
        seams = self.seams
        with_none = np.append(owners, NONE)
        lower, higher = np.sort([with_none[seams.first], with_none[seams.second]], axis=0)
        is_border = (lower != NONE) & (lower != higher)
        pairs, pair_of_seam = np.unique((lower * self.lattice.size + higher)[is_border], return_inverse=True)
        lines, pair_of_line = join_seams(seams.ends[is_border], pair_of_seam)
        order = np.lexsort((-shapely.length(lines).round(6), pair_of_line))
        lower, higher = np.divmod(pairs[pair_of_line[order]], self.lattice.size)
        return Borders(lines[order], lower, higher, np.diff(pair_of_line[order], prepend=NONE) > 0)

    @cached_property
    def doors(self) -> Geometries:
        """For each cell and side, the door's line, which is empty if the two main pieces do not meet."""
        lattice = self.lattice
        borders = self.borders(self.owners_among(lattice.present))
        doors = np.full((lattice.size, lattice.sides), shapely.LineString())
        lines = borders.lines[borders.is_longest]
        lower = borders.lower[borders.is_longest]
        higher = borders.higher[borders.is_longest]
        for cells, others in ((lower, higher), (higher, lower)):
            places, sides = np.nonzero(lattice.neighbours()[cells] == others[:, None])
            doors[cells[places], sides] = lines[places]
        return doors

    @cached_property
    def door_shares(self) -> Lengths:
        """For each cell and side, the share of that side that its door takes."""
        whole = np.array([_measure(shape).side_lengths for shape in self.lattice.shapes])[self._shape_numbers]
        return np.asarray(shapely.length(self.doors) / np.maximum(whole, _PRECISION))

    @cached_property
    def door_middles(self) -> Points:
        """For each cell and side, the middle of its door, or else that of the whole side."""
        middles, _ = self.lattice.doors_of(*self.lattice.cells)
        is_cut = (self.door_shares > 0) & (self.door_shares < 1 - _TOLERANCE)
        halfway = shapely.line_interpolate_point(self.doors[is_cut], 0.5, normalized=True)
        middles[is_cut] = as_points(shapely.get_coordinates(halfway))
        return middles

    @cached_property
    def area_shares(self) -> Lengths:
        """For each cell, the share of it that its main piece takes."""
        whole = np.array([_measure(shape).area for shape in self.lattice.shapes])[self._shape_numbers]
        return np.asarray(shapely.area(self.main_polygons) / whole)

    @cached_property
    def hubs(self) -> Points:
        """For each cell, its centre or, if the outline comes near that, the nearest probe that has more room."""
        hubs = self.lattice.centres.flatten()
        cut = np.flatnonzero(self.is_cut)
        rows, columns = np.divmod(cut, self.lattice.columns)
        centres = hubs[cut, None]
        towards = np.hstack([self.lattice.doors_of(rows, columns)[0], self.lattice.corners_of(rows, columns)]) - centres
        probes = np.hstack([centres, *(centres + reach * towards for reach in _PROBE_REACHES)])
        polygons = self.main_polygons[cut, None]
        clearances = shapely.distance(shapely.boundary(polygons), shapely.points(as_rows(probes)))
        clearances *= shapely.contains_xy(polygons, probes.real, probes.imag)
        merits = np.minimum(clearances / self._whole_clearances[cut, None], _ENOUGH_CLEARANCE).round(3)
        hubs[cut] = probes[np.arange(len(cut)), merits.argmax(axis=1)]
        return hubs

    @cached_property
    def hub_shares(self) -> Lengths:
        """For each cell, the room round its hub, as a share of that round the centre of a whole cell."""
        shares = (self.main != NONE).astype(float)
        cut = np.flatnonzero(self.is_cut)
        hubs = shapely.points(as_rows(self.hubs[cut]))
        clearances = shapely.distance(shapely.boundary(self.main_polygons[cut]), hubs)
        shares[cut] = clearances * shapely.contains(self.main_polygons[cut], hubs) / self._whole_clearances[cut]
        return np.asarray(shares)

    @cached_property
    def way_shares(self) -> Lengths:
        """For each cell and side, how near the outline comes to the straight way from its hub to that door.

        It is a share of half the side's length, or of the room in a whole cell if that is less.
        """

        def distances_to_outline(ways: Geometries, cells: Ints, sides: Ints) -> Lengths:
            _, distances = self._outline_index.query_nearest(ways, return_distance=True, all_matches=False)
            return np.asarray(distances)

        return self._shares_of_ways(distances_to_outline)

    @cached_property
    def sight_shares(self) -> Lengths:
        """The same, for how near any of the main piece's other sides come. A cell with a bay may hide its own door."""

        def distances_to_sides(ways: Geometries, cells: Ints, sides: Ints) -> Lengths:
            other_sides = shapely.difference(shapely.boundary(self.main_polygons[cells]), self.doors[cells, sides])
            return np.asarray(shapely.distance(ways, other_sides))

        return self._shares_of_ways(distances_to_sides)

    def _shares_of_ways(self, distances_of: Callable[[Geometries, Ints, Ints], Lengths]) -> Lengths:
        shares = (self.door_shares > 0).astype(float)
        cells, sides = np.nonzero((self.door_shares > 0) & self.is_cut[:, None])
        ways = as_lines(np.column_stack([self.hubs[cells], self.door_middles[cells, sides]]))
        half_sides = shapely.length(self.doors[cells, sides]) / self.door_shares[cells, sides] / 2
        shares[cells, sides] = distances_of(ways, cells, sides) / np.minimum(half_sides, self._whole_clearances[cells])
        return shares

    def run_to_outline(self, starts: Points, headings: Points, furthest: float) -> Lengths:
        """How far it is from each start, along its heading, to the outline. Past `furthest` that is infinity."""
        rays = as_lines(np.column_stack([starts, starts + furthest * headings]))
        ray_numbers, seam_numbers = self._outline_index.query(rays, predicate="intersects")
        hits = shapely.intersection(rays[ray_numbers], self._outline_index.geometries[seam_numbers])
        runs = np.full(len(starts), np.inf)
        np.fmin.at(runs, ray_numbers, shapely.distance(shapely.points(as_rows(starts[ray_numbers])), hits))
        return runs

    @cached_property
    def _outline_index(self) -> shapely.STRtree:
        return shapely.STRtree(as_lines(self.seams.ends[self.seams.second == NONE]))

    @cached_property
    def is_cut(self) -> Bools:
        """For each cell, whether it has a main piece that is less than all of it."""
        return np.asarray((self.main != NONE) & (self.area_shares < 1 - _TOLERANCE))

    @cached_property
    def _shape_numbers(self) -> Ints:
        return self.lattice.shapes_of(*self.lattice.cells)

    @cached_property
    def _whole_clearances(self) -> Lengths:
        return np.asarray(np.array([_measure(shape).clearance for shape in self.lattice.shapes])[self._shape_numbers])


def cut_into_pieces(lattice: Lattice, area: BaseGeometry) -> Pieces:
    """Divide an area along the sides of the lattice's cells."""
    present = lattice.present
    faces_later_cell = lattice.neighbours() > np.arange(lattice.size)[:, None]
    inner_sides = (faces_later_cell << np.arange(lattice.sides)).sum(axis=1).reshape(present.shape)
    sides = lines_along_sides(lattice, (inner_sides | lattice.outer_sides(present)) * present)
    shapely.prepare(area)
    lines = [*sides[shapely.intersects(area, sides)], *_sides_carried_on(lattice, area), area.boundary]
    polygons = shapely.get_parts(shapely.polygonize([shapely.union_all(lines, grid_size=_PRECISION)]))
    middles = as_points(shapely.get_coordinates(shapely.point_on_surface(polygons)))
    is_within = shapely.contains_xy(area, middles.real, middles.imag)
    cells = lattice.numbers_at(middles[is_within])
    cells = np.where(np.append(present, False)[cells], cells, NONE)
    return Pieces(lattice, area, polygons[is_within], cells)


def join_seams(ends: Points, groups: Ints) -> tuple[Geometries, Ints]:
    """The unbroken lines that the seams of each group make, and each line's group. Groups count up from 0."""
    if not len(ends):
        return np.empty(0, dtype=object), np.empty(0, dtype=int)
    order = np.argsort(groups, kind="stable")
    bundles = shapely.multilinestrings(as_lines(ends[order]), indices=groups[order])
    lines, group_of_line = shapely.get_parts(shapely.line_merge(bundles), return_index=True)
    return lines, group_of_line


def as_lines(points: Points) -> Geometries:
    """A line through each row of points."""
    return np.asarray(shapely.linestrings(as_rows(points)))


def _sides_carried_on(lattice: Lattice, area: BaseGeometry) -> Geometries:
    """Where the area reaches beyond the lattice, a line from each outer corner to the outline.

    Without them, one long scrap would run behind many cells.
    """
    corners = lattice.corners_of(*lattice.cells)
    outer_sides = lattice.outer_sides(lattice.present).reshape(-1, 1) >> np.arange(lattice.sides) & 1
    corners = corners[outer_sides == 1]
    corners = corners[shapely.contains_xy(area, corners.real, corners.imag)]
    if not len(corners):
        return np.empty(0, dtype=object)
    to_outline = shapely.shortest_line(shapely.points(as_rows(corners)), area.boundary)
    steps = as_points(shapely.get_coordinates(to_outline))[1::2] - corners
    # Each begins a hair within the lattice and ends a hair beyond the outline, so that it surely crosses both.
    lines = as_lines(np.column_stack([corners - _TOLERANCE * np.sign(steps), corners + _PAST_THE_OUTLINE * steps]))
    within_cells = shapely.length(shapely.intersection(lines, area_of_cells(lattice, lattice.present)))
    return np.asarray(lines[within_cells < 3 * _TOLERANCE])


class _Measures(NamedTuple):
    """Those of a whole cell."""

    area: float
    clearance: float
    """From its centre to its nearest side."""
    side_lengths: tuple[float, ...]


@lru_cache(maxsize=1024)
def _measure(shape: CellShape) -> _Measures:
    polygon = shapely.Polygon(paths.flatten(shape.outline, _TOLERANCE / 2))
    lengths = [0.0] * shape.sides
    for side in shape.real_sides:
        lengths[side] = shapely.LineString(paths.flatten(shape.side_path(side), _TOLERANCE / 2)).length
    return _Measures(polygon.area, polygon.boundary.distance(shapely.Point(0.5, 0.5)), tuple(lengths))
