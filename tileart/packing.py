"""Polyominoes, and a region packed with them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from tileart.grid import Bools, Cell, Ints

Cells = tuple[Cell, ...]


def at_origin(cells: Iterable[Cell]) -> Cells:
    """The same shape in reading order, touching row 0 and column 0."""
    ordered = sorted(cells)
    top, left = ordered[0][0], min(column for _, column in ordered)
    return tuple((row - top, column - left) for row, column in ordered)


@dataclass(frozen=True)
class Piece:
    name: str
    cells: Cells
    """As it is drawn, at the origin."""
    count: int | None = 1
    """None is as many as it takes."""


@dataclass(frozen=True)
class Rules:
    rotate: bool = True
    reflect: bool = True
    exact: bool = True
    """Whether every cell must be covered."""


@dataclass(frozen=True)
class Placed:
    name: str
    cells: Cells


@dataclass(frozen=True, eq=False)
class Packing:
    inside: Bools = field(repr=False)
    """The region."""
    pieces: tuple[Placed, ...] = field(repr=False)
    kinds: tuple[Piece, ...] = field(repr=False)
    """The collection that the pieces came from."""
    rules: Rules
    seed: int
    given: tuple[int, ...] = ()
    """The places in `pieces` of those that a solver is shown: pins and hints."""
    preview: Callable[["Packing"], str] | None = field(default=None, repr=False)

    @property
    def rows(self) -> int:
        return int(self.inside.shape[0])

    @property
    def columns(self) -> int:
        return int(self.inside.shape[1])

    @cached_property
    def owners(self) -> Ints:
        """For each cell, the place in `pieces` of the one that covers it, or -1."""
        owners = np.full(self.inside.shape, -1, dtype=np.int32)
        for number, piece in enumerate(self.pieces):
            for cell in piece.cells:
                owners[cell] = number
        return owners

    def _repr_svg_(self) -> str | None:
        return self.preview(self) if self.preview else None
