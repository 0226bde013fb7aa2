"""Where a swelling line passes under another, it stops short of it, by a gap that follows the upper line's side."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from tileart.drawing.areas import Area, as_path, fill_area, polygons
from tileart.geometry.arrays import Bools, Ints, Points, as_rows
from tileart.geometry.paths import Path
from tileart.geometry.strands import Strands
from tileart.styles.swelling.outliner import Outliner, Sides

_LEAST_GAP = 0.03
"""In tiles."""
_GAP_SHARE = 0.16
"""The gap grows by this share of the upper line's half width."""
_SHORTEST_STUB = 0.09
"""In tiles. A shorter part that is left between two gaps would look like a speck, and is dropped."""
_TOLERANCE = 0.004
"""In millimetres."""


class Underpass(NamedTuple):
    """What shows of a stretch that passes under others."""

    outline: Path
    runs: list[Sides]
    """The parts whose whole width shows, for a plotter to follow."""


class Underpasses:
    """Cuts the stretches of a skeleton's lower pieces. The strands are on the page, with tiles of this size."""

    def __init__(self, strands: Strands, lines: Outliner, pieces_above: dict[int, list[int]], size: float) -> None:
        self._tags = strands.tags
        self._lines = lines
        self._size = size
        self._pieces_above = pieces_above
        with_gaps = lines.half_widths * (1 + _GAP_SHARE) + _LEAST_GAP * size
        self._gaps = Outliner(strands, with_gaps, np.zeros(len(with_gaps), dtype=bool))
        pieces, firsts, counts = np.unique(strands.tags, return_index=True, return_counts=True)
        # Where a piece runs on from another, its first point has the other's tag.
        stretches = zip(lines.before[firsts].tolist(), (firsts + counts - 1).tolist(), strict=True)
        self._stretch_of_piece = dict(zip(pieces.tolist(), stretches, strict=True))

    def cut(self, first: int, last: int) -> Underpass:
        """What shows of the stretch between these points."""
        sides = self._lines.sides(first, last)
        whole = _area_within(sides)
        for end in (first, last):
            if cap := self._lines.cap(end):
                whole = whole.union(fill_area(cap, _TOLERANCE))
        hidden = shapely.union_all([*self._gaps_over(self._tags[first + 1 : last + 1])])
        ends = shapely.multipoints(as_rows((sides.left + sides.right)[[0, -1]] / 2))
        smallest = _SHORTEST_STUB * self._size * 2 * self._lines.half_widths[first]
        parts = polygons(whole.difference(hidden))
        kept = [part for part in parts if part.area > smallest or part.distance(ends) < _TOLERANCE]
        return Underpass(as_path(shapely.MultiPolygon(kept).simplify(_TOLERANCE)), _runs_outside(sides, hidden))

    def _gaps_over(self, pieces: Ints) -> Iterator[Area]:
        for piece in set(pieces.tolist()):
            for upper in self._pieces_above.get(piece, ()):
                yield _area_within(self._gaps.sides(*self._stretch_of_piece[upper]))


def _area_within(sides: Sides) -> Area:
    # The inner side of a tight bend may cross itself by a hair.
    return shapely.Polygon(as_rows(sides.ring)).buffer(0)


def _runs_outside(sides: Sides, hidden: Area) -> list[Sides]:
    def is_hidden(points: Points) -> Bools:
        return np.asarray(shapely.intersects_xy(hidden, points.real, points.imag))

    shows = ~(is_hidden(sides.left) | is_hidden(sides.right) | is_hidden((sides.left + sides.right) / 2))
    runs = np.flatnonzero(np.diff(shows, prepend=False, append=False)).reshape(-1, 2)
    return [Sides(sides.left[start:stop], sides.right[start:stop]) for start, stop in runs.tolist()]
