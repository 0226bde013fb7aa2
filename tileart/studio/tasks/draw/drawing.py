"""A drawing as the page sends it: a region, pieces and rules."""

from typing import Annotated, Literal

from pydantic import Field

from tileart.generators.polyomino.options import MAX_COPIES, MAX_KINDS, MAX_PIECE_CELLS
from tileart.geometry.arrays import Bools
from tileart.geometry.masks import read_cells
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Name, Options

MAX_SIDE = 60
_Line = Annotated[int, Field(ge=0, lt=MAX_SIDE)]


class OnLattice(Options):
    lattice: Literal["square", "hex", "triangle"] = "square"


class Chosen(Options):
    name: Name
    count: Annotated[int, Field(ge=1, le=MAX_COPIES)] | None = None
    """None is any."""
    shape: str | None = Field(None, max_length=500)
    """Only a piece of the user's own has one."""


class Drawing(OnLattice):
    region: tuple[Annotated[str, Field(max_length=MAX_SIDE)], ...] = Field(max_length=MAX_SIDE)
    pieces: tuple[Chosen, ...] = Field((), max_length=MAX_KINDS)
    rotate: bool = True
    reflect: bool = True
    exact: bool = True
    seconds: float = Field(60, gt=0, le=3600)
    seed: int = Field(1, ge=0, le=2**31)


class Placement(Options):
    name: Name
    cells: tuple[tuple[_Line, _Line], ...] = Field(min_length=1, max_length=MAX_PIECE_CELLS)


Placements = Annotated[tuple[Placement, ...], Field(max_length=MAX_SIDE**2)]


def inside_of(drawing: Drawing) -> Bools:
    inside = read_cells("\n".join(drawing.region))
    if not inside.any():
        raise ConfigError("the region is empty", "Paint some cells, or start from a shape.")
    return inside
