"""The smooth shape that a tiling's mask stands for. This imports Shapely, so import it where it is used."""

from functools import lru_cache

import shapely

from tileart.drawing.areas import Area
from tileart.geometry import outlines
from tileart.geometry.arrays import as_points, as_rows
from tileart.geometry.shapes import Move
from tileart.geometry.symmetry import move_points, moves_of, pivot_of
from tileart.model.grid import Grid
from tileart.model.tiling import Tiling

_HAIR = 0.003


@lru_cache(maxsize=8)
def traced_outline(layout: Tiling | Grid) -> Area | None:
    """The smooth shape that the cells of a tiling or a grid were traced from, if they were."""
    if layout.contours:
        return outlines.area_within(layout.contours)
    if layout.silhouette:
        cells = layout.covered if isinstance(layout, Tiling) else layout.inside
        return outlines.area_as_traced(layout.silhouette, layout.geometry, cells)
    return None


def with_symmetry_of(tiling: Tiling, area: Area) -> Area:
    """An area together with its images under the tiling's symmetry, as a mask's cells are evened out."""
    if not tiling.symmetry:
        return area
    lattice = tiling.geometry
    moves = moves_of(tiling.symmetry, lattice.kind)
    pivot = pivot_of(lattice, tiling.covered, moves)

    def image_under(move: Move) -> Area:
        return shapely.transform(area, lambda rows: as_rows(move_points(lattice.kind, move, as_points(rows), pivot)))

    return shapely.union_all([image_under(move) for move in moves]).simplify(_HAIR)
