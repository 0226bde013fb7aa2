"""The lattices, by name: the ways in which cells can be laid side by side.

`base.py` says what a lattice is. Squares, hexagons and triangles (`regular.py`) and rings (`round.py`) have formulas.
Every other lattice is made from polygons (`polygons.py`, `of_polygons.py`), which come from a pattern that repeats
(`periodic.py`, with its data in `patterns.py`), from substitution (`aperiodic.py`, `substitutions.py`) or from a seed
(`girih.py`, `girih_panels.py`, `girih_shapes.py`, `multigrid.py`).
"""

import math
from dataclasses import replace
from functools import lru_cache

from tileart.geometry.lattices.base import ANY_LAYING, Lattice, LatticeKind, Laying
from tileart.geometry.shapes import CellShape
from tileart.runtime.options import normalise_name, pick
from tileart.runtime.registry import Registry

LATTICES: Registry[str, LatticeKind] = Registry(
    __name__,
    "LATTICE",
    {
        "square": "regular:SQUARES",
        "hex": "regular:HEXAGONS",
        "triangle": "regular:TRIANGLES",
        "round": "round:RINGS",
        "penrose": "aperiodic:PENROSE",
        "spectre": "aperiodic:SPECTRE",
        "spectre-curved": "aperiodic:CURVED_SPECTRE",
        "4.8.8": "patterns:OCTAGON_SQUARE",
        "3.6.3.6": "patterns:TRIHEXAGONAL",
        "3.4.6.4": "patterns:RHOMBITRIHEXAGONAL",
        "3.12.12": "patterns:TRUNCATED_HEXAGONAL",
        "4.6.12": "patterns:TRUNCATED_TRIHEXAGONAL",
        "cairo": "patterns:CAIRO",
        "decagon-bowtie": "patterns:DECAGON_BOWTIE",
        "girih": "girih",
    },
)
REGULAR_LATTICES = ("square", "hex", "triangle")
"""Those whose cells are all one regular polygon. Naming them here lets a job leave the others unloaded."""
_BY_STEM = {"squar": "square", "hex": "hex", "triang": "triangle", "circ": "round", "polar": "round", "ring": "round"}


def pick_lattice(value: object) -> str:
    """The name of the lattice that a user means, by any of its names or any usual word for its cells."""
    if isinstance(value, str) and value in LATTICES:
        return value
    spelling = normalise_name(value)
    for name, kind in LATTICES.items():
        if spelling in map(normalise_name, (name, *kind.other_names)):
            return name
    for stem, name in _BY_STEM.items():
        if spelling.startswith(stem):
            return name
    return pick(value, LATTICES, "lattice")


def laying_of(name: str, shape: tuple[int, ...], seed: int, wraps: bool = False) -> Laying:
    """How a grid of this shape is laid for this seed."""
    if not LATTICES[name].is_seeded:
        return ANY_LAYING  # so that all seeds share one lattice
    rows, columns = shape
    return Laying(seed, repeat=(rows, columns) if wraps else None)


def lattice_of(name: str, shape: tuple[int, ...], laying: Laying = ANY_LAYING) -> Lattice:
    """The lattice for arrays of this shape. It is shared, so that its tables are worked out once."""
    return _shared_lattice(name, shape, laying)


@lru_cache(maxsize=16)  # it would tell a default from the same value passed in, so `lattice_of` has the default
def _shared_lattice(name: str, shape: tuple[int, ...], laying: Laying) -> Lattice:
    kind = LATTICES[name]
    rows, columns = shape
    return replace(kind.make(kind, rows, columns), laying=laying)


def plane_of(name: str) -> Lattice:
    """A small lattice of whole repeats, for questions that do not depend on its size."""
    rows, columns = LATTICES[name].wrap_step or (1, 1)
    return lattice_of(name, (math.lcm(rows, 2), math.lcm(columns, 2)))


def cell_shape(name: str) -> CellShape:
    """The shape of a lattice's cells or, where they differ, of a typical one."""
    return plane_of(name).typical_shape
