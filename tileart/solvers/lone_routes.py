"""A winding route that never passes beside itself, so that it is the only way through its own cells.

It is walked at random, one step at a time. Each step closes the cells beside the last, and a search of what is still
open then tells which steps can reach a goal in the steps that are left. So the walk is never shut in, though it may
reach a goal too soon.
"""

from collections import deque
from collections.abc import Collection, Sequence

from tileart.runtime.randomness import Rng

Neighbours = Sequence[Sequence[int]]
"""For each cell's number, those of the cells that a path may lead to."""
_LOTS = 1000


def lone_route(neighbours: Neighbours, start: int, goals: Collection[int], length: int, rng: Rng) -> list[int]:
    """A route of at most so many cells from the start to any goal, as nearly that long as luck allows, or else none."""
    route = [start]
    closed = {start}
    while len(route) < length:
        head = route[-1]
        choices = [cell for cell in neighbours[head] if cell not in closed]
        closed.update(choices)
        steps_from = steps_to_goals(neighbours, goals, closed)
        steps_left = length - len(route) - 1
        needed = {cell: _steps_needed(cell, neighbours, goals, steps_from) for cell in choices}
        possible = [cell for cell in choices if needed[cell] <= steps_left]
        if not possible:
            break
        # The more steps there are to spare, the likelier it is to turn away from the goal.
        least = min(needed[cell] for cell in possible)
        is_hurried = rng.below(_LOTS) * steps_left < _LOTS * least * least / max(steps_left, 1)
        route.append(rng.choice([cell for cell in possible if needed[cell] == least] if is_hurried else possible))
    return route if route[-1] in goals else []


def _steps_needed(cell: int, neighbours: Neighbours, goals: Collection[int], steps_from: dict[int, int]) -> float:
    if cell in goals:
        return 0
    return min((1 + steps_from[other] for other in neighbours[cell] if other in steps_from), default=float("inf"))


def steps_to_goals(neighbours: Neighbours, goals: Collection[int], closed: Collection[int] = ()) -> dict[int, int]:
    """For each open cell that can reach a goal through open cells, the fewest steps that it takes."""
    steps = {goal: 0 for goal in goals if goal not in closed}
    waiting = deque(steps)
    while waiting:
        cell = waiting.popleft()
        for other in neighbours[cell]:
            if other not in steps and other not in closed:
                steps[other] = steps[cell] + 1
                waiting.append(other)
    return steps
