"""What every lattice answers, as arrays with an entry for each cell."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tileart.geometry import paths
from tileart.geometry.arrays import MAX_SIDE, Bools, Cell, Ints, Points
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, CellShape, Move, turn, xy


def numbered(points: Points) -> Ints:
    """A number for each point, the same for those that coincide. The nudge keeps them off a rounding step."""
    x, y = (np.floor((part + 0.00137) * 64).astype(np.int64) for part in (points.real, points.imag))
    return np.unique((x << 32) + y, return_inverse=True)[1].reshape(points.shape)


@dataclass(frozen=True)
class Lattice(ABC):
    """So many rows and columns of cells, with tiles 1 wide, measured from the top left of the whole.

    Cells are numbered in reading order, and side s of cell n is edge `n * sides + s`. A subclass says where its cells
    lie and which cell holds a point. The tables follow from that.
    """

    rows: int
    columns: int

    name: ClassVar[str]
    sides: ClassVar[int]
    """How many sides a cell has, at most."""
    tile_shape: ClassVar[CellShape | None] = None
    """The shape of its real tiles, if its cells are all alike."""
    cell_area: ClassVar[float] = 1.0
    turns: ClassVar[int] = 1
    """How many of its smallest turns make a whole one."""
    is_rectangular: ClassVar[bool] = False
    """Whether its cells are the array's own rectangles, so that slices and copies of rectangles work."""
    wrap_step: ClassVar[tuple[int, int] | None] = None
    """What the rows and the columns must be multiples of for opposite sides to meet, if they ever can."""
    entry_sides: ClassVar[tuple[int, ...]] = ()
    """The sides on which every cell meets those before it in reading order, if they are the same for all."""
    forward_sides: ClassVar[tuple[int, ...]]
    """Enough sides that every pair of neighbours meets on one of them."""
    goal: ClassVar[Cell | None] = None
    """Where a maze finishes unless it is told otherwise."""
    is_radial: ClassVar[bool] = False
    """Whether its rows are rings, whose number fixes the columns."""
    is_aperiodic: ClassVar[bool] = False
    side: ClassVar[float] = 1.0
    """The length that a real tile's size stands for."""
    most_cells: ClassVar[int] = 1_000_000
    most_side: ClassVar[int] = MAX_SIDE

    @classmethod
    @abstractmethod
    def covering(cls, width: float, height: float) -> tuple[float, float]:
        """The columns and rows, not yet rounded, that fill a box of this size."""

    @property
    @abstractmethod
    def shapes(self) -> tuple[CellShape, ...]:
        """The shapes of its cells, before they are turned."""

    @abstractmethod
    def centres_of(self, rows: Ints, columns: Ints) -> Points:
        """Where the middles of these cells lie."""

    @abstractmethod
    def cells_at(self, points: Points) -> tuple[Ints, Ints]:
        """The row and column that hold each point, which may be beyond the lattice's own."""

    @abstractmethod
    def straight_lines(self) -> list[Ints]:
        """For each direction in which a wall can run right across, how many such walls lie before each cell."""

    def shapes_of(self, rows: Ints, columns: Ints) -> Ints:
        """For these cells, places in `shapes`."""
        return np.zeros(np.broadcast(rows, columns).shape, dtype=np.int32)

    def turns_of(self, rows: Ints, columns: Ints) -> Points | None:
        """How these cells' shapes are turned about their centres, or None if no cell's is."""
        return None

    def shades(self, wrap: bool = False) -> Bools | None:
        """Dark and light cells such that neighbours always differ, if there are such."""
        return None

    def waves(self) -> Iterator[tuple[Ints, Ints]]:
        """The cells in groups whose members do not touch. Each cell comes after those above it and to its left."""
        rows, columns = np.nonzero(self.present)
        number = self._wave_of(rows, columns)
        order = np.argsort(number, kind="stable")
        for group in np.split(order, np.flatnonzero(np.diff(number[order])) + 1):
            yield rows[group], columns[group]

    def _wave_of(self, rows: Ints, columns: Ints) -> Ints:
        return rows + columns

    @property
    def size(self) -> int:
        return self.rows * self.columns

    @property
    def cells(self) -> tuple[Ints, Ints]:
        """The row and the column of every entry of the array, in reading order."""
        return np.divmod(np.arange(self.size), self.columns)

    @property
    def present(self) -> Bools:
        """Which entries of the array are cells."""
        return np.ones((self.rows, self.columns), dtype=bool)

    @property
    def period(self) -> complex:
        """How far across and down a wrapped grid repeats."""
        corners = self.centres_of(np.array([0, self.rows, 0]), np.array([0, 0, self.columns]))
        return complex((corners[2] - corners[0]).real, (corners[1] - corners[0]).imag)

    @cached_property
    def centres(self) -> Points:
        return self.centres_of(*np.indices((self.rows, self.columns)))

    def placed(self, rows: Ints, columns: Ints, points: Points) -> Points:
        """Points of a cell's shape as they lie on the lattice. `points` has a row for each cell, or one for all."""
        turns = self.turns_of(rows, columns)
        return self.centres_of(rows, columns)[:, None] + (points - CENTRE) * (1 if turns is None else turns[:, None])

    def corners_of(self, rows: Ints, columns: Ints) -> Points:
        """A row of corners for each of these cells."""
        corners = np.array([shape.corners for shape in self.shapes])
        return self.placed(rows, columns, corners[self.shapes_of(rows, columns)])

    def vertices(self, wrap: bool = False) -> Ints:
        """For each cell and corner, a number that all the cells which meet there share."""
        corners = self.corners_of(*self.cells)
        if wrap:
            # The nudge keeps corners off the line along which the grid is cut.
            corners = (corners.real + 0.002) % self.period.real + 1j * ((corners.imag + 0.002) % self.period.imag)
        return numbered(corners)

    def spaced(self, cells: Bools, size: float, gap: float) -> Points:
        """The corners of real tiles of `size` in these cells, with `gap` between neighbours."""
        rows, columns = np.nonzero(cells)
        centres = self.centres_of(rows, columns)[:, None]
        return centres * self.pitch(size, gap) + (self.corners_of(rows, columns) - centres) * size

    def pitch(self, size: float, gap: float) -> float:
        """The size of a cell that holds a tile of `size` and its half of each `gap`."""
        return size + gap / self.shapes[0].width

    def doors_of(self, rows: Ints, columns: Ints) -> tuple[Points, Points]:
        """For each of these cells and each side, its middle and the outward direction, which is 0 if it has none."""
        every, kinds = range(self.sides), self.shapes_of(rows, columns)
        middles = np.array([[shape.middle(side) for side in every] for shape in self.shapes])
        ways = np.array([[s.outward(side) if side in s.real_sides else 0j for side in every] for s in self.shapes])
        turns = self.turns_of(rows, columns)
        return self.placed(rows, columns, middles[kinds]), ways[kinds] * (1 if turns is None else turns[:, None])

    def door(self, cell: Cell, side: int) -> tuple[complex, complex]:
        """The middle of one side of one cell, and the outward direction."""
        return _door(self, cell, side)

    def shape_at(self, cell: Cell) -> CellShape:
        return self.shapes[int(self.shapes_of(*np.array([cell]).T)[0])]

    def path_at(self, cell: Cell, path: Path) -> Path:
        """A path within a cell's shape as it lies on the lattice."""
        centre, turns = (find(*np.array([cell]).T) for find in (self.centres_of, self.turns_of))
        shift, spin = (complex(value[0]) if value is not None else 1 for value in (centre, turns))
        return paths.mapped(path, lambda point: xy(shift + (complex(*point) - CENTRE) * spin))

    def outline(self, cell: Cell) -> NDArray[np.float64]:
        """The x and y of a cell's corners, clockwise from the start of side 0, with more points along any arcs."""
        points = paths.flattened(self.path_at(cell, self.shape_at(cell).outline), 0.002)
        return np.array(points[:-1] if np.allclose(points[0], points[-1]) else points)

    def bounds(self, inside: Bools) -> Box:
        """The smallest box that holds these cells."""
        rows, columns = np.nonzero(inside)
        return box_around(np.hstack([self.corners_of(rows, columns), self.doors_of(rows, columns)[0]]))

    def numbers_at(self, points: Points, wrap: bool = False) -> Ints:
        """The number of the cell that holds each point, or -1."""
        rows, columns = self.cells_at(points)
        if wrap:
            return rows % self.rows * self.columns + columns % self.columns
        within = (rows >= 0) & (rows < self.rows) & (columns >= 0) & (columns < self.columns)
        return np.where(within, rows * self.columns + columns, -1)

    def _neighbours(self, wrap: bool) -> Ints:
        middles, ways = self.doors_of(*self.cells)
        real = (ways != 0) & self.present.reshape(-1, 1)
        return np.where(real, self.numbers_at(middles + 0.05 * ways, wrap), -1).astype(np.int32)

    @cached_property
    def _plain_neighbours(self) -> Ints:
        return self._neighbours(False)

    @cached_property
    def _wrapped_neighbours(self) -> Ints:
        return self._neighbours(True)

    def neighbours(self, wrap: bool = False) -> Ints:
        """For each cell and side, the number of the cell beyond it, or -1."""
        return self._wrapped_neighbours if wrap else self._plain_neighbours

    @property
    @abstractmethod
    def back(self) -> Ints:
        """For each cell and side, the side by which the cell beyond leads back."""

    def beyond(self, values: NDArray[Any], side: int, outside: int, wrap: bool = False) -> NDArray[Any]:
        """For each cell, the value of its neighbour on this side."""
        others = self.neighbours(wrap)[:, side].reshape(values.shape)
        return np.where(others >= 0, values.ravel()[others], np.array(outside, dtype=values.dtype))

    def exits(self, inside: Bools, wrap: bool = False) -> Ints:
        """For each cell, the sides on which it has a neighbour, as bits."""
        found = np.zeros(inside.shape, dtype=np.uint8)
        for side in range(self.sides):
            found |= (inside & self.beyond(inside, side, False, wrap)).view(np.uint8) << side
        return found

    def walls(self) -> Ints:
        """For each cell, the sides that it has, as bits."""
        bits = np.array([sum(1 << side for side in shape.real_sides) for shape in self.shapes], dtype=np.uint8)
        if len(bits) == 1:
            return np.full((self.rows, self.columns), bits[0])
        found: Ints = bits[self.shapes_of(*np.indices((self.rows, self.columns)))]
        return found

    def outer_sides(self, inside: Bools, wrap: bool = False) -> Ints:
        """For each of these cells, the sides on which it has no neighbour, as bits. Other cells have none."""
        return np.asarray((self.walls() & ~self.exits(inside, wrap)) * inside)

    def sides_along(self, route: Ints, wrap: bool = False) -> Ints:
        """For each of these numbered cells but the last, the side that leads on to the next."""
        return np.asarray((self.neighbours(wrap)[route[:-1]] == route[1:, None]).argmax(axis=1))

    @classmethod
    def moves(cls, turning: bool = True, flipping: bool = True) -> list[Move]:
        """The lattice's symmetries about a point, all those with no mirror first."""
        return [Move(mirror, n) for mirror in (False, True)[: 1 + flipping] for n in range(cls.turns if turning else 1)]

    def moved(self, move: Move, points: Points, pivot: complex = 0j) -> Points:
        """Where a move about `pivot` takes these points."""
        offsets = -np.conj(points - pivot) if move.mirror else points - pivot
        return pivot + offsets * turn(360 / self.turns * move.turns)

    def images(self, move: Move, pivot: complex, wrap: bool = False) -> Ints:
        """For each cell, the number of the cell that a move about `pivot` lays it on, or -1 if it lands on none."""
        landed = self.moved(move, self.centres.ravel(), pivot)
        rows, columns = self.cells_at(landed)
        fits = np.abs(self.centres_of(rows, columns) - landed) < 1e-6
        if self.sides % 2:  # a triangle may land on a cell's centre and yet point the wrong way
            corner = self.moved(move, self.corners_of(*self.cells)[:, :1], pivot)
            fits &= np.abs(self.corners_of(rows, columns) - corner).min(axis=1) < 1e-6
        return np.where(fits, self.numbers_at(landed, wrap), -1)

    def own_moves(self, move: Move) -> list[Move]:
        """What a move of the whole lattice does to the sides of a cell, for each of the `classes`."""
        _, ways = self.doors_of(np.zeros(2, dtype=int), np.arange(2))
        landed = np.abs(self.moved(move, ways[:, 0])[:, None] - ways.ravel()).argmin(axis=1)
        return [Move(move.mirror, side % self.sides) for side in landed.tolist()]

    @property
    def classes(self) -> Ints:
        """For each cell, 0 if it lies as cell [0, 0] does, and otherwise 1."""
        return np.zeros(self.size, dtype=np.int8)

    @property
    def kinds(self) -> Ints:
        """For each row and column, the part that the tile plays in its tiling."""
        return self.classes.reshape(self.rows, self.columns)

    @property
    def supertiles(self) -> Ints:
        """For each row and column, a number for the larger tile that it is part of."""
        return np.arange(self.size).reshape(self.rows, self.columns)


@lru_cache(maxsize=16)  # a maze's two doors are asked for again and again as it is fitted and drawn
def _door(lattice: Lattice, cell: Cell, side: int) -> tuple[complex, complex]:
    middles, ways = lattice.doors_of(*np.array([cell]).T)
    return complex(middles[0, side]), complex(ways[0, side])
