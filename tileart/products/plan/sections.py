"""Dividing a layout among the pages of its map, and what those pages have in common."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np

from tileart.drawing.colours import WHITE, mix
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Bools
from tileart.geometry.boxes import Box, enclosing
from tileart.products.plan.laying import Laying
from tileart.products.plan.references import MapReferences
from tileart.typeset.lines import CAPITAL
from tileart.typeset.paper import require_few_pages
from tileart.typeset.scale import NOTE, TypeScale

LEAST_CELL = 11.0
"""The width of the smallest cell that is easy to read."""
NAME_STRIP = 8.0
"""The strip above the cells, and that to their left, which hold the names of columns and rows."""
ROOM_FOR_IDS = "Give the tile a shorter id, or use a larger page."
PATCH_MARGIN = 0.4
_FADE = 0.68
"""How far towards white the tiles are drawn, so that their labels stand out."""


@dataclass(frozen=True)
class Section:
    """The rows and columns that one page of the map shows."""

    references: MapReferences
    rows: range
    columns: range

    @property
    def cells(self) -> Bools:
        """Its whole block of the grid, with any cells that are outside the layout's shape."""
        rows = self.references.rows
        columns = self.references.columns
        is_in_rows = (rows >= self.rows.start) & (rows < self.rows.stop)
        return np.asarray(is_in_rows & (columns >= self.columns.start) & (columns < self.columns.stop))

    def describe(self) -> str:
        """Such as `rows R1–R12, columns C9–C16`."""
        first_and_last = sorted((self.rows[0], self.rows[-1]), key=self.references.row_number)
        rows = "–".join(map(self.references.row_name, first_and_last))
        columns = "–".join(map(self.references.column_name, (self.columns[0], self.columns[-1])))
        return f"rows {rows}, columns {columns}"


def divide(laying: Laying, most_rows: float, most_columns: float) -> list[Section]:
    """Divide a layout into the fewest sections that have no more rows and columns than these."""
    inside = laying.tiling.inside
    rows, columns = laying.references.spans(inside)
    row_runs = _even_runs(rows, most_rows)
    column_runs = _even_runs(columns, most_columns)
    if laying.rises:
        row_runs.reverse()
    require_few_pages(len(row_runs) * len(column_runs))
    sections = (Section(laying.references, *runs) for runs in product(row_runs, column_runs))
    return [section for section in sections if inside[section.cells].any()]


def _even_runs(span: range, longest: float) -> list[range]:
    """Cut a span into the fewest runs that are no longer than this, and as even as can be."""
    count = math.ceil(len(span) / max(int(longest), 1))
    length = math.ceil(len(span) / count)
    return [span[first : first + length] for first in range(0, len(span), length)]


def faded_tiles(laying: Laying, cells: Bools, origin: paths.Point, size: float) -> TileGrid:
    """The tiles in these cells in pale colours, with the lattice's origin and its unit as given."""
    grid = laying.pictures.place(origin, size)
    return replace(grid, pictures=tuple(map(_fade, grid.pictures)), cells=np.where(cells, grid.cells, -1))


@cache
def _fade(picture: Picture) -> Picture:
    return picture.map_colours(lambda colour: mix(colour, WHITE, _FADE))


def names_beside(room: Box, columns: dict[str, float], rows: dict[str, float], scale: TypeScale) -> Iterator[Text]:
    """The columns' names above the room, each at its x, and the rows' names to its left, each at its y."""

    def name_at(name: str, x: float, baseline: float) -> Text:
        return replace(scale.text(name, NOTE), at=(x, baseline), align="centre").within(NAME_STRIP - 1)

    for name, x in columns.items():
        yield name_at(name, x, room.top - 2)
    for name, y in rows.items():
        yield name_at(name, room.left - NAME_STRIP / 2 - 0.5, y + CAPITAL / 2 * scale.size(NOTE))


def on_patch(labels: Sequence[Text]) -> list[Item]:
    """A cell's labels on one white patch, which keeps the tile's pattern from running through them."""
    patch = enclosing([label.ink for label in labels]).inset(-PATCH_MARGIN)
    return [Shape(paths.rectangle(patch, 2 * PATCH_MARGIN), Paint(WHITE)), *labels]
