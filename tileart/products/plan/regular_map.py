"""The assembly map of squares, hexagons or triangles: a ruled grid, with each cell's id and turn."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Cell, Ints, cells_of
from tileart.geometry.boxes import Box
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.paths import Path
from tileart.geometry.polyforms import around, as_lines, placed_outline
from tileart.geometry.shapes import xy
from tileart.geometry.spacing import has_slanting_sides
from tileart.products.plan.laying import Laying
from tileart.products.plan.sections import LEAST_CELL, ROOM_FOR_IDS, Section, faded_tiles, names_beside, on_patch
from tileart.runtime.errors import about
from tileart.styles.bridges import shown_turns
from tileart.typeset.lines import CAPITAL
from tileart.typeset.scale import BODY, LABEL, TypeScale

_HEAVY_EVERY = 5
_LIGHT_RULE = Paint("#707070", 0.12)
_HEAVY_RULE = Paint(BLACK, 0.35)
_ID_SIZE = 0.33
"""The size of an id's type, as a share of its cell."""
_LARGEST_ID = 5.5
_ID_WIDTH = 0.7
"""The share of a cell's width that its tile's id may take, clear of the mark of its top."""
_TOP_MARK = paths.polygon((0.5, 0.02), (0.58, 0.14), (0.42, 0.14))


@dataclass(frozen=True, eq=False)
class RegularMap:
    """An `AssemblyMap` whose cells are all alike."""

    laying: Laying

    @property
    def _lattice(self) -> Lattice:
        return self.laying.tiling.geometry

    @cached_property
    def _turns(self) -> Ints:
        return shown_turns(self.laying.tiling)

    @cached_property
    def _has_turned_tiles(self) -> bool:
        return bool(self._turns.any() or self._lattice.classes.any())

    @property
    def key(self) -> str:
        if not self._has_turned_tiles:
            return ""
        top = "corner" if has_slanting_sides(self._lattice) else "edge"
        return f"The angle is the tile's clockwise turn. The small triangle marks the {top} that was its top."

    def least_size(self, scale: TypeScale) -> float:
        tiling = self.laying.tiling
        ids = {tiling.tileset.tiles[number].id for number in np.unique(tiling.tiles[tiling.inside]).tolist()}
        longest = max(scale.text(name, LABEL).at_size(scale.least).span for name in ids)
        return max(LEAST_CELL, longest / _ID_WIDTH) / self._lattice.shapes[0].width

    def most_in(self, width: float, height: float) -> tuple[float, float]:
        columns, rows = self._lattice.kind.covering(width, height)
        return rows, columns

    def bounds(self, section: Section) -> Box:
        return self._lattice.bounds(section.cells)

    def outline(self, section: Section) -> Path:
        return placed_outline(tuple(cells_of(section.cells)), self._lattice.name, (0, 0), 1)

    def draw(self, section: Section, room: Box, size: float, scale: TypeScale) -> list[Item]:
        references = self.laying.references
        box = self.bounds(section)
        origin = complex(room.left, room.top) - complex(box.left, box.top) * size
        centres = origin + self._lattice.centres * size
        tiles = faded_tiles(self.laying, section.cells, xy(origin), size)

        items: list[Item] = []
        if visible := tiles.part_in(room):
            items.append(visible)
        items += (Shape(paths.place(lines, xy(origin), size), paint) for paint, lines in self._ruling(section))
        first_row = centres[section.rows.start]
        columns = {references.column_name(column): first_row[column].real for column in section.columns}
        rows = {references.row_name(row): origin.imag + references.row_ys[row] * size for row in section.rows}
        items += names_beside(room, columns, rows, scale)
        for cell in cells_of(tiles.cells >= 0):
            items += self._label(cell, xy(centres[cell]), size, scale)
            if self._has_turned_tiles:
                items.append(Shape(self._top_mark(cell), Paint(BLACK)).place(xy(origin), size))
        return items

    def _ruling(self, section: Section) -> Iterator[tuple[Paint, Path]]:
        """The grid's lines. Those after every fifth row and column are heavier."""
        lattice = self._lattice
        cells = list(product(section.rows, section.columns))
        # Rounding lets sides that run on from each other be joined.
        corners_of_cells = lattice.corners_of(*np.array(cells).T).round(7).tolist()
        sides: dict[Paint, list[tuple[complex, complex]]] = {_LIGHT_RULE: [], _HEAVY_RULE: []}
        for cell, corners in zip(cells, corners_of_cells, strict=True):
            for side, neighbour in enumerate(around(cell, lattice.name)):
                is_shared = neighbour[0] in section.rows and neighbour[1] in section.columns
                if is_shared and neighbour < cell:
                    continue  # the neighbour has drawn it
                paint = _LIGHT_RULE if self._heavy_block(cell) == self._heavy_block(neighbour) else _HEAVY_RULE
                start, end = sorted((corners[side], corners[(side + 1) % lattice.sides]), key=xy)
                sides[paint].append((start, end))
        for paint, segments in sides.items():
            if segments:
                yield paint, as_lines(segments, lattice.name)

    def _label(self, cell: Cell, centre: paths.Point, size: float, scale: TypeScale) -> list[Item]:
        """A cell's id and, if any tile is turned, its angle. The lettering is sized to the cell."""
        width = self._lattice.shapes[0].width * size
        type_size = min(_ID_SIZE * width, _LARGEST_ID)
        with about("tileset"):
            label = replace(scale.text(self.laying.id_at(cell), LABEL), at=centre, size=type_size, align="centre")
            label = label.within(_ID_WIDTH * width, ROOM_FOR_IDS)
        if not self._has_turned_tiles:
            return on_patch([label.translate(down=CAPITAL / 2 * type_size)])
        angle = scale.text(f"{self.laying.degrees[cell]}°", BODY)
        angle = replace(angle, at=centre, size=0.66 * type_size, align="centre")
        return on_patch([label, angle.translate(down=0.8 * type_size).within(_ID_WIDTH * width)])

    def _top_mark(self, cell: Cell) -> Path:
        """The small triangle that points at what was the top of the cell's tile."""
        shape = self._lattice.shapes[0]
        # Under a corner, the mark moves down towards the circle that fits in the cell.
        above_circle = 0.5 - shape.width / 2 - shape.box.top
        upright = paths.place(_TOP_MARK, (0.5 - shape.width / 2, shape.box.top + 0.4 * above_circle), shape.width)
        return self._lattice.path_at(cell, paths.rotate_in_tile(upright, int(self._turns[cell]), shape.sides))

    def _heavy_block(self, cell: Cell) -> tuple[int, int]:
        """Which of the blocks between heavy lines the cell is in. It may be just beyond the layout."""
        references = self.laying.references
        rows_on = references.first_row - cell[0] if self.laying.rises else cell[0] - references.first_row
        return rows_on // _HEAVY_EVERY, (cell[1] - references.first_column) // _HEAVY_EVERY
