"""The smooth shape that a tiling's mask stands for. This imports Shapely, so import it where it is used."""

from functools import lru_cache

from tileart.drawing.areas import Area
from tileart.geometry import outlines
from tileart.model.tiling import Tiling


@lru_cache(maxsize=8)
def traced_outline(tiling: Tiling) -> Area | None:
    """The smooth shape that the tiling's cells were traced from, if they were."""
    if tiling.contours:
        return outlines.area_within(tiling.contours)
    if tiling.silhouette:
        return outlines.area_as_traced(tiling.silhouette, tiling.geometry, tiling.covered)
    return None
