"""Polyominoes and other polyforms, and a region packed with them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Cell, Cells, Ints
from tileart.geometry.lattices import lattice_of
from tileart.geometry.lattices.base import Lattice

_STANDARD_PREFIX = re.compile(r"^[a-z]+(?:hex|amond)(?=\d+m?$)")


@dataclass(frozen=True)
class Piece:
    """A kind of piece in a collection."""

    name: str
    cells: Cells
    """As it is drawn, at the origin."""
    count: int | None = 1
    """None is as many as it takes."""


@dataclass(frozen=True)
class Rules:
    """How pieces may be laid."""

    rotate: bool = True
    reflect: bool = True
    exact: bool = True
    """Whether every cell must be covered."""


@dataclass(frozen=True)
class Placed:
    """One piece as it lies in a packing."""

    name: str
    cells: Cells


@dataclass(frozen=True, eq=False)
class Packing:
    """A region with pieces laid in it."""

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
    lattice: str = "square"

    @property
    def geometry(self) -> Lattice:
        """Where its cells lie, and how they touch."""
        return lattice_of(self.lattice, self.inside.shape)

    def outline(self, cell: Cell) -> NDArray[np.float64]:
        """The x and y of the cell's corners, clockwise. A tile is 1 wide, and y points down."""
        return self.geometry.outline((cell[0], cell[1]))

    def __getstate__(self) -> dict[str, object]:
        """The preview holds a whole style, so a pickled layout goes without it."""
        return vars(self) | {"preview": None}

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

    @cached_property
    def labels(self) -> dict[str, str]:
        """What is written on each kind of piece, by its name. No two are alike.

        A standard polyhex's or polyiamond's whole name would not fit a cell, so it goes by its number. Where that would
        not tell the pieces apart, its size comes first: `tetrahex3` is `4.3`.
        """
        numbers = {kind.name: _STANDARD_PREFIX.sub("", kind.name) for kind in self.kinds}
        with_sizes = dict(numbers)
        for kind in self.kinds:
            if numbers[kind.name] != kind.name:
                with_sizes[kind.name] = f"{len(kind.cells)}.{numbers[kind.name]}"
        for labels in (numbers, with_sizes):
            if len(set(labels.values())) == len(labels):
                return labels
        return {name: name for name in numbers}

    def _repr_svg_(self) -> str | None:
        return self.preview(self) if self.preview else None
