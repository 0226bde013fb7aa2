"""A page cut into windows, each light enough to be worked out alone. That keeps a large plot's memory small."""

from collections.abc import Callable, Iterator

import numpy as np

from tileart.formats.base import Plotter
from tileart.geometry.arrays import Points
from tileart.geometry.boxes import Box

MOST_POINTS = 100_000
_MOST_HATCH_LINES = 2_000


def margin(plotter: Plotter) -> float:
    """How far past a window its lines are worked out, so that they are the same as its neighbours' at the cut."""
    return 0.5 + 3 * plotter.pen


def count_within(points: Points, box: Box) -> int:
    x, y = points.real, points.imag
    return int(np.count_nonzero((x > box.left) & (x < box.right) & (y > box.top) & (y < box.bottom)))


def windows_of(box: Box, points_in: Callable[[Box], int], plotter: Plotter) -> Iterator[Box]:
    is_light = points_in(box) <= MOST_POINTS and (
        not plotter.hatch or (box.width + box.height) / plotter.hatch <= _MOST_HATCH_LINES
    )
    if is_light or max(box.width, box.height) < 8 * margin(plotter):
        yield box
        return
    for half in _halves(box):
        yield from windows_of(half, points_in, plotter)


def _halves(box: Box) -> tuple[Box, Box]:
    if box.width > box.height:
        cut = _cut(box.left, box.width)
        return Box(box.left, box.top, cut - box.left, box.height), Box(cut, box.top, box.right - cut, box.height)
    cut = _cut(box.top, box.height)
    return Box(box.left, box.top, box.width, cut - box.top), Box(box.left, cut, box.width, box.bottom - cut)


def _cut(start: float, length: float) -> float:
    """No line may lie along a cut. Lines favour the middle of a page, and their points are whole thousandths."""
    return round(start + 0.4937 * length, 3) + 0.00043
