"""The class behind every lattice of polygons. It looks everything up in the tables of a `Patch`.

The patch's block is either the whole lattice, as for Penrose's rhombs, or one repeat of it, as for 4.8.8.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Cell, Ints, Points, as_points, as_rows
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.lattices.base import Lattice, Laying
from tileart.geometry.lattices.polygons import Patch, Surroundings
from tileart.geometry.shapes import CellShape

_MOST_BULGE = 0.2
"""No wavy edge strays further than this past its polygon's corners."""


class PolygonSource(Protocol):
    """Where a lattice gets its polygons."""

    @property
    def shapes(self) -> Mapping[Surroundings, CellShape]:
        """All the shapes that its cells can have."""

    def patch(self, rows: int, columns: int, laying: Laying) -> Patch:
        """The polygons for a lattice of this size."""

    def panel(self, lattice: "PolygonLattice") -> Bools:
        """See `Lattice.panel`."""

    def mask_box(self, lattice: "PolygonLattice") -> Box:
        """See `Lattice.mask_box`."""


@dataclass(frozen=True)
class PolygonLattice(Lattice):
    """Polygons that share their sides, sorted into rows and columns that run only roughly straight."""

    source: PolygonSource = field(compare=False, repr=False)

    @cached_property
    def _patch(self) -> Patch:
        return self.source.patch(self.rows, self.columns, self.laying)

    def _look_up(self, table: NDArray[Any], rows: Ints, columns: Ints) -> NDArray[Any]:
        """The entries for these cells in a table of the block."""
        return np.asarray(table[rows % table.shape[0], columns % table.shape[1]])

    def _polygon_numbers(self, rows: Ints, columns: Ints) -> Ints:
        return self._look_up(self._patch.cells, rows, columns)

    def _shifts(self, rows: Ints, columns: Ints) -> Points:
        """How far these cells lie from their polygons in the patch."""
        patch = self._patch
        block_rows, block_columns = patch.cells.shape
        across = columns // block_columns * patch.repeat.real
        down = rows // block_rows * patch.repeat.imag
        return np.asarray(across + 1j * down - patch.origin)

    @cached_property
    def present(self) -> Bools:
        if not self.laying.repeat:
            return super().present
        return self._look_up(self._patch.present, *np.indices((self.rows, self.columns)))

    @cached_property
    def panel(self) -> Bools:
        return self.source.panel(self)

    @property
    def mask_box(self) -> Box:
        return self.source.mask_box(self)

    @cached_property
    def shapes(self) -> tuple[CellShape, ...]:
        return tuple(self.source.shapes.values())

    def shapes_of(self, rows: Ints, columns: Ints) -> Ints:
        return self._look_up(self._patch.shape_numbers, rows, columns)

    def centres_of(self, rows: Ints, columns: Ints) -> Points:
        centres = self._patch.mesh.polygons.centres[self._polygon_numbers(rows, columns)]
        return np.asarray(centres + self._shifts(rows, columns))

    def turns_of(self, rows: Ints, columns: Ints) -> Points:
        return np.asarray(self._patch.mesh.polygons.turns[self._polygon_numbers(rows, columns)])

    def polygons_of(self, rows: Ints, columns: Ints) -> Points:
        corners = self._patch.mesh.corners[self._polygon_numbers(rows, columns)]
        return np.asarray(corners + self._shifts(rows, columns)[..., None])

    @cached_property
    def classes(self) -> Ints:
        if self.kind.is_aperiodic:
            return super().classes
        block = np.indices(self._patch.cells.shape)
        ways_to_lie = list(zip(self.shapes_of(*block).ravel(), self.turns_of(*block).ravel().round(6), strict=True))
        distinct = list(dict.fromkeys(ways_to_lie))
        table = np.array([distinct.index(way) for way in ways_to_lie], dtype=np.int8).reshape(block[0].shape)
        return self._look_up(table, *self.cells)

    @property
    def roles(self) -> Ints:
        """For each row and column, the part that the tile plays in its tiling, counting from 0."""
        polygons = self._polygon_numbers(*np.indices((self.rows, self.columns)))
        return np.asarray(self._patch.mesh.polygons.roles[polygons])

    @property
    def supertiles(self) -> Ints:
        """For each row and column, a number for the larger tile that it is part of. A repeat counts as one."""
        rows, columns = np.indices((self.rows, self.columns))
        block_rows, block_columns = self._patch.cells.shape
        blocks = rows // block_rows * self.columns + columns // block_columns
        supertiles = self._patch.mesh.polygons.supertiles
        return np.asarray(blocks * (supertiles.max() + 1) + supertiles[self._polygon_numbers(rows, columns)])

    def outline(self, cell: Cell) -> NDArray[np.float64]:
        shape = self.shape_at(cell)
        if shape.waviness:
            return super().outline(cell)
        (corners,) = self.polygons_of(np.array([cell[0]]), np.array([cell[1]]))
        return as_rows(corners[: len(shape.mould)])

    def bounds(self, inside: Bools) -> Box:
        corners = self.polygons_of(*np.nonzero(inside))
        if not self.shapes[0].waviness:
            return box_around(corners)
        # A wavy edge bulges past its corners, but only the outermost tiles can matter.
        right_up_left_down = (1, 1j, -1, -1j)
        reaches = np.stack([(corners * way).real.max(axis=1) for way in right_up_left_down])
        is_outermost = (reaches > reaches.max(axis=1, keepdims=True) - _MOST_BULGE).any(axis=0)
        outlines = [self.outline((row, column)) for row, column in np.argwhere(inside)[is_outermost]]
        return box_around(as_points(np.vstack(outlines)))

    @cached_property
    def _index(self) -> tuple[Any, Ints]:
        """A search tree of the patch's cells, and the address of each, in reading order."""
        import shapely

        patch = self._patch
        polygons = np.flatnonzero(patch.is_cell)
        rows, columns = patch.addresses[polygons].T
        polygons = polygons[np.lexsort((columns, rows))]
        outlines = shapely.polygons(as_rows(patch.mesh.corners[polygons] - patch.origin))
        return shapely.STRtree(np.asarray(outlines)), patch.addresses[polygons]

    def cells_at(self, points: Points) -> tuple[Ints, Ints]:
        import shapely

        x = np.ravel(points.real)
        y = np.ravel(points.imag)
        addresses = np.full((len(x), 2), -1)
        first_of_block = np.zeros_like(addresses)
        if repeat := self._patch.repeat:
            blocks_across, x = np.divmod(x, repeat.real)
            blocks_down, y = np.divmod(y, repeat.imag)
            first_of_block = np.column_stack([blocks_down, blocks_across]).astype(int) * self._patch.cells.shape
        tree, address_of = self._index
        asked, holders = tree.query(shapely.points(x, y), "intersects")
        addresses[asked] = address_of[holders]
        rows, columns = (first_of_block + addresses).T
        return rows.reshape(np.shape(points)), columns.reshape(np.shape(points))

    def _find_neighbours(self, wrap: bool) -> Ints:
        rows, columns = self.cells
        steps = self._look_up(self._patch.steps, rows, columns)
        numbers = self.numbers_of(rows[:, None] + steps[..., 0], columns[:, None] + steps[..., 1], wrap)
        return np.where(self._look_up(self._patch.leads_on, rows, columns), numbers, -1).astype(np.int32)

    @cached_property
    def back(self) -> Ints:
        return self._look_up(self._patch.back, *self.cells)

    def shades(self, wrap: bool = False) -> Bools | None:
        """A chequerboard colouring of the cells, or None. Only one that repeats with the block is sought."""
        if self.kind.is_aperiodic:
            return None
        block_rows, block_columns = self._patch.cells.shape
        neighbours = self.kind.make(self.kind, block_rows, block_columns).neighbours(wrap=True).tolist()
        is_dark = {0: True}
        reached = [0]
        for cell in reached:
            for other in neighbours[cell]:
                if other >= 0 and other not in is_dark:
                    is_dark[other] = not is_dark[cell]
                    reached.append(other)
                elif other >= 0 and is_dark[other] == is_dark[cell]:
                    return None
        table = np.array([is_dark[cell] for cell in range(len(neighbours))]).reshape(block_rows, block_columns)
        return self._look_up(table, *np.indices((self.rows, self.columns)))

    def _wave_of(self, rows: Ints, columns: Ints) -> Ints:
        # A cell's wave is the one after the latest of its neighbours that come before it.
        waves: list[int] = []
        for cell, neighbours in enumerate(self.neighbours().tolist()):
            earlier = [waves[other] for other in neighbours if 0 <= other < cell]
            waves.append(1 + max(earlier, default=-1))
        return np.asarray(np.array(waves)[rows * self.columns + columns])
