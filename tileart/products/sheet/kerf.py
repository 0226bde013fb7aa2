"""A beam that burns wider one way than the other."""

from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy


def stretched(path: Path, across: float, down: float) -> Path:
    """Closed outlines with their upright sides moved out by `across`, and their level ones by `down`.

    Out is to the left of the way that an outline runs, which for a clockwise one is away from what it holds.
    """
    if not across and not down:
        return path

    def shift(before: complex, after: complex) -> complex:
        """How a corner must move for both of its sides to move as they should."""
        first, second = (-1j * way / abs(way) for way in (before, after))
        near, far = (across * normal.real**2 + down * normal.imag**2 for normal in (first, second))
        skew = (second / first).imag
        return first * near if abs(skew) < 0.2 else first * complex(near, (far - near * (second / first).real) / skew)

    moved: list[paths.Segment] = []
    for part in paths.subpaths(path):
        pen, steps = complex(*part[0][1][0]), []
        for command, points in (*(segment for segment in part[1:] if segment[1]), ("L", part[0][1])):
            if abs((own := [pen, *(complex(*point) for point in points)])[-1] - pen) > 1e-9:
                steps.append((command, own))
                pen = own[-1]
        shifts = [shift(steps[n - 1][1][-1] - steps[n - 1][1][-2], own[1] - own[0]) for n, (_, own) in enumerate(steps)]
        moved.append(("M", (xy(steps[0][1][0] + shifts[0]),)))
        for (command, own), start, end in zip(steps, shifts, [*shifts[1:], shifts[0]], strict=True):
            moved.append(
                (command, tuple(xy(point + by) for point, by in zip(own[:0:-1], (end, end, start), strict=False))[::-1])
            )
        moved.append(paths.CLOSE)
    return tuple(moved)
