"""One SVG fill or stroke as patches of paint.

Our shapes fill by the non-zero rule, and stroke with round joins and an even width. A fill or stroke that fits that
keeps its curves. Any other is flattened, and becomes the outline of the area that it paints.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import cycle, pairwise
from typing import Literal, NamedTuple

import shapely
from shapely import LineString, affinity
from shapely.ops import substring

from tileart.artwork.stacking import TOLERANCE, PaintPatch, patch_of_area
from tileart.drawing import areas
from tileart.drawing.areas import Area
from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path, Point
from tileart.runtime.errors import ConfigError

_MAX_DASHES = 2000
_DECIMALS = 9
_SAME_POINT = 1e-9
_EVEN_SCALE_TOLERANCE = 1e-3
_LEAST_CORNER_ANGLE = 0.1
"""The least change of direction that is a corner, in radians, roughly."""
_HOOK_RADIUS_SHARE = 0.1
"""The share of a line's half-width below which a bend's radius makes it a hook."""
_ON_THE_EDGE = 1e-4
"""How near an end must be to the tile's edge to lie on it, as a share of the tile."""
_RIGHT_ANGLE_TOLERANCE = 0.02
"""How far from a right angle a line may meet the tile's edge, in radians, and still meet it squarely."""
_OVERSHOOT = 0.1
"""How far such a line is carried on past the edge, as a share of the tile."""
_SHAPELY_CAPS: dict[str, Literal["round", "square", "flat"]] = {"round": "round", "square": "square"}
_SHAPELY_JOINS: dict[str, Literal["round", "mitre", "bevel"]] = {"round": "round", "bevel": "bevel"}


class Affine(NamedTuple):
    """A transform from an element's own units to shares of the tile. Its numbers are in Shapely's order."""

    xx: float
    xy: float
    yx: float
    yy: float
    shift_x: float
    shift_y: float

    @property
    def scale(self) -> float:
        """How much it enlarges, along the axis that it enlarges more."""
        return max(math.hypot(self.xx, self.yx), math.hypot(self.xy, self.yy))

    @property
    def scales_evenly(self) -> bool:
        """Whether a circle stays a circle, so that a stroke keeps one width."""
        determinant = self.xx * self.yy - self.xy * self.yx
        return abs(abs(determinant) / self.scale**2 - 1) < _EVEN_SCALE_TOLERANCE

    def map_point(self, point: Point) -> Point:
        x, y = point
        return (
            round(self.xx * x + self.xy * y + self.shift_x, _DECIMALS),
            round(self.yx * x + self.yy * y + self.shift_y, _DECIMALS),
        )

    def map_path(self, path: Path) -> Path:
        return paths.map_points(path, self.map_point)

    def map_area(self, area: Area) -> Area:
        return affinity.affine_transform(area, self)


@dataclass(frozen=True)
class StrokeStyle:
    """SVG's `stroke-*` properties, with lengths in the element's own units."""

    width: float
    cap: str
    join: str
    mitre_limit: float
    dashes: tuple[float, ...]
    dash_offset: float

    @property
    def is_dashed(self) -> bool:
        return sum(self.dashes) > 0


def fill(path: Path, affine: Affine, colour: Colour, even_odd: bool) -> list[PaintPatch]:
    """The patch, if any, that filling a path paints."""
    path = affine.map_path(path)
    if even_odd:
        rings = [paths.flatten(subpath, TOLERANCE) for subpath in paths.subpaths(path)]
        loops = [shapely.Polygon(ring) for ring in rings if len(set(ring)) > 2]
        # The two rules agree on a single loop that does not cross itself.
        if len(loops) > 1 or not all(loop.is_valid for loop in loops):
            insides = [shapely.union_all(areas.polygons(shapely.make_valid(loop))) for loop in loops]
            return patch_of_area(reduce(shapely.symmetric_difference, insides), colour)
    return [PaintPatch(Shape(path, Paint(colour)), areas.fill_area(path, TOLERANCE))]


def stroke(path: Path, affine: Affine, colour: Colour, style: StrokeStyle) -> list[PaintPatch]:
    """The patch, if any, that stroking a path paints."""
    subpaths = list(paths.subpaths(path))
    lines = _centre_lines(subpaths, affine, style)
    area = _area_of_stroke(lines, affine, style)
    centre_line = affine.map_area(shapely.GeometryCollection(lines))
    width = style.width * affine.scale
    if _needs_outlining(subpaths, affine, style):
        return patch_of_area(area, colour, centre_line, width)
    paint = Paint(colour, width, "round" if style.cap == "round" else "butt")
    return [PaintPatch(Shape(affine.map_path(path), paint), area, centre_line, width)]


def _centre_lines(subpaths: list[Path], affine: Affine, style: StrokeStyle) -> list[Area]:
    """The flattened lines that the pen follows: one for each subpath, or for each dash."""
    lines: list[Area] = []
    for subpath in subpaths:
        points = paths.flatten(subpath, TOLERANCE / affine.scale)
        if _is_closed(subpath):
            points.append(points[0])
        elif style.cap == "butt" and not style.is_dashed:
            points = _extend_past_edges(points, subpath, affine)

        if style.is_dashed:
            lines += _split_into_dashes(LineString(points), style)
            if len(lines) > _MAX_DASHES:
                raise _too_many_dashes()
        else:
            lines.append(LineString(points))
    return lines


def _area_of_stroke(lines: list[Area], affine: Affine, style: StrokeStyle) -> Area:
    radius = style.width / 2
    # A quarter circle of n chords strays about radius / (3 n²) from the true one.
    chords = math.ceil(math.sqrt(radius * affine.scale / (3 * TOLERANCE)))
    bands = shapely.buffer(
        lines,
        radius,
        quad_segs=max(2, chords),
        cap_style=_SHAPELY_CAPS.get(style.cap, "flat"),
        join_style=_SHAPELY_JOINS.get(style.join, "mitre"),
        mitre_limit=max(style.mitre_limit, 1),
    )
    return shapely.make_valid(affine.map_area(shapely.union_all(bands)))


def _needs_outlining(subpaths: list[Path], affine: Affine, style: StrokeStyle) -> bool:
    """Whether a stroke would look different if it were drawn as one of ours."""
    has_sharp_joins = style.join != "round" and any(map(_has_corner, subpaths))
    has_hooks = style.cap == "butt" and any(_ends_in_a_hook(subpath, style.width / 2) for subpath in subpaths)
    return not affine.scales_evenly or style.is_dashed or style.cap == "square" or has_sharp_joins or has_hooks


def _is_closed(subpath: Path) -> bool:
    return subpath[-1] == paths.CLOSE


def _extend_past_edges(points: list[Point], subpath: Path, affine: Affine) -> list[Point]:
    """Carry a flattened subpath on past the tile's edge, at each end that meets the edge squarely.

    A flattened curve ends slightly askew, and its butt end would leave a thin wedge unpainted.
    """
    controls = list(dict.fromkeys(point for _, segment_points in subpath for point in segment_points))
    if len(controls) < 2:
        return points
    before_start = _overshoot(controls[0], controls[1], affine)
    after_end = _overshoot(controls[-1], controls[-2], affine)
    return [*before_start, *points, *after_end]


def _overshoot(end: Point, handle: Point, affine: Affine) -> list[Point]:
    """The point beyond an end that meets the tile's edge squarely, or no point. The line comes from `handle`."""
    end_x, end_y = affine.map_point(end)
    handle_x, handle_y = affine.map_point(handle)
    length = math.dist((end_x, end_y), (handle_x, handle_y))
    meets_left_or_right = _is_on_edge(end_x) and abs(end_y - handle_y) < _RIGHT_ANGLE_TOLERANCE * length
    meets_top_or_bottom = _is_on_edge(end_y) and abs(end_x - handle_x) < _RIGHT_ANGLE_TOLERANCE * length
    if not (meets_left_or_right or meets_top_or_bottom):
        return []
    x = end[0] + (end[0] - handle[0]) * _OVERSHOOT / length
    y = end[1] + (end[1] - handle[1]) * _OVERSHOOT / length
    return [(x, y)]


def _is_on_edge(coordinate: float) -> bool:
    return min(abs(coordinate), abs(coordinate - 1)) < _ON_THE_EDGE


def _has_corner(subpath: Path) -> bool:
    """Whether any segment sets off in another direction than the one before it arrived in."""
    _, start_points = subpath[0]
    position = complex(*start_points[0])
    headings = []  # each segment's direction at its start, and at its end
    for _, points in subpath[1:]:
        targets = points or start_points  # a closing segment goes back to the start
        controls = [position, *(complex(*point) for point in targets)]
        steps = [after - before for before, after in pairwise(controls)]
        directions = [step / abs(step) for step in steps if abs(step) > _SAME_POINT]
        if directions:
            headings.append((directions[0], directions[-1]))
        position = controls[-1]
    if headings and _is_closed(subpath):
        headings.append(headings[0])
    return any(abs(arriving - leaving) > _LEAST_CORNER_ANGLE for (_, arriving), (leaving, _) in pairwise(headings))


def _ends_in_a_hook(subpath: Path, radius: float) -> bool:
    """Whether a curve bends, at an open end, far more tightly than this radius. Renderers cut such ends differently."""
    if _is_closed(subpath):
        return False
    controls = [complex(*point) for _, points in subpath for point in points]
    first_command, _ = subpath[1]
    last_command, _ = subpath[-1]
    if first_command == "C" and _is_hook(controls[0], controls[1], controls[2], radius):
        return True
    return last_command == "C" and _is_hook(controls[-1], controls[-2], controls[-3], radius)


def _is_hook(end: complex, near_handle: complex, far_handle: complex, radius: float) -> bool:
    """Whether a cubic curve with these control points is a hook at its end."""
    tangent = near_handle - end
    reach = abs(tangent)
    if not reach:
        return False
    sideways = abs(((far_handle - end) * tangent.conjugate()).imag) / reach
    # The curve's radius at its end is 1.5 * reach**2 / sideways.
    return 1.5 * reach**2 < _HOOK_RADIUS_SHARE * radius * sideways


def _split_into_dashes(line: LineString, style: StrokeStyle) -> Iterator[Area]:
    pattern = style.dashes * 2  # an odd list is read twice
    period = sum(pattern)
    if line.length / period * len(style.dashes) > _MAX_DASHES:
        raise _too_many_dashes()
    dashes_and_gaps = cycle(zip(pattern[::2], pattern[1::2], strict=True))
    start = -(style.dash_offset % period)
    while start < line.length:
        dash, gap = next(dashes_and_gaps)
        if start + dash >= 0:
            yield substring(line, max(start, 0), start + dash)
        start += dash + gap


def _too_many_dashes() -> ConfigError:
    return ConfigError(f"has a line of more than {_MAX_DASHES:,} dashes", "Make them longer, or the line solid.")
