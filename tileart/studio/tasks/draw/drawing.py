"""A drawing as the page sends it: a region, pieces and rules."""

from typing import Annotated, Literal

from pydantic import Field

from tileart.generators.polyomino.options import MAX_COPIES, MAX_KINDS, MAX_PIECE_CELLS
from tileart.geometry.arrays import Bools
from tileart.geometry.masks import read_cells
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Name, Options

_MOST_SIDE = 60
"""The most rows, and the most columns, that the page's board has."""
_RowOrColumn = Annotated[int, Field(ge=0, lt=_MOST_SIDE)]
_Row = Annotated[str, Field(max_length=_MOST_SIDE)]


class OnLattice(Options):
    """A request that names one of the lattices that have pieces."""

    lattice: Literal["square", "hex", "triangle"] = "square"


class PieceChoice(Options):
    """A kind of piece, and how many of it to use."""

    name: Name
    count: Annotated[int, Field(ge=1, le=MAX_COPIES)] | None = None
    """None is any number."""
    shape: str | None = Field(None, max_length=500)
    """Its rows of `#` and `.`, parted by `/`. A standard piece has none, and is known by its name."""


class Drawing(OnLattice):
    """A region to pack, with the pieces and the rules, which are those of a polyomino config."""

    region: tuple[_Row, ...] = Field(max_length=_MOST_SIDE)
    """Rows in which `#` is a painted cell."""
    pieces: tuple[PieceChoice, ...] = Field((), max_length=MAX_KINDS)
    rotate: bool = True
    reflect: bool = True
    exact: bool = True
    seconds: float = Field(60, gt=0, le=3600)
    """The time limit of a search."""
    seed: int = Field(1, ge=0, le=2**31)


class Placement(Options):
    """A piece where it lies in a solution."""

    name: Name
    cells: tuple[tuple[_RowOrColumn, _RowOrColumn], ...] = Field(min_length=1, max_length=MAX_PIECE_CELLS)


Placements = Annotated[tuple[Placement, ...], Field(max_length=_MOST_SIDE**2)]


def painted_cells(drawing: Drawing) -> Bools:
    """A drawing's region as an array. It is an error if nothing is painted."""
    inside = read_cells("\n".join(drawing.region))
    if not inside.any():
        raise ConfigError("the region is empty", "Paint some cells, or start from a shape.")
    return inside


def as_drawn_rows(inside: Bools) -> list[str]:
    """An array of cells as rows of `#` and `.`."""
    return ["".join("#" if is_inside else "." for is_inside in row) for row in inside.tolist()]
