"""Tile grids as coats. Each picture is worked out once, and copied to its cells.

Where every cell is an opaque square, nothing reaches from one into another. So a picture can be flattened before it is
copied, and the whole grid is one coat. In any other grid the cells' shapes overlap a little. There each layer and paint
is copied and merged into a coat of its own, in the order in which the formats paint them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.drawing.areas import Area, area_of_box, area_of_cell
from tileart.drawing.colours import Colour
from tileart.drawing.inventory import segments_in
from tileart.drawing.pictures import UNIT_SQUARE, Paint, Picture, TileGrid
from tileart.drawing.polylines import (
    Geometries,
    Lines,
    Numbers,
    Polygons,
    concatenate,
    lie_within,
    merge_polygons,
    polygons_in,
    straight_lines,
)
from tileart.drawing.visible.coats import CentreLines, Coat, CoatCanvas, FlatCoat
from tileart.drawing.visible.inking import BARE, UNPAINTED, InkRules, without_pixels
from tileart.drawing.visible.motifs import Flattener
from tileart.drawing.visible.tiles import STEP, FlatTile, detail_coats
from tileart.geometry.arrays import Bools, Ints, Points, as_points, as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import SQUARE
from tileart.runtime.feedback import progress

Shares = NDArray[np.float64]
"""Of the way along a side, from 0 to 1."""
_POINTS_TO_A_SEGMENT = 4
"""About how many points a line or a curve has once it is flattened and outlined."""
_GROWTH = 0.0005
"""In millimetres. Growing shapes by so much closes the cracks that rounding leaves between them."""
_SHORTEST_STRETCH = 0.004
"""In millimetres: borders that meet a cell's side closer together than this count as one."""
_WITHIN_A_SIDE = 0.002
"""In millimetres: how far inside a cell the ink along its side is read."""


def _copy_to_cells(geometries: Geometries, grid: TileGrid, cells: Ints) -> Geometries:
    """Copy geometry from a picture to these rows of [column, row] of the grid, on the page."""
    origins, turns = grid.placements(cells)
    points = as_points(shapely.get_coordinates(geometries))
    # The sum is made in tiles, so that a point which two squares share comes out the same from both.
    in_tiles = origins[:, None] + turns[:, None] * points
    on_page = as_rows(in_tiles.ravel()) * grid.size + grid.at
    return np.asarray(shapely.set_coordinates(np.tile(geometries, len(cells)), on_page))


def _sum_over_cells(grid: TileGrid | None, count: Callable[[Picture], int]) -> int:
    if not grid:
        return 0
    return sum(count(picture) * len(cells) for picture, cells in grid.cells_by_picture())


@dataclass(frozen=True, eq=False)
class BoxedGrid:
    """The source of a grid whose cells are opaque squares."""

    grid: TileGrid
    insides: TileGrid
    """Those of its cells whose insides it gives. Of the others, it gives only the borders along their sides."""
    flattener: Flattener

    @property
    def cover(self) -> Area:
        return area_of_box(self.grid.box)

    def points_in(self, window: Box) -> int:
        def count_points(picture: Picture) -> int:
            return int(shapely.get_num_coordinates(self.flattener.tile_of(picture).borders).sum())

        corners = _sum_over_cells(self.grid.part_in(window), lambda picture: SQUARE.sides)
        return corners + _sum_over_cells(self.insides.part_in(window), count_points)

    def coats_in(self, window: Box) -> Iterable[Coat]:
        part = self.grid.part_in(window)
        return [TiledCoat(part, self.insides.part_in(window), self.flattener.tile_of)] if part else []


@dataclass(frozen=True, eq=False)
class TiledCoat:
    """A coat of flat square tiles, side by side."""

    grid: TileGrid
    insides: TileGrid | None
    """Those of its cells whose areas and lines it gives."""
    tile_of: Callable[[Picture], FlatTile]

    @cached_property
    def tiles(self) -> list[FlatTile]:
        """One for each of the grid's pictures."""
        return [self.tile_of(picture) for picture in self.grid.pictures]

    @cached_property
    def _tiles_with_cells(self) -> list[tuple[FlatTile, Ints]]:
        if not self.insides:
            return []
        return [(self.tile_of(picture), cells) for picture, cells in self.insides.cells_by_picture()]

    @cached_property
    def cover(self) -> Area:
        # Each run of cells along a row is one rectangle.
        run_ends = np.argwhere(np.diff(self.grid.cells >= 0, axis=1, prepend=False, append=False))
        rows, lefts, _, rights = run_ends.reshape(-1, 4).T
        in_tiles = shapely.union_all(shapely.box(lefts, rows, rights, rows + 1)).simplify(0)
        return shapely.transform(in_tiles, lambda xy: xy * self.grid.size + self.grid.at)

    def hides(self, ink: int) -> bool:
        return True

    def ink_at(self, points: Points) -> Numbers:
        cells = self.grid.cells
        in_tiles = (points - complex(*self.grid.at)) / self.grid.size
        rows = in_tiles.imag.astype(int).clip(0, cells.shape[0] - 1)
        columns = in_tiles.real.astype(int).clip(0, cells.shape[1] - 1)
        in_cell = in_tiles - columns - 1j * rows
        pictures = cells[rows, columns]
        inks = np.full(len(points), UNPAINTED)
        for index, tile in enumerate(self.tiles):
            on_tile = np.flatnonzero(pictures == index)
            if len(on_tile):
                inks[on_tile] = tile.ink_at(in_cell[on_tile])
        return inks

    def areas(self) -> dict[int, Polygons]:
        # Only what touches a tile's side can run on into another tile, and needs merging.
        inner: dict[int, list[Polygons]] = defaultdict(list)
        on_sides: dict[int, list[Polygons]] = defaultdict(list)
        for tile, cells in self._tiles_with_cells:
            for ink, parts in tile.areas.items():
                if ink > BARE:
                    is_inner = lie_within(parts, UNIT_SQUARE)
                    inner[ink].append(_copy_to_cells(parts[is_inner], self.grid, cells))
                    on_sides[ink].append(_copy_to_cells(parts[~is_inner], self.grid, cells))
        return {ink: concatenate([*inner[ink], merge_polygons(concatenate(on_sides[ink]))]) for ink in inner}

    def centre_lines(self) -> CentreLines:
        return [
            (ink, _copy_to_cells(lines, self.grid, cells))
            for tile, cells in self._tiles_with_cells
            for ink, lines in tile.centre_lines.items()
        ]

    def borders(self) -> Lines:
        between_rows = self._borders_along_sides(self.grid.cells, along=1, across=1j)
        between_columns = self._borders_along_sides(self.grid.cells.T, along=1j, across=1)
        within_tiles = [_copy_to_cells(tile.borders, self.grid, cells) for tile, cells in self._tiles_with_cells]
        return concatenate([between_rows, between_columns, *within_tiles])

    def _borders_along_sides(self, cells: Ints, along: complex, across: complex) -> Lines:
        """The stretches of the lines between rows of `cells` that have different inks on either hand.

        The rows run `along`, and follow one another `across`. A side is split into stretches wherever any tile's
        border meets it, so each tile has one ink along each stretch, which is read once.
        """
        near_meetings, far_meetings = self._meetings_with_sides(along, across)
        stops = np.unique(np.concatenate([[0, 1], *near_meetings, *far_meetings]))
        stops = stops[np.append(True, np.diff(stops) > _SHORTEST_STRETCH / self.grid.size)]
        stops[-1] = 1
        middles = (stops[1:] + stops[:-1]) / 2
        depth = min(_WITHIN_A_SIDE / self.grid.size, 0.001)
        near_inks = self._inks_by_picture(middles * along + depth * across)
        far_inks = self._inks_by_picture(middles * along + (1 - depth) * across)
        near_breaks = _breaks_by_picture(near_meetings, middles)
        far_breaks = _breaks_by_picture(far_meetings, middles)
        padded = np.pad(cells, ((1, 1), (0, 0)), constant_values=-1)
        starts = []
        ends = []
        for row in range(len(cells) + 1):
            above = far_inks[padded[row]].ravel()
            below = near_inks[padded[row + 1]].ravel()
            # A run is as many stretches of one side as no border comes between.
            starts_a_run = (far_breaks[padded[row]] | near_breaks[padded[row + 1]]).ravel()
            starts_a_run[1:] |= (np.diff(above) != 0) | (np.diff(below) != 0)
            run_limits = np.append(np.flatnonzero(starts_a_run), len(above))
            columns, stretches = np.divmod(run_limits, len(middles))
            points = complex(*self.grid.at) + ((columns + stops[stretches]) * along + row * across) * self.grid.size
            is_border = (above != below)[run_limits[:-1]]
            starts.append(points[:-1][is_border])
            ends.append(points[1:][is_border])
        return straight_lines(np.concatenate(starts), np.concatenate(ends))

    def _meetings_with_sides(self, along: complex, across: complex) -> tuple[list[Shares], list[Shares]]:
        """For each picture, where its borders meet the near side that runs this way, and where the far one."""
        near = []
        far = []
        for tile in self.tiles:
            depths = (tile.points_on_sides / across).real
            shares = (tile.points_on_sides / along).real
            near.append(shares[depths < STEP])
            far.append(shares[depths > 1 - STEP])
        return near, far

    def _inks_by_picture(self, points: Points) -> Numbers:
        """A row for each picture with its ink at these points. The last row is for -1, a cell with no tile."""
        no_tile = np.full(len(points), UNPAINTED)
        return np.array([*(tile.ink_at(points) for tile in self.tiles), no_tile])


def _breaks_by_picture(meetings: list[Shares], middles: Shares) -> Bools:
    """A row for each picture, and one for -1, that marks the stretches which begin at a corner or at a meeting."""
    breaks = np.zeros((len(meetings) + 1, len(middles) + 1), dtype=bool)
    breaks[:, 0] = True
    for row, shares in zip(breaks, meetings, strict=False):
        row[np.searchsorted(middles, shares)] = True
    return breaks[:, :-1]


class _Depth(NamedTuple):
    """A coat's place in the order in which a grid is painted."""

    stage: int
    """0 for grounds, 1 for layers and 2 for details."""
    number: int


class LayeredGrid:
    """The source of a grid whose cells' shapes may overlap, or let what is under them show."""

    def __init__(self, grid: TileGrid, inking: InkRules, background: Colour | None) -> None:
        self._grid = grid
        self._inking = inking
        self._unpainted_grounds = (background, grid.clear)
        self._coats_of = cache(self._make_coats)

    @property
    def cover(self) -> Area:
        return area_of_box(self._grid.box)

    def points_in(self, window: Box) -> int:
        segments = _sum_over_cells(self._grid.part_in(window), lambda picture: segments_in(without_pixels(picture)))
        return _POINTS_TO_A_SEGMENT * segments

    def coats_in(self, window: Box) -> Iterator[Coat]:
        part = self._grid.part_in(window)
        if not part:
            return
        alike: dict[tuple[_Depth, Paint], list[tuple[FlatCoat, Ints]]] = defaultdict(list)
        for picture, cells in part.cells_by_picture():
            for depth, coat in self._coats_of(picture):
                alike[depth, coat.paint].append((coat, cells))
        for depth, paint in sorted(alike, key=lambda depth_and_paint: depth_and_paint[0]):
            progress("merging tiles")
            yield _merge_copies(alike[depth, paint], part)

    def _make_coats(self, picture: Picture) -> list[tuple[_Depth, FlatCoat]]:
        """A picture's coats in units of a tile, ready to be merged with their neighbours'."""
        size = self._grid.size
        # The strokes of a plain square stop at its edge. Those of any other cell run on under their neighbours'.
        cell = SQUARE if picture.shape == SQUARE and not self._grid.overhang else None
        canvas = CoatCanvas(self._inking, size, cell)
        has_ground = picture.image is not None or picture.ground not in self._unpainted_grounds
        picture = without_pixels(picture)
        coats = []
        if has_ground:
            coats += [(_Depth(0, 0), coat) for coat in canvas.coats_of(picture.shapes()[:1])]
        for number, layer in enumerate(picture.layers):
            coats += [(_Depth(1, number), coat) for coat in canvas.coats_of(layer)]
        details = detail_coats(picture.details, size, canvas)
        coats += [(_Depth(2, number), coat) for number, coat in enumerate(details)]

        def cut_and_grow(coat: FlatCoat) -> FlatCoat:
            cover = coat.cover.intersection(area_of_cell(cell)) if cell else coat.cover
            # GEOS divides by zero at a corner whose sides are parallel, and then bevels it.
            with np.errstate(divide="ignore", invalid="ignore"):
                grown = cover.buffer(_GROWTH / size, join_style="mitre", mitre_limit=2)
            return replace(coat, cover=grown)

        return [(depth, cut_and_grow(coat)) for depth, coat in coats]


def _merge_copies(coats: list[tuple[FlatCoat, Ints]], grid: TileGrid) -> FlatCoat:
    """Copy coats of one paint, each to its rows of [column, row], and merge them into one."""
    covers = [_copy_to_cells(polygons_in(coat.cover), grid, cells) for coat, cells in coats]
    centres = [_copy_to_cells(coat.centre, grid, cells) for coat, cells in coats if coat.centre is not None]
    cover = shapely.MultiPolygon(merge_polygons(concatenate(covers)).tolist())
    first, _ = coats[0]
    return replace(first, cover=cover, centre=concatenate(centres) if centres else None)
