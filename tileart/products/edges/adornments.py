"""What a maze's silhouette has besides its cells, in a style that has no rooms to draw it with. Lengths are in tiles.

That is an illustration's scenery and details, and marks such as the dot of an i.
"""

from functools import lru_cache
from typing import NamedTuple

from tileart.drawing.pictures import Paint, Shape
from tileart.model.tiling import Tiling
from tileart.styles.palettes import Palette


class Adornments(NamedTuple):
    """Shapes that are painted before the tiles, and after them."""

    under: tuple[Shape, ...] = ()
    over: tuple[Shape, ...] = ()


@lru_cache(maxsize=8)
def adornments_of(tiling: Tiling, palette: Palette) -> Adornments:
    """Those of a maze that was cut to a silhouette. Any other tiling has none."""
    if not (tiling.maze and tiling.contours):
        return Adornments()
    import shapely

    from tileart.drawing.areas import as_path
    from tileart.geometry.outlines import area_within
    from tileart.geometry.silhouettes import marks_in
    from tileart.products.edges.rooms.scenery import scenery_of

    outline = area_within(tiling.contours)
    scenery = scenery_of(tiling, outline, growth=0)
    if scenery.colour:
        body = Shape(as_path(scenery.body), Paint(palette.paper))
        return Adornments((*scenery.behind(palette), body), scenery.front)
    centres = tiling.geometry.centres[tiling.inside]
    marks = shapely.get_parts(marks_in(outline))
    bare = [mark for mark in marks if not shapely.contains_xy(mark, centres.real, centres.imag).any()]
    return Adornments(over=tuple(Shape(as_path(mark), Paint(palette.ink)) for mark in bare))
