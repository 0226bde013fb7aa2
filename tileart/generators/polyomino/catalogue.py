"""The standard polyforms. Polyominoes have letters up to five cells, and all others are numbered.

The numbered families are grown: add a cell in every way to each piece of the size below, and keep one of each shape.
A piece's number is its place when the shapes are sorted. Configs name pieces by it, so that order must not change.
"""

from functools import cache

import numpy as np

from tileart.geometry.arrays import Cells, cells_of
from tileart.geometry.polyforms import around, at_origin, move_cells
from tileart.geometry.shapes import Move
from tileart.model.packing import Rules
from tileart.solvers.cover.problem import orientations

_POLYOMINOES = {
    "monominoes": 1,
    "dominoes": 2,
    "trominoes": 3,
    "tetrominoes": 4,
    "pentominoes": 5,
    "hexominoes": 6,
    "heptominoes": 7,
    "octominoes": 8,
}
_NUMBERS = ("mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa")
_IAMONDS = (
    "moniamonds",
    "diamonds",
    "triamonds",
    "tetriamonds",
    "pentiamonds",
    "hexiamonds",
    "heptiamonds",
    "octiamonds",
)
FAMILIES_ON = {
    "square": _POLYOMINOES,
    "hex": {f"{number}hexes": size for size, number in enumerate(_NUMBERS[:7], start=1)},
    "triangle": {name: size for size, name in enumerate(_IAMONDS, start=1)},
}
"""For each lattice, the size of each family's pieces, by the family's name."""
PREFIXES = {
    "square": {6: "hex", 7: "hept", 8: "oct"},
    "hex": {size: name.removesuffix("es") for name, size in FAMILIES_ON["hex"].items()},
    "triangle": {size: name.removesuffix("s") for name, size in FAMILIES_ON["triangle"].items()},
}
"""What comes before the number in a piece's name."""
_DRAWINGS = {
    "O1": "#",
    "I2": "##",
    "I3": "###",
    "L3": "#./##",
    "I4": "####",
    "O4": "##/##",
    "T4": "###/.#.",
    "L4": "#./#./##",
    "S4": ".##/##.",
    "F5": ".##/##./.#.",
    "I5": "#####",
    "L5": "#./#./#./##",
    "N5": ".#/.#/##/#.",
    "P5": "##/##/#.",
    "T5": "###/.#./.#.",
    "U5": "#.#/###",
    "V5": "#../#../###",
    "W5": "#../##./.##",
    "X5": ".#./###/.#.",
    "Y5": ".#/##/.#/.#",
    "Z5": "##./.#./.##",
}
_MIRROR_NAMES = {"L4": "J4", "S4": "Z4"}
_FLIP = Move(True, 0)


@cache
def family(size: int, lattice: str = "square") -> dict[str, Cells]:
    """The polyforms that differ by more than a turn or a flip."""
    if size not in PREFIXES[lattice]:
        return {name: _read_drawing(drawing) for name, drawing in _DRAWINGS.items() if drawing.count("#") == size}
    smaller = family(size - 1, lattice).values() if size > 1 else [((0, 0),)]
    grown = set()
    for cells in smaller:
        for cell in cells:
            # Adding the cell itself changes nothing, which is what the family of single cells needs.
            for added in (cell, *around(cell, lattice)):
                larger = dict.fromkeys((*cells, added))
                if len(larger) == size:
                    grown.add(at_origin(larger, lattice))
    shapes = sorted({min(orientations(cells, Rules(), lattice)) for cells in grown})
    return {f"{PREFIXES[lattice][size]}{number}": cells for number, cells in enumerate(shapes, start=1)}


def _read_drawing(drawing: str) -> Cells:
    letters = np.array([list(row) for row in drawing.split("/")])
    return at_origin(cells_of(letters == "#"))


@cache
def one_sided_family(size: int, lattice: str = "square") -> dict[str, Cells]:
    """The family, and the mirror image of each piece that no turn can make. Its name ends in `m`, but for J4 and Z4."""
    pieces = {}
    for name, cells in family(size, lattice).items():
        pieces[name] = cells
        image = move_cells(cells, _FLIP, lattice)
        if image not in orientations(cells, Rules(reflect=False), lattice):
            pieces[_MIRROR_NAMES.get(name, f"{name}m")] = image
    return pieces
