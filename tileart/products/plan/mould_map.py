"""The assembly map of a lattice that is made from polygons: each tile's outline, with its number and its turn.

A tile's shape shows, so its label leaves out the shape's name. That lets it fit the smallest triangle.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Cell, cells_of
from tileart.geometry.boxes import Box
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, CellShape, xy
from tileart.parts.kinds import Kind
from tileart.parts.outlines import largest_circle_in
from tileart.products.plan.laying import MouldLaying
from tileart.products.plan.sections import LEAST_CELL, ROOM_FOR_IDS, Section, faded_tiles, names_beside, on_patch
from tileart.runtime.errors import about
from tileart.typeset.lines import CAPITAL
from tileart.typeset.scale import BODY, LABEL, TypeScale

_JOINT = Paint(BLACK, 0.2)
_GUIDE = Paint("#9db4dc", 0.1)
"""The line along a row or a column."""
_NAMES_APART = 5.4
"""The least distance between the names of two rows or columns."""
_TYPE_SIZE = 0.25
"""The size of a label's type, as a share of the largest circle in its tile."""
_LARGEST_TYPE = 4.0
_LABEL_WIDTH = 0.8
"""The share of that circle that a label may take."""
_WIDEST_ANGLE = "300°"


@dataclass(frozen=True, eq=False)
class MouldMap:
    """An `AssemblyMap` whose cells differ in shape, or lie every way."""

    laying: MouldLaying

    @property
    def _lattice(self) -> Lattice:
        return self.laying.tiling.geometry

    @cached_property
    def _shows_angle(self) -> dict[Kind, bool]:
        """For each kind, whether its label needs an angle. A plain regular polygon is right however it is laid."""
        return {kind: bool(kind.number) or not is_regular_mould(kind.shape) for kind in self.laying.kinds}

    @property
    def key(self) -> str:
        sentences = ["A tile's row and column are those that its centre is in."]
        numbered_ids = [kind.id for kind in self.laying.kinds if kind.number]
        if numbered_ids:
            sentences.append(f"The bold number follows its shape's name in the parts list, as in {max(numbered_ids)}.")
        if any(self._shows_angle.values()):
            sentences.append("The angle is its clockwise turn from the way that the parts list shows it.")
        return " ".join(sentences)

    def least_size(self, scale: TypeScale) -> float:
        sizes = [LEAST_CELL, _NAMES_APART / self.laying.references.closest]
        for kind, shows_angle in self._shows_angle.items():
            _, diameter = largest_circle_in(kind.shape.outline)
            for words in (kind.number, _WIDEST_ANGLE if shows_angle else ""):
                sizes.append(scale.text(words, LABEL).at_size(scale.least).span / (_LABEL_WIDTH * diameter))
        return max(sizes)

    def most_in(self, width: float, height: float) -> tuple[float, float]:
        """How many rows and columns fit a box, in units of the lattice. Tiles reach past the outermost of both."""
        references = self.laying.references
        overhang = 2 * max(abs(corner - CENTRE) for shape in self._lattice.shapes for corner in shape.mould)
        return _most_within(references.row_ys, height - overhang), _most_within(references.column_xs, width - overhang)

    def _tiles_in(self, section: Section) -> Bools:
        return section.cells & self.laying.tiling.inside

    def bounds(self, section: Section) -> Box:
        return self._lattice.bounds(self._tiles_in(section))

    def outline(self, section: Section) -> Path:
        lattice = self._lattice
        cells = self._tiles_in(section)
        outer_sides = lattice.outer_sides(cells)
        lines: list[paths.Segment] = []
        for cell in cells_of(outer_sides > 0):
            shape = lattice.shape_at(cell)
            for side in shape.real_sides:
                if outer_sides[cell] >> side & 1:
                    lines += lattice.path_at(cell, shape.side_path(side))
        return tuple(lines)

    def draw(self, section: Section, room: Box, size: float, scale: TypeScale) -> list[Item]:
        references = self.laying.references
        cells = self._tiles_in(section)
        box = self.bounds(section)
        origin = complex(room.left, room.top) - complex(box.left, box.top) * size
        rows_with_tiles, columns_with_tiles = references.spans(cells)
        rows = {references.row_name(row): origin.imag + references.row_ys[row] * size for row in rows_with_tiles}
        columns = {
            references.column_name(column): origin.real + references.column_xs[column] * size
            for column in columns_with_tiles
        }

        items: list[Item] = []
        if visible := faded_tiles(self.laying, cells, xy(origin), size).part_in(room):
            items.append(visible)
        items.append(Shape(_guides(box.place(xy(origin), size), [*columns.values()], [*rows.values()]), _GUIDE))
        items.append(Shape(paths.place(self.laying.outlines(cells), xy(origin), size), _JOINT))
        items += names_beside(room, columns, rows, scale)
        for cell in cells_of(cells):
            items += self._label(cell, origin, size, scale)
        return items

    def _label(self, cell: Cell, origin: complex, size: float, scale: TypeScale) -> list[Item]:
        """A tile's number over its angle, where the tile is widest. It may have both, one or neither."""
        kind = self.laying.kind_at(cell)
        lines: list[Text] = []
        if kind.number:
            lines.append(scale.text(kind.number, LABEL))
        if self._shows_angle[kind]:
            lines.append(scale.text(f"{self.laying.degrees[cell]}°", BODY))
        if not lines:
            return []

        centre, diameter = largest_circle_in(kind.shape.outline)
        row, column = cell
        on_lattice = self._lattice.place(np.array([row]), np.array([column]), np.array([[centre]])).item()
        x, y = xy(origin + on_lattice * size)
        type_size = max(min(_TYPE_SIZE * diameter * size, _LARGEST_TYPE), scale.least)
        first_baseline = y + (CAPITAL + 1 - len(lines)) / 2 * type_size
        labels = []
        for place, line in enumerate(lines):
            label = replace(line, at=(x, first_baseline + place * type_size), size=type_size, align="centre")
            with about("tileset"):
                labels.append(label.within(diameter * size, ROOM_FOR_IDS))
        return on_patch(labels)


def is_regular_mould(shape: CellShape) -> bool:
    """Whether the tile for this shape has equal straight edges and equal corners."""
    corners = np.array(shape.mould) - CENTRE
    one_step = np.exp(1j * math.tau / len(corners))
    return not shape.waviness and np.allclose(corners * one_step, np.roll(corners, -1))


def _most_within(places: NDArray[np.float64], length: float) -> int:
    """How many consecutive ones of these places are sure to lie within this length, wherever they start."""
    counts = np.searchsorted(places, places + length, side="right") - np.arange(len(places))
    is_cut_short = places + length < places[-1]
    return int(counts[is_cut_short].min(initial=len(places)))


def _guides(box: Box, columns: list[float], rows: list[float]) -> Path:
    """A line across the box along each column and each row, from the name that stands outside it."""
    lines: Path = ()
    for x in columns:
        lines += paths.polyline((x, box.top - 1), (x, box.bottom))
    for y in rows:
        lines += paths.polyline((box.left - 1, y), (box.right, y))
    return lines
