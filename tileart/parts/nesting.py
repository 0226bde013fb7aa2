"""Nesting polyforms on sheets at their true size, with a gap between them.

A sheet is a raster of a few pixels to the cell, held as one integer with a bit for each pixel that is free. A few
shifts then give every place where a piece fits. The largest go first, each as high and then as far left as it can.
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
from tileart.geometry.polyforms import bounds, move_cells, placed_outline
from tileart.geometry.spacing import has_slanting_sides
from tileart.geometry.symmetry import all_moves

_MOST_PIXELS_PER_CELL = 10
_FINEST_PIXEL_MM = 1.0
_FINER_FOR_SLANTS = 3
"""A slanting side takes every pixel that it touches, so such a lattice gets so many times more pixels."""
_OPEN_SHEETS = 3
"""How many of the latest sheets are searched for room, so that a long run takes time in proportion to its length."""
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Footprint:
    """The room that a piece takes."""

    cells: Cells
    lattice: str
    may_turn: bool = True
    rim: float = 0
    """With a rim, it takes the whole rectangle round its cells, and this much more on each side."""

    def box(self, cells: Cells, size: float) -> Box:
        """Its bounds when it is turned to these cells, measured from its lattice's origin."""
        return bounds(cells, self.lattice).place((0, 0), size).inset(-self.rim)


@dataclass(frozen=True)
class Nested:
    """Where a piece lies on its sheet."""

    number: int
    """Its index among the footprints."""
    cells: Cells
    """As it was turned."""
    at: Point
    """Where its lattice's origin lies."""


class TooLarge(Exception):
    """The footprint with this number does not fit even an empty sheet."""

    def __init__(self, number: int) -> None:
        self.number = number


class _Rectangle(NamedTuple):
    """A rectangle of the raster, in pixels."""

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
    """The pixels of a sheet. A set of them is an integer, with the bit `row * stride + column` for each."""

    rows: int
    columns: int

    @property
    def stride(self) -> int:
        """Each row ends in a pixel that is never free, so that nothing runs on from one row into the next."""
        return self.columns + 1

    def bits(self, rectangle: _Rectangle) -> int:
        """The pixels of a rectangle. Its rows are filled by doubling."""
        bits = (1 << rectangle.width) - 1 if rectangle.height else 0
        rows_done = 1
        while rows_done < rectangle.height:
            more = min(rows_done, rectangle.height - rows_done)
            bits |= bits << (more * self.stride)
            rows_done += more
        return bits << (rectangle.top * self.stride + rectangle.left)

    def taken_by(self, place: _Place, margin: int) -> int:
        """The pixels that a piece covers, with `margin` more all round."""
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
        """The place among the free pixels where the piece's middle lies highest, and then furthest left."""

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
                first_pixel = (fits & -fits).bit_length() - 1  # the lowest bit that is set
                row, column = divmod(first_pixel, self.stride)
                depths = [rectangle.top + rectangle.height / 2 for rectangle in orientation.rectangles]
                middle_row = row + sum(depths) / len(depths)
                candidates.append((middle_row, _Place(row, column, orientation)))
        return min(candidates)[1] if candidates else None


def nest(footprints: Sequence[Footprint], size: float, gap: float, area: Box) -> list[list[Nested]]:
    """Nest pieces `gap` apart in this area of as many sheets as they need. `size` is the side of a cell."""
    pixels_per_cell = min(max(_whole_pixels(size, max(gap, _FINEST_PIXEL_MM)), 1), _MOST_PIXELS_PER_CELL)
    if footprints and has_slanting_sides(plane_of(footprints[0].lattice)):
        pixels_per_cell *= _FINER_FOR_SLANTS
    pixel_mm = size / pixels_per_cell
    raster = _Raster(_whole_pixels(area.height, pixel_mm), _whole_pixels(area.width, pixel_mm))
    margin = _pixels_to_cover(gap, pixel_mm)
    orientations = {
        footprint: _orientations(footprint, pixels_per_cell, pixel_mm, area) for footprint in set(footprints)
    }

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
        at = area.left + place.column * pixel_mm - box.left, area.top + place.row * pixel_mm - box.top
        sheets[sheet].append(Nested(number, place.orientation.cells, at))
    return sheets


def _whole_pixels(length: float, pixel_mm: float) -> int:
    return max(int(length / pixel_mm + _ROUNDING), 0)


def _pixels_to_cover(length: float, pixel_mm: float) -> int:
    return math.ceil(length / pixel_mm - _ROUNDING)


def _bulk(footprint: Footprint) -> tuple[float, int, float]:
    """How hard a piece is to find room for: by its rim, then its cells, and then its length."""
    box = bounds(footprint.cells, footprint.lattice)
    return footprint.rim, len(footprint.cells), round(max(box.width, box.height), 6)


def _orientations(footprint: Footprint, pixels_per_cell: int, pixel_mm: float, area: Box) -> list[_Orientation]:
    """The different ways in which a piece may lie. It is never mirrored."""
    lattice = footprint.lattice
    moves = all_moves(LATTICES[lattice], footprint.may_turn, False)
    turned_cells = dict.fromkeys(move_cells(footprint.cells, move, lattice) for move in moves)
    if not footprint.rim:
        return [_Orientation(cells, _rectangles_over(cells, lattice, pixels_per_cell)) for cells in turned_cells]

    def pixels_within(length: float, room: float) -> int:
        """What only just fits must not be lost to rounding up."""
        return max(min(_pixels_to_cover(length, pixel_mm), _whole_pixels(room, pixel_mm)), 1)

    # A rim may bear a title, so the piece is turned only if it must be.
    for cells in turned_cells:
        box = footprint.box(cells, pixels_per_cell * pixel_mm)
        if box.width <= area.width + 1e-6 and box.height <= area.height + 1e-6:
            whole = _Rectangle(0, 0, pixels_within(box.height, area.height), pixels_within(box.width, area.width))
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
def _rectangles_over(cells: Cells, lattice: str, pixels_per_cell: int) -> list[_Rectangle]:
    """Rectangles that cover a shape: one for each square cell, or else one for each run of pixels in a row."""
    if not has_slanting_sides(plane_of(lattice)):
        return [
            _Rectangle(row * pixels_per_cell, column * pixels_per_cell, pixels_per_cell, pixels_per_cell)
            for row, column in cells
        ]
    import shapely

    from tileart.drawing.areas import fill_area

    box = bounds(cells, lattice)
    # It is inset by a hair, so that it does not take the pixels that it only borders on.
    shape = fill_area(
        placed_outline(
            cells, lattice, (-box.left * pixels_per_cell, -box.top * pixels_per_cell), pixels_per_cell, inset=1e-5
        )
    )
    y, x = np.indices((math.ceil(box.height * pixels_per_cell), math.ceil(box.width * pixels_per_cell)))
    touched = shapely.intersects(shape, shapely.box(x, y, x + 1, y + 1))
    # Each run gives two changes: (row, start) and (row, end).
    starts_and_ends = np.argwhere(np.diff(touched, axis=1, prepend=False, append=False)).reshape(-1, 4)
    return [_Rectangle(row, start, 1, end - start) for row, start, _, end in starts_and_ends.tolist()]
