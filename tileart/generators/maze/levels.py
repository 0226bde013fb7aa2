"""What each level of difficulty chooses: a maze's size, how it is carved, and what it is then tuned to."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from tileart.model.grid import Grid
from tileart.model.levels import EASIEST, HARDEST, Level, as_grade
from tileart.solvers.strategies import GradeTargets, near_border

if TYPE_CHECKING:
    from tileart.solvers.carvers import Algorithm

RANKS = 6
"""Where several mazes are drafted, their scores are ranked on a scale with this many steps."""
_CELLS = (80, 115, 160, 220, 305, 420, 595, 850, 1200, 1600)
"""The size of each whole grade."""
_CELLS_FOR_EACH_GRADE = 6
"""With fewer cells than this for each step up from grade 1, the grades come out alike."""
_WINDS_BY_ITSELF = 5
"""From this grade on, misleading a solver makes a route wind enough."""
_MOST_ON_THE_ROUTE = 56
_MOST_BY_BORDER = 55
"""Both are percentages: of the cells that a winding route need take, and of that route that may hug the border."""
_SHARES_OF_WASTE = (100, 80, 48, 48, 70, 70)
"""For each habit, in hundredths of what is asked of the first. The two hands share the branches between them."""


@dataclass(frozen=True)
class Carving:
    """How a maze of some level is made."""

    algorithm: "Algorithm"
    winding: float
    """For tiles with no dead ends, about the least share of the cells that the route should take."""
    grade: float | None = None
    """The grade that its walls are tuned to, if any."""
    rank: int | None = None
    """Which of several drafts it keeps, from 0 for the easiest. With None, there is only one."""
    drafts: int = 1
    """How many trees are carved to choose from."""
    winds: bool = False
    """Whether its route is made longer than its grade calls for, so that it does not run straight to the finish."""


UNGRADED = Carving("backtracker", winding=0.32)


def _along(grade: float, first: int, last: int) -> int:
    """The whole number that lies as far from `first` to `last` as this grade does from 1 to 10."""
    return first + (last - first) * (round(10 * grade) - 10) // 90


def carving_of(level: Level) -> Carving:
    """How a plain maze of this level is made."""
    grade = as_grade(level)
    rank = _along(grade, 0, RANKS - 1)
    return Carving("growing-tree", _along(grade, 100, 450) / 1000, grade, rank, winds=grade < _WINDS_BY_ITSELF)


def cells_of_level(level: Level) -> int:
    """A maze's size, when the config gives none."""
    return round(float(np.interp(as_grade(level), range(EASIEST, HARDEST + 1), _CELLS)))


def crowding_of(level: Level) -> float:
    """On a small page, the share that a maze takes of the cells that would still fit a pencil."""
    return _along(as_grade(level), 14, 100) / 100


def hardest_grade(cells: int) -> int:
    """The highest grade that a maze of so many cells has room for."""
    return min(EASIEST + cells // _CELLS_FOR_EACH_GRADE, HARDEST)


def targets_of(grade: float, grid: Grid, winds: bool) -> GradeTargets:
    """What the search asks of a maze of this grade. Seeds and codes depend on every figure here."""
    cells = int(grid.inside.sum())

    def share(first: int, last: int) -> int:
        return cells * _along(grade, first, last) // 1000

    targets = GradeTargets(
        waste=np.array(_SHARES_OF_WASTE) * share(20, 650) // 100,
        most_waste=share(80, 760),
        largest_trap=max(cells // 12, min(cells // 4, 40)),
        effort=share(560, 1110) + 2 * math.isqrt(cells),
        route=max(share(60, 200), math.isqrt(7 * cells)),
        border_percent=min(100, _along(grade, 200, 80) * int(near_border(grid).sum()) // cells + _along(grade, 20, 0)),
    )
    if not winds:
        return targets
    # The further a grade is below the limit, the more its route gains. A little more effort keeps some wrong turns.
    tenths_below = round(10 * (_WINDS_BY_ITSELF - grade))
    winding_route = min(math.isqrt((12 + tenths_below // 5) * cells), _MOST_ON_THE_ROUTE * cells // 100)
    return targets._replace(
        route=max(targets.route, winding_route),
        effort=targets.effort + math.isqrt(cells) * tenths_below // 60,
        border_percent=min(targets.border_percent, _MOST_BY_BORDER),
    )
