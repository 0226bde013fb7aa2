"""Fitting a region and its loose pieces into one place on a page."""

from dataclasses import dataclass, replace
from functools import lru_cache

from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.parts.nesting import Footprint, Nested, TooLarge, nest

LARGEST_CELL = 25.0
HEADING = 6.0
"""The room for the words over the loose pieces."""
_BESIDE_REGION = 0.8
_BELOW_REGION = 0.6
"""The gap between the region and its loose pieces, in cells."""
_LEAST_CELL = 0.3
_WITH_GAPS = 1.4
"""About the least room that a nested piece takes, against its own area."""


@dataclass(frozen=True)
class PieceArrangement:
    """Where a region's loose pieces go, and at what size."""

    size: float
    """The side of one of the region's cells."""
    piece_scale: float
    """The size of a loose piece's cells, as a share of that."""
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
) -> PieceArrangement | None:
    """Arrange a region and its pieces, which are drawn at `scale`, within this width and height.

    The cells have this size or, with none, about the largest that fits. None means that they do not fit.
    """
    columns, rows = region
    largest = min(width / columns, height / rows)
    piece_area = sum(len(piece.cells) * LATTICES[piece.lattice].cell_area for piece in pieces)
    cells = _WITH_GAPS * scale**2 * piece_area + columns * rows
    tried = size or min(largest, LARGEST_CELL, (width * height / cells) ** 0.5)
    while _LEAST_CELL < tried <= largest + 1e-9:
        for beside in (False, True):
            right, down = start_of_pieces(region, tried, beside)
            nested = _nest_on_one_sheet(pieces, tried * scale, width - right, height - down - HEADING)
            if nested is not None:
                return PieceArrangement(tried, scale, beside, nested)
        if size:
            break
        tried *= 0.97
    return None


def start_of_pieces(region: tuple[float, float], size: float, beside: bool) -> tuple[float, float]:
    """How far to the right of the region's top left, and how far below it, the room for its loose pieces begins."""
    columns, rows = region
    return ((columns + _BESIDE_REGION) * size, 0) if beside else (0, (rows + _BELOW_REGION) * size)


def _nest_on_one_sheet(
    pieces: tuple[Footprint, ...], cell: float, width: float, height: float
) -> tuple[Nested, ...] | None:
    """The pieces' places in cells of this size, or None if they need more room."""
    # The gap is one step: about 3 mm for scissors, and never so little that small pieces seem joined.
    steps = min(max(round(cell / 3), 2), 5)
    try:
        sheets = nest(pieces, steps, 1, Box(0, 0, steps * width / cell, steps * height / cell))
    except TooLarge:
        return None
    if len(sheets) > 1:
        return None
    return tuple(replace(piece, at=(piece.at[0] / steps, piece.at[1] / steps)) for sheet in sheets for piece in sheet)
