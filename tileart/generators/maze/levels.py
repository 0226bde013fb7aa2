"""What each level of difficulty chooses."""

import math
from dataclasses import dataclass

import numpy as np

from tileart.model.grid import Grid
from tileart.model.levels import Level, LevelName
from tileart.solvers.carvers import Algorithm
from tileart.solvers.habits import Aims
from tileart.solvers.swaps import near_border

CANDIDATES = 6
LOOPED_CANDIDATES = 4
"""Fewer, since a maze built from loops costs more than a carved one."""
MOST_CELLS_FOR_LOOPED_CANDIDATES = 10_000
"""Past this size one is made, and `winding` alone sets the levels apart."""


@dataclass(frozen=True)
class Grade:
    cells: int
    """The size, when the config gives none."""
    crowding: float
    """On a small page, the share that it takes of the cells that would still fit a pencil."""
    algorithm: Algorithm
    winding: float
    """For tiles with no dead ends, about the least share of the cells that the route should take."""
    rank: int
    """Which of the candidates it keeps, counting from the easiest."""


_NAMED: dict[LevelName, Grade] = {
    "easy": Grade(130, 0.25, "prim", 0.14, 0),
    "medium": Grade(330, 0.45, "kruskal", 0.22, 2),
    "hard": Grade(720, 0.7, "growing-tree", 0.32, 3),
    "expert": Grade(1400, 1.0, "backtracker", 0.42, 5),
}

_CELLS = (80, 115, 160, 220, 305, 420, 595, 850, 1200, 1600)
"""The size of each whole grade."""
_SHARES_OF_WASTE = (100, 80, 48, 48, 70, 70)
"""For each habit, in hundredths of what is asked of the first. The two hands share the branches between them."""


def _along(grade: float, first: int, last: int) -> int:
    """The whole number that lies as far from `first` to `last` as this grade does from 1 to 10."""
    return first + (last - first) * (round(10 * grade) - 10) // 90


def grade_of(level: Level) -> Grade:
    if isinstance(level, str):
        return _NAMED[level]
    cells, crowding = round(float(np.interp(level, range(1, 11), _CELLS))), _along(level, 14, 100) / 100
    return Grade(cells, crowding, "growing-tree", _along(level, 100, 450) / 1000, _along(level, 0, CANDIDATES - 1))


def aims_of(grade: float, grid: Grid) -> Aims:
    """What the search asks of a maze of this grade. Seeds and codes depend on every figure here."""
    cells = int(grid.inside.sum())

    def share(first: int, last: int) -> int:
        return cells * _along(grade, first, last) // 1000

    return Aims(
        waste=np.array(_SHARES_OF_WASTE) * share(20, 650) // 100,
        most_waste=share(80, 760),
        largest_trap=max(cells // 12, min(cells // 4, 40)),
        effort=share(560, 1110) + 2 * math.isqrt(cells),
        route=max(share(60, 200), math.isqrt(7 * cells)),
        border_percent=min(100, _along(grade, 200, 80) * int(near_border(grid).sum()) // cells + _along(grade, 20, 0)),
    )
