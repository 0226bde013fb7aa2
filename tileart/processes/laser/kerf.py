"""The kerf, which is the width that the beam burns away. A beam may burn wider one way than the other."""

from typing import NamedTuple

from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy

_NEARLY_STRAIGHT = 0.2
"""The sine of a bend so slight that its two sides can move as one."""


class Kerf(NamedTuple):
    """How much the beam burns away from left to right, and from top to bottom."""

    across: float
    down: float

    @property
    def widest(self) -> float:
        return max(self)

    def correct(self, rings: Path, is_waste_inside: bool = False) -> Path:
        """Correct closed paths that allow for the widest kerf all round, where the beam is narrower than that."""
        way = -1 if is_waste_inside else 1
        across = way * (self.across - self.widest) / 2
        down = way * (self.down - self.widest) / 2
        if not across and not down:
            return rings
        return tuple(segment for ring in paths.subpaths(rings) for segment in _stretch(ring, across, down))


class _RingSegment(NamedTuple):
    """A line or a curve of a ring. Its points begin with the one that it starts from."""

    command: str
    points: list[complex]

    @property
    def first_heading(self) -> complex:
        return self.points[1] - self.points[0]

    @property
    def last_heading(self) -> complex:
        return self.points[-1] - self.points[-2]


def _stretch(ring: Path, across: float, down: float) -> Path:
    """A ring with its upright sides moved out by `across`, and its level ones by `down`.

    Out is to the left of the way that it runs, which for a clockwise ring is away from what it holds.
    """
    steps = _steps_of(ring)
    befores = [steps[-1], *steps[:-1]]
    shifts = [
        _corner_shift(before.last_heading, step.first_heading, across, down)
        for before, step in zip(befores, steps, strict=True)
    ]
    moved: list[paths.Segment] = [("M", (xy(steps[0].points[0] + shifts[0]),))]
    for step, at_start, at_end in zip(steps, shifts, [*shifts[1:], shifts[0]], strict=True):
        _start, *handles, end = step.points
        # Each of a curve's two handles moves with the end that it belongs to.
        points = [handle + shift for handle, shift in zip(handles, (at_start, at_end), strict=False)]
        moved.append((step.command, tuple(map(xy, (*points, end + at_end)))))
    return (*moved, paths.CLOSE)


def _steps_of(ring: Path) -> list[_RingSegment]:
    """The ring's steps that have any length, with the one that closes it."""
    (_, start), *segments = ring
    pen = complex(*start[0])
    steps = []
    for command, points in (*segments, ("L", start)):
        through = [complex(*point) for point in points]
        if through and abs(through[-1] - pen) > 1e-9:
            steps.append(_RingSegment(command, [pen, *through]))
            pen = through[-1]
    return steps


def _corner_shift(before: complex, after: complex, across: float, down: float) -> complex:
    """How a corner between these two headings must move, for both of its sides to move as they should."""

    def distance_along(normal: complex) -> float:
        return across * normal.real**2 + down * normal.imag**2

    first = -1j * before / abs(before)
    second = -1j * after / abs(after)
    bend = second / first
    if abs(bend.imag) < _NEARLY_STRAIGHT:
        return first * distance_along(first)
    # It moves out with the first side, and then slides along that until the second is in place.
    slide = (distance_along(second) - distance_along(first) * bend.real) / bend.imag
    return first * complex(distance_along(first), slide)
