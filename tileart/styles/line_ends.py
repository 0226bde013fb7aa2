"""Cutting back the loose ends of evenly spaced lines, until each has a full gap round it.

Lengths are in *spacings*: from the middle of one line to the middle of the next. An end is *crowded* if some point is
nearer than that, other than those just behind it on its own line. In each round every crowded end loses one point, so
two ends that crowd each other give way equally. A line that is left too short to read as one shrinks to a dot.
"""

import numpy as np

from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.strands import Strands

POINTS_TO_A_SPACING = 12
"""The lines must be sampled about so finely."""
_CROWDED = 0.99
"""A little under a spacing, so that lines which run side by side do not crowd each other."""
_JUST_BEHIND = 1.6
"""The length of the tightest half turn, after which a line is a full spacing from its own end."""
_SHORTEST_LINE = 0.7
_AROUND = np.add.outer([-1, 0, 1], [-1j, 0, 1j]).ravel()


class _Buckets:
    """Points sorted into squares one spacing wide, so that those near a place are quickly found."""

    def __init__(self, points: Points) -> None:
        self._corner = complex(points.real.min() - 2, points.imag.min() - 2)
        self._columns = int(np.ptp(points.real)) + 5
        rows = int(np.ptp(points.imag)) + 5
        buckets = self._bucket_of(points)
        order = np.argsort(buckets, kind="stable")
        in_order = buckets[order]
        slots = np.arange(len(points)) - np.searchsorted(in_order, in_order)
        self._table = np.full((rows * self._columns, slots.max() + 1), -1, dtype=np.int32)
        self._table[in_order, slots] = order

    def _bucket_of(self, places: Points) -> Ints:
        offsets = places - self._corner
        return np.asarray(offsets.imag.astype(int) * self._columns + offsets.real.astype(int))

    def near(self, places: Points) -> tuple[Ints, Ints]:
        """Pairs of a place's number and a point's, which include all that are within a spacing of each other."""
        candidates = self._table[self._bucket_of(places[:, None] + _AROUND)]
        is_a_point = candidates >= 0
        return np.nonzero(is_a_point)[0], candidates[is_a_point]


def points_to_keep(strands: Strands) -> Bools:
    """Which of the strands' points are left when their ends have been cut back."""
    points, lines = strands.points, strands.lines
    along = np.append(0, np.abs(np.diff(points)).cumsum())
    firsts = np.flatnonzero(np.diff(lines, prepend=-1))
    lasts = np.append(firsts[1:], len(points)) - 1
    is_open = ~np.isclose(points[firsts], points[lasts], rtol=0)
    buckets = _Buckets(points)
    is_kept = np.ones(len(points), dtype=bool)

    def are_crowded(ends: Ints) -> Bools:
        numbers, others = buckets.near(points[ends])
        paired_ends = ends[numbers]
        is_near = np.abs(points[others] - points[paired_ends]) < _CROWDED
        is_just_behind = (lines[others] == lines[paired_ends]) & (
            abs(along[others] - along[paired_ends]) < _JUST_BEHIND
        )
        return np.bincount(numbers[is_near & is_kept[others] & ~is_just_behind], minlength=len(ends)) > 0

    ends = np.concatenate([firsts[is_open], lasts[is_open]])
    inwards = np.repeat([1, -1], is_open.sum())
    while len(ends):
        gives_way = are_crowded(ends)
        ends, inwards = ends[gives_way], inwards[gives_way]
        is_kept[ends] = False
        following = (ends + inwards).clip(0, len(points) - 1)
        has_more = is_kept[following] & (lines[following] == lines[ends])
        ends, inwards = following[has_more], inwards[has_more]
    return _shrink_stubs_to_dots(is_kept, lines)


def _shrink_stubs_to_dots(is_kept: Bools, lines: Ints) -> Bools:
    """The points that are kept, with only the middle one of each very short line."""
    kept = np.flatnonzero(is_kept)
    _, starts, counts = np.unique(lines[kept], return_index=True, return_counts=True)
    is_a_stub = counts < _SHORTEST_LINE * POINTS_TO_A_SPACING
    with_dots = is_kept.copy()
    with_dots[kept[np.repeat(is_a_stub, counts)]] = False
    with_dots[kept[(starts + counts // 2)[is_a_stub]]] = True
    return with_dots
