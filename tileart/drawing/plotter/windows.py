"""A page cut into windows, each light enough to be worked out alone. That keeps a large plot's memory small."""

from collections.abc import Callable

from tileart.drawing.plotter import Plotter
from tileart.geometry.boxes import Box

MOST_POINTS = 100_000
_SMALLEST_WINDOW = 8
"""In margins. Cutting a smaller window would save nothing, since its halves' margins would hold as much."""
# No line may lie along a cut. Lines favour the middle of a page, and their points are whole thousandths.
_NEARLY_HALF = 0.4937
_OFF_A_THOUSANDTH = 0.00043


def margin_of(plotter: Plotter) -> float:
    """How far past a window its lines are worked out, so that they are the same as its neighbours' at the cut."""
    return 0.5 + 3 * plotter.pen


def split_into_windows(box: Box, points_in: Callable[[Box], int], plotter: Plotter) -> list[Box]:
    """Halve the box again and again, until each part has few enough points."""
    is_light = points_in(box) <= MOST_POINTS
    is_small = max(box.width, box.height) < _SMALLEST_WINDOW * margin_of(plotter)
    if is_light or is_small:
        return [box]
    return [window for half in _halves(box) for window in split_into_windows(half, points_in, plotter)]


def _halves(box: Box) -> tuple[Box, Box]:
    if box.width > box.height:
        x = _near_the_middle(box.left, box.width)
        return Box(box.left, box.top, x - box.left, box.height), Box(x, box.top, box.right - x, box.height)
    y = _near_the_middle(box.top, box.height)
    return Box(box.left, box.top, box.width, y - box.top), Box(box.left, y, box.width, box.bottom - y)


def _near_the_middle(start: float, length: float) -> float:
    return round(start + _NEARLY_HALF * length, 3) + _OFF_A_THOUSANDTH
