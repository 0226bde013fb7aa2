"""Fitting a region and its loose pieces into one place on a page."""

from dataclasses import dataclass, replace
from functools import lru_cache

from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.parts.nesting import Footprint, Nested, TooLarge, nest

LARGEST_CELL = 25.0
HEADING = 6.0
_WITH_GAPS = 1.4
"""About the least room that a nested piece takes, against its own area."""


@dataclass(frozen=True)
class Arrangement:
    """Where a region's loose pieces go, and at what size."""

    size: float
    """The side of one of the region's cells."""
    beside: bool
    """Whether the pieces are to the right of the region, or else below it."""
    pieces: tuple[Nested, ...]
    """In cells of their own size."""


@lru_cache(maxsize=64)
def arrangement(
    region: tuple[float, float],
    pieces: tuple[Footprint, ...],
    width: float,
    height: float,
    scale: float,
    size: float | None,
) -> Arrangement | None:
    """At this size, or else at about the largest that fits."""
    columns, rows = region
    largest = min(width / columns, height / rows)
    cells = (
        _WITH_GAPS * scale**2 * sum(len(piece.cells) * LATTICES[piece.lattice].cell_area for piece in pieces)
        + columns * rows
    )
    tried = size or min(largest, LARGEST_CELL, (width * height / cells) ** 0.5)
    while 0.3 < tried <= largest + 1e-9:
        # The gap is one step: about 3 mm for scissors, and never so little that small pieces seem joined.
        unit = tried * scale
        steps = min(max(round(unit / 3), 2), 5)
        for beside in (False, True):
            free = (width - (columns + 0.8) * tried, height) if beside else (width, height - (rows + 0.6) * tried)
            area = Box(0, 0, steps * free[0] / unit, steps * (free[1] - HEADING) / unit)
            try:
                sheets = nest(pieces, steps, 1, area)
            except TooLarge:
                continue
            if len(sheets) <= 1:
                found = (replace(one, at=(one.at[0] / steps, one.at[1] / steps)) for sheet in sheets for one in sheet)
                return Arrangement(tried, beside, tuple(found))
        tried = 0 if size else tried * 0.97
    return None
