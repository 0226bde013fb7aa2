"""Inks that are printed one over another, and multiply where they overlap.

Not every format has a way to blend, and a press may flatten one badly. So the overlaps are found as areas, and painted
in their mixed colours like any other shape. A plate or a pen wants each ink whole instead, and takes the page as
*impressions*: one for all that is opaque, and one for each overprint.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import shapely

from tileart.drawing.areas import Area, as_path, polygons
from tileart.drawing.canvas import RecordingCanvas
from tileart.drawing.colours import WHITE, Colour, rgb
from tileart.drawing.groups import Overprint
from tileart.drawing.inventory import rewrite
from tileart.drawing.pages import Item, Page
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths

_UNDERLAP = 0.1
"""How far, in millimetres, a colour runs on under the next, so that no seam shows."""
_MOST_CORNERS = 20_000
"""In one shape. PDFium drops part of a path that is much longer."""


def multiply(first: Colour, second: Colour) -> Colour:
    """The colour of one ink over another. An ink over itself is printed only once."""
    if first == second:
        return first
    channels = zip(rgb(first), rgb(second), strict=True)
    return "#" + bytes(round(under * over / 255) for under, over in channels).hex()


def overprint(beneath: Page, items: Sequence[Item], bare: Colour) -> Overprint:
    """These items, to go over what a page has so far. Where they have the colour `bare`, they put down no ink."""
    paper = beneath.background or WHITE
    in_inks = _map_colours(items, lambda colour: paper if colour == bare else colour)
    upper = replace(beneath, items=in_inks).areas()
    overlaps: dict[Colour, list[shapely.Polygon]] = defaultdict(list)
    for lower_colour, lower_area in beneath.areas().items():
        for colour, area in upper.items():
            overlaps[multiply(lower_colour, colour)] += polygons(area.intersection(lower_area))
    mixes = {colour: shapely.union_all(parts) for colour, parts in overlaps.items() if parts}
    return Overprint(in_inks, (*_fill_without_seams(upper), *_fill_without_seams(mixes)))


def _fill_without_seams(areas: Mapping[Colour, Area]) -> Iterator[Shape]:
    """Fill areas that do not overlap, each running on a little under those that come after it."""
    parts = [polygons(area) for area in areas.values()]
    every_part = shapely.STRtree([part for of_a_colour in parts for part in of_a_colour])
    parts_so_far = 0
    for colour, of_this_colour in zip(areas, parts, strict=True):
        parts_so_far += len(of_this_colour)
        path: list[paths.Segment] = []
        for polygon in of_this_colour:
            part: Area = polygon
            touching = every_part.query(part, "dwithin", _UNDERLAP / 10)
            neighbours = every_part.geometries[np.sort(touching[touching >= parts_so_far])]
            if len(neighbours):
                underlaps = shapely.intersection(neighbours, part.buffer(_UNDERLAP, join_style="bevel"))
                part = shapely.union_all([part.buffer(_UNDERLAP / 100, join_style="bevel"), *polygons(underlaps)])
            path += as_path(part)
            if len(path) > _MOST_CORNERS:
                yield Shape(tuple(path), Paint(colour))
                path = []
        if path:
            yield Shape(tuple(path), Paint(colour))


def impressions(page: Page) -> list[Page]:
    """The page as it goes through a press, in flat colours: once for what is opaque, and once for each overprint."""
    items = RecordingCanvas().record(page.items)  # a shading becomes its steps
    paper = page.background or WHITE
    pages = [replace(page, items=_opaque_among(items))]
    for place, item in enumerate(items):
        if isinstance(item, Overprint):
            knockouts = _map_colours(_opaque_among(items[place:]), lambda _: paper)
            pages.append(replace(page, items=item.items + knockouts))
    return pages


def _opaque_among(items: Sequence[Item]) -> tuple[Item, ...]:
    return tuple(item for item in items if not isinstance(item, Overprint))


def _map_colours(items: Sequence[Item], change: Callable[[Colour], Colour]) -> tuple[Item, ...]:
    """The items with this done to each colour. Tiles' grounds that were painted still are, and no others."""

    def change_tiles(grid: TileGrid) -> TileGrid:
        clear = grid.clear and change(grid.clear)

        def change_picture(picture: Picture) -> Picture:
            ground = () if picture.ground == grid.clear else picture.shapes()[:1]
            would_vanish = change(picture.ground) == clear
            return replace(picture, layers=(ground if would_vanish else (), *picture.layers)).map_colours(change)

        return replace(grid, pictures=tuple(map(change_picture, grid.pictures)), clear=clear)

    return tuple(
        rewrite(
            items,
            shape=lambda shape: shape.map_colours(change),
            text=lambda text: replace(text, colour=change(text.colour)),
            tiles=change_tiles,
        )
    )
