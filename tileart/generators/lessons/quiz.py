"""A maze whose route has one fork for each question, and no other.

1. A route is laid. The cells that it leaves fall into *pockets*.
2. Forks are chosen along it, so that a wrong turn leads into every pocket.
3. The wrong turns all grow at once, until they fill their pockets.
4. Several such *drafts* are made, until every wrong turn is too long to be seen through at a glance.

In a shape with many nooks, no route may leave so few pockets. Those that no fork reaches are then walled off.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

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
_LONG_ENOUGH = 7
"""A wrong turn into fewer cells is plainly a dead end, so its question need not be read."""
_CELLS_AFTER_LAST_FORK = 4
"""With fewer, the finish would give the answer away."""

_Forks = dict[int, list[int]]
"""For each fork's place on the route, the first cells of its wrong turns."""


class _Draft(NamedTuple):
    route: list[int]
    forks: _Forks
    links: list[tuple[int, int]]
    """The pairs of cells that the wrong turns join, past their first cells."""


def pose_quiz(quiz: Quiz, board: Board, ends: tuple[End, End], rng: Rng) -> Posed:
    """A maze of this quiz between these ends."""
    route, forks, links = _best_draft(quiz, board, ends, rng)
    links += pairwise(route)
    links += ((route[place], cell) for place, cells in forks.items() for cell in cells)

    places = sorted(forks)
    questions: list[Question] = []
    for question, place in zip(quiz.questions, places, strict=True):
        questions.append(_shuffle(question, len(forks[place]), questions, rng))
    posed = Quiz(tuple(questions))
    texts = {}
    for number, (question, place) in enumerate(zip(posed.questions, places, strict=True), start=1):
        signs = list(posed.signs_for(question))
        texts[route[place]] = str(number)
        texts[route[place + 1]] = signs.pop(question.right)
        texts.update(zip(forks[place], signs, strict=True))
    return Posed(posed, board.signs(texts), board.sides_of(links), ends)


def _shuffle(question: Question, wrong_count: int, earlier: list[Question], rng: Rng) -> Question:
    """The question with so many wrong answers, in a random order. No place is right much more often than another."""
    wrong = [answer for place, answer in enumerate(question.answers) if place != question.right]
    answers = [wrong[place] for place in rng.order(len(wrong))[:wrong_count].tolist()]
    times_right = [sum(other.right == place for other in earlier) for place in range(len(answers) + 1)]
    right = rng.choice([place for place, times in enumerate(times_right) if times <= min(times_right) + 1])
    answers.insert(right, question.answers[question.right])
    return Question(question.text, tuple(answers), right)


def _best_draft(quiz: Quiz, board: Board, ends: tuple[End, End], rng: Rng) -> _Draft:
    """Of several drafts, the one with the least faults."""
    count = len(quiz.questions)
    first, last = (board.number(end.cell) for end in ends)
    shortest = steps_to_goals(board.neighbours, [last])[first] + 1
    needed = max(shortest, _CELLS_TO_A_FORK * count + _CELLS_AFTER_LAST_FORK)
    longest = max(round(_ROUTE_SHARE * len(board.cells)), needed + 4)
    tries = min(_TRIES, max(_MOST_CELLS_WALKED // len(board.cells), 10))
    drafts = []
    for attempt in range(tries):
        # A shorter route leaves fewer pockets, so each try asks for less.
        route = lone_route(board.neighbours, first, [last], longest - (longest - needed) * attempt // tries, rng)
        forks = _choose_forks(board, route, _pockets(board, route), count, rng)
        if len(forks) < count:
            continue
        for turns in (_with_second_turns(forks, quiz, board, route, rng), forks):
            draft = _Draft(route, turns, list(_fill_pockets(board, route, _first_cells(turns), rng)))
            faults = _faults(draft, board)
            if not any(faults):
                return draft
            drafts.append((faults, draft))
    if not drafts:
        raise too_small(board, f"a route with a fork for each of {count} questions")
    return min(drafts, key=lambda rated: rated[0])[1]


def _first_cells(forks: _Forks) -> list[int]:
    return [cell for cells in forks.values() for cell in cells]


def _faults(draft: _Draft, board: Board) -> tuple[int, int]:
    """How many cells a draft walls off, and how far its wrong turns fall short. One very short turn counts most."""
    turn_of = {cell: cell for cell in _first_cells(draft.forks)}
    for cell, onward in draft.links:
        if cell in turn_of:
            turn_of[onward] = turn_of[cell]
    walled_off = len(board.cells) - len(draft.route) - len(turn_of)
    return walled_off, sum(max(_LONG_ENOUGH - size, 0) ** 2 for size in Counter(turn_of.values()).values())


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
        taken = set(_first_cells(forks))
        places = range(1, len(route) - _CELLS_AFTER_LAST_FORK)
        free = [place for place in places if all(abs(place - fork) >= _CELLS_TO_A_FORK for fork in forks)]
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
    deep = set().union(*(pocket for pocket in pockets if len(pocket) >= 2 * _LONG_ENOUGH))
    for cells in (deep, set().union(*pockets)):
        for _ in range(count):
            add_fork_into(cells)
    return forks


def _with_second_turns(forks: _Forks, quiz: Quiz, board: Board, route: list[int], rng: Rng) -> _Forks:
    """The forks with another wrong turn, wherever there is another wrong answer and a deep pocket at hand."""
    taken = set(_first_cells(forks))
    with_more = {}
    for question, place in zip(quiz.questions, sorted(forks), strict=True):
        closed = taken.union(route)
        free = [cell for cell in board.neighbours[route[place]] if cell not in closed]
        deep = [cell for cell in free if len(steps_to_goals(board.neighbours, [cell], closed)) >= 2 * _LONG_ENOUGH]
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
