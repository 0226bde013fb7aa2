"""SVG's fills and strokes as ours. Curves are kept where they can be, and the rest become outlines."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import cycle, pairwise
from typing import Literal

import shapely
from shapely import LineString, affinity
from shapely.ops import substring

from tileart.artwork.stacking import TOLERANCE, Mark, of_area
from tileart.drawing import areas
from tileart.drawing.areas import Area
from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path, Point
from tileart.runtime.errors import ConfigError

Affine = tuple[float, float, float, float, float, float]
"""In Shapely's order: xx, xy, yx, yy, then the shift."""
MAX_DASHES = 2000
_HOOK = 0.1
"""The share of a line's half-width below which a bend's radius makes it a hook."""
_CAPS: dict[str, Literal["round", "square", "flat"]] = {"round": "round", "square": "square"}
_JOINS: dict[str, Literal["round", "mitre", "bevel"]] = {"round": "round", "bevel": "bevel"}


@dataclass(frozen=True)
class Pen:
    width: float
    cap: str
    join: str
    mitre_limit: float
    dashes: tuple[float, ...]
    dash_offset: float


def scale_of(affine: Affine) -> float:
    return max(math.hypot(affine[0], affine[2]), math.hypot(affine[1], affine[3]))


def transformed(path: Path, affine: Affine) -> Path:
    xx, xy, yx, yy, x, y = affine
    return paths.mapped(path, lambda p: (round(xx * p[0] + xy * p[1] + x, 9), round(yx * p[0] + yy * p[1] + y, 9)))


def moved(area: Area, affine: Affine) -> Area:
    return affinity.affine_transform(area, affine)


def fill(path: Path, affine: Affine, colour: Colour, even_odd: bool) -> list[Mark]:
    path = transformed(path, affine)
    if even_odd:
        rings = [line for part in paths.subpaths(path) if len(set(line := paths.flattened(part, TOLERANCE))) > 2]
        loops = [shapely.Polygon(ring) for ring in rings]
        if len(loops) > 1 or not all(area.is_valid for area in loops):
            valid = (shapely.union_all(areas.polygons(shapely.make_valid(area))) for area in loops)
            return of_area(reduce(shapely.symmetric_difference, valid), colour)
    return [Mark(Shape(path, Paint(colour)), areas.fill_area(path, TOLERANCE))]


def stroke(path: Path, affine: Affine, colour: Colour, pen: Pen) -> list[Mark]:
    scale, parts = scale_of(affine), list(paths.subpaths(path))
    radius, dashed = pen.width / 2, sum(pen.dashes) > 0
    lines: list[Area] = []
    for part in parts:
        points = paths.flattened(part, TOLERANCE / scale)
        if part[-1] == paths.CLOSE:
            points.append(points[0])
        elif pen.cap == "butt" and not dashed:
            controls = list(dict.fromkeys(point for _, found in part for point in found))
            points = [*_run_on(controls[:2], affine), *points, *_run_on(controls[:-3:-1], affine)]
        lines += _dashes(LineString(points), pen) if dashed else [LineString(points)]
        if len(lines) > MAX_DASHES and dashed:
            raise _too_many_dashes()
    bands = shapely.buffer(
        lines,
        radius,
        quad_segs=max(2, math.ceil(math.sqrt(radius * scale / TOLERANCE) * 0.6)),
        cap_style=_CAPS.get(pen.cap, "flat"),
        join_style=_JOINS.get(pen.join, "mitre"),
        mitre_limit=max(pen.mitre_limit, 1),
    )
    area = shapely.make_valid(moved(shapely.union_all(bands), affine))
    centre, width = moved(shapely.GeometryCollection(lines), affine), pen.width * scale
    is_even = abs(abs(affine[0] * affine[3] - affine[1] * affine[2]) / scale**2 - 1) < 1e-3
    has_sharp_joins = pen.join != "round" and any(map(_has_corner, parts))
    has_hooks = pen.cap == "butt" and any(_ends_in_a_hook(part, radius) for part in parts)
    if dashed or not is_even or pen.cap == "square" or has_sharp_joins or has_hooks:
        return of_area(area, colour, centre, width)
    paint = Paint(colour, width, "round" if pen.cap == "round" else "butt")
    return [Mark(Shape(transformed(path, affine), paint), area, centre, width)]


def _run_on(end_and_before: list[Point], affine: Affine) -> list[Point]:
    """A flattened curve ends slightly askew. Where it meets the tile's edge squarely, carry it on past."""
    if len(end_and_before) < 2:
        return []
    (_, (end,)), (_, (before,)) = transformed(paths.polyline(*end_and_before), affine)
    length = math.dist(end, before)
    if not any(abs(abs(end[n] - 0.5) - 0.5) < 1e-4 and abs(end[1 - n] - before[1 - n]) < 0.02 * length for n in (0, 1)):
        return []
    (x, y), (before_x, before_y) = end_and_before
    return [(x + (x - before_x) * 0.1 / length, y + (y - before_y) * 0.1 / length)]


def _has_corner(part: Path) -> bool:
    headings, at = [], complex(*part[0][1][0])
    for _, points in part[1:]:
        stops = [at, *(complex(*point) for point in points or part[0][1])]
        if steps := [(b - a) / abs(b - a) for a, b in pairwise(stops) if abs(b - a) > 1e-9]:
            headings.append((steps[0], steps[-1]))
        at = stops[-1]
    headings += headings[:1] * (part[-1] == paths.CLOSE)
    return any(abs(before[1] - after[0]) > 0.1 for before, after in pairwise(headings))


def _ends_in_a_hook(part: Path, radius: float) -> bool:
    """Whether a curve bends, at an open end, far more tightly than this radius. Renderers cut such ends differently."""
    if part[-1] == paths.CLOSE:
        return False
    points = [complex(*point) for _, segment in part for point in segment]
    for (command, _), end_first in ((part[1], points), (part[-1], points[::-1])):
        if command != "C":
            continue
        end, handle, next_handle = end_first[:3]
        if reach := abs(handle - end):
            sideways = abs(((next_handle - end) * (handle - end).conjugate()).imag) / reach
            # A cubic curve's radius at its end is 1.5 * reach**2 / sideways.
            if 1.5 * reach**2 < _HOOK * radius * sideways:
                return True
    return False


def _too_many_dashes() -> ConfigError:
    return ConfigError(f"has a line of more than {MAX_DASHES:,} dashes", "Make them longer, or the line solid.")


def _dashes(line: LineString, pen: Pen) -> Iterator[Area]:
    pattern = pen.dashes * 2  # an odd list is read twice
    if line.length / sum(pattern) * len(pen.dashes) > MAX_DASHES:
        raise _too_many_dashes()
    at = -(pen.dash_offset % sum(pattern))
    for dash, gap in cycle(zip(pattern[::2], pattern[1::2], strict=True)):
        if not at < line.length:
            return
        if at + dash >= 0:
            yield substring(line, max(at, 0), at + dash)
        at += dash + gap
