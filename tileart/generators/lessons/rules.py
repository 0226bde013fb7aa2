"""Mazes with no walls, in which a rule says where to step.

The route never passes beside itself (`solvers/lone_routes.py`). A few short *false trails* that obey the rule branch
off it, and touch nothing else that does. So the cells that obey form a tree, and just one route obeys. Every other cell
has a near miss.
"""

from typing import NamedTuple

from tileart.generators.lessons.board import Board, Posed, too_small
from tileart.model.lessons import Multiples, Succession
from tileart.model.numbers import as_number, near_misses, term_at
from tileart.model.tiling import End
from tileart.runtime.randomness import Rng
from tileart.solvers.lone_routes import lone_route, steps_to_goals

_ROUTE_SHARE = 0.38
"""The share of the cells that a route takes, if it is free to choose."""
_MOST_CELLS_WALKED = 60_000
_FEWEST_TRIES = 8
"""A small grid has many tries at a route, and a large one at least so many."""
_CELLS_TO_A_TRAIL = 5
"""There is one for so many of the route's cells."""
_LONGEST_TRAIL = 2
_LARGEST_FACTORS = {3: 10, 7: 12, 10: 20}
"""Up to each grade, the most times that a number is taken."""
_USUAL_GRADE = 5
_FEWEST_MISSES = 3


def pose_multiples(rule: Multiples, board: Board, ends: tuple[End, End], grade: float | None, rng: Rng) -> Posed:
    """A maze of this rule between these ends."""
    route = _winding_route(board, ends, rng)
    obeying = [*route, *(cell for trail in _false_trails(board, route, rng) for cell in trail.cells)]
    largest = next(factor for limit, factor in _LARGEST_FACTORS.items() if (grade or _USUAL_GRADE) <= limit)
    table = [rule.number * factor for factor in range(1, largest + 1)]
    misses = [number + step for number in table for step in (-2, -1, 1, 2)]
    misses = sorted({number for number in misses if number > 0 and number % rule.number})

    # The table is dealt like a pack of cards, so that every multiple comes up before any comes again.
    deals = len(obeying) // len(table) + 1
    pack = [table[place] for _ in range(deals) for place in rng.order(len(table)).tolist()]
    texts = {cell: str(number) for cell, number in zip(obeying, pack, strict=False)}
    for cell in board.cells:
        if cell not in texts:
            texts[cell] = _unlike_neighbours(list(map(str, misses)), cell, texts, board, rng)
    return Posed(rule, board.signs(texts), board.grid.exits(), ends)


def pose_succession(rule: Succession, board: Board, ends: tuple[End, End], finish_is_free: bool, rng: Rng) -> Posed:
    """A maze of this rule. If the sequence has an end, the finish may move to where that falls."""
    start, finish = ends
    if rule.shown:
        route = _winding_route(board, ends, rng)
        rule = Succession(tuple(term_at(rule.terms[: rule.shown], place) for place in range(len(route))), rule.shown)
    else:
        route, finish = _route_of_length(len(rule.terms), board, ends, finish_is_free, rng)
    place_of = {cell: place for place, cell in enumerate(route)}
    for trail in _false_trails(board, route, rng):
        places = range(trail.fork + 1, len(route) - 1)  # the last term is the finish's alone
        # In a pattern, a step back from the trail might read on as well.
        if rule.terms.count(rule.terms[trail.fork]) == 1:
            place_of.update(zip(trail.cells, places, strict=False))

    texts = {cell: rule.terms[place] for cell, place in place_of.items()}
    for cell, place in _nearest_places(board, place_of).items():
        if cell in texts:
            continue
        leading_here = [rule.terms[place_of[other]] for other in board.neighbours[cell] if other in place_of]
        would_obey = {
            after for before, after in zip(rule.terms, rule.terms[1:], strict=False) if before in leading_here
        }
        misses = [text for text in _misses_near(rule.terms, place + 1) if text not in would_obey]
        if misses:
            texts[cell] = _unlike_neighbours(misses, cell, texts, board, rng)
    return Posed(rule, board.signs(texts), board.grid.exits(), (start, finish))


def _tries(board: Board, length: int) -> int:
    return max(_MOST_CELLS_WALKED // (len(board.cells) + length) // 4, _FEWEST_TRIES)


def _winding_route(board: Board, ends: tuple[End, End], rng: Rng) -> list[int]:
    """The longest of several routes between the ends."""
    first, last = (board.number(end.cell) for end in ends)
    shortest = steps_to_goals(board.neighbours, [last])[first] + 1
    wanted = max(round(_ROUTE_SHARE * len(board.cells)), shortest)
    best: list[int] = []
    for _ in range(_tries(board, wanted)):
        best = max(best, lone_route(board.neighbours, first, [last], wanted, rng), key=len)
        if len(best) >= max(wanted - 1, shortest):  # on squares, a route's length is always odd or always even
            break
    return best


def _route_of_length(
    length: int, board: Board, ends: tuple[End, End], finish_is_free: bool, rng: Rng
) -> tuple[list[int], End]:
    """A route of just so many cells, and its finish: the one given or else, if that is free, another."""
    start, finish = ends
    first, last = board.number(start.cell), board.number(finish.cell)
    choices = [{last: finish}]
    if finish_is_free:
        steps = steps_to_goals(board.neighbours, [first])
        halfway = max(steps.values()) / 2
        far_exits = {cell: end for cell, end in board.exits.items() if steps[cell] >= halfway}
        anywhere = {cell: board.exits.get(cell, End(board.cell(cell), None)) for cell in board.cells}
        choices += [far_exits, board.exits, anywhere]
    for goals in choices:
        for _ in range(_tries(board, length)):
            route = lone_route(board.neighbours, first, goals, length, rng)
            if len(route) == length:
                return route, goals[route[-1]]
    between = "" if finish_is_free else " between these ends"
    raise too_small(board, f"a route of just {length} cells{between}, one for each term of the sequence")


class _Trail(NamedTuple):
    fork: int
    """The place on the route from which it leads."""
    cells: list[int]


def _false_trails(board: Board, route: list[int], rng: Rng) -> list[_Trail]:
    obeying = set(route)
    trails: list[_Trail] = []
    for fork in rng.order(max(len(route) - 2, 0)).tolist():
        trail = [route[fork]]
        for _ in range(_LONGEST_TRAIL):
            onward = [cell for cell in board.neighbours[trail[-1]] if cell not in obeying]
            lone = [cell for cell in onward if len(obeying.intersection(board.neighbours[cell])) == 1]
            if lone:
                trail.append(rng.choice(lone))
                obeying.add(trail[-1])
        if len(trail) > 1:
            trails.append(_Trail(fork, trail[1:]))
        if len(trails) >= len(route) // _CELLS_TO_A_TRAIL:
            break
    return trails


def _nearest_places(board: Board, place_of: dict[int, int]) -> dict[int, int]:
    """For every cell, the place in the sequence of the nearest cell that obeys."""
    nearest = dict(place_of)
    waiting = list(place_of)
    for cell in waiting:
        for other in board.neighbours[cell]:
            if other not in nearest:
                nearest[other] = nearest[cell]
                waiting.append(other)
    return nearest


def _misses_near(terms: tuple[str, ...], place: int) -> list[str]:
    """What might be mistaken for the term at this place: numbers close to it, or else other terms.

    Numbers that are no terms are best, if there are enough to vary.
    """
    term = terms[min(place, len(terms) - 1)]
    if as_number(term) is not None:
        misses = [miss for miss in near_misses(term) if as_number(miss)]  # a count has no use for 0
        strangers = [miss for miss in misses if miss not in terms]
        return strangers if len(strangers) >= _FEWEST_MISSES else misses
    return list(dict.fromkeys(terms[max(place - 4, 0) : place + 4]))


def _unlike_neighbours(choices: list[str], cell: int, texts: dict[int, str], board: Board, rng: Rng) -> str:
    beside = {texts.get(other) for other in board.neighbours[cell]}
    return rng.choice([text for text in choices if text not in beside] or choices)
