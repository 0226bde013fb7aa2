"""The lattices, by name: the ways in which cells can be laid side by side."""

from functools import lru_cache
from typing import Literal

from tileart.geometry.lattices.aperiodic import CurvedSpectre, Penrose, Spectre
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.lattices.regular import Hex, Square, Triangle
from tileart.geometry.lattices.round import Round
from tileart.geometry.shapes import CellShape

LatticeName = Literal["square", "hex", "triangle", "round", "penrose", "spectre", "spectre-curved"]
LATTICES: dict[str, type[Lattice]] = {
    kind.name: kind for kind in (Square, Hex, Triangle, Round, Penrose, Spectre, CurvedSpectre)
}
APERIODIC = tuple(name for name, kind in LATTICES.items() if kind.is_aperiodic)


@lru_cache(maxsize=16)
def lattice_of(name: str, shape: tuple[int, ...]) -> Lattice:
    """The lattice for arrays of this shape. It is shared, so that its tables are worked out once."""
    return LATTICES[name](*shape)


def plane_of(name: str) -> Lattice:
    """The lattice, for questions that do not depend on its size."""
    return lattice_of(name, (2, 2))


def cell_shape(name: str) -> CellShape:
    """The shape of a lattice's cells or, where they differ, of a typical one."""
    return plane_of(name).shapes[-1]
