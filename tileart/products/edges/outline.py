"""Which outline a tiling is cut or bent to. Lengths are in tiles.

This imports Shapely, so import it where it is used.
"""

from functools import lru_cache

import numpy as np
import shapely
from shapely import affinity

from tileart.drawing.areas import Area, area_of_box, polygons
from tileart.geometry import outlines
from tileart.geometry.arrays import as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.pinning import warp_to_outline
from tileart.geometry.warp import Warp
from tileart.model.tiling import Tiling, fills_a_rectangle
from tileart.products.edges.rim import Rim, rim_of
from tileart.styles.true_outline import traced_outline, with_symmetry_of

_SHRINKINGS = [1 - step / 50 for step in range(20)]
"""The scales at which a shape is tried, until its cells cover it."""
_FURTHEST_FROM_OUTLINE = 0.2
_FURTHEST_BULGE = 1.6
"""Cells that stand out less than this, and join nothing, are bent back to the outline."""
_NEARLY_ALL = 0.99
_HAIR = 0.003


def outline_to_bend(tiling: Tiling) -> Area | None:
    """The outline that a tiling's outer cells should follow, with all of its layout's symmetry.

    None if they follow it already, as a mask that is drawn cell by cell does, or the regular border of a pattern.
    """
    lattice = tiling.geometry
    area = traced_outline(tiling)
    if not area:
        is_ragged = lattice.kind.is_aperiodic and fills_a_rectangle(tiling)
        return area_of_box(_even_box(tiling)) if is_ragged else None
    if tiling.contours:
        area = _with_stray_cells(area, tiling)
    return with_symmetry_of(tiling, area)


def _with_stray_cells(area: Area, tiling: Tiling) -> Area:
    """The area with a passage for any cells that lie well outside it, such as those that join a maze's letters."""
    lattice = tiling.geometry
    middles = lattice.centres.ravel()
    near = area.buffer(_FURTHEST_FROM_OUTLINE)
    shapely.prepare(near)
    inside = tiling.covered.ravel()
    strays = np.flatnonzero(inside & ~shapely.contains_xy(near, middles.real, middles.imag))
    neighbours = lattice.neighbours()[strays]
    rows, sides = np.nonzero((neighbours >= 0) & inside[neighbours])
    if not len(rows):
        return area
    links = shapely.linestrings(as_rows(middles[np.column_stack([strays[rows], neighbours[rows, sides]])]))
    passages = shapely.get_parts(shapely.union_all(shapely.buffer(links, 0.5, cap_style="square")))
    parts_touched = shapely.intersects(passages[:, None], shapely.get_parts(area)).sum(axis=1)
    is_needed = (parts_touched > 1) | ~shapely.covers(area.buffer(_FURTHEST_BULGE), passages)
    return shapely.union_all([area, *passages[is_needed]])


def _even_box(tiling: Tiling) -> Box:
    """The box that has as much area as a ragged grid's cells, within the box round them."""
    bounds = tiling.frame
    half_perimeter = bounds.width + bounds.height
    spare = bounds.width * bounds.height - tiling.covered.sum() * tiling.geometry.kind.cell_area
    return bounds.inset(float(spare) / (2 * half_perimeter))


@lru_cache(maxsize=8)
def warp_of(tiling: Tiling, fills_cells: bool, least_stretch: float | None) -> Warp | None:
    """The warp that takes a tiling's outer cells to its true outline, if they need one."""
    area = outline_to_bend(tiling)
    return warp_to_outline(tiling.geometry, tiling.covered, area, fills_cells, least_stretch) if area else None


@lru_cache(maxsize=8)
def rim_for(tiling: Tiling, warp: Warp, clearance: float) -> Rim | None:
    """The rim of a bent tiling, if its cells are regular and its paths meet and keep within a closed border."""
    area = outline_to_bend(tiling)
    is_plain = tiling.geometry.kind.tile_shape and tiling.border == "closed" and not tiling.tileset.has_links
    return rim_of(tiling, warp, area, clearance) if area and is_plain else None


@lru_cache(maxsize=8)
def outline_to_cut(tiling: Tiling) -> Area:
    """The tiling's true outline, which its tiles cover all over. If it has no other, that of its cells."""
    lattice = tiling.geometry
    cells = outlines.area_of_cells(lattice, tiling.covered)
    if shape := traced_outline(tiling):
        covered = shape.intersection(cells.buffer(_HAIR))
        if tiling.contours and covered.area > _NEARLY_ALL * shape.area:  # a generator may have dropped some specks
            return shapely.MultiPolygon(polygons(covered))
        return _shrink_into(shape, cells.buffer(_HAIR)) or cells
    if fills_a_rectangle(tiling) and (box := outlines.tilers_box(lattice, tiling.covered)):
        may_be_moved = lattice.kind.is_aperiodic and not tiling.symmetry
        return area_of_box(outlines.best_cut_within(box, lattice, tiling.covered) if may_be_moved else box)
    return cells


def _shrink_into(shape: Area, cells: Area) -> Area | None:
    """The shape, made smaller if the cells do not cover it, as those that were laid for another style do not."""
    for scale in _SHRINKINGS:
        smaller = affinity.scale(shape, scale, scale, origin="centroid")
        if cells.covers(smaller):
            return smaller
    return None
