"""Painted shapes, one over another, as a tile's picture: opaque, within its outline, and with no seam at its edge."""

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
SQUARE = shapely.box(0, 0, 1, 1)
_HEM_DEPTH = 128
_SPECK = 1e-9


@dataclass(frozen=True, eq=False)
class Mark:
    """A shape, with the area that it paints."""

    shape: Shape
    area: Area
    centre: Area | None = None
    """The line that it follows, if it is a stroke."""
    width: float = 0

    @property
    def colour(self) -> Colour:
        return self.shape.paint.colour


def ground(colour: Colour) -> Mark:
    return Mark(Shape(paths.rectangle(UNIT_SQUARE), Paint(colour)), SQUARE)


def _solid(area: Area) -> Area:
    return shapely.MultiPolygon([part for part in areas.polygons(area) if part.area > _SPECK])


def of_area(area: Area, colour: Colour, centre: Area | None = None, width: float = 0) -> list[Mark]:
    """A fill. If it is the outline of a stroke, it keeps that stroke's `centre` and `width` for a plotter."""
    if (area := _solid(area)).is_empty:
        return []
    shape = Shape(areas.as_path(area.simplify(1e-6)), Paint(colour))
    if centre is not None:
        lines = (paths.polyline(*line.coords) for line in shapely.get_parts(centre) if not line.is_empty)
        shape = StrokeOutline(shape.path, shape.paint, tuple(segment for line in lines for segment in line), width)
    return [Mark(shape, area, centre, width)]


def _cut(mark: Mark, window: Area, colour: Colour) -> list[Mark]:
    # Cutting splits a line wherever it crosses another, so the lines are cut one by one.
    lines = None if mark.centre is None else shapely.intersection(shapely.get_parts(mark.centre), window)
    centre = None if lines is None else shapely.GeometryCollection([*shapely.get_parts(lines)])
    return of_area(mark.area.intersection(window), colour, centre, mark.width)


def clipped(marks: Sequence[Mark], window: Area) -> list[Mark]:
    """What lies within the window. A mark that is wholly inside keeps its curves."""
    return [kept for m in marks for kept in ([m] if window.covers(m.area) else _cut(m, window, m.colour))]


def showing_as(marks: Sequence[Mark], colour: Colour) -> Area:
    """Where this colour finally shows."""
    return shapely.union_all([seen for mark, seen in _showing(marks, SQUARE) if mark.colour == colour])


def _showing(marks: Sequence[Mark], window: Area) -> Iterator[tuple[Mark, Area]]:
    """From the top down, each mark that can be seen in the window, with the part that can."""
    for mark in reversed(marks):
        if window.intersects(mark.area) and not (seen := _solid(window.intersection(mark.area))).is_empty:
            yield mark, seen
            window = _solid(window.difference(mark.area))


def faded(below: Sequence[Mark], above: Sequence[Mark], opacity: float) -> list[Mark]:
    """Opaque marks that look as `above` would at this opacity, since presses and cutters know no transparency."""
    found: list[Mark] = []
    for top, seen in [*_showing(above, SQUARE)][::-1] if opacity else ():
        for under, _ in [*_showing(below, seen)][::-1]:
            found += _cut(replace(top, area=seen), under.area, mix(under.colour, top.colour, opacity))
    return found


def stacked(marks: Sequence[Mark], outline: Sequence[Point]) -> Picture:
    """The marks cut to a tile with these corners. The first is the ground, unless a later one covers the whole tile."""
    tile = shapely.Polygon(outline)
    marks, inner = clipped(marks, tile), tile.buffer(-0.002)
    base, *marks = marks[max(n for n, mark in enumerate(marks) if mark.area.area > tile.area - 1e-6) :]
    layered: list[Mark] = []
    details: list[Shape] = []
    for mark in reversed(marks):
        # Details are painted last, so whatever lies under a layer must be a layer too.
        if not inner.covers(mark.area) or shapely.intersects(mark.area, [over.area for over in layered]).any():
            layered.insert(0, mark)
        else:
            details.insert(0, mark.shape)
    layers: list[tuple[Shape, ...]] = [(mark.shape,) for mark in layered]
    if layers:
        layers += [()] * (-len(layers) % _HEM_DEPTH) + [_hem(layered, tile.difference(tile.buffer(-0.02)), inner)]
    return Picture(base.colour, tuple(layers), tuple(details))


def _hem(marks: Sequence[Mark], hem: Area, inner: Area) -> tuple[Shape, ...]:
    """What shows along the edge, painted again.

    Formats join neighbours' shapes only within a layer, and a river may be second in one drawing and ninth in the
    next. The hem lies at the same depth in all of them, and so covers the seam. A plotter is given none of it.
    """
    shown: dict[Colour, list[Area]] = {}
    for mark, seen in _showing(marks, hem):
        shown.setdefault(mark.colour, []).extend(part for part in areas.polygons(seen) if not inner.covers(part))
    hems = (of_area(shapely.union_all(parts), colour, shapely.LineString()) for colour, parts in shown.items())
    return tuple(mark.shape for found in hems for mark in found)
