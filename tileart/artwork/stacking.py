"""Painted shapes, one over another, as a tile's picture: opaque, within the square, and with no seam at its edge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely

from tileart.colours import Colour, mix
from tileart.drawing import geometry, paths
from tileart.drawing.geometry import Area
from tileart.drawing.model import UNIT_SQUARE, Paint, Picture, Shape

TOLERANCE = 1.5e-4
"""How far a flattened curve may stray, as a share of the tile."""
SQUARE = shapely.box(0, 0, 1, 1)
_INNER = shapely.box(0.002, 0.002, 0.998, 0.998)
_HEM = SQUARE.difference(shapely.box(0.02, 0.02, 0.98, 0.98))
_HEM_DEPTH = 128
_SPECK = 1e-9


@dataclass(frozen=True, eq=False)
class Mark:
    """A shape, with the area that it paints."""

    shape: Shape
    area: Area

    @property
    def colour(self) -> Colour:
        return self.shape.paint.colour


def ground(colour: Colour) -> Mark:
    return Mark(Shape(paths.rectangle(UNIT_SQUARE), Paint(colour)), SQUARE)


def _solid(area: Area) -> Area:
    return shapely.MultiPolygon([part for part in geometry.polygons(area) if part.area > _SPECK])


def of_area(area: Area, colour: Colour) -> list[Mark]:
    area = _solid(area)
    return [] if area.is_empty else [Mark(Shape(geometry.as_path(area.simplify(1e-6)), Paint(colour)), area)]


def clipped(marks: Sequence[Mark], window: Area) -> list[Mark]:
    return [
        kept
        for mark in marks
        for kept in ([mark] if window.covers(mark.area) else of_area(mark.area.intersection(window), mark.colour))
    ]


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
            found += of_area(seen.intersection(under.area), mix(under.colour, top.colour, opacity))
    return found


def stacked(marks: Sequence[Mark]) -> Picture:
    """The first mark is the ground, unless a later one covers the whole tile."""
    base, *marks = marks[max(n for n, mark in enumerate(marks) if mark.area.area > 1 - 1e-6) :]
    layered: list[Mark] = []
    details: list[Shape] = []
    for mark in reversed(marks):
        # Details are painted last, so whatever lies under a layer must be a layer too.
        if not _INNER.covers(mark.area) or shapely.intersects(mark.area, [over.area for over in layered]).any():
            layered.insert(0, mark)
        else:
            details.insert(0, mark.shape)
    layers: list[tuple[Shape, ...]] = [(mark.shape,) for mark in layered]
    if layers:
        layers += [()] * (-len(layers) % _HEM_DEPTH) + [_hem(layered)]
    return Picture(base.colour, tuple(layers), tuple(details))


def _hem(marks: Sequence[Mark]) -> tuple[Shape, ...]:
    """What shows along the edge, painted again.

    Formats join neighbours' shapes only within a layer, and a river may be second in one drawing and ninth in the
    next. The hem lies at the same depth in all of them, and so covers the seam.
    """
    areas: dict[Colour, list[Area]] = {}
    for mark, seen in _showing(marks, _HEM):
        areas.setdefault(mark.colour, []).extend(part for part in geometry.polygons(seen) if not _INNER.covers(part))
    return tuple(mark.shape for colour, parts in areas.items() for mark in of_area(shapely.union_all(parts), colour))
