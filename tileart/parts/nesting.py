"""Nesting polyforms on sheets at their true size, with a gap between them.

A sheet is a raster of a few steps to the cell, held as one integer with a bit for each step that is free. A few shifts
then give every place where a piece fits. The largest go first, each as high and then as far left as it can.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Cells
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES, plane_of
from tileart.geometry.paths import Point
from tileart.geometry.polyforms import bounds, moved, placed_outline
from tileart.geometry.spacing import has_slanting_sides
from tileart.geometry.symmetry import all_moves

_MOST_STEPS = 10
_FINEST_STEP = 1.0
_FINER_FOR_SLANTS = 3
"""A slanting side takes every step that it touches, so such a lattice gets so many times more steps."""
_OPEN_SHEETS = 3
"""How many of the latest sheets are searched for room, so that a long run takes time in proportion to its length."""
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Footprint:
    """The room that a piece takes."""

    cells: Cells
    lattice: str
    turns: bool = True
    """Whether it may be turned."""
    rim: float = 0
    """With a rim, it takes the whole rectangle round its cells, and this much more on each side."""

    def box(self, cells: Cells, size: float) -> Box:
        """Its bounds when it is turned to these cells, measured from its lattice's origin."""
        return bounds(cells, self.lattice).placed((0, 0), size).inset(-self.rim)


@dataclass(frozen=True)
class Nested:
    """Where a piece lies on its sheet."""

    number: int
    """Its place among the footprints."""
    cells: Cells
    """As it was turned."""
    at: Point
    """Where its lattice's origin lies."""


class TooLarge(Exception):
    """The footprint with this number does not fit even an empty sheet."""

    def __init__(self, number: int) -> None:
        self.number = number


class _Rectangle(NamedTuple):
    """A rectangle of the raster, in steps."""

    top: int
    left: int
    height: int
    width: int


class _Orientation(NamedTuple):
    """One way to turn a piece, and rectangles that cover it. They are measured from the corner of its bounds."""

    cells: Cells
    rectangles: list[_Rectangle]


class _Place(NamedTuple):
    row: int
    column: int
    orientation: _Orientation


@dataclass(frozen=True)
class _Raster:
    """The steps of a sheet. A set of them is an integer, with the bit `row * stride + column` for each."""

    rows: int
    columns: int

    @property
    def stride(self) -> int:
        """Each row ends in a step that is never free, so that nothing runs on from one row into the next."""
        return self.columns + 1

    def bits(self, rectangle: _Rectangle) -> int:
        """The steps of a rectangle. Its rows are filled by doubling."""
        bits = (1 << rectangle.width) - 1 if rectangle.height else 0
        rows_done = 1
        while rows_done < rectangle.height:
            more = min(rows_done, rectangle.height - rows_done)
            bits |= bits << (more * self.stride)
            rows_done += more
        return bits << (rectangle.top * self.stride + rectangle.left)

    def taken_by(self, place: _Place, margin: int) -> int:
        """The steps that a piece covers, with `margin` more all round."""
        taken = 0
        for rectangle in place.orientation.rectangles:
            top = place.row + rectangle.top
            left = place.column + rectangle.left
            bottom = min(top + rectangle.height + margin, self.rows)
            right = min(left + rectangle.width + margin, self.columns)
            top = max(top - margin, 0)
            left = max(left - margin, 0)
            taken |= self.bits(_Rectangle(top, left, bottom - top, right - left))
        return taken

    def best_place(self, orientations: Sequence[_Orientation], free: int) -> _Place | None:
        """The place among the free steps where a piece lies highest, and then furthest left."""

        @cache
        def corners_with_room(height: int, width: int) -> int:
            return _run_starts(_run_starts(free, width, 1), height, self.stride)

        candidates = []
        for orientation in orientations:
            # A piece's own corner may be empty, and must not hang off the left of the sheet.
            span = max(rectangle.left + rectangle.width for rectangle in orientation.rectangles)
            fits = self.bits(_Rectangle(0, 0, self.rows, max(self.stride - span, 0)))
            for rectangle in orientation.rectangles:
                offset = rectangle.top * self.stride + rectangle.left
                fits &= corners_with_room(rectangle.height, rectangle.width) >> offset
            if fits:
                first_step = (fits & -fits).bit_length() - 1
                row, column = divmod(first_step, self.stride)
                depths = [rectangle.top + rectangle.height / 2 for rectangle in orientation.rectangles]
                candidates.append((row + sum(depths) / len(depths), _Place(row, column, orientation)))
        return min(candidates)[1] if candidates else None


def nest(footprints: Sequence[Footprint], size: float, gap: float, area: Box) -> list[list[Nested]]:
    """Nest pieces `gap` apart in this area of as many sheets as they need. `size` is the side of a cell."""
    steps = min(max(_whole_steps(size, max(gap, _FINEST_STEP)), 1), _MOST_STEPS)
    if footprints and has_slanting_sides(plane_of(footprints[0].lattice)):
        steps *= _FINER_FOR_SLANTS
    step = size / steps
    raster = _Raster(_whole_steps(area.height, step), _whole_steps(area.width, step))
    margin = _steps_to_cover(gap, step)
    orientations = {footprint: _orientations(footprint, steps, step, area) for footprint in set(footprints)}

    sheets: list[list[Nested]] = []
    free: list[int] = []
    for number in sorted(range(len(footprints)), key=lambda number: _bulk(footprints[number]), reverse=True):
        footprint = footprints[number]
        # The open sheets are tried in turn, and then a new one.
        for sheet in range(max(len(sheets) - _OPEN_SHEETS, 0), len(sheets) + 1):
            if sheet == len(sheets):
                sheets.append([])
                free.append(raster.bits(_Rectangle(0, 0, raster.rows, raster.columns)))
            if place := raster.best_place(orientations[footprint], free[sheet]):
                break
        else:
            raise TooLarge(number)
        free[sheet] &= ~raster.taken_by(place, margin)
        box = footprint.box(place.orientation.cells, size)
        at = area.left + place.column * step - box.left, area.top + place.row * step - box.top
        sheets[sheet].append(Nested(number, place.orientation.cells, at))
    return sheets


def _whole_steps(length: float, step: float) -> int:
    return max(int(length / step + _ROUNDING), 0)


def _steps_to_cover(length: float, step: float) -> int:
    return math.ceil(length / step - _ROUNDING)


def _bulk(footprint: Footprint) -> tuple[float, int, float]:
    """How hard a piece is to find room for: by its rim, then its cells, and then its length."""
    box = bounds(footprint.cells, footprint.lattice)
    return footprint.rim, len(footprint.cells), round(max(box.width, box.height), 6)


def _orientations(footprint: Footprint, steps: int, step: float, area: Box) -> list[_Orientation]:
    """The different ways in which a piece may lie. It is never mirrored."""
    lattice = footprint.lattice
    moves = all_moves(LATTICES[lattice], footprint.turns, False)
    turns = dict.fromkeys(moved(footprint.cells, move, lattice) for move in moves)
    if not footprint.rim:
        return [_Orientation(cells, _rectangles_over(cells, lattice, steps)) for cells in turns]

    def steps_within(length: float, room: float) -> int:
        """What only just fits must not be lost to rounding up."""
        return max(min(_steps_to_cover(length, step), _whole_steps(room, step)), 1)

    # A rim may bear a title, so the piece is turned only if it must be.
    for cells in turns:
        box = footprint.box(cells, steps * step)
        if box.width <= area.width + 1e-6 and box.height <= area.height + 1e-6:
            whole = _Rectangle(0, 0, steps_within(box.height, area.height), steps_within(box.width, area.width))
            return [_Orientation(cells, [whole])]
    return []


def _run_starts(bits: int, length: int, pitch: int) -> int:
    """The bits that start a run of `length` set bits, `pitch` apart. The runs are lengthened by doubling."""
    done = 1
    while done < length:
        more = min(done, length - done)
        bits &= bits >> (more * pitch)
        done += more
    return bits


@lru_cache(maxsize=4096)
def _rectangles_over(cells: Cells, lattice: str, steps: int) -> list[_Rectangle]:
    """Rectangles that cover a shape: one for each square cell, or else one for each run of steps in a row."""
    if not has_slanting_sides(plane_of(lattice)):
        return [_Rectangle(row * steps, column * steps, steps, steps) for row, column in cells]
    import shapely

    from tileart.drawing.areas import fill_area

    box = bounds(cells, lattice)
    # It is inset by a hair, so that it does not take the steps that it only borders on.
    shape = fill_area(placed_outline(cells, lattice, (-box.left * steps, -box.top * steps), steps, inset=1e-5))
    y, x = np.indices((math.ceil(box.height * steps), math.ceil(box.width * steps)))
    touched = shapely.intersects(shape, shapely.box(x, y, x + 1, y + 1))
    starts_and_ends = np.argwhere(np.diff(touched, axis=1, prepend=False, append=False)).reshape(-1, 4)
    return [_Rectangle(row, start, 1, end - start) for row, start, _, end in starts_and_ends.tolist()]
