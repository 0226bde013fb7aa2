"""What each level of difficulty chooses."""

from dataclasses import dataclass

from tileart.solvers.carvers import Algorithm
from tileart.tiling import Level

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


LEVELS: dict[Level, Grade] = {
    "easy": Grade(130, 0.25, "prim", 0.14, 0),
    "medium": Grade(330, 0.45, "kruskal", 0.22, 2),
    "hard": Grade(720, 0.7, "growing-tree", 0.32, 3),
    "expert": Grade(1400, 1.0, "backtracker", 0.42, 5),
}
