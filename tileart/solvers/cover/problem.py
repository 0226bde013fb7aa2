"""A packing problem: every way that each kind of piece can lie, and every place where it can lie so.

Cells are numbered in *lines* that run across the region's short side, and searches fill the lowest empty cell. A cell
of *wall* follows each line, so that no shape can wrap round to the next. For a region three cells wide, `stride` is 4:

     0  1  2  3      a line of wall
     4  5  6  7      7, 11 and so on are wall
     8  9 10 11

A shape's *anchor* is its lowest cell, and its *offsets* are its cells' numbers less the anchor's. They are the same
wherever it lies: a square of four has 0, 1, 4 and 5 above. A placement is `anchor × number of shapes + shape`.

The lines may also run diagonally, with each column one line lower than the last.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools, Cell, Cells, Ints, cells_of
from tileart.geometry.lattices import LATTICES
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.polyforms import move_cells, to_straight_axes
from tileart.geometry.shapes import Move
from tileart.geometry.symmetry import all_moves
from tileart.model.grid import Grid, PiecePin
from tileart.model.packing import Piece, Placed, Rules
from tileart.runtime.errors import ConfigError

MAX_PLACEMENTS = 100_000_000
SPARE = Piece("", ((0, 0),), None)
"""A cell left empty. It is the last kind, and has the last shape. Spare cells are all alike, so add no solutions."""
Solution = tuple[int, ...]
"""Its placements."""


def moves_for(rules: Rules, lattice: str) -> list[Move]:
    """The moves that the rules allow. Seeds depend on their order, which is that of turning first and then flipping."""
    kind = LATTICES[lattice]
    return [
        Move(mirror, -turns % kind.turns if mirror else turns)
        for mirror, turns, _ in all_moves(kind, rules.rotate, rules.reflect)
    ]


@cache
def orientations(cells: Cells, rules: Rules, lattice: str) -> tuple[Cells, ...]:
    """Each way that a piece may lie, once."""
    return tuple(dict.fromkeys(move_cells(cells, move, lattice) for move in moves_for(rules, lattice)))


@dataclass(frozen=True, eq=False)
class PackingProblem:
    """A region and its pieces, as the arrays that the searches work on."""

    kinds: tuple[Piece, ...]
    rules: Rules
    lattice: Lattice
    numbers: Ints
    """For each row and column of the grid, the cell's number, or -1 outside the region."""
    stride: int
    """The length of a line, with its wall."""
    skew: int
    """1 if the lines run diagonally, and otherwise 0."""
    in_region: Bools
    """By number, whether a cell is in the region. The others are wall."""
    kind_of: Ints
    """For each shape, its index in `kinds`."""
    offsets: Ints
    """For each shape, its offsets, padded with zeros to the size of the largest."""
    fits: Bools
    """For each anchor and shape, whether that placement lies within the region and agrees with the pins."""

    @property
    def shape_count(self) -> int:
        """How many shapes there are, of all kinds."""
        return len(self.kind_of)

    @cached_property
    def area(self) -> int:
        """The cells in the region."""
        return int(self.in_region.sum())

    @cached_property
    def sizes(self) -> Ints:
        """For each kind, its number of cells."""
        return np.array([len(kind.cells) for kind in self.kinds])

    @cached_property
    def slack(self) -> int:
        """The cells that the counted pieces leave for unlimited pieces and spare cells."""
        return self.area - sum(len(kind.cells) * (kind.count or 0) for kind in self.kinds)

    @property
    def is_real_offset(self) -> Bools:
        """For each entry of `offsets`, whether it is a cell of the shape, and not padding."""
        return np.arange(self.offsets.shape[1]) < self.sizes[self.kind_of, None]

    @cached_property
    def shades(self) -> Ints:
        """By number, 1 for dark or -1 for light as on a checkerboard. It is 0 for wall, or if the lattice has none."""
        shades = np.zeros(len(self.in_region), dtype=np.int64)
        is_dark = self.lattice.shades()
        if is_dark is not None:
            inside = self.numbers >= 0
            shades[self.numbers[inside]] = np.where(is_dark[inside], 1, -1)
        return shades

    @cached_property
    def neighbours(self) -> Ints:
        """By number and side, the number of the cell's neighbour. Where it has none, this is 0, which is wall."""
        inside = self.numbers >= 0
        # The lattice gives -1 for no neighbour, which picks the extra entry.
        number_or_wall = np.append(self.numbers, 0).clip(0)
        table = np.zeros((len(self.in_region), self.lattice.sides), dtype=np.int32)
        table[self.numbers[inside]] = number_or_wall[self.lattice.neighbours()[inside.ravel()]]
        return table

    def kind_index(self, placement: int) -> int:
        """The index in `kinds` of a placement's piece."""
        return int(self.kind_of[placement % self.shape_count])

    def cells_of(self, placement: int) -> Ints:
        """The numbers of the cells that a placement covers."""
        anchor, shape = divmod(placement, self.shape_count)
        size = self.sizes[self.kind_of[shape]]
        cells: Ints = anchor + self.offsets[shape, :size]
        return cells

    @cached_property
    def _cell_by_number(self) -> dict[int, Cell]:
        inside = self.numbers >= 0
        return dict(zip(self.numbers[inside].tolist(), cells_of(inside), strict=True))

    def cell_at(self, number: int) -> Cell:
        """The row and column in the grid of the cell with this number."""
        return self._cell_by_number[number]

    def pieces(self, solution: Solution) -> tuple[Placed, ...]:
        """A solution as pieces on the grid, in reading order and without the spare cells."""
        pieces = []
        for placement in solution:
            kind = self.kinds[self.kind_index(placement)]
            if kind is not SPARE:
                cells = sorted(map(self.cell_at, self.cells_of(placement).tolist()))
                pieces.append(Placed(kind.name, tuple(cells)))
        return tuple(sorted(pieces, key=lambda piece: piece.cells))


class _OrientedPiece(NamedTuple):
    """A shape, before it is packed into a problem's arrays."""

    kind: int
    offsets: list[int]
    anchor_class: int
    """On triangles, which way the anchor points."""


def packing_problem(
    grid: Grid, kinds: Sequence[Piece], rules: Rules, pins: Sequence[PiecePin] = (), diagonal: bool = True
) -> PackingProblem:
    """Number the grid's cells, and find every placement of these pieces.

    Diagonal lines end in a corner, which is far easier to fill than a last thin row, so they find a first solution
    sooner. Straight lines keep the edge of the filled part shortest, so they suit a search that must try everything.
    """
    skew = int(diagonal)
    kinds = tuple(kinds) if rules.exact else (*kinds, SPARE)

    # Once rows are unstaggered, as those of hexagons must be, a shape is the same set of steps wherever it lies.
    rows, columns = (axis - axis.min() for axis in np.array(to_straight_axes(np.nonzero(grid.inside), grid.lattice)))
    is_sideways = bool(columns.max() > rows.max())
    if is_sideways:
        rows, columns = columns, rows
    height = int(rows.max()) + 1
    width = int(columns.max()) + 1
    stride = width + 1

    shapes = _list_shapes(kinds, rules, grid.lattice, is_sideways, skew, stride)
    if len(shapes) * height * width > MAX_PLACEMENTS:
        cause = f"these pieces have more than {MAX_PLACEMENTS:,} places to try in this region"
        raise ConfigError(cause, "Use a smaller grid or fewer kinds of piece.", setting=("grid",))
    largest = max(len(kind.cells) for kind in kinds)
    kind_of = np.array([shape.kind for shape in shapes], dtype=np.int64)
    offsets = np.zeros((len(shapes), largest), dtype=np.int64)
    for row, shape in zip(offsets, shapes, strict=True):
        row[: len(shape.offsets)] = shape.offsets

    # A line of wall comes first, and enough follows that no shape can reach past the end.
    lines = 1 + height + skew * (width - 1)
    region_numbers = (1 + rows + skew * columns) * stride + columns
    numbers = np.full(grid.inside.shape, -1)
    numbers[grid.inside] = region_numbers
    in_region = np.zeros((lines + largest + 1) * stride, dtype=bool)
    in_region[region_numbers] = True

    anchor_count = lines * stride
    in_region_by_offset = np.lib.stride_tricks.sliding_window_view(in_region, anchor_count)
    shape_fits = np.ones((len(shapes), anchor_count), dtype=bool)
    for nth_offsets in offsets.T:
        shape_fits &= in_region_by_offset[nth_offsets]
    if grid.geometry.classes.any():  # a shape's anchor points up or down, and must lie on a cell that does too
        anchor_classes = np.array([shape.anchor_class for shape in shapes])
        points_alike = anchor_classes[:, None] == grid.geometry.classes[grid.inside.ravel()]
        is_spare = np.array([kinds[shape.kind] is SPARE for shape in shapes], dtype=bool)
        shape_fits[:, region_numbers] &= points_alike | is_spare[:, None]

    fits = shape_fits.T.copy()
    problem = PackingProblem(kinds, rules, grid.geometry, numbers, stride, skew, in_region, kind_of, offsets, fits)
    for pin in pins:
        _apply_pin(problem, pin)
    return problem


def _list_shapes(
    kinds: Sequence[Piece], rules: Rules, lattice: str, is_sideways: bool, skew: int, stride: int
) -> list[_OrientedPiece]:
    """Each orientation of each kind that is no wider than the region."""
    shapes = []
    for index, kind in enumerate(kinds):
        kind_rules = Rules(rotate=False, reflect=False) if kind is SPARE else rules
        for cells in orientations(kind.cells, kind_rules, lattice):
            places = []
            for cell in cells:
                row, column = to_straight_axes(cell, lattice)
                if is_sideways:
                    row, column = column, row
                places.append((row + skew * column, column, sum(cell) % 2))
            places.sort()
            columns = [column for _, column, _ in places]
            if max(columns) - min(columns) < stride - 1:
                anchor_line, anchor_column, anchor_class = places[0]
                offsets = [(line - anchor_line) * stride + column - anchor_column for line, column, _ in places]
                shapes.append(_OrientedPiece(index, offsets, anchor_class))
    return shapes


def _apply_pin(problem: PackingProblem, pin: PiecePin) -> None:
    """Strike out each placement that touches the pin's cells, unless it is the pin's piece and covers them all."""
    pinned_cells = np.array([problem.numbers[cell] for cell in pin.cells])
    kind = next(index for index, kind in enumerate(problem.kinds) if kind.name == pin.name)

    # Lay each cell of each shape on each pinned cell. A placement comes up once for each pinned cell that it covers.
    shapes, parts = np.nonzero(problem.is_real_offset)
    anchors = pinned_cells[:, None] - problem.offsets[shapes, parts]
    placements = anchors * problem.shape_count + shapes
    touching, cells_covered = np.unique(placements[anchors >= 0], return_counts=True)

    fits = problem.fits.ravel()
    is_pinned_kind = problem.kind_of[touching % problem.shape_count] == kind
    kept = touching[is_pinned_kind & (cells_covered == len(pinned_cells)) & fits[touching]]
    fits[touching] = False
    if problem.kinds[kind].count == 1:  # the only copy can lie nowhere else
        problem.fits[:, problem.kind_of == kind] = False
    fits[kept] = True
