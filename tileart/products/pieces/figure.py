"""A packing fitted into a box."""

from typing import cast

from tileart.drawing.model import Item, Text
from tileart.drawing.paths import Point
from tileart.drawing.polyominoes import extent, middle
from tileart.grid import cells_of, occupied
from tileart.packing import Cells, Packing, at_origin
from tileart.styles import pieces
from tileart.styles.look import Look
from tileart.units import Box


def style_of(look: Look) -> pieces.PiecesOptions:
    return cast(pieces.PiecesOptions, look.options)


def region_of(packing: Packing) -> Cells:
    """The region, without the empty rows and columns round it."""
    return at_origin(cells_of(packing.inside))


def origin(packing: Packing, corner: Point, size: float) -> Point:
    """Where cell [0, 0] starts when the region itself starts at `corner`."""
    rows, columns = occupied(packing.inside)
    return corner[0] - columns.start * size, corner[1] - rows.start * size


def draw(packing: Packing, box: Box, look: Look) -> tuple[list[Item], Box]:
    """The packing as large as the box allows, and the part of the box that it takes."""
    columns, rows = extent(region_of(packing))
    size = min(box.width / columns, box.height / rows)
    used = box.centred(columns * size, rows * size)
    at = origin(packing, (used.left, used.top), size)
    return [*pieces.draw(packing, style_of(look), look.palette, at, size)], used


def label(text: Text, cells: Cells, at: Point, size: float) -> Text:
    """The text, centred in a piece's middle cell."""
    row, column = middle(cells)
    height = text.within(0.74 * size).size
    centre = at[0] + (column + 0.5) * size, at[1] + (row + 0.5) * size + 0.36 * height
    return Text(text.text, centre, height, text.colour, text.font, "centre")
