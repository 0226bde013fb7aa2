"""Which outline a tiling is cut or bent to. Lengths are in tiles.

This imports Shapely, so import it where it is used.
"""

from functools import lru_cache

from shapely import affinity

from tileart.drawing.areas import Area, area_of_box
from tileart.geometry import outlines
from tileart.model.tiling import Tiling

_SHRINKINGS = [1 - step / 50 for step in range(20)]
"""The scales at which a shape is tried, until its cells cover it."""
_HAIR = 0.003


@lru_cache(maxsize=8)
def traced_outline(tiling: Tiling) -> Area | None:
    """The smooth shape that the tiling's cells were traced from, if they were."""
    if tiling.contours:
        return outlines.area_within(tiling.contours)
    if tiling.silhouette:
        return outlines.area_as_traced(tiling.silhouette, tiling.geometry, tiling.inside)
    return None


@lru_cache(maxsize=8)
def outline_to_cut(tiling: Tiling) -> Area:
    """The tiling's true outline, which its tiles cover all over. If it has no other, that of its cells."""
    lattice = tiling.geometry
    cells = outlines.area_of_cells(lattice, tiling.inside)
    if shape := traced_outline(tiling):
        return _shrink_into(shape, cells.buffer(_HAIR)) or cells
    if tiling.fills_its_panel and (box := outlines.tilers_box(lattice, tiling.inside)):
        return area_of_box(box)
    return cells


def _shrink_into(shape: Area, cells: Area) -> Area | None:
    """The shape, made smaller if the cells do not cover it, as those that were laid for another style do not."""
    for scale in _SHRINKINGS:
        smaller = affinity.scale(shape, scale, scale, origin="centroid")
        if cells.covers(smaller):
            return smaller
    return None
