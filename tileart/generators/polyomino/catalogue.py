"""The standard polyforms. Polyominoes have letters up to five cells, and all others are numbered."""

from functools import cache

import numpy as np

from tileart.geometry.arrays import Cells, cells_of
from tileart.geometry.polyforms import around, at_origin, moved
from tileart.geometry.shapes import Move
from tileart.model.packing import Rules
from tileart.solvers.cover.problem import orientations

FAMILIES = {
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
    "square": FAMILIES,
    "hex": {f"{number}hexes": size for size, number in enumerate(_NUMBERS[:7], start=1)},
    "triangle": {name: size for size, name in enumerate(_IAMONDS, start=1)},
}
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
        drawn = {name: drawing.split("/") for name, drawing in _DRAWINGS.items() if drawing.count("#") == size}
        return {name: at_origin(cells_of(np.array([list(row) for row in rows]) == "#")) for name, rows in drawn.items()}
    smaller = family(size - 1, lattice).values() if size > 1 else [((0, 0),)]
    added = (
        dict.fromkeys((*cells, other))
        for cells in smaller
        for cell in cells
        for other in (cell, *around(cell, lattice))
    )
    grown = {at_origin(cells, lattice) for cells in added if len(cells) == size}
    shapes = sorted({min(orientations(cells, Rules(), lattice)) for cells in grown})
    return {f"{PREFIXES[lattice][size]}{number}": cells for number, cells in enumerate(shapes, start=1)}


@cache
def one_sided_family(size: int, lattice: str = "square") -> dict[str, Cells]:
    """The family with the mirror image of each piece that no turn makes into its own. Its name ends in `m`."""
    pieces = {}
    for name, cells in family(size, lattice).items():
        pieces[name] = cells
        if (image := moved(cells, _FLIP, lattice)) not in orientations(cells, Rules(reflect=False), lattice):
            pieces[_MIRROR_NAMES.get(name, f"{name}m")] = image
    return pieces
