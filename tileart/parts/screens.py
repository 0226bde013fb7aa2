"""A pierced screen: one panel that is cut away between the lines of a pattern, within a solid rim.

The style draws the lines that stay in one ink, and what is to be engraved on them in another. This imports Shapely, so
import it where it is used. Lengths are millimetres.
"""

import shapely

from tileart.drawing.areas import Area, area_of_box, polygons
from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pages import Page
from tileart.drawing.visible import visible_areas
from tileart.geometry.boxes import Box
from tileart.geometry.outlines import box_of
from tileart.geometry.shapes import xy
from tileart.geometry.units import show_mm
from tileart.model.tiling import Tiling
from tileart.parts.panels import make_panel
from tileart.parts.part import Part
from tileart.runtime.conditions import clash
from tileart.styles.look import Look
from tileart.styles.palettes import Palette

THINNEST_STRUT = 1.0
_SMALLEST_HOLE = 1.0
"""A hole that could not hold a circle this wide is left solid, since the beam would only char it."""
_SPECK = 0.05
"""In square millimetres: too little to engrave."""
_ENGRAVED = "#808080"
_WELD = 0.002
"""It closes the cracks that rounding leaves between tiles."""


def make_screen(tiling: Tiling, look: Look, outline: Area, width: float, height: float, rim: float) -> Part:
    """The screen of a tiling that covers `outline`, which is measured in tiles.

    A rectangular screen has exactly this size. One of any other shape is as large as fits within it.
    """
    within_rim = Box(0, 0, width, height).inset(rim)
    extent = box_of(outline)
    scales = within_rim.width / extent.width, within_rim.height / extent.height
    is_rectangle = outline.area > 0.9999 * extent.width * extent.height
    size = max(scales) if is_rectangle else min(scales)
    at = xy(complex(*within_rim.centre) - complex(*extent.centre) * size)
    window = area_of_box(within_rim) if is_rectangle else shapely.transform(outline, lambda points: points * size + at)

    pierced = look.with_context(palette=Palette((WHITE, BLACK, _ENGRAVED))).with_medium(is_pierced=True)
    inks = visible_areas(Page(width, height, tuple(pierced.draw(tiling, at, size))))
    struts = shapely.union_all([*inks.values()]).buffer(_WELD, join_style="mitre").buffer(-_WELD, join_style="mitre")
    blank = area_of_box(Box(0, 0, width, height)) if is_rectangle else window.buffer(rim)
    if len(polygons(blank)) > 1:
        because = "the shape is in several parts, and a screen must be one"
        raise clash("grid.mask", beside="product.kind", because=because, remedy="Use another shape, or a wider `rim`.")
    panel = blank.difference(_holes(window, struts))
    _require_strength(panel, blank)

    grooves = polygons(inks.get(_ENGRAVED, shapely.Polygon()).intersection(window).intersection(panel))
    engraving = shapely.MultiPolygon([groove for groove in grooves if groove.area > _SPECK]).simplify(_WELD)
    return make_panel("screen", panel, engraving)


def _holes(window: Area, struts: Area) -> Area:
    """What is cut away. A hole takes with it any struts that lie loose within it."""
    holes = []
    for opening in polygons(window.difference(struts).simplify(_WELD)):
        is_large_enough = not opening.buffer(-_SMALLEST_HOLE / 2).is_empty
        if is_large_enough:
            holes.append(shapely.Polygon(opening.exterior))
    return shapely.union_all(holes)


def _require_strength(panel: Area, blank: Area) -> None:
    """Refuse a panel that would fall apart without its thinnest struts, or that has no holes."""
    if len(polygons(panel.buffer(-THINNEST_STRUT / 2))) == 1 and panel.area < blank.area - _SMALLEST_HOLE**2:
        return
    because = f"the pattern is so fine that its struts or its holes would be under {show_mm(THINNEST_STRUT)} wide"
    remedy = "Use fewer `grid.columns`, a larger `product.size`, or another `style.width`."
    raise clash("grid.columns", beside="product.size", because=because, remedy=remedy)
