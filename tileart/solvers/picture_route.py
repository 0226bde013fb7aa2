"""A route that draws a picture: a line through each of its parts, which swells until it fills them.

The first line goes from the start to the middle of each part in turn and on to the finish, by the cheapest way. Then
short stretches of it are laid afresh, at random, wherever another way between the same two cells is no worse. A way is
better if it takes in more of the picture. Changes that gain nothing matter too: they work the route round corners, and
break up the long straight runs by which the eye would find the picture.
"""

import heapq
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from tileart.geometry.arrays import Bools, Ints
from tileart.model.grid import Grid
from tileart.runtime.errors import Impossible
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import islands

_TASK = "hiding the picture"
_OFF_THE_PICTURE, _BY_THE_BORDER = 6, 12
"""What a step costs there, against 1 within the picture."""
_MOST_PARTS = 200
_LARGEST_SPECK = 3
"""A part of so few cells is not worth a visit."""
_LONGEST_STRETCH, _MOST_GAINED = 7, 4
"""In cells: what one change may replace, and how much longer it may be. Rounding a corner of triangles adds four."""
_STEPS_PER_CHANGE = 90
_MOST_SWEEPS, _MOST_CHANGES = 14, 100_000
_MERIT_OF_A_CELL = 4
"""Against 1 that is lost for every two cells in which the route runs straight."""
_NEARLY_STRAIGHT = 0.2


def route_through(
    grid: Grid, passable: Ints, picture: Bools, first: int, last: int, rng: Rng, deadline: Deadline
) -> list[int]:
    """The numbers of the cells from `first` to `last`. All but a few lie in the picture, and cover nearly all of it.

    It crosses only the `passable` sides.
    """
    neighbours = [
        [neighbour for side, neighbour in enumerate(row) if sides >> side & 1]
        for row, sides in zip(grid.neighbours().tolist(), passable.ravel().tolist(), strict=True)
    ]
    line = _line_through_parts(grid, neighbours, picture, first, last, deadline)
    wanted = set(np.flatnonzero(picture).tolist())
    route = _SwellingRoute(neighbours, grid.geometry.centres.ravel().tolist(), wanted, dict(pairwise(line)), last)
    sweeps = min(max(_MOST_CHANGES // len(wanted), 1), _MOST_SWEEPS)
    for _ in range(sweeps):
        route.sweep(rng, deadline)
    cells = [first]
    while cells[-1] != last:
        cells.append(route.following[cells[-1]])
    return cells


def _line_through_parts(
    grid: Grid, neighbours: list[list[int]], picture: Bools, first: int, last: int, deadline: Deadline
) -> list[int]:
    """A cheap line from `first` to `last` that calls at as many of the picture's parts as it can."""
    costs_outside = np.where(grid.rim(), _BY_THE_BORDER, _OFF_THE_PICTURE)
    costs = np.where(picture, 1, costs_outside).ravel().tolist()
    line = [first]
    for stop in _stops(grid, picture, first):
        deadline.check(_TASK)
        longer = line + _cheapest_way(neighbours, costs, line[-1], stop, taken={*line, last})
        # A line that shuts itself in would never reach the finish.
        if _cheapest_way(neighbours, costs, longer[-1], last, taken=set(longer)):
            line = longer
    line += _cheapest_way(neighbours, costs, line[-1], last, taken=set(line))
    if line[-1] != last:
        raise Impossible("the pins leave the picture's route no way to the finish", "Move or remove some pins.")
    return line


def _stops(grid: Grid, picture: Bools, first: int) -> list[int]:
    """A cell near the middle of each part of the picture, each time going on to the nearest."""
    part_of = islands(replace(grid, inside=picture)).ravel()
    centres = grid.geometry.centres.ravel()

    def nearest(cells: Ints | list[int], point: complex) -> int:
        return int(cells[np.abs(centres[cells] - point).round(6).argmin()])

    parts, sizes = np.unique(part_of[picture.ravel()], return_counts=True)
    count = min(int((sizes > _LARGEST_SPECK).sum()), _MOST_PARTS)
    middles = []
    for part in parts[np.argsort(-sizes, kind="stable")[:count]]:
        cells = np.flatnonzero((part_of == part) & picture.ravel())
        middles.append(nearest(cells, centres[cells].mean()))
    stops = [first]
    while middles:
        stops.append(nearest(middles, centres[stops[-1]]))
        middles.remove(stops[-1])
    return stops[1:]


def _cheapest_way(neighbours: list[list[int]], costs: list[int], first: int, last: int, taken: set[int]) -> list[int]:
    """The cells after `first` up to `last`, by Dijkstra's algorithm, or none if there is no way."""
    previous = {first: first}
    waiting = [(0, first)]
    while waiting and last not in previous:
        cost, cell = heapq.heappop(waiting)
        for neighbour in neighbours[cell]:
            if neighbour not in previous and neighbour not in taken:
                previous[neighbour] = cell
                heapq.heappush(waiting, (cost + costs[neighbour], neighbour))
    way_back = []
    cell = last if last in previous else first
    while cell != first:
        way_back.append(cell)
        cell = previous[cell]
    return way_back[::-1]


@dataclass(frozen=True)
class _SwellingRoute:
    """A route, and the changes that make it cover more of the picture."""

    neighbours: list[list[int]]
    centres: list[complex]
    wanted: set[int]
    """The picture's cells."""
    following: dict[int, int]
    """The route itself: the next cell after each but the last."""
    last: int

    def sweep(self, rng: Rng, deadline: Deadline) -> None:
        """Try a change at every cell in a random order, and go on trying wherever one has gained."""
        waiting = list(self.following)
        while waiting:
            deadline.check(_TASK)
            cells = [waiting[place] for place in rng.order(len(waiting)).tolist()]
            waiting = []
            for cell, dice in zip(cells, rng.words(len(cells)).tolist(), strict=True):
                if cell in self.following:
                    waiting += self._change_at(cell, dice)

    def _change_at(self, cell: int, dice: int) -> list[int]:
        """Lay a stretch from this cell afresh. If it then covers more, give its cells, twice, to be tried again."""
        old = [cell]
        while old[-1] != self.last and len(old) < 2 + dice % _LONGEST_STRETCH:
            old.append(self.following[old[-1]])
        new = self._best_way_instead_of(old, dice)
        for replaced in old[:-1]:
            del self.following[replaced]
        self.following.update(pairwise(new))
        return 2 * new[:-1] if self._cover(new) > self._cover(old) else []

    def _best_way_instead_of(self, old: list[int], dice: int) -> list[int]:
        """The best way between a stretch's ends that a short depth-first search finds. A new one wins a tie."""
        goal = old[-1]
        longest = len(old) + _MOST_GAINED - 0.9  # a little slack, since distances are not whole
        best = old
        best_merit = self._merit(old)
        ways = [old[:1]]
        for _ in range(_STEPS_PER_CHANGE):
            if not ways:
                break
            way = ways.pop()
            dice = (dice * 1_664_525 + 1_013_904_223) % 2**32  # a linear congruential generator
            neighbours = self.neighbours[way[-1]]
            first = (dice >> 16) % len(neighbours)
            for cell in neighbours[first:] + neighbours[:first]:
                if cell == goal:
                    whole = [*way, cell]
                    if whole == old:
                        continue
                    merit = self._merit(whole)
                    if merit >= best_merit:
                        best = whole
                        best_merit = merit
                elif cell not in way and cell != self.last:
                    is_free = cell in old or (cell in self.wanted and cell not in self.following)
                    # A way that has strayed too far could not get back in time.
                    if is_free and len(way) + abs(self.centres[cell] - self.centres[goal]) < longest:
                        ways.append([*way, cell])
        return best

    def _cover(self, way: list[int]) -> int:
        """How many more of a way's cells are in the picture than out of it."""
        return sum(1 if cell in self.wanted else -1 for cell in way)

    def _merit(self, way: list[int]) -> int:
        centres = self.centres
        straights = 0
        for before, cell, after in zip(way, way[1:], way[2:], strict=False):
            straights += abs(centres[before] + centres[after] - 2 * centres[cell]) < _NEARLY_STRAIGHT
        return _MERIT_OF_A_CELL * self._cover(way) - straights // 2
