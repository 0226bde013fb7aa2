"""Floors that never repeat, as tables. Their cells are sorted into rows and columns that run only roughly straight.

A cell's side is all that it shares with one neighbour, which for a spectre is several of its fourteen edges.
"""

import heapq
import math
from abc import abstractmethod
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry import substitutions
from tileart.geometry.arrays import Bools, Cell, Ints, Points, as_rows
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.lattices.base import Lattice, numbered
from tileart.geometry.shapes import CENTRE, CellShape
from tileart.geometry.substitutions import Patch

_NAMES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_MARGIN = 5.0
"""Room for the neighbours of the outermost cells, which say where those cells' sides end."""
_Doors = tuple[tuple[int, int], ...]
_Surroundings = tuple[int, tuple[int, ...], _Doors]
"""A mould, the edge at which each side starts, and the first and last edges of each side's door."""


class _Tiles(NamedTuple):
    patch: Patch
    corners: Points
    """Those that tiles share are the very same numbers."""
    vertices: Ints
    across: Ints
    """For each tile and edge, the number among all of the edge that lies on it, or -1."""


class Aperiodic(Lattice):
    most_cells, most_side, is_aperiodic = 100_000, 1_000, True
    moulds: ClassVar[dict[str, tuple[complex, ...]]]
    """The corners of each tile that would have to be made, about its centre and with sides of 1."""
    wave: ClassVar[float] = 0

    @staticmethod
    @abstractmethod
    def patch(corner: complex) -> Patch:
        """The tiles from -corner to corner, with sides of 1."""

    @classmethod
    def covering(cls, width: float, height: float) -> tuple[float, float]:
        """The ragged border stands out by about half a tile all round."""
        return (width - 1) / math.sqrt(cls.cell_area), (height - 1) / math.sqrt(cls.cell_area)

    @classmethod
    def _tiles(cls, corner: complex) -> _Tiles:
        patch = cls.patch(corner / cls.side)
        patch = patch._replace(centres=patch.centres * cls.side)
        corners = (
            patch.centres[:, None] + np.array([*cls.moulds.values()])[patch.moulds] * cls.side * patch.turns[:, None]
        )
        vertices = numbered(corners)
        places = np.zeros(vertices.max() + 1, dtype=complex)
        places[vertices] = corners
        ends = np.roll(vertices, -1, axis=1)
        keys, wanted = (vertices * len(places) + ends).ravel(), (ends * len(places) + vertices).ravel()
        order = np.argsort(keys)
        found = order[np.searchsorted(keys, wanted, sorter=order) % len(keys)]
        return _Tiles(patch, places[vertices], vertices, np.where(keys[found] == wanted, found, -1).reshape(ends.shape))

    @classmethod
    def _shape(cls, mould: int, starts: tuple[int, ...], doors: _Doors) -> CellShape:
        name, own = [*cls.moulds.items()][mould]
        ring = [CENTRE + corner * cls.side for corner in own * 2]
        runs = tuple(tuple(ring[a : b + 1]) for a, b in zip(starts, (*starts[1:], starts[0] + len(own)), strict=True))
        corners = (*(run[0] for run in runs), *runs[0][:1] * (cls.sides - len(runs)))
        gates = tuple((ring[first], ring[last + 1]) for first, last in doors)
        return CellShape(
            name, corners, _NAMES[: cls.sides], runs=runs, gates=gates, wave=cls.wave, ring=tuple(ring[: len(own)])
        )

    @classmethod
    @cache
    def _catalogue(cls) -> dict[_Surroundings, CellShape]:
        """Every way in which a tile is surrounded. They all turn up in a patch of this size."""
        tiles = cls._tiles(18 + 18j)
        within = np.flatnonzero((tiles.across >= 0).all(axis=1))
        return {key: cls._shape(*key) for key in sorted(set(_surroundings(tiles, within)[0]))}

    @property
    def shapes(self) -> tuple[CellShape, ...]:
        return tuple(self._catalogue().values())

    @cached_property
    def _own(self) -> tuple[_Tiles, Ints, complex]:
        """A patch, the tile in it that each cell is, and the corner of the box that holds those."""
        half = complex(self.columns, self.rows) * math.sqrt(self.cell_area) / 2
        tiles = self._tiles(half + _MARGIN * (1 + 1j))
        centres = np.round(tiles.patch.centres + 0.00137 * (1 + 1j), 6)
        away = np.maximum(np.abs(centres.real) - half.real, np.abs(centres.imag) - half.imag)
        chosen = _grown(tiles, np.round(away, 6), int(np.abs(centres).argmin()), self.size)
        chosen = chosen[np.lexsort((centres[chosen].real, centres[chosen].imag))].reshape(self.rows, self.columns)
        chosen = np.take_along_axis(chosen, np.argsort(centres[chosen].real, axis=1, kind="stable"), axis=1)
        return tiles, chosen, complex(tiles.corners[chosen].real.min(), tiles.corners[chosen].imag.min())

    @cached_property
    def _tables(self) -> tuple[Ints, Ints, Ints]:
        """For each cell its shape and, for each side, its neighbour and the way back."""
        tiles, chosen, edges = self._own[0], self._own[1].ravel(), self._own[0].across.shape[1]
        keys, kinds = _surroundings(tiles, chosen)
        places = {key: place for place, key in enumerate(self._catalogue())}
        starts = np.array([[*key[1], *[-1] * (self.sides - len(key[1]))] for key in keys])[kinds]
        cells = np.full(len(tiles.across), -1, dtype=np.int32)
        cells[chosen] = np.arange(self.size)
        neighbours = np.where(starts >= 0, cells[tiles.across[chosen[:, None], starts] // edges], np.int32(-1))
        back = (neighbours[neighbours] == np.arange(self.size)[:, None, None]).argmax(axis=2).astype(np.int8)
        return np.array([places[key] for key in keys])[kinds].reshape(self.rows, self.columns), neighbours, back

    def centres_of(self, rows: Ints, columns: Ints) -> Points:
        tiles, chosen, origin = self._own
        return np.asarray(tiles.patch.centres[chosen[rows, columns]] - origin)

    def turns_of(self, rows: Ints, columns: Ints) -> Points:
        return np.asarray(self._own[0].patch.turns[self._own[1][rows, columns]])

    def shapes_of(self, rows: Ints, columns: Ints) -> Ints:
        return np.asarray(self._tables[0][rows, columns])

    def _neighbours(self, wrap: bool) -> Ints:
        return self._tables[1]

    @property
    def back(self) -> Ints:
        return self._tables[2]

    @property
    def kinds(self) -> Ints:
        return np.asarray(self._own[0].patch.kinds[self._own[1]])

    @property
    def supertiles(self) -> Ints:
        return np.asarray(self._own[0].patch.supertiles[self._own[1]])

    @cached_property
    def rings(self) -> Points:
        """For each row and column, all of the tile's corners."""
        tiles, chosen, origin = self._own
        return np.asarray(tiles.corners[chosen] - origin)

    def outline(self, cell: Cell) -> NDArray[np.float64]:
        return super().outline(cell) if self.wave else as_rows(self.rings[cell])

    def bounds(self, inside: Bools) -> Box:
        points = self.rings[inside]
        if self.wave:
            # A curved edge bulges past its corners, but only the outermost tiles can matter.
            reaches = np.stack([(points * way).real.max(axis=1) for way in (1, 1j, -1, -1j)])
            outermost = (reaches > reaches.max(axis=1, keepdims=True) - 0.2).any(axis=0)
            curves = np.vstack([self.outline(tuple(cell)) for cell in np.argwhere(inside)[outermost]])
            points = curves.view(np.complex128)
        return box_around(points)

    def pitch(self, size: float, gap: float) -> float:
        """Such tiles cannot be moved apart evenly, so a joint comes off their outlines."""
        return size / self.side

    def spaced(self, cells: Bools, size: float, gap: float) -> Points:
        return np.asarray(self.rings[cells] * self.pitch(size, gap))

    @cached_property
    def _tree(self) -> Any:
        import shapely

        rings = self.rings.reshape(self.size, -1)
        return shapely.STRtree(np.asarray(shapely.polygons(as_rows(rings))))

    def cells_at(self, points: Points) -> tuple[Ints, Ints]:
        import shapely

        found = np.full(np.shape(points), -1)
        asked, cells = self._tree.query(shapely.points(np.ravel(points.real), np.ravel(points.imag)), "intersects")
        found.flat[asked] = cells
        return np.divmod(found, self.columns)

    def straight_lines(self) -> list[Ints]:
        return list(self.cells)

    def _wave_of(self, rows: Ints, columns: Ints) -> Ints:
        waves: list[int] = []
        for cell, others in enumerate(self.neighbours().tolist()):
            waves.append(1 + max((waves[other] for other in others if 0 <= other < cell), default=-1))
        return np.asarray(np.array(waves)[rows * self.columns + columns])


def _surroundings(tiles: _Tiles, chosen: Ints) -> tuple[list[_Surroundings], Ints]:
    """The different surroundings of these tiles, and each tile's place among them."""
    others, theirs = np.divmod(tiles.across[chosen], edges := tiles.across.shape[1])
    facts = np.column_stack([tiles.patch.moulds[chosen], others != np.roll(others, 1, axis=1), theirs])
    different, places = np.unique(facts, axis=0, return_inverse=True)
    found = []
    for mould, *row in different.tolist():
        starts = [edge for edge in range(edges) if row[edge]]
        doors = []
        for start, end in zip(starts, [*starts[1:], starts[0] + edges], strict=True):
            # Of two middle edges, both tiles must pick the same one, so the choice is by the numbers that both give
            # it. If those are alike, the two edges are in line, and the door is at their joint.
            middles = (start + end - 1) // 2 % edges, (start + end) // 2 % edges
            first, second = (sorted((edge, row[edges + edge])) for edge in middles)
            doors.append((middles[first > second], middles[first >= second]))
        found.append((mould, tuple(starts), tuple(doors)))
    return found, places.ravel()


def _grown(tiles: _Tiles, away: NDArray[Any], first: int, count: int) -> Ints:
    """So many tiles, nearest first. Each joins the rest along one stretch, so that the floor has no hole."""
    others, vertices, distances = (
        (tiles.across // tiles.across.shape[1]).tolist(),
        tiles.vertices.tolist(),
        away.tolist(),
    )
    chosen, used, waiting = dict[int, None](), set[int](), [(0.0, first)]
    while len(chosen) < count:
        tile = heapq.heappop(waiting)[1]
        touching = len(used.intersection(vertices[tile])) - sum(other in chosen for other in others[tile])
        if tile not in chosen and touching <= 1:
            chosen[tile] = None
            used.update(vertices[tile])
            for other in {*others[tile]} - {-1}:
                if other not in chosen:
                    heapq.heappush(waiting, (distances[other], other))
    return np.array([*chosen])


class Penrose(Aperiodic):
    name, sides, forward_sides, cell_area = "penrose", 4, (0, 1, 2, 3), 0.8123
    moulds, patch = dict(zip(("thick", "thin"), substitutions.RHOMBS, strict=True)), staticmethod(substitutions.penrose)


class Spectre(Aperiodic):
    name, sides, forward_sides, side, cell_area = "spectre", 7, (*range(7),), 0.35, 1.004
    moulds, patch = {"spectre": substitutions.SPECTRE}, staticmethod(substitutions.spectre)


class CurvedSpectre(Spectre):
    """Each edge is an S, so a tile that is turned over fits nothing."""

    name, wave = "spectre-curved", 0.36
