"""A grid as a lesson sees it: cells by their numbers, each with a list of its neighbours."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tileart.generators.maze.ends import outer_ends
from tileart.geometry.arrays import Cell, Ints, bits_type, number_of
from tileart.model.grid import Grid
from tileart.model.lessons import Lesson, Sign
from tileart.model.tiling import End
from tileart.runtime.errors import Impossible
from tileart.solvers.graph import with_mates
from tileart.solvers.lone_routes import Neighbours


class Posed(NamedTuple):
    """A lesson with its maze."""

    lesson: Lesson
    signs: tuple[Sign, ...]
    sides: Ints
    """The paths, without their outer openings."""
    ends: tuple[End, End]


@dataclass(frozen=True, eq=False)
class Board:
    """A grid that is in one piece."""

    grid: Grid

    @cached_property
    def neighbours(self) -> Neighbours:
        return [[cell for cell in dict.fromkeys(row) if cell >= 0] for row in self.grid.neighbours().tolist()]

    @cached_property
    def cells(self) -> list[int]:
        return [int(number) for number in np.flatnonzero(self.grid.inside)]

    @cached_property
    def exits(self) -> dict[int, End]:
        """An end for each cell that could open to the outside."""
        return {self.number(end.cell): end for end in outer_ends(self.grid)}

    def number(self, cell: Cell) -> int:
        return number_of(cell, self.grid.columns)

    def cell(self, number: int) -> Cell:
        return divmod(number, self.grid.columns)

    def signs(self, texts: Mapping[int, str]) -> tuple[Sign, ...]:
        """Signs with these texts in these cells. They are in reading order, which gives nothing away."""
        return tuple(Sign(self.cell(number), texts[number]) for number in sorted(texts))

    def sides_of(self, links: Iterable[tuple[int, int]]) -> Ints:
        """The sides that paths between these pairs of cells cross."""
        lattice = self.grid.geometry
        table = self.grid.neighbours()
        sides = np.zeros(lattice.size, dtype=bits_type(lattice.sides))
        for first, second in links:
            sides[first] |= 1 << table[first].tolist().index(second)
        return with_mates(sides.reshape(self.grid.inside.shape), lattice)


def too_small(board: Board, needs: str) -> Impossible:
    """The error for a grid that cannot hold a lesson. `needs` says what that takes."""
    cause = f"a maze of {len(board.cells)} cells in this shape has no room for {needs}"
    return Impossible(
        cause, "Use more columns and rows, or a plainer shape, or shorten it.", setting=("product", "lesson")
    )
