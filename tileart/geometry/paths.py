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
    return (("M", points[:1]), *(("L", (point,)) for point in points[1:]))


def polygon(*points: Point) -> Path:
    return (*polyline(*points), CLOSE)


def rectangle(box: Box, radius: float = 0) -> Path:
    left, top, right, bottom = box.left, box.top, box.right, box.bottom
    if not radius:
        return polygon((left, top), (right, top), (right, bottom), (left, bottom))
    inner = box.inset(radius)
    centres = (inner.right, inner.top), (inner.right, inner.bottom), (inner.left, inner.bottom), (inner.left, inner.top)
    return (*joined(*(arc(centre, radius, 90 * n - 90, 90 * n) for n, centre in enumerate(centres))), CLOSE)


def frame(outer: Box, inner: Box) -> Path:
    """A rectangle with a hole in it."""
    left, top, right, bottom = inner.left, inner.top, inner.right, inner.bottom
    return rectangle(outer) + polygon((left, top), (left, bottom), (right, bottom), (right, top))


def arc(centre: Point, radius: float, start: float, end: float) -> Path:
    """Angles are in degrees, clockwise from east."""
    pieces = max(1, math.ceil(abs(end - start) / 90 - 1e-9))
    angles = [math.radians(start + (end - start) * n / pieces) for n in range(pieces + 1)]
    reach = 4 / 3 * math.tan((angles[1] - angles[0]) / 4)

    def at(angle: float, ahead: float = 0) -> Point:
        cos, sin = math.cos(angle), math.sin(angle)
        return centre[0] + radius * (cos - ahead * sin), centre[1] + radius * (sin + ahead * cos)

    return (("M", (at(angles[0]),)), *(("C", (at(a, reach), at(b, -reach), at(b))) for a, b in pairwise(angles)))


def circle(centre: Point, radius: float) -> Path:
    return (*arc(centre, radius, 0, 360), CLOSE)


def joined(first: Path, *others: Path) -> Path:
    """Open paths as one, with a line from the end of each to the start of the next."""
    return first + tuple(segment for path in others for segment in (("L", path[0][1]), *path[1:]))


def rounded(points: Sequence[Point], radius: float) -> Path:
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


def mapped(path: Path, move: Callable[[Point], Point]) -> Path:
    return tuple((command, tuple(map(move, points))) for command, points in path)


def placed(path: Path, at: Point, scale: float = 1, degrees: float = 0) -> Path:
    """The path scaled and turned clockwise about its origin, which then moves to `at`."""
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return mapped(path, lambda p: (at[0] + p[0] * cos - p[1] * sin, at[1] + p[0] * sin + p[1] * cos))


def turned(path: Path, turns: int, sides: int = 4) -> Path:
    """A path within a tile after the tile has turned clockwise by so many of its sides."""
    if sides != 4:
        return placed(placed(path, (-0.5, -0.5)), (0.5, 0.5), 1, 360 / sides * turns)
    for _ in range(turns % 4):  # this keeps a square's edges exact
        path = mapped(path, lambda point: (1 - point[1], point[0]))
    return path


def scaled(path: Path, scale: float) -> Path:
    """A path within a tile, enlarged about the tile's centre."""
    return placed(path, (0.5 - scale / 2,) * 2, scale)


def subpaths(path: Path) -> Iterator[Path]:
    starts = [number for number, (command, _) in enumerate(path) if command == "M"]
    return (path[start:end] for start, end in pairwise([*starts, len(path)]))


def clockwise(path: Path) -> Path:
    """The same filled shape, wound so that it merges with others instead of cancelling them."""
    parts = list(subpaths(path))
    rings = [[point for _, points in part for point in points] for part in parts]
    if sum(a[0] * b[1] - b[0] * a[1] for ring in rings for a, b in pairwise([*ring, ring[0]])) >= 0:
        return path
    return backwards(path)


def backwards(path: Path) -> Path:
    """The same lines, each drawn from its other end."""
    return tuple(segment for part in subpaths(path) for segment in _reversed(part))


def _reversed(part: Path) -> Path:
    drawn = [segment for segment in part if segment != CLOSE]
    back = [(command, (*points[-2::-1], before[-1])) for (_, before), (command, points) in pairwise(drawn)]
    return (("M", drawn[-1][1][-1:]), *back[::-1], *part[len(drawn) :])


def flattened(part: Path, tolerance: float) -> list[Point]:
    """One subpath as points, with lines between them that stay within `tolerance` of its curves."""
    line: list[Point] = []
    for command, points in part:
        if command != "C":
            line += points
            continue
        a, b, c, d = (complex(*point) for point in (line[-1], *points))
        steps = max(1, math.ceil(math.sqrt(0.75 * max(abs(a - 2 * b + c), abs(b - 2 * c + d)) / tolerance)))
        for t in (n / steps for n in range(1, steps)):
            at = (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d
            line.append((at.real, at.imag))
        line.append(points[-1])
    return line


def bounds(path: Path) -> Box:
    """A box that holds the path, control points included."""
    xs, ys = zip(*(point for _, points in path for point in points), strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
