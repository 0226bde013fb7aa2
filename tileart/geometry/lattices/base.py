"""What a lattice is.

A `LatticeKind` is a way of laying cells side by side, such as hexagons, and holds what is true of it at any size.
A `Lattice` is so many rows and columns of such cells. It says where they lie and how they touch, as arrays with an
entry for each cell. How it turns and mirrors is in `geometry/symmetry.py`, and how real tiles lie on it in
`geometry/spacing.py`. `geometry/shapes.py` defines a cell's sides and doors. A lattice is known by three things: its
kind, the shape of its arrays and, if the kind is seeded, its `Laying`.

Cells are numbered in reading order, and side s of cell n is number `n * sides + s`. A set of sides is held as bits,
with side s as `1 << s`. A cell is about 1 wide, and places are measured from the top left of the whole.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry import paths
from tileart.geometry.arrays import MAX_SIDE, Bools, Cell, Ints, Points, bits_type
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, CellShape, Move, xy

NUDGE = 0.00137
"""Added to a coordinate before it is rounded, to keep the round numbers of a lattice off a rounding step."""
PAST_THE_DOOR = 0.05
"""A point this far beyond a door lies in the neighbouring cell."""
_STEPS_TO_A_CELL = 64
_OUTLINE_TOLERANCE = 0.002
_SEAM_NUDGE = 0.002


def number_points(points: Points) -> Ints:
    """A number for each point, the same for those that coincide."""
    x = np.floor((points.real + NUDGE) * _STEPS_TO_A_CELL).astype(np.int64)
    y = np.floor((points.imag + NUDGE) * _STEPS_TO_A_CELL).astype(np.int64)
    _, numbers = np.unique((x << 32) + y, return_inverse=True)
    return numbers.reshape(points.shape)


class Laying(NamedTuple):
    """Which of its ways a *seeded* lattice is laid in. Any other lattice has only one."""

    seed: int = 0
    repeat: tuple[int, int] | None = None
    """The rows and the columns after which it must repeat, if it is for a grid that wraps."""


ANY_LAYING = Laying()
"""For a lattice that is not seeded, or a question that has the same answer for every seed."""


@dataclass(frozen=True, eq=False)
class LatticeKind:
    """A way of laying cells side by side, with what is true of it at any size."""

    name: str
    make: Callable[["LatticeKind", int, int], "Lattice"] = field(repr=False)
    """Makes the lattice of so many rows and columns."""
    covering: Callable[[float, float], tuple[float, float]] = field(repr=False)
    """The columns and rows, not yet rounded, that fill a box of some width and height."""
    sides: int
    """How many sides a cell has, at most."""
    forward_sides: tuple[int, ...]
    """Enough sides that every pair of neighbours meets on one of them."""
    entry_sides: tuple[int, ...] = ()
    """The sides on which every cell meets those before it in reading order, if they are the same for all."""
    tile_shape: CellShape | None = field(default=None, repr=False)
    """The regular polygon that all its cells are, if they are."""
    cell_area: float = 1.0
    """The mean area of a cell."""
    gauge: float = 1.0
    """The length on the lattice that a real tile's size stands for."""
    turns: int = 1
    """How many of its smallest turns make a whole one."""
    own_moves: Callable[[Move], list[Move]] | None = field(default=None, repr=False)
    """What a move of the lattice does to the tile in each class of cell, if one repeat of it cannot show that."""
    wrap_step: tuple[int, int] | None = None
    """The rows and the columns after which it repeats, if it does. A grid that wraps has multiples of them."""
    goal: Cell | None = None
    """Where a maze finishes unless it is told otherwise."""
    is_rectangular: bool = False
    """Whether its cells are the array's own rectangles, so that slices can do the work of tables.

    It may choose a quicker way to the same result, or a kernel whose seeds are promised, and nothing else.
    """
    is_radial: bool = False
    """Whether its rows are rings, whose number fixes the columns."""
    is_of_polygons: bool = False
    """Whether it is made from polygons, each of which fits only the cells of its own shape."""
    is_seeded: bool = False
    """Whether its cells lie another way for each `Laying`. It can then be made to repeat at any size."""
    least_wrapped_side: int = 1
    """The fewest rows or columns with which it can wrap."""
    usual_wrapped_cells: int = 0
    """The fewest cells with which a grid that wraps shows it well."""
    other_names: tuple[str, ...] = ()
    """What else a config may call it."""
    most_cells: int = 1_000_000
    most_side: int = MAX_SIDE

    @property
    def is_aperiodic(self) -> bool:
        """Whether it is a floor of polygons that has no repeat of its own."""
        return self.is_of_polygons and not self.wrap_step

    @property
    def can_wrap(self) -> bool:
        """Whether a grid of it can have opposite sides that meet."""
        return bool(self.wrap_step) or self.is_seeded


@dataclass(frozen=True)
class Lattice(ABC):
    """So many rows and columns of cells.

    A subclass says where its cells lie and which cell holds a point. The tables follow from that.
    """

    kind: LatticeKind
    rows: int
    columns: int
    laying: Laying = field(default=ANY_LAYING, kw_only=True)

    @property
    def name(self) -> str:
        """The name of its kind."""
        return self.kind.name

    @property
    def sides(self) -> int:
        """How many sides a cell has, at most."""
        return self.kind.sides

    @property
    def typical_shape(self) -> CellShape:
        """The shape of its cells or, where they differ, of one that stands for all in side names and path widths."""
        return self.shapes[-1]  # the first of a round grid is its odd centre

    @property
    def is_rectangular(self) -> bool:
        """See `LatticeKind.is_rectangular`."""
        return self.kind.is_rectangular

    @property
    def wrap_step(self) -> tuple[int, int] | None:
        """The rows and the columns after which it repeats, if it does."""
        return self.kind.wrap_step or self.laying.repeat

    # Which cells there are

    @property
    def size(self) -> int:
        """How many entries its arrays have."""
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
    def panel(self) -> Bools:
        """The cells that a grid fills if it has no mask and does not wrap. Any that would look ragged are left out."""
        return self.present

    @property
    def mask_box(self) -> Box:
        """The box that a mask is fitted to."""
        return self.bounds(self.present)

    # Where they lie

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

    def shapes_of(self, rows: Ints, columns: Ints) -> Ints:
        """For these cells, places in `shapes`."""
        return np.zeros(np.broadcast(rows, columns).shape, dtype=np.int32)

    def turns_of(self, rows: Ints, columns: Ints) -> Points | None:
        """How these cells' shapes are turned about their centres, or None if no cell's is."""
        return None

    @property
    def classes(self) -> Ints:
        """For each cell, a number from 0 that it shares with the cells that have its shape and lie the same way up.

        It is 0 throughout on a floor that has no symmetry.
        """
        return np.zeros(self.size, dtype=np.int8)

    @cached_property
    def centres(self) -> Points:
        """For each row and column, the cell's middle."""
        return self.centres_of(*np.indices((self.rows, self.columns)))

    @property
    def period(self) -> complex:
        """How far across and down a wrapped grid repeats."""
        first, below, beside = self.centres_of(np.array([0, self.rows, 0]), np.array([0, 0, self.columns]))
        return complex((beside - first).real, (below - first).imag)

    @property
    def pivot(self) -> complex | None:
        """The point about which it is symmetric, if it has only one that counts."""
        return None

    def place(self, rows: Ints, columns: Ints, points: Points) -> Points:
        """Points of a cell's shape as they lie on the lattice. `points` has a row for each cell, or one for all."""
        return self.centres_of(rows, columns)[:, None] + self._turn_with_cells(rows, columns, points - CENTRE)

    def _turn_with_cells(self, rows: Ints, columns: Ints, offsets: Points) -> Points:
        turns = self.turns_of(rows, columns)
        return offsets if turns is None else offsets * turns[:, None]

    def corners_of(self, rows: Ints, columns: Ints) -> Points:
        """A row of corners for each of these cells, one at the start of each side."""
        corners = np.array([shape.corners for shape in self.shapes])
        return self.place(rows, columns, corners[self.shapes_of(rows, columns)])

    def polygons_of(self, rows: Ints, columns: Ints) -> Points:
        """A row for each of these cells with all its corners, those within a side too. Short rows repeat their last."""
        return self.corners_of(rows, columns)

    def doors_of(self, rows: Ints, columns: Ints) -> tuple[Points, Points]:
        """For each of these cells and each side, its door's middle and the way out, which is 0 if it has none."""
        middles, ways_out = self._doors_by_shape
        shapes = self.shapes_of(rows, columns)
        return self.place(rows, columns, middles[shapes]), self._turn_with_cells(rows, columns, ways_out[shapes])

    @cached_property
    def _doors_by_shape(self) -> tuple[Points, Points]:
        middles = np.array([[shape.middle(side) for side in range(self.sides)] for shape in self.shapes])
        ways_out = np.zeros_like(middles)
        for number, shape in enumerate(self.shapes):
            ways_out[number, shape.real_sides] = [shape.outward(side) for side in shape.real_sides]
        return middles, ways_out

    def door(self, cell: Cell, side: int) -> tuple[complex, complex]:
        """The middle of one door of one cell, and the way out."""
        return _door(self, cell, side)

    def shape_at(self, cell: Cell) -> CellShape:
        """The shape of one cell, before it is turned."""
        return self.shapes[int(self.shapes_of(*_as_arrays(cell))[0])]

    def path_at(self, cell: Cell, path: Path) -> Path:
        """A path within a cell's shape as it lies on the lattice."""
        centre = complex(self.centres_of(*_as_arrays(cell))[0])
        turns = self.turns_of(*_as_arrays(cell))
        rotation = 1 if turns is None else complex(turns[0])
        return paths.map_points(path, lambda point: xy(centre + (complex(*point) - CENTRE) * rotation))

    def outline(self, cell: Cell) -> NDArray[np.float64]:
        """The x and y of a cell's corners, clockwise from the start of side 0, with more points along any arcs."""
        points = paths.flatten(self.path_at(cell, self.shape_at(cell).outline), _OUTLINE_TOLERANCE)
        ends_at_its_start = np.allclose(points[0], points[-1])
        return np.array(points[:-1] if ends_at_its_start else points)

    def bounds(self, inside: Bools) -> Box:
        """The smallest box that holds these cells."""
        rows, columns = np.nonzero(inside)
        door_middles, _ = self.doors_of(rows, columns)
        return box_around(np.hstack([self.corners_of(rows, columns), door_middles]))

    def numbers_at(self, points: Points, wrap: bool = False) -> Ints:
        """The number of the cell that holds each point, or -1."""
        return self.numbers_of(*self.cells_at(points), wrap)

    def numbers_of(self, rows: Ints, columns: Ints, wrap: bool = False) -> Ints:
        """The numbers of these cells. One that is beyond the lattice wraps round, or else has -1."""
        if wrap:
            return rows % self.rows * self.columns + columns % self.columns
        within = (rows >= 0) & (rows < self.rows) & (columns >= 0) & (columns < self.columns)
        return np.where(within, rows * self.columns + columns, -1)

    # How they touch

    def neighbours(self, wrap: bool = False) -> Ints:
        """For each cell and side, the number of the cell beyond it, or -1."""
        return self._wrapped_neighbours if wrap else self._plain_neighbours

    @cached_property
    def _plain_neighbours(self) -> Ints:
        return self._find_neighbours(wrap=False)

    @cached_property
    def _wrapped_neighbours(self) -> Ints:
        return self._find_neighbours(wrap=True)

    def _find_neighbours(self, wrap: bool) -> Ints:
        middles, ways_out = self.doors_of(*self.cells)
        exists = (ways_out != 0) & self.present.reshape(-1, 1)
        return np.where(exists, self.numbers_at(middles + PAST_THE_DOOR * ways_out, wrap), -1).astype(np.int32)

    @property
    @abstractmethod
    def back(self) -> Ints:
        """For each cell and side, the side by which the cell beyond leads back."""

    def vertices(self, wrap: bool = False) -> Ints:
        """For each cell and corner, a number that all the cells which meet there share."""
        corners = self.corners_of(*self.cells)
        if wrap:
            # The nudge keeps corners off the line along which the grid is cut.
            x = (corners.real + _SEAM_NUDGE) % self.period.real
            y = (corners.imag + _SEAM_NUDGE) % self.period.imag
            corners = x + 1j * y
        return number_points(corners)

    def beyond(self, values: NDArray[Any], side: int, outside: int, wrap: bool = False) -> NDArray[Any]:
        """For each cell, the value of its neighbour on this side, or `outside` if it has none."""
        others = self.neighbours(wrap)[:, side].reshape(values.shape)
        return np.where(others >= 0, values.ravel()[others], np.array(outside, dtype=values.dtype))

    def real_sides(self) -> Ints:
        """For each row and column, the sides that the cell has, as bits."""
        by_shape = [sum(1 << side for side in shape.real_sides) for shape in self.shapes]
        bits = np.array(by_shape, dtype=bits_type(self.sides))
        if len(bits) == 1:
            return np.full((self.rows, self.columns), bits[0])
        return np.asarray(bits[self.shapes_of(*np.indices((self.rows, self.columns)))])

    def exits(self, inside: Bools, wrap: bool = False) -> Ints:
        """For each of these cells, the sides on which it has a neighbour among them, as bits."""
        exits = np.zeros(inside.shape, dtype=bits_type(self.sides))
        for side in range(self.sides):
            has_neighbour = inside & self.beyond(inside, side, False, wrap)
            exits |= has_neighbour.view(np.uint8).astype(exits.dtype, copy=False) << side
        return exits

    def outer_sides(self, inside: Bools, wrap: bool = False) -> Ints:
        """For each of these cells, the sides on which it has no neighbour, as bits. Other cells have none."""
        return np.asarray((self.real_sides() & ~self.exits(inside, wrap)) * inside)

    def sides_along(self, route: Ints, wrap: bool = False) -> Ints:
        """For each of these numbered cells but the last, the side that leads on to the next."""
        return np.asarray((self.neighbours(wrap)[route[:-1]] == route[1:, None]).argmax(axis=1))

    # The orders and colourings that searches use

    def straight_lines(self) -> list[Ints]:
        """For each direction in which a wall can run right across, how many such walls lie before each cell."""
        return list(self.cells)

    def shades(self, wrap: bool = False) -> Bools | None:
        """Dark and light cells such that neighbours always differ, if there are such."""
        return None

    def waves(self) -> Iterator[tuple[Ints, Ints]]:
        """The cells in groups whose members do not touch. Each cell comes after those above it and to its left."""
        rows, columns = np.nonzero(self.present)
        wave_numbers = self._wave_of(rows, columns)
        order = np.argsort(wave_numbers, kind="stable")
        wave_starts = np.flatnonzero(np.diff(wave_numbers[order])) + 1
        for wave in np.split(order, wave_starts):
            yield rows[wave], columns[wave]

    def _wave_of(self, rows: Ints, columns: Ints) -> Ints:
        return rows + columns


def _as_arrays(cell: Cell) -> tuple[Ints, Ints]:
    return np.array([cell[0]]), np.array([cell[1]])


@lru_cache(maxsize=16)  # a maze's two doors are asked for again and again as it is fitted and drawn
def _door(lattice: Lattice, cell: Cell, side: int) -> tuple[complex, complex]:
    middles, ways_out = lattice.doors_of(*_as_arrays(cell))
    return complex(middles[0, side]), complex(ways_out[0, side])
