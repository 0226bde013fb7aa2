"""The shapes that svgelements reads from an SVG file, as our paths. This imports it, so import it where it is used."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import svgelements as svg

from tileart.geometry import paths


class Brushstroke(NamedTuple):
    """A path that is filled or, if it has a width, stroked with round ends."""

    path: paths.Path
    colour: str
    width: float = 0


def brushstrokes_in(element: Any) -> Iterator[Brushstroke]:
    """How one of our own drawings paints a shape or a group, in order. They have only plain fills and strokes."""
    shapes = [element] if isinstance(element, svg.Shape) else element.select(lambda inner: isinstance(inner, svg.Shape))
    for shape in shapes:
        path = placed_path_of(shape)
        if shape.fill.value is not None:
            yield Brushstroke(path, shape.fill.hexrgb)
        if shape.stroke.value is not None:
            yield Brushstroke(path, shape.stroke.hexrgb, shape.stroke_width)


def placed_path_of(shape: Any) -> paths.Path:
    """A shape's path, once its transform is applied."""
    return path_of(abs(svg.Path(shape)))


def path_of(shape: Any) -> paths.Path:
    """One of svgelements' shapes as lines and cubic curves, without any move that leads nowhere."""
    path: list[paths.Segment] = []
    for segment in shape.segments():
        if isinstance(segment, svg.Move):
            path.append(("M", (_point(segment.end),)))
        elif isinstance(segment, svg.Close):
            path.append(paths.CLOSE)
        else:
            if not path or path[-1] == paths.CLOSE:
                path.append(("M", (_point(segment.start),)))
            path += _lines_and_cubics(segment)
    subpaths = [subpath for subpath in paths.subpaths(tuple(path)) if len(subpath) > 1]
    return tuple(segment for subpath in subpaths for segment in subpath)


def _lines_and_cubics(segment: Any) -> list[paths.Segment]:
    """One of svgelements' segments as ours."""
    if isinstance(segment, svg.Arc) and segment.sweep:
        return [_cubic(curve.control1, curve.control2, curve.end) for curve in segment.as_cubic_curves()]
    if isinstance(segment, svg.CubicBezier):
        return [_cubic(segment.control1, segment.control2, segment.end)]
    if isinstance(segment, svg.QuadraticBezier):
        # The equal cubic has each handle two thirds of the way from its end to the control point.
        handles = [end + (segment.control - end) * (2 / 3) for end in (segment.start, segment.end)]
        return [_cubic(*handles, segment.end)]
    return [("L", (_point(segment.end),))]


def _cubic(*handles_and_end: Any) -> paths.Segment:
    return "C", tuple(map(_point, handles_and_end))


def _point(point: Any) -> paths.Point:
    return float(point.x), float(point.y)
