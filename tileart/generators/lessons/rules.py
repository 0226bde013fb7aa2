"""Mazes with no walls, in which a rule says where to step.

The route never passes beside itself (`solvers/lone_routes.py`), and every other cell has a near miss. So just one route
obeys, and a solver whose sums are right never meets a dead end.
"""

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
_LARGEST_FACTORS = {1.5: 5, 3.5: 10, 7: 12, 10: 20}
"""Up to each grade, the most times that a number is taken."""
_MOST_TERMS = {1.5: 10, 3.5: 12, 6: 18, 10: 30}
"""Up to each grade, how far a sequence goes on, unless its ends are further apart than that."""
_USUAL_GRADE = 5
_FEWEST_MISSES = 3


def pose_multiples(rule: Multiples, board: Board, ends: tuple[End, End], grade: float | None, rng: Rng) -> Posed:
    """A maze of this rule between these ends."""
    route = _winding_route(board, ends, len(board.cells), rng)
    largest = _at_grade(_LARGEST_FACTORS, grade)
    table = [rule.number * factor for factor in range(1, largest + 1)]
    misses = [number + step for number in table for step in (-2, -1, 1, 2)]
    misses = sorted({number for number in misses if number > 0 and number % rule.number})

    # The table is dealt like a pack of cards, so that every multiple comes up before any comes again.
    deals = len(route) // len(table) + 1
    pack = [table[place] for _ in range(deals) for place in rng.order(len(table)).tolist()]
    texts = {cell: str(number) for cell, number in zip(route, pack, strict=False)}
    for cell in board.cells:
        if cell not in texts:
            texts[cell] = _unlike_neighbours(list(map(str, misses)), cell, texts, board, rng)
    return Posed(rule, board.signs(texts), board.grid.exits(), ends)


def pose_succession(
    rule: Succession, board: Board, ends: tuple[End, End], finish_is_free: bool, grade: float | None, rng: Rng
) -> Posed:
    """A maze of this rule. If the sequence has an end, the finish may move to where that falls."""
    start, finish = ends
    if rule.shown:
        most_terms = max(_at_grade(_MOST_TERMS, grade), 2 * rule.shown)
        route = _winding_route(board, ends, most_terms, rng)
        rule = Succession(tuple(term_at(rule.terms[: rule.shown], place) for place in range(len(route))), rule.shown)
    else:
        route, finish = _route_of_length(len(rule.terms), board, ends, finish_is_free, rng)
    place_of = {cell: place for place, cell in enumerate(route)}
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


def _at_grade(limits: dict[float, int], grade: float | None) -> int:
    return next(limit for top_grade, limit in limits.items() if (grade or _USUAL_GRADE) <= top_grade)


def _tries(board: Board, length: int) -> int:
    return max(_MOST_CELLS_WALKED // (len(board.cells) + length) // 4, _FEWEST_TRIES)


def _winding_route(board: Board, ends: tuple[End, End], most_cells: int, rng: Rng) -> list[int]:
    """The longest of several routes between the ends. It has more than `most_cells` only if the shortest does."""
    first, last = (board.number(end.cell) for end in ends)
    shortest = steps_to_goals(board.neighbours, [last])[first] + 1
    wanted = max(min(round(_ROUTE_SHARE * len(board.cells)), most_cells), shortest)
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
    first = board.number(start.cell)
    last = board.number(finish.cell)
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


def _nearest_places(board: Board, place_of: dict[int, int]) -> dict[int, int]:
    """For every cell, the place in the sequence of the nearest cell of the route."""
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
