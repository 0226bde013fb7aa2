"""A maze whose route has one fork for each question, and no other.

1. A route is laid. The cells that it leaves fall into *pockets*.
2. Forks are chosen along it, so that a wrong turn leads into every pocket. If they cannot be, another route is tried.
3. The wrong turns all grow at once, until they fill their pockets.

In a shape with many nooks, no route may leave so few pockets. Those that no fork reaches are then walled off.
"""

from collections.abc import Iterator
from itertools import pairwise

from tileart.generators.lessons.board import Board, Posed, too_small
from tileart.model.lessons import Question, Quiz
from tileart.model.tiling import End
from tileart.runtime.randomness import Rng
from tileart.solvers.lone_routes import lone_route, steps_to_goals

_ROUTE_SHARE = 0.36
_CELLS_TO_A_FORK = 3
"""Along the route: the fork, its right answer, and one that is bare."""
_TRIES = 150
_MOST_CELLS_WALKED = 40_000
_SHALLOWEST_POCKET = 3
"""A wrong turn into fewer cells is plainly a dead end."""

_Forks = dict[int, list[int]]
"""For each fork's place on the route, the first cells of its wrong turns."""


def pose_quiz(quiz: Quiz, board: Board, ends: tuple[End, End], rng: Rng) -> Posed:
    """A maze of this quiz between these ends."""
    route, forks = _best_route(board, ends, len(quiz.questions), rng)
    forks = _with_second_turns(forks, quiz, board, route, rng)
    links = [*pairwise(route), *((route[place], cell) for place, cells in forks.items() for cell in cells)]
    links += _fill_pockets(board, route, [cell for cells in forks.values() for cell in cells], rng)

    places = sorted(forks)
    questions: list[Question] = []
    for question, place in zip(quiz.questions, places, strict=True):
        questions.append(_shuffle(question, len(forks[place]), questions[-2:], rng))
    posed = Quiz(tuple(questions))
    texts = {}
    for number, (question, place) in enumerate(zip(posed.questions, places, strict=True), start=1):
        signs = list(posed.signs_for(question))
        texts[route[place]] = str(number)
        texts[route[place + 1]] = signs.pop(question.right)
        texts.update(zip(forks[place], signs, strict=True))
    return Posed(posed, board.signs(texts), board.sides_of(links), ends)


def _shuffle(question: Question, wrong_count: int, last_two: list[Question], rng: Rng) -> Question:
    """The question with so many wrong answers, in a random order. No place is right three times running."""
    wrong = [answer for place, answer in enumerate(question.answers) if place != question.right]
    answers = [wrong[place] for place in rng.order(len(wrong))[:wrong_count].tolist()]
    recent = [earlier.right for earlier in last_two]
    right = rng.choice([place for place in range(len(answers) + 1) if recent != [place, place]])
    answers.insert(right, question.answers[question.right])
    return Question(question.text, tuple(answers), right)


def _best_route(board: Board, ends: tuple[End, End], count: int, rng: Rng) -> tuple[list[int], _Forks]:
    """A route with so many forks, that walls off as few cells as it can, and has fewest turns into shallow pockets."""
    first, last = (board.number(end.cell) for end in ends)
    shortest = steps_to_goals(board.neighbours, [last])[first] + 1
    needed = max(shortest, _CELLS_TO_A_FORK * count + 3)
    longest = max(round(_ROUTE_SHARE * len(board.cells)), needed + 4)
    tries = min(_TRIES, max(_MOST_CELLS_WALKED // len(board.cells), 10))
    candidates = []
    for attempt in range(tries):
        # A shorter route leaves fewer pockets, so each try asks for less.
        route = lone_route(board.neighbours, first, [last], longest - (longest - needed) * attempt // tries, rng)
        pockets = _pockets(board, route)
        forks = _choose_forks(board, route, pockets, count, rng)
        if len(forks) < count:
            continue
        turns = [cell for cells in forks.values() for cell in cells]
        walled_off = sum(len(pocket) for pocket in pockets if pocket.isdisjoint(turns))
        shallow = sum(len(pocket) < _SHALLOWEST_POCKET * len(pocket.intersection(turns)) for pocket in pockets)
        candidates.append(((walled_off, shallow), route, forks))
        if not walled_off and not shallow:
            break
    if not candidates:
        raise too_small(board, f"a route with a fork for each of {count} questions")
    _, route, forks = min(candidates, key=lambda candidate: candidate[0])
    return route, forks


def _pockets(board: Board, route: list[int]) -> list[set[int]]:
    """The connected parts of what the route leaves, the smallest first."""
    on_route = set(route)
    pockets: list[set[int]] = []
    for cell in board.cells:
        if cell not in on_route and not any(cell in pocket for pocket in pockets):
            pockets.append(set(steps_to_goals(board.neighbours, [cell], on_route)))
    return sorted(pockets, key=len)


def _choose_forks(board: Board, route: list[int], pockets: list[set[int]], count: int, rng: Rng) -> _Forks:
    """Up to so many forks: one into each pocket, and then more, each as far as it can be from the others."""
    forks: _Forks = {}

    def add_fork_into(cells: set[int]) -> None:
        taken = {cell for turns in forks.values() for cell in turns}
        free = [
            place for place in range(1, len(route) - 2) if all(abs(place - fork) >= _CELLS_TO_A_FORK for fork in forks)
        ]
        turns = [(place, cell) for place in free for cell in board.neighbours[route[place]] if cell in cells - taken]
        if not turns or len(forks) == count:
            return
        turns = [turns[place] for place in rng.order(len(turns)).tolist()]
        if forks:
            turns.sort(key=lambda turn: -min(abs(turn[0] - fork) for fork in (-1, *forks, len(route))))
        place, cell = turns[0]
        forks[place] = [cell]

    # With too few forks for all the pockets, the largest matter most.
    for pocket in pockets[-count:]:
        add_fork_into(pocket)
    deep = set().union(*(pocket for pocket in pockets if len(pocket) >= 2 * _SHALLOWEST_POCKET))
    for cells in (deep, set().union(*pockets)):
        for _ in range(count):
            add_fork_into(cells)
    return forks


def _with_second_turns(forks: _Forks, quiz: Quiz, board: Board, route: list[int], rng: Rng) -> _Forks:
    """The forks with another wrong turn, wherever there is another wrong answer and a deep pocket at hand."""
    taken = {cell for cells in forks.values() for cell in cells}
    with_more = {}
    for question, place in zip(quiz.questions, sorted(forks), strict=True):
        closed = taken.union(route)
        free = [cell for cell in board.neighbours[route[place]] if cell not in closed]
        deep = [
            cell for cell in free if len(steps_to_goals(board.neighbours, [cell], closed)) >= 2 * _SHALLOWEST_POCKET
        ]
        second = [rng.choice(deep)] if deep and len(question.answers) > 2 else []
        taken.update(second)
        with_more[place] = forks[place] + second
    return with_more


def _fill_pockets(board: Board, route: list[int], turns: list[int], rng: Rng) -> Iterator[tuple[int, int]]:
    """Links that reach every cell off the route. The wrong turns take a step each in turn, backing up when shut in."""
    reached = {*route, *turns}
    trails = [[cell] for cell in turns]
    unreached = iter(board.cells)
    while trails:
        for trail in trails:
            while trail and reached.issuperset(board.neighbours[trail[-1]]):
                trail.pop()
            if trail:
                cell = rng.choice([cell for cell in board.neighbours[trail[-1]] if cell not in reached])
                yield trail[-1], cell
                trail.append(cell)
                reached.add(cell)
        trails = [trail for trail in trails if trail]
        if not trails and (walled_off := next((cell for cell in unreached if cell not in reached), None)) is not None:
            trails = [[walled_off]]
            reached.add(walled_off)
