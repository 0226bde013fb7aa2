"""A packing problem: every way that each kind of piece can lie, and every place where it can lie so.

Cells are numbered in lines across the short side, with a wall after each, and searches fill the lowest empty cell.
A placement is `anchor × number of shapes + shape`, the anchor being its lowest cell.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from tileart.errors import ConfigError
from tileart.grid import Bools, Cell, Ints, PiecePin, cells_of, occupied
from tileart.packing import Cells, Piece, Placed, Rules, at_origin

MAX_PLACEMENTS = 100_000_000
SPARE = Piece("", ((0, 0),), None)
"""A cell left empty. Being unlimited, spare cells are all alike, so they do not multiply the search."""
Solution = tuple[int, ...]
Symmetry = tuple[int, bool]
"""Clockwise quarter turns, and whether a flip from left to right follows."""


def symmetries(rules: Rules) -> list[Symmetry]:
    return [(turns, flip) for flip in (False, True)[: 1 + rules.reflect] for turns in range(4 if rules.rotate else 1)]


def moved(cells: Cells, symmetry: Symmetry) -> Cells:
    for _ in range(symmetry[0]):
        cells = tuple((column, -row) for row, column in cells)
    return at_origin((row, -column if symmetry[1] else column) for row, column in cells)


@cache
def orientations(cells: Cells, rules: Rules) -> tuple[Cells, ...]:
    return tuple(dict.fromkeys(moved(cells, symmetry) for symmetry in symmetries(rules)))


@dataclass(frozen=True, eq=False)
class Problem:
    kinds: tuple[Piece, ...]
    rules: Rules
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
        """By number, 1 or -1 as on a checkerboard, and 0 outside the region."""
        lines, places = np.divmod(np.arange(len(self.free)), self.stride)
        shades: Ints = (1 - (lines + places * (1 - self.skew)) % 2 * 2) * self.free
        return shades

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
    inside: Bools, kinds: Sequence[Piece], rules: Rules, pins: Sequence[PiecePin] = (), diagonal: bool = True
) -> Problem:
    """Diagonal lines end in a corner, which is far easier to fill than a last thin row, so they find a first solution
    sooner. Straight lines keep the front shortest, so they suit a search that must try everything.
    """
    skew = int(diagonal)
    kinds = (*kinds, *[SPARE] * (not rules.exact))
    block = occupied(inside)
    sideways = inside[block].shape[1] > inside[block].shape[0]
    region = inside[block].T if sideways else inside[block]
    stride = region.shape[1] + 1

    shapes = [
        (place, sorted(cell[::-1] for cell in cells) if sideways else cells)
        for place, kind in enumerate(kinds)
        for cells in orientations(kind.cells, rules)
    ]
    shapes = [
        (place, sorted((row + skew * column, column) for row, column in cells))
        for place, cells in shapes
        if max(column for _, column in cells) < stride - 1
    ]
    if len(shapes) * region.size > MAX_PLACEMENTS:
        cause = f"these pieces have more than {MAX_PLACEMENTS:,} places to try in this region"
        raise ConfigError(cause, "Use a smaller grid or fewer kinds of piece.", setting=("grid",))
    most = max(len(kind.cells) for kind in kinds)
    steps = [[(row - cells[0][0]) * stride + column - cells[0][1] for row, column in cells] for _, cells in shapes]
    offsets = np.array([own + [0] * (most - len(own)) for own in steps], dtype=np.int64).reshape(-1, most)
    kind_of = np.array([place for place, _ in shapes], dtype=np.int64)

    # A line of wall comes first, and enough follows that no shape can reach past the end.
    lines, (rows, columns) = len(region) + skew * (stride - 2), np.indices(region.shape)
    own = np.where(region, (1 + rows + skew * columns) * stride + columns, -1)
    free = np.zeros((lines + most + 2) * stride, dtype=bool)
    free[own[region]] = True
    numbers = np.full(inside.shape, -1)
    numbers[block] = own.T if sideways else own

    anchors = (lines + 1) * stride
    ahead = np.lib.stride_tricks.sliding_window_view(free, anchors)
    fits = np.ones((len(shapes), anchors), dtype=bool)
    for column in offsets.T:
        fits &= ahead[column]
    problem = Problem(tuple(kinds), rules, numbers, stride, skew, free, kind_of, offsets, fits.T.copy())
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
