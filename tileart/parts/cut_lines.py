"""The lines that part the cutouts on a sheet, and the marks that point at them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tileart.drawing.colours import BLACK
from tileart.drawing.pictures import Paint
from tileart.geometry import paths
from tileart.geometry.arrays import as_points
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.paths import Path
from tileart.parts.imposition import Sheet
from tileart.parts.outlines import Polyform, RegularPolygon

HAIRLINE = Paint("#808080", 0.1)
"""A printed line that hardly shows on what is cut along it."""
CUT_LINE = Paint(BLACK, 0.2)


class _StraightCut(NamedTuple):
    """A cut along the edges of some boxes. If it is upright, `place` is its x, and it runs between two values of y."""

    is_upright: bool
    place: float
    start: float
    end: float

    def line(self, start: float, end: float) -> Path:
        """A line along this cut, or in line with it."""
        if self.is_upright:
            return paths.polyline((self.place, start), (self.place, end))
        return paths.polyline((start, self.place), (end, self.place))


def knife_lines(sheet: Sheet) -> Path:
    """Lines to cut along by hand. Where they can, they run the whole length of a ruler's cut."""
    if sheet.is_in_columns:
        lines = [cut.line(cut.start, cut.end) for cut in _straight_cuts(sheet.boxes)]
    else:
        lines = [cutout.outline.path() for cutout in sheet.cutouts]
    return tuple(segment for line in lines for segment in line)


def crop_marks(boxes: Sequence[Box], offset: float, length: float) -> Path:
    """Short lines that point at every edge of the boxes, from `offset` outside them all."""
    block = enclosing(boxes)
    marks: list[paths.Segment] = []
    for cut in _straight_cuts(boxes):
        near, far = (block.top, block.bottom) if cut.is_upright else (block.left, block.right)
        marks += cut.line(near - offset - length, near - offset)
        marks += cut.line(far + offset, far + offset + length)
    return tuple(marks)


def shared_cuts(tiles: Sequence[RegularPolygon]) -> list[Path]:
    """The lines between tiles that touch, each once, and last of all the outline that frees them from the stock."""
    first = tiles[0]
    centres = as_points(np.array([tile.middle for tile in tiles]) - first.at) / first.size
    rows, columns = first.plane.cells_at(centres)
    cells = tuple(zip(rows.tolist(), columns.tolist(), strict=True))
    block = Polyform(lattice=first.lattice, size=first.size, at=first.at, cells=cells)
    return [*paths.subpaths(block.cell_lines()), *innermost_first(block.path())]


def innermost_first(rings: Path) -> list[Path]:
    """A path's rings in the order to cut them. A hole comes first, while the stock still holds it in place."""

    def spread(ring: Path) -> float:
        box = paths.bounds(ring)
        return box.width + box.height

    return sorted(paths.subpaths(rings), key=spread)


def _straight_cuts(boxes: Sequence[Box]) -> list[_StraightCut]:
    """Each line on which edges of the boxes lie, once, from its first edge to its last. The upright ones come first."""
    upright: dict[float, list[float]] = {}
    level: dict[float, list[float]] = {}
    for box in boxes:
        for x in (box.left, box.right):
            upright.setdefault(round(x, 6), []).extend((box.top, box.bottom))
        for y in (box.top, box.bottom):
            level.setdefault(round(y, 6), []).extend((box.left, box.right))
    cuts = [_StraightCut(True, x, min(ends), max(ends)) for x, ends in sorted(upright.items())]
    cuts += [_StraightCut(False, y, min(ends), max(ends)) for y, ends in sorted(level.items())]
    return cuts
