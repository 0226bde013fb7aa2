"""Patches of paint, one over another, and how they become a tile's picture.

A list of patches is in painting order, and lies in the unit square. All paint is opaque, since presses and cutters know
no transparency, so clipping and fading are done here with geometry.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import shapely

from tileart.drawing import areas
from tileart.drawing.areas import Area
from tileart.drawing.colours import Colour, mix
from tileart.drawing.pictures import UNIT_SQUARE, Paint, Picture, Shape, StrokeOutline
from tileart.geometry import paths
from tileart.geometry.paths import Point

TOLERANCE = 1.5e-4
"""How far a flattened curve may stray, as a share of the tile."""
_PAGE = shapely.box(0, 0, 1, 1)
_SPECK = 1e-9
"""An area no larger than this is only rounding."""
_NEGLIGIBLE = 1e-6
_TOUCHING = 0.002
"""A patch that comes this near the tile's edge touches it."""
_RIM_WIDTH = 0.02
_RIM_LAYER = 128
"""The rim's index among a picture's layers is a multiple of this."""


@dataclass(frozen=True, eq=False)
class PaintPatch:
    """A shape, with the area that it paints."""

    shape: Shape
    area: Area
    centre_line: Area | None = None
    """The line that it follows, if it is a stroke."""
    width: float = 0
    """The width of that stroke."""

    @property
    def colour(self) -> Colour:
        return self.shape.paint.colour


def ground(colour: Colour) -> PaintPatch:
    """The patch that covers the whole unit square."""
    return PaintPatch(Shape(paths.rectangle(UNIT_SQUARE), Paint(colour)), _PAGE)


def patch_of_area(area: Area, colour: Colour, centre_line: Area | None = None, width: float = 0) -> list[PaintPatch]:
    """The patch that fills an area, or none if the area is empty.

    If the area is the outline of a stroke, the patch keeps that stroke's `centre_line` and `width` for a plotter.
    """
    area = _without_specks(area)
    if area.is_empty:
        return []
    shape = Shape(areas.as_path(area.simplify(_NEGLIGIBLE)), Paint(colour))
    if centre_line is not None:
        lines = [paths.polyline(*line.coords) for line in shapely.get_parts(centre_line) if not line.is_empty]
        centre_path = tuple(segment for line in lines for segment in line)
        shape = StrokeOutline(shape.path, shape.paint, centre_path, width)
    return [PaintPatch(shape, area, centre_line, width)]


def _without_specks(area: Area) -> Area:
    return shapely.MultiPolygon([polygon for polygon in areas.polygons(area) if polygon.area > _SPECK])


def clip(patches: Sequence[PaintPatch], window: Area) -> list[PaintPatch]:
    """Keep what lies within the window. A patch that is wholly inside keeps its curves."""
    inside = []
    for patch in patches:
        if window.covers(patch.area):
            inside.append(patch)
        else:
            inside += _cut(patch, window, patch.colour)
    return inside


def _cut(patch: PaintPatch, window: Area, colour: Colour) -> list[PaintPatch]:
    """The part of a patch within the window, if there is any, in this colour."""
    centre_line = None
    if patch.centre_line is not None:
        # Cutting splits a line wherever it crosses another, so the lines are cut one by one.
        lines = shapely.intersection(shapely.get_parts(patch.centre_line), window)
        centre_line = shapely.GeometryCollection([*shapely.get_parts(lines)])
    return patch_of_area(patch.area.intersection(window), colour, centre_line, patch.width)


def area_in_colour(patches: Sequence[PaintPatch], colour: Colour) -> Area:
    """Where this colour shows once all the patches are painted."""
    return shapely.union_all([visible for patch, visible in _visible_parts(patches, _PAGE) if patch.colour == colour])


def _visible_parts(patches: Sequence[PaintPatch], window: Area) -> Iterator[tuple[PaintPatch, Area]]:
    """From the top down, each patch that can be seen in the window, with the part that can."""
    uncovered = window
    for patch in reversed(patches):
        if not uncovered.intersects(patch.area):
            continue
        visible = _without_specks(uncovered.intersection(patch.area))
        if not visible.is_empty:
            yield patch, visible
            uncovered = _without_specks(uncovered.difference(patch.area))


def blend(below: Sequence[PaintPatch], above: Sequence[PaintPatch], opacity: float) -> list[PaintPatch]:
    """Opaque patches that look as `above` would over `below`, at this opacity.

    What shows of each upper patch is cut into one piece for each patch beneath it, in the mixture of their colours.
    """
    if not opacity:
        return []
    pieces: list[PaintPatch] = []
    for upper, visible in reversed(list(_visible_parts(above, _PAGE))):
        # Each piece takes a lower patch's whole area, since later pieces paint over earlier ones.
        for lower, _ in reversed(list(_visible_parts(below, visible))):
            colour = mix(lower.colour, upper.colour, opacity)
            pieces += _cut(replace(upper, area=visible), lower.area, colour)
    return pieces


def stack_as_picture(patches: Sequence[PaintPatch], corners: Sequence[Point]) -> Picture:
    """Cut the patches to a tile with these corners, and make them its picture.

    The last patch that covers the whole tile is the ground, and there must be one. Those that touch the tile's edge
    become layers, which formats join to the neighbours' so that no seam shows. The others are details.
    """
    tile = shapely.Polygon(corners)
    interior = tile.buffer(-_TOUCHING)
    patches = clip(patches, tile)
    ground_index = max(index for index, patch in enumerate(patches) if patch.area.area > tile.area - _NEGLIGIBLE)

    in_layers: list[PaintPatch] = []
    details: list[Shape] = []
    for patch in reversed(patches[ground_index + 1 :]):
        # Details are painted last, so whatever lies under a layer must be a layer too.
        touches_edge = not interior.covers(patch.area)
        if touches_edge or shapely.intersects(patch.area, [upper.area for upper in in_layers]).any():
            in_layers.insert(0, patch)
        else:
            details.insert(0, patch.shape)

    layers: list[tuple[Shape, ...]] = [(patch.shape,) for patch in in_layers]
    if layers:
        # Empty layers give the rim the same index in every tile.
        while len(layers) % _RIM_LAYER:
            layers.append(())
        layers.append(_repaint_rim(in_layers, tile, interior))
    return Picture(patches[ground_index].colour, tuple(layers), tuple(details))


def _repaint_rim(patches: Sequence[PaintPatch], tile: Area, interior: Area) -> tuple[Shape, ...]:
    """What shows in a narrow band along the tile's edge, as one shape for each colour.

    Formats join neighbours' shapes only within a layer, and a river may be second in one drawing and ninth in the
    next. The rim is the same layer in all of them, and so covers the seam.
    """
    rim = tile.difference(tile.buffer(-_RIM_WIDTH))
    polygons_by_colour: dict[Colour, list[Area]] = {}
    for patch, visible in _visible_parts(patches, rim):
        on_the_edge = [polygon for polygon in areas.polygons(visible) if not interior.covers(polygon)]
        polygons_by_colour.setdefault(patch.colour, []).extend(on_the_edge)

    no_line = shapely.LineString()  # so that a plotter draws none of it
    repainted: list[PaintPatch] = []
    for colour, polygons in polygons_by_colour.items():
        repainted += patch_of_area(shapely.union_all(polygons), colour, no_line)
    return tuple(patch.shape for patch in repainted)
