"""A packing problem: every way that each kind of piece can lie, and every place where it can lie so.

Cells are numbered in lines across the short side, with a wall after each, and searches fill the lowest empty cell.
A placement is `anchor × number of shapes + shape`, the anchor being its lowest cell.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from tileart.geometry.arrays import Bools, Cell, Cells, Ints, cells_of
from tileart.geometry.lattices import LATTICES
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.polyforms import moved, unstaggered
from tileart.geometry.shapes import Move
from tileart.geometry.symmetry import all_moves
from tileart.model.grid import Grid, PiecePin
from tileart.model.packing import Piece, Placed, Rules
from tileart.runtime.errors import ConfigError

MAX_PLACEMENTS = 100_000_000
SPARE = Piece("", ((0, 0),), None)
"""A cell left empty. Being unlimited, spare cells are all alike, so they do not multiply the search."""
Solution = tuple[int, ...]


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
    return tuple(dict.fromkeys(moved(cells, move, lattice) for move in moves_for(rules, lattice)))


@dataclass(frozen=True, eq=False)
class Problem:
    kinds: tuple[Piece, ...]
    rules: Rules
    lattice: Lattice
    numbers: Ints
    """For each cell of the grid, its number, or -1 outside the region."""
    stride: int
    skew: int
    """1 if the lines run diagonally, and otherwise 0."""
    free: Bools
    """By number, whether a cell is in the region."""
    kind_of: Ints
    """For each shape, its place in `kinds`."""
    offsets: Ints
    """For each shape, its cells' numbers less its anchor's, padded with zeros."""
    fits: Bools
    """For each anchor and shape."""

    @cached_property
    def sizes(self) -> Ints:
        return np.array([len(kind.cells) for kind in self.kinds])

    @cached_property
    def slack(self) -> int:
        """The cells left for unlimited pieces and spare cells."""
        return int(self.free.sum()) - sum(len(kind.cells) * (kind.count or 0) for kind in self.kinds)

    @cached_property
    def shades(self) -> Ints:
        """By number, 1 or -1 as on a checkerboard, and 0 outside the region or if the lattice has none."""
        shades, inside = np.zeros(len(self.free), dtype=np.int64), self.numbers >= 0
        if (dark := self.lattice.shades()) is not None:
            shades[self.numbers[inside]] = 2 * dark[inside] - 1
        return shades

    @cached_property
    def around(self) -> Ints:
        """By number, the numbers of a cell's neighbours. Where it has none is 0, which is never in the region."""
        inside, table = self.numbers >= 0, np.zeros((len(self.free), self.lattice.sides), dtype=np.int32)
        table[self.numbers[inside]] = np.append(self.numbers, 0).clip(0)[self.lattice.neighbours()[inside.ravel()]]
        return table

    @cached_property
    def leans(self) -> Ints:
        """For each shape, how many more of its cells share its anchor's shade than do not."""
        anchors = self.fits.argmax(axis=0)
        real = np.arange(self.offsets.shape[1]) < self.sizes[self.kind_of, None]
        leans: Ints = (self.shades[anchors[:, None] + self.offsets] * real).sum(axis=1) * self.shades[anchors]
        return leans

    def cells_of(self, placement: int) -> Ints:
        anchor, shape = divmod(placement, len(self.kind_of))
        cells: Ints = anchor + self.offsets[shape, : self.sizes[self.kind_of[shape]]]
        return cells

    @cached_property
    def _places(self) -> dict[int, Cell]:
        inside = self.numbers >= 0
        return dict(zip(self.numbers[inside].tolist(), cells_of(inside), strict=True))

    def cell_at(self, number: int) -> Cell:
        return self._places[number]

    def pieces(self, solution: Solution) -> tuple[Placed, ...]:
        """In reading order."""
        kinds = (self.kinds[self.kind_of[placement % len(self.kind_of)]] for placement in solution)
        cells = (tuple(sorted(map(self.cell_at, self.cells_of(placement).tolist()))) for placement in solution)
        placed = (Placed(kind.name, own) for kind, own in zip(kinds, cells, strict=True) if kind is not SPARE)
        return tuple(sorted(placed, key=lambda piece: piece.cells))


def packing_problem(
    grid: Grid, kinds: Sequence[Piece], rules: Rules, pins: Sequence[PiecePin] = (), diagonal: bool = True
) -> Problem:
    """Diagonal lines end in a corner, which is far easier to fill than a last thin row, so they find a first solution
    sooner. Straight lines keep the front shortest, so they suit a search that must try everything.
    """
    skew = int(diagonal)
    kinds = tuple(kinds) if rules.exact else (*kinds, SPARE)
    # In these rows and columns, each way that a piece lies is the same set of steps wherever it is.
    places = np.array(unstaggered(np.nonzero(grid.inside), grid.lattice))
    places -= places.min(axis=1, keepdims=True)
    sideways = places[1].max() > places[0].max()
    rows, columns = places[:: -1 if sideways else 1]
    stride = int(columns.max()) + 2
    ways = [
        (place, cells)
        for place, kind in enumerate(kinds)
        for cells in orientations(kind.cells, Rules(False, False) if kind is SPARE else rules, grid.lattice)
    ]
    shapes, classes = [], []
    for place, cells in ways:
        straight = (unstaggered(cell, grid.lattice)[:: -1 if sideways else 1] for cell in cells)
        lying = sorted(
            (row + skew * column, column, sum(cell) % 2) for (row, column), cell in zip(straight, cells, strict=True)
        )
        if np.ptp([column for _, column, _ in lying]) < stride - 1:
            shapes.append((place, [cell[:2] for cell in lying]))
            classes.append(lying[0][2])
    if len(shapes) * (int(rows.max()) + 1) * (stride - 1) > MAX_PLACEMENTS:
        cause = f"these pieces have more than {MAX_PLACEMENTS:,} places to try in this region"
        raise ConfigError(cause, "Use a smaller grid or fewer kinds of piece.", setting=("grid",))
    most = max(len(kind.cells) for kind in kinds)
    steps = [[(row - cells[0][0]) * stride + column - cells[0][1] for row, column in cells] for _, cells in shapes]
    offsets = np.array([own + [0] * (most - len(own)) for own in steps], dtype=np.int64).reshape(-1, most)
    kind_of = np.array([place for place, _ in shapes], dtype=np.int64)

    # A line of wall comes first, and enough follows that no shape can reach past the end.
    lines, numbers = int(rows.max()) + 1 + skew * (stride - 2), np.full(grid.inside.shape, -1)
    own = numbers[grid.inside] = (1 + rows + skew * columns) * stride + columns
    free = np.zeros((lines + most + 2) * stride, dtype=bool)
    free[own] = True
    anchors = (lines + 1) * stride
    ahead = np.lib.stride_tricks.sliding_window_view(free, anchors)
    fits = np.ones((len(shapes), anchors), dtype=bool)
    for column in offsets.T:
        fits &= ahead[column]
    if grid.geometry.classes.any():  # a shape's first cell points up or down, and must lie on one that does too
        suits = np.array(classes)[:, None] == grid.geometry.classes[grid.inside.ravel()]
        is_spare = np.array([kinds[place] is SPARE for place in kind_of], dtype=bool)
        fits[:, own] &= suits | is_spare[:, None]
    problem = Problem(tuple(kinds), rules, grid.geometry, numbers, stride, skew, free, kind_of, offsets, fits.T.copy())
    for pin in pins:
        _keep(problem, pin)
    return problem


def _keep(problem: Problem, pin: PiecePin) -> None:
    """Strike out whatever touches the pin's cells without being its piece on all of them."""
    wanted = np.array([problem.numbers[cell] for cell in pin.cells])
    shapes, places = np.nonzero(np.arange(problem.offsets.shape[1]) < problem.sizes[problem.kind_of, None])
    anchors = wanted[:, None] - problem.offsets[shapes, places]
    touching, covered = np.unique((anchors * len(problem.kind_of) + shapes)[anchors >= 0], return_counts=True)
    kind = next(place for place, kind in enumerate(problem.kinds) if kind.name == pin.name)
    right = (covered == len(wanted)) & (problem.kind_of[touching % len(problem.kind_of)] == kind)
    kept = touching[right & problem.fits.ravel()[touching]]
    problem.fits.ravel()[touching] = False
    if problem.kinds[kind].count == 1:
        problem.fits[:, problem.kind_of == kind] = False
    problem.fits.ravel()[kept] = True
