"""A route that draws a picture: a line through each of its parts, which swells until it fills them."""

import heapq
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from tileart.geometry.arrays import Bools
from tileart.model.grid import Grid
from tileart.runtime.feedback import Deadline
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import islands

_OFF_THE_PICTURE, _BY_THE_BORDER = 6, 12
"""What a step costs there, against 1 within the picture."""
_LONGEST_STRETCH, _MOST_GAINED = 7, 4
"""In cells: what one change may replace, and how much longer it may be. Rounding a corner of triangles adds four."""
_STEPS_PER_CHANGE = 90
_MOST_SWEEPS, _MOST_CHANGES = 14, 100_000


def route_through(grid: Grid, picture: Bools, first: int, last: int, rng: Rng, deadline: Deadline) -> list[int]:
    """The numbers of the cells from `first` to `last`. All but a few lie in the picture, and cover nearly all of it."""
    beside = [[other for other in row if other >= 0] for row in grid.neighbours().tolist()]
    costs = np.where(picture, 1, np.where(grid.rim(), _BY_THE_BORDER, _OFF_THE_PICTURE))
    route, search = [first], partial(_cheapest, beside, costs.ravel().tolist())
    for stop in _stops(grid, picture, first):
        deadline.check("hiding the picture")
        longer = route + search(route[-1], stop, {*route, last})
        # A line that shuts itself in would never reach the finish.
        route = longer if search(longer[-1], last, set(longer)) else route
    route += search(route[-1], last, set(route))
    following, wanted = dict(pairwise(route)), set(np.flatnonzero(picture).tolist())
    change = partial(_change, beside, grid.geometry.centres.ravel().tolist(), wanted, following, last)
    for _ in range(min(max(_MOST_CHANGES // len(wanted), 1), _MOST_SWEEPS)):
        waiting = list(following)
        while waiting:
            deadline.check("hiding the picture")
            cells, waiting = [waiting[place] for place in rng.order(len(waiting)).tolist()], []
            for cell, dice in zip(cells, rng.words(len(cells)).tolist(), strict=True):
                waiting += change(cell, dice) if cell in following else ()
    route = [first]
    while route[-1] != last:
        route.append(following[route[-1]])
    return route


def _stops(grid: Grid, picture: Bools, first: int) -> list[int]:
    """A cell near the middle of each part of the picture, each time going on to the nearest."""
    parts, places = islands(replace(grid, inside=picture)).ravel(), grid.geometry.centres.ravel()
    names, sizes = np.unique(parts[picture.ravel()], return_counts=True)
    middles = []
    for name in names[np.argsort(-sizes, kind="stable")[: min(int((sizes > 3).sum()), 200)]]:
        cells = np.flatnonzero((parts == name) & picture.ravel())
        middles.append(int(cells[np.abs(places[cells] - places[cells].mean()).round(6).argmin()]))
    stops = [first]
    while middles:
        stops.append(middles.pop(int(np.abs(places[middles] - places[stops[-1]]).round(6).argmin())))
    return stops[1:]


def _cheapest(beside: list[list[int]], costs: list[int], first: int, last: int, taken: set[int]) -> list[int]:
    """The cells after `first` up to `last`, or none if there is no way."""
    before, waiting = {first: first}, [(0, first)]
    while waiting and last not in before:
        cost, cell = heapq.heappop(waiting)
        for other in beside[cell]:
            if other not in before and other not in taken:
                before[other] = cell
                heapq.heappush(waiting, (cost + costs[other], other))
    way = [last] if last in before else [first]
    while way[-1] != first:
        way.append(before[way[-1]])
    return way[-2::-1]


def _change(
    beside: list[list[int]],
    places: list[complex],
    wanted: set[int],
    following: dict[int, int],
    last: int,
    cell: int,
    dice: int,
) -> list[int]:
    """Lay a stretch of the route afresh if another way is no worse, and give its cells if it covers more.

    Changes that gain nothing matter too. They work the route round corners, and break up the long straight runs by
    which the eye would find the picture.
    """
    old = [cell]
    while old[-1] != last and len(old) < 2 + dice % _LONGEST_STRETCH:
        old.append(following[old[-1]])

    def cover(way: list[int]) -> int:
        return sum(1 if one in wanted else -1 for one in way)

    def merit(way: list[int]) -> int:
        bends = (places[a] + places[c] - 2 * places[b] for a, b, c in zip(way, way[1:], way[2:], strict=False))
        return 4 * cover(way) - sum(abs(bend) < 0.2 for bend in bends) // 2

    best, most, ways = old, merit(old), [[cell]]
    for _ in range(_STEPS_PER_CHANGE):
        if not ways:
            break
        way, dice = ways.pop(), (dice * 1_664_525 + 1_013_904_223) % 2**32
        near, first = beside[way[-1]], dice >> 16
        for other in near[first % len(near) :] + near[: first % len(near)]:
            if other == old[-1]:
                if (found := [*way, other]) != old and (own := merit(found)) >= most:
                    best, most = found, own
                continue
            is_free = (
                other not in way and other != last and (other in old or (other in wanted and other not in following))
            )
            # A way that has strayed too far could not get back in time.
            if is_free and len(way) + abs(places[other] - places[old[-1]]) < len(old) + _MOST_GAINED - 0.9:
                ways.append([*way, other])
    for one in old[:-1]:
        del following[one]
    following.update(pairwise(best))
    return 2 * best[:-1] if cover(best) > cover(old) else []
