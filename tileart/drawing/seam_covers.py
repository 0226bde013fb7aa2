"""Hiding the hairline where a shape runs on into the next tile but the two cannot be one path."""

import math
from collections.abc import Iterator
from itertools import pairwise

from tileart.geometry import paths
from tileart.geometry.paths import Path

_HAIR = 1e-6


def crossings(path: Path, width: float, axis: int, edge: float) -> Iterator[tuple[float, float]]:
    """The stretches of a tile's edge that a fill or a stroke covers. The edge is where coordinate `axis` is `edge`."""
    for part in paths.subpaths(path):
        corners = [(command, points[-1]) for command, points in part if points]
        if width:
            ends = (point for _, point in (corners[0], corners[-1]) if abs(point[axis] - edge) < _HAIR)
            yield from ((point[1 - axis] - width / 2, point[1 - axis] + width / 2) for point in ends)
            continue
        for (_, start), (command, end) in pairwise([*corners, ("L", corners[0][1])]):
            if command == "L" and max(abs(start[axis] - edge), abs(end[axis] - edge)) < _HAIR and start != end:
                yield min(start[1 - axis], end[1 - axis]), max(start[1 - axis], end[1 - axis])


def seam_cover(path: Path, width: float, axis: int, units: int) -> Path:
    """A thin patch over each place where the shape leaves by its tile's north or west edge, in whole `units`.

    Its ends taper, so that it stays within a shape that crosses at a slant.
    """
    patches: Path = ()
    for start, end in set(crossings(path, width, axis, 0)):
        start, end = math.ceil(start - _HAIR), math.floor(end + _HAIR)
        if reach := min(max(1, units // (25 if width else 100)), max(end - start, 0) // 2):
            half = [(0, start), (reach, start + reach), (reach, end - reach), (0, end)]
            corners = [*half, *((-across, along) for across, along in half[2:0:-1])]
            patches += paths.clockwise(paths.polygon(*((y, x) if axis else (x, y) for x, y in corners)))
    return patches
