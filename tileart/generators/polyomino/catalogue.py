"""The standard polyominoes: named up to five cells, and enumerated up to eight."""

from functools import cache

from tileart.grid import SIDES, step
from tileart.packing import Cells, Rules, at_origin
from tileart.solvers.cover.problem import moved, orientations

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
PREFIXES = {6: "hex", 7: "hept", 8: "oct"}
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
_FLIP = 0, True


@cache
def family(size: int) -> dict[str, Cells]:
    """The polyominoes that differ by more than a turn or a flip."""
    if size not in PREFIXES:
        return {
            name: at_origin(
                (r, c) for r, line in enumerate(drawing.split("/")) for c, mark in enumerate(line) if mark == "#"
            )
            for name, drawing in _DRAWINGS.items()
            if drawing.count("#") == size
        }
    grown = {
        at_origin({*cells, step(cell, side)}) for cells in family(size - 1).values() for cell in cells for side in SIDES
    }
    shapes = sorted({min(orientations(cells, Rules())) for cells in grown if len(cells) == size})
    return {f"{PREFIXES[size]}{number}": cells for number, cells in enumerate(shapes, start=1)}


@cache
def one_sided_family(size: int) -> dict[str, Cells]:
    """The family with the mirror image of each piece that no turn makes into its own. Its name ends in `m`."""
    pieces = {}
    for name, cells in family(size).items():
        pieces[name] = cells
        if moved(cells, _FLIP) not in orientations(cells, Rules(reflect=False)):
            pieces[_MIRROR_NAMES.get(name, f"{name}m")] = moved(cells, _FLIP)
    return pieces
