"""Nesting polyforms on sheets at their true size, with a gap between them.

A sheet is a raster of a few steps to the cell, held as one integer with a bit for each step that is free. A few shifts
then give every place where a piece fits. The largest go first, each as high and then as far left as it can.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from tileart.geometry.arrays import Cells
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.geometry.paths import Point
from tileart.geometry.polyforms import bounds, moved, placed_outline

_MOST_STEPS = 10
_FINEST_STEP = 1.0
_OPEN_SHEETS = 3
"""How many of the latest sheets are searched for room, so that a long run takes time in proportion to its length."""
_Block = tuple[int, int, int, int]
"""Top, left, height and width, in steps."""


@dataclass(frozen=True)
class Footprint:
    cells: Cells
    lattice: str
    turns: bool = True
    rim: float = 0
    """With a rim, it takes the whole rectangle round its cells, and this much more on each side."""


@dataclass(frozen=True)
class Nested:
    number: int
    """Its place among the footprints."""
    cells: Cells
    """As it was turned."""
    at: Point
    """Where its lattice's origin lies."""


class TooLarge(Exception):
    def __init__(self, number: int) -> None:
        self.number = number


def nest(footprints: Sequence[Footprint], size: float, gap: float, area: Box) -> list[list[Nested]]:
    """For each sheet, what lies on it. `size` is the side of a cell."""
    steps = max(1, min(_MOST_STEPS, int(size / max(gap, _FINEST_STEP) + 1e-9)))
    if footprints and not LATTICES[footprints[0].lattice].is_rectangular:
        steps *= 3  # a slanting side takes every step that it touches
    step = size / steps
    apart = math.ceil(gap / step - 1e-9)
    columns, rows = (max(int(length / step + 1e-9), 0) for length in (area.width, area.height))
    # Rows end in steps that are never free, so nothing runs on from one row into the next.
    stride = columns + 1
    ways = {one: list(_ways(one, steps, step, area)) for one in dict.fromkeys(footprints)}
    empty = _bits((0, 0, rows, columns), stride)
    sheets: list[list[Nested]] = []
    free: list[int] = []
    for number in sorted(range(len(footprints)), key=lambda n: _bulk(footprints[n]), reverse=True):
        footprint = footprints[number]
        for sheet in range(max(len(sheets) - _OPEN_SHEETS, 0), len(sheets) + 1):
            if sheet == len(sheets):
                sheets.append([])
                free.append(empty)
            if found := _best_place(ways[footprint], free[sheet], stride):
                break
        else:
            raise TooLarge(number)
        row, column, cells, blocks = found
        for top, left, height, width in blocks:
            upper, first = max(row + top - apart, 0), max(column + left - apart, 0)
            lower, last = min(row + top + height + apart, rows), min(column + left + width + apart, columns)
            free[sheet] &= ~_bits((upper, first, lower - upper, last - first), stride)
        own = bounds(cells, footprint.lattice).placed((0, 0), size).inset(-footprint.rim)
        at = area.left + column * step - own.left, area.top + row * step - own.top
        sheets[sheet].append(Nested(number, cells, at))
    return sheets


def _bulk(footprint: Footprint) -> tuple[float, int, float]:
    box = bounds(footprint.cells, footprint.lattice)
    return footprint.rim, len(footprint.cells), round(max(box.width, box.height), 6)


def _ways(footprint: Footprint, steps: int, step: float, area: Box) -> Iterator[tuple[Cells, list[_Block]]]:
    lattice = footprint.lattice
    for cells in dict.fromkeys(
        moved(footprint.cells, move, lattice) for move in LATTICES[lattice].moves(footprint.turns, False)
    ):
        if not footprint.rim:
            yield cells, _covering(cells, lattice, steps)
            continue
        whole = bounds(cells, lattice).placed((0, 0), steps * step).inset(-footprint.rim)
        width, height = whole.width, whole.height
        if width <= area.width + 1e-6 and height <= area.height + 1e-6:
            # What only just fits must not be lost to rounding up.
            down, across = (
                max(1, min(math.ceil(length / step - 1e-9), int(room / step + 1e-9)))
                for length, room in ((height, area.height), (width, area.width))
            )
            yield cells, [(0, 0, down, across)]
            return  # it may bear a title, so it is turned only if it must be


def _bits(block: _Block, stride: int) -> int:
    top, left, height, width = block
    bits, done = (1 << width) - 1 if height else 0, 1
    while done < height:
        more = min(done, height - done)
        bits |= bits << (more * stride)
        done += more
    return bits << (top * stride + left)


def _runs(free: int, length: int, pitch: int) -> int:
    """The bits that start a run of `length` set bits, `pitch` apart."""
    done = 1
    while done < length:
        more = min(done, length - done)
        free &= free >> (more * pitch)
        done += more
    return free


def _best_place(
    ways: Sequence[tuple[Cells, list[_Block]]], free: int, stride: int
) -> tuple[int, int, Cells, list[_Block]] | None:
    found, room = [], cache(lambda height, width: _runs(_runs(free, width, 1), height, stride))
    for cells, blocks in ways:
        fits = -1
        for top, left, height, width in blocks:
            fits &= room(height, width) >> (top * stride + left)
        # A shape's own corner may be empty, and must not hang off the left of the sheet.
        span = max(left + width for _, left, _, width in blocks)
        fits &= _bits((0, 0, free.bit_length() // stride + 1, max(stride - span, 0)), stride)
        if fits:
            row, column = divmod((fits & -fits).bit_length() - 1, stride)
            depth = row + sum(top + height / 2 for top, _, height, _ in blocks) / len(blocks)
            found.append((depth, (row, column, cells, blocks)))
    return min(found)[1] if found else None


@lru_cache(maxsize=4096)
def _covering(cells: Cells, lattice: str, steps: int) -> list[_Block]:
    """Blocks that cover the shape, measured from the corner of its bounds."""
    if LATTICES[lattice].is_rectangular:
        return [(row * steps, column * steps, steps, steps) for row, column in cells]
    import shapely

    from tileart.drawing.areas import filled

    box = bounds(cells, lattice)
    shape = filled(placed_outline(cells, lattice, (-box.left * steps, -box.top * steps), steps, 1e-5))
    y, x = np.indices((math.ceil(box.height * steps), math.ceil(box.width * steps)))
    touched = shapely.intersects(shape, shapely.box(x, y, x + 1, y + 1))
    ends = np.argwhere(np.diff(touched, axis=1, prepend=False, append=False)).reshape(-1, 4)
    return [(row, first, 1, last - first) for row, first, _, last in ends.tolist()]
