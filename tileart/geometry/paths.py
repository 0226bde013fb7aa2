"""Paths of lines and cubic curves, with y pointing down."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from tileart.geometry.boxes import Box

Point = tuple[float, float]
Segment = tuple[str, tuple[Point, ...]]
"""`M` or `L` with one point, `C` with two controls and an end, or `Z` with none."""
Path = tuple[Segment, ...]
"""Add paths to join them. Fills follow the non-zero rule, so a hole runs against its outline."""

CLOSE: Segment = ("Z", ())


def polyline(*points: Point) -> Path:
    """Straight lines through these points."""
    return (("M", points[:1]), *(("L", (point,)) for point in points[1:]))


def polygon(*points: Point) -> Path:
    """The closed outline with these corners."""
    return (*polyline(*points), CLOSE)


def rectangle(box: Box, radius: float = 0) -> Path:
    """The outline of a box, with its corners rounded to this radius."""
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    if not radius:
        return polygon((left, top), (right, top), (right, bottom), (left, bottom))
    inner = box.inset(radius)
    centres = (inner.right, inner.top), (inner.right, inner.bottom), (inner.left, inner.bottom), (inner.left, inner.top)
    corners = (arc(centre, radius, 90 * quarter - 90, 90 * quarter) for quarter, centre in enumerate(centres))
    return (*join(*corners), CLOSE)


def frame(outer: Box, inner: Box) -> Path:
    """A rectangle with a hole in it."""
    left, top, right, bottom = inner.left, inner.top, inner.right, inner.bottom
    return rectangle(outer) + polygon((left, top), (left, bottom), (right, bottom), (right, top))


def arc(centre: Point, radius: float, start: float, end: float) -> Path:
    """An arc of a circle. Its angles are in degrees, clockwise from east."""
    # A cubic curve is close to an arc of up to a quarter turn.
    curve_count = max(1, math.ceil(abs(end - start) / 90 - 1e-9))
    angles = [math.radians(start + (end - start) * number / curve_count) for number in range(curve_count + 1)]
    handle = 4 / 3 * math.tan((angles[1] - angles[0]) / 4)

    def at(angle: float, ahead: float = 0) -> Point:
        """The circle's point at this angle, moved `ahead` so many radii along its tangent."""
        cos = math.cos(angle)
        sin = math.sin(angle)
        return centre[0] + radius * (cos - ahead * sin), centre[1] + radius * (sin + ahead * cos)

    curves = (("C", (at(first, handle), at(last, -handle), at(last))) for first, last in pairwise(angles))
    return (("M", (at(angles[0]),)), *curves)


def circle(centre: Point, radius: float) -> Path:
    """A circle, drawn clockwise from east."""
    return (*arc(centre, radius, 0, 360), CLOSE)


def join(first: Path, *others: Path) -> Path:
    """Open paths as one, with a line from the end of each to the start of the next."""
    return first + tuple(segment for path in others for segment in (("L", path[0][1]), *path[1:]))


def round_corners(points: Sequence[Point], radius: float) -> Path:
    """A line through right-angled corners, each rounded to a quarter circle."""

    def towards(corner: Point, other: Point, distance: float) -> Point:
        share = distance / math.dist(corner, other)
        return corner[0] + (other[0] - corner[0]) * share, corner[1] + (other[1] - corner[1]) * share

    handle = radius * (1 - 4 / 3 * math.tan(math.pi / 8))
    path: list[Segment] = [("M", (points[0],))]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        path.append(("L", (towards(corner, before, radius),)))
        curve = towards(corner, before, handle), towards(corner, after, handle), towards(corner, after, radius)
        path.append(("C", curve))
    return (*path, ("L", (points[-1],)))


def map_points(path: Path, move: Callable[[Point], Point]) -> Path:
    """The path with this done to each of its points."""
    return tuple((command, tuple(map(move, points))) for command, points in path)


def place(path: Path, at: Point, scale: float = 1, degrees: float = 0) -> Path:
    """The path scaled and turned clockwise about its origin, which then moves to `at`."""
    cos = scale * math.cos(math.radians(degrees))
    sin = scale * math.sin(math.radians(degrees))
    left, top = at
    # This is not left to `map_points`, since a call for each point would double the time.
    return tuple(
        [
            (command, tuple([(left + x * cos - y * sin, top + x * sin + y * cos) for x, y in points]))
            for command, points in path
        ]
    )


def rotate_in_tile(path: Path, turns: int, sides: int = 4) -> Path:
    """A path within a tile after the tile has turned clockwise by so many of its sides."""
    if sides != 4:
        return place(place(path, (-0.5, -0.5)), (0.5, 0.5), 1, 360 / sides * turns)
    for _ in range(turns % 4):  # this keeps a square's edges exact
        path = map_points(path, lambda point: (1 - point[1], point[0]))
    return path


def scale_in_tile(path: Path, scale: float) -> Path:
    """A path within a tile, enlarged about the tile's centre."""
    return place(path, (0.5 - scale / 2,) * 2, scale)


def subpaths(path: Path) -> Iterator[Path]:
    """The parts of a path that are each drawn without lifting the pen."""
    starts = [number for number, (command, _) in enumerate(path) if command == "M"]
    return (path[start:end] for start, end in pairwise([*starts, len(path)]))


def clockwise(path: Path) -> Path:
    """The same filled shape, wound so that it merges with others instead of cancelling them."""
    twice_the_area = 0.0
    for part in subpaths(path):
        corners = [point for _, points in part for point in points]
        twice_the_area += sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise([*corners, corners[0]]))
    return path if twice_the_area >= 0 else backwards(path)


def backwards(path: Path) -> Path:
    """The same lines, each drawn from its other end."""
    return tuple(segment for part in subpaths(path) for segment in _subpath_backwards(part))


def _subpath_backwards(part: Path) -> Path:
    segments = [segment for segment in part if segment != CLOSE]
    closing = part[len(segments) :]
    # Backwards, a segment has its controls in the other order, and ends where the one before it did.
    reversed_segments = [
        (command, (*points[-2::-1], points_before[-1])) for (_, points_before), (command, points) in pairwise(segments)
    ]
    _, last_points = segments[-1]
    return (("M", last_points[-1:]), *reversed_segments[::-1], *closing)


def flatten(part: Path, tolerance: float) -> list[Point]:
    """One subpath as points, with lines between them that stay within `tolerance` of its curves."""
    line: list[Point] = []
    for command, points in part:
        if command != "C":
            line += points
            continue
        start, first, second, end = (complex(*point) for point in (line[-1], *points))
        # Wang's formula gives enough equal steps, from how sharply the controls bend.
        bend = max(abs(start - 2 * first + second), abs(first - 2 * second + end))
        steps = max(1, math.ceil(math.sqrt(0.75 * bend / tolerance)))
        for step in range(1, steps):
            t = step / steps
            point = (1 - t) ** 3 * start + 3 * (1 - t) * t * ((1 - t) * first + t * second) + t**3 * end
            line.append((point.real, point.imag))
        line.append(points[-1])
    return line


def bounds(path: Path) -> Box:
    """A box that holds the path, control points included."""
    xs, ys = zip(*(point for _, points in path for point in points), strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
