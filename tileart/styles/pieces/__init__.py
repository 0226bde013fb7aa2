"""Polyominoes in flat colours, with rounded outlines and a joint between them."""

from collections import defaultdict
from typing import Literal

from pydantic import Field

from tileart.drawing.colours import Colour, mix
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import cells_of
from tileart.geometry.paths import Point, Segment
from tileart.geometry.polyforms import placed_outline, room_for_rounding
from tileart.geometry.shapes import xy
from tileart.model.packing import Packing
from tileart.runtime.options import Share
from tileart.styles.base import Needs, Style, StyleDefaults, StyleOptions, TitleType, WholeDrawing
from tileart.styles.palettes import Palette
from tileart.styles.pieces.colouring import by_kind, by_neighbours

_MOST_KINDS_TOLD_APART = 12
_ROWS_PER_SHAPE = 4
_DOT_RADIUS = 0.09


class PiecesOptions(StyleOptions):
    """The settings for polyominoes."""

    rounding: Share = Field(0.5, description="How round the pieces' corners are, from 0 (square) to 1 (half a cell).")
    gap: Share = Field(0.1, le=0.6, description="The joint between pieces, as a share of a cell.")
    colouring: Literal["kind", "neighbours"] | None = Field(
        None,
        description="A colour for each `kind` of piece, or colours that differ between `neighbours`. "
        "Default: kind for up to 12 pieces that all differ.",
    )


def colours_of(packing: Packing, options: PiecesOptions, palette: Palette) -> list[Colour]:
    """The colour of each of a packing's pieces."""
    all_differ = len({piece.name for piece in packing.pieces}) == len(packing.pieces)
    usual = "kind" if all_differ and len(packing.kinds) <= _MOST_KINDS_TOLD_APART else "neighbours"
    if (options.colouring or usual) == "neighbours":
        return by_neighbours(packing, palette)
    colours = by_kind(packing, palette)
    return [colours[piece.name] for piece in packing.pieces]


def draw(packing: Packing, options: PiecesOptions, palette: Palette, at: Point, size: float) -> list[Shape]:
    """The shapes of a packing, with its lattice's origin at `at` and cells `size` wide."""
    room = room_for_rounding(packing.lattice)
    inset = options.gap / 2 * room
    radius = options.rounding / 2 * room
    # A shape for each colour in each band of rows: few enough to write quickly, and short enough to rasterise in bands.
    bands: dict[tuple[int, Colour], list[Segment]] = defaultdict(list)
    for piece, colour in zip(packing.pieces, colours_of(packing, options, palette), strict=True):
        first_row, _ = piece.cells[0]
        outline = placed_outline(piece.cells, packing.lattice, at, size, inset, radius)
        bands[first_row // _ROWS_PER_SHAPE, colour] += outline
    # A spare cell has a dot, which tells it from a hole in the region.
    dot_colour = mix(palette.paper, palette.text, 0.3)
    for row, column in cells_of(packing.inside & (packing.owners < 0)):
        centre = xy(complex(*at) + packing.geometry.centres[row, column] * size)
        bands[row // _ROWS_PER_SHAPE, dot_colour] += paths.circle(centre, _DOT_RADIUS * size)
    return [Shape(tuple(path), Paint(colour)) for (_, colour), path in bands.items()]


STYLE = Style(
    "Polyominoes in flat colours, with rounded outlines",
    PiecesOptions,
    None,
    Needs(lambda tileset: False, "the pieces of method: polyomino"),
    StyleDefaults("bauhaus", tiles_per_page=1200, title=TitleType("bold")),
    whole=WholeDrawing(packing=draw),
)
