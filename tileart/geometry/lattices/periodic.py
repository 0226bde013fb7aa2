"""Patterns that repeat, as sources of polygons. `periodic_lattice` makes a lattice from a few lines of data.

The data are a few tiles, and two steps by which copies of them fill the plane. Grids are upright, so the lattice's
*block* is the smallest upright rectangle that repeats. Its tiles are sorted into rows by their tops, and each row from
left to right. Layout files and maze codes depend on that order, so a pattern's data never change once it is released.

An array's left and right edges are ragged in different ways. So a grid fills only a *panel* of its cells:
the tiles that lie wholly within a box, which starts at the first tile and ends at a copy of it.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Points
from tileart.geometry.boxes import Box
from tileart.geometry.lattices.base import LatticeKind, Laying
from tileart.geometry.lattices.of_polygons import PolygonLattice
from tileart.geometry.lattices.polygons import Mould, Moulds, Patch, Polygons, Surroundings, join_polygons, pad_moulds
from tileart.geometry.shapes import CellShape, turn

_TINY = 1e-6
_MOST_STEPS = 4
"""How many of each step are tried in the search for an upright repeat."""
_BLOCKS_OF_MARGIN = 2


class Laid(NamedTuple):
    """A tile of a pattern: the name of its mould, where its centre lies, and how far it is turned clockwise."""

    mould: str
    at: complex
    degrees: float = 0


def regular_polygon(sides: int) -> Mould:
    """The regular polygon with edges of 1 whose first edge is on top."""
    radius = 0.5 / math.sin(math.pi / sides)
    return tuple(-1j * radius * turn(360 / sides * (number - 0.5)) for number in range(sides))


def periodic_lattice(
    name: str,
    moulds: Mapping[str, Mould],
    tiles: Sequence[Laid],
    steps: tuple[complex, complex],
    *,
    columns: int,
    turns: int,
    sides: int | None = None,
    other_names: tuple[str, ...] = (),
) -> LatticeKind:
    """The lattice of a pattern that repeats. Its lengths may be in any unit, and are scaled to a mean cell area of 1.

    `tiles` fill the plane when they are repeated by the two `steps`. Put the origin where the pattern is most
    symmetric, and list first a large tile that lies there. A panel is symmetric if that tile's box is centred on the
    origin. Tiles that differ only by a shift must have equal `degrees`.

    `columns` is how many columns the tiles of one upright repeat are sorted into, and `turns` is how many of the
    pattern's smallest turns make a whole one. `sides` is the most neighbours that a tile has, if that is fewer than
    its edges.
    """
    area_of_tiles = abs((steps[0].conjugate() * steps[1]).imag)
    scale = math.sqrt(len(tiles) / area_of_tiles)
    outlines = {mould: tuple(corner * scale for corner in corners) for mould, corners in moulds.items()}
    shortest_edge = min(abs(mould[n] - mould[n - 1]) for mould in outlines.values() for n in range(len(mould)))
    least_width = min(map(_width_of, outlines.values()))
    sides = sides or max(map(len, moulds.values()))
    pattern = _Pattern(
        Moulds(outlines, sides, passage=(least_width + shortest_edge) / 2, narrowest=min(least_width, shortest_edge)),
        tuple(tile._replace(at=tile.at * scale) for tile in tiles),
        (steps[0] * scale, steps[1] * scale),
        columns,
    )
    return LatticeKind(
        name,
        partial(PolygonLattice, source=pattern),
        pattern.covering,
        sides=sides,
        forward_sides=tuple(range(sides)),
        gauge=_gauge_of(outlines[tiles[0].mould]),
        turns=turns,
        wrap_step=(pattern.rows, columns),
        is_of_polygons=True,
        other_names=other_names,
        most_cells=250_000,
    )


def _gauge_of(mould: Mould) -> float:
    """The size that a tiler would give a tile: across its flats or, if it has no opposite ones, at its widest."""
    corners = np.array(mould)
    if np.allclose(np.roll(corners, len(mould) // 2), -corners):
        return _width_of(mould)
    return float(np.abs(np.subtract.outer(corners, corners)).max())


def _width_of(mould: Mould) -> float:
    """The diameter of the largest circle about the mould's centre. For a regular polygon, that is across the flats."""
    distances = []
    for start, end in zip(mould, (*mould[1:], mould[0]), strict=True):
        share_along = min(max((-start / (end - start)).real, 0), 1)
        distances.append(abs(start + share_along * (end - start)))
    return 2 * min(distances)


@dataclass(frozen=True, eq=False)
class _Pattern:
    """A source of polygons that repeats a few tiles. Every lattice of it shares one patch."""

    moulds: Moulds
    tiles: tuple[Laid, ...]
    steps: tuple[complex, complex]
    columns: int

    @cached_property
    def _shifts(self) -> list[complex]:
        """The shorter of the shifts that lay the pattern on itself."""
        counts = range(-_MOST_STEPS, _MOST_STEPS + 1)
        return [first * self.steps[0] + second * self.steps[1] for first, second in product(counts, repeat=2)]

    @cached_property
    def repeat(self) -> complex:
        """The width and the height of the block."""
        width = min(shift.real for shift in self._shifts if shift.real > _TINY and abs(shift.imag) < _TINY)
        height = min(shift.imag for shift in self._shifts if shift.imag > _TINY and abs(shift.real) < _TINY)
        return complex(width, height)

    @property
    def rows(self) -> int:
        """How many rows the block has. Cells have a mean area of 1, so its area is its number of tiles."""
        return round(self.repeat.real * self.repeat.imag) // self.columns

    def covering(self, width: float, height: float) -> tuple[float, float]:
        return width / self.repeat.real * self.columns, height / self.repeat.imag * self.rows

    @property
    def shapes(self) -> Mapping[Surroundings, CellShape]:
        return self._patch.shapes

    def patch(self, rows: int, columns: int, laying: Laying) -> Patch:
        return self._patch

    @cached_property
    def _block(self) -> tuple[Polygons, complex]:
        """The block's tiles in reading order, and its top left corner, which is that of the first tile."""
        names = list(self.moulds.by_name)
        copies = list(product(self.tiles, self._shifts))
        moulds = np.array([names.index(tile.mould) for tile, _ in copies])
        centres = np.array([tile.at + shift for tile, shift in copies])
        turns = np.array([turn(tile.degrees) for tile, _ in copies], dtype=complex)
        corners = centres[:, None] + pad_moulds(self.moulds.outlines)[moulds] * turns[:, None]
        top_lefts = _top_lefts(corners)
        top_left = complex(top_lefts[copies.index((self.tiles[0], 0))])

        # A tile belongs to the block that holds its top left.
        left = np.round((top_lefts - top_left).real / self.repeat.real, 6)
        top = np.round((top_lefts - top_left).imag / self.repeat.imag, 6)
        within = np.flatnonzero((left >= 0) & (left < 1) & (top >= 0) & (top < 1))
        in_rows = within[np.lexsort((left[within], top[within]))].reshape(self.rows, self.columns)
        rightwards = np.argsort(left[in_rows], axis=1, kind="stable")
        order = np.take_along_axis(in_rows, rightwards, axis=1).ravel()
        # In a pattern, a tile's role is just its mould, and the block is one supertile.
        block = Polygons(
            centres[order], turns[order], moulds[order], roles=moulds[order], supertiles=np.zeros_like(order)
        )
        return block, top_left

    @cached_property
    def _patch(self) -> Patch:
        """The block, amid copies of itself."""
        block, top_left = self._block
        offsets = range(-_BLOCKS_OF_MARGIN, _BLOCKS_OF_MARGIN + 1)
        others = [offset for offset in product(offsets, repeat=2) if offset != (0, 0)]
        copies = np.array([(0, 0), *others])
        shifts = copies[:, 1] * self.repeat.real + 1j * copies[:, 0] * self.repeat.imag
        polygons = Polygons._make(np.tile(values, len(copies)) for values in block)
        polygons = polygons._replace(centres=np.add.outer(shifts, block.centres).ravel())
        mesh = join_polygons(polygons, self.moulds.outlines)

        cells = np.arange(self.rows * self.columns).reshape(self.rows, self.columns)
        within_block = np.array(list(np.ndindex(cells.shape)))
        addresses = (copies[:, None] * cells.shape + within_block).reshape(-1, 2)
        is_cell = np.ones(len(addresses), dtype=bool)
        return Patch(mesh, self.moulds.shapes_in(mesh), cells, addresses, is_cell, top_left, self.repeat)

    def _panel_box(self, lattice: PolygonLattice) -> Box | None:
        """The largest box from the first tile to a copy of it that holds only the lattice's cells, if there is one."""
        # The tiles that must not lie within it are those just beyond the last column and the last row.
        rows, columns = np.indices((self.rows, self.columns))
        too_far_right = lattice.polygons_of(rows, columns + lattice.columns).real.max(axis=-1).min()
        too_far_down = lattice.polygons_of(rows + lattice.rows, columns).imag.max(axis=-1).min()
        _, top_left = self._block
        first_tile_size = -2 * top_left  # the first tile is centred on the pattern's origin
        # Whole repeats across keep its sides alike. Downwards, any row of such tiles may be the last.
        row_pitch = min(shift.imag for shift in self._shifts if shift.imag > _TINY)
        across = math.floor((too_far_right - first_tile_size.real) / self.repeat.real - _TINY)
        down = math.floor((too_far_down - first_tile_size.imag) / row_pitch - _TINY)
        if across < 1 or down < 1:
            return None
        return Box(0, 0, first_tile_size.real + across * self.repeat.real, first_tile_size.imag + down * row_pitch)

    def panel(self, lattice: PolygonLattice) -> Bools:
        box = self._panel_box(lattice)
        if not box:
            return _cells_joined_to_the_first(lattice)
        corners = lattice.polygons_of(*np.indices((lattice.rows, lattice.columns)))
        is_within = (corners.real < box.right + _TINY) & (corners.imag < box.bottom + _TINY)
        boxed = np.asarray(is_within.all(axis=-1))
        return np.asarray(boxed & (lattice.exits(boxed) > 0))

    def mask_box(self, lattice: PolygonLattice) -> Box:
        """The largest box within the panel about a copy of the pattern's origin, so that masks are cut evenly."""
        whole = self._panel_box(lattice)
        if not whole:
            return lattice.bounds(lattice.present)
        _, top_left = self._block
        middle = complex(*whole.centre)
        whole_repeats = complex(
            (middle + top_left).real // self.repeat.real * self.repeat.real,
            (middle + top_left).imag // self.repeat.imag * self.repeat.imag,
        )
        pivots = [whole_repeats + shift - top_left for shift in self._shifts]
        pivot = min(pivots, key=lambda point: round(abs(point - middle), 6))
        half_width = whole.width / 2 - abs((pivot - middle).real)
        half_height = whole.height / 2 - abs((pivot - middle).imag)
        if min(half_width, half_height) < _TINY:
            return whole
        return Box(pivot.real - half_width, pivot.imag - half_height, 2 * half_width, 2 * half_height)


def _top_lefts(corners: Points) -> Points:
    """The top left of the box round each row of corners."""
    return np.asarray(corners.real.min(axis=-1) + 1j * corners.imag.min(axis=-1))


def _cells_joined_to_the_first(lattice: PolygonLattice) -> Bools:
    """The cells that can be reached from cell [0, 0]."""
    neighbours = lattice.neighbours().tolist()
    is_joined = np.zeros(lattice.size, dtype=bool)
    is_joined[0] = True
    reached = [0]
    for cell in reached:
        for other in neighbours[cell]:
            if other >= 0 and not is_joined[other]:
                is_joined[other] = True
                reached.append(other)
    return is_joined.reshape(lattice.rows, lattice.columns)
