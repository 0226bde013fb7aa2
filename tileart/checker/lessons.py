"""Checking a maze's lesson: that its signs teach what it says, and that they allow just one route."""

import numpy as np

from tileart.checker.meetings import Meetings
from tileart.geometry.arrays import Cell, show_cell
from tileart.model.lessons import Lesson, Multiples, Quiz, Spelling, Succession
from tileart.model.tiling import Maze, Tiling
from tileart.runtime.errors import CheckFailed

_Ways = dict[Cell, list[Cell]]
"""For each cell, those that a path leads to."""


def check_lesson(tiling: Tiling, maze: Maze, lesson: Lesson, meetings: Meetings) -> None:
    """Raise `CheckFailed` unless the maze's solution, which can be walked, is the one that its lesson calls for."""
    texts = dict(maze.signs)
    if len(texts) != len(maze.signs):
        raise CheckFailed("a cell has two signs")
    route: list[Cell] = [(row, column) for row, column in maze.solution.tolist()]
    if len(set(route)) != len(route) and not tiling.weave:
        raise CheckFailed("the solution visits a cell twice")
    ways = _find_ways(tiling, meetings)
    if stray := [cell for cell in texts if cell not in ways]:
        raise CheckFailed(f"the sign at {show_cell(stray[0])} is on no tile")
    match lesson:
        case Spelling():
            _check_spelling(lesson, texts, route)
            if not tiling.weave:  # whose paths have been proved to hold no loop, or else to have no shorter way
                _check_only_route(ways, route)
        case Multiples():
            _check_multiples(lesson, texts, route, ways)
        case Succession():
            _check_succession(lesson, texts, route, ways)
        case Quiz():
            _check_only_route(ways, route)
            _check_quiz(lesson, texts, route, ways)


def _find_ways(tiling: Tiling, meetings: Meetings) -> _Ways:
    numbers = np.flatnonzero(tiling.inside).astype(np.int32)
    ways: _Ways = {divmod(number, tiling.columns): [] for number in numbers.tolist()}
    for side, beyond in enumerate(meetings.beyond(numbers)):
        is_open = tiling.path_sides.take(numbers) >> side & 1 == 1
        for number, other in zip(numbers[is_open].tolist(), beyond[is_open].tolist(), strict=True):
            if other >= 0 and divmod(other, tiling.columns) in ways:
                ways[divmod(number, tiling.columns)].append(divmod(other, tiling.columns))
    return ways


def _check_only_route(ways: _Ways, route: list[Cell]) -> None:
    """No wrong turn may come back to the route, further on or further back."""
    leaves_at = {cell: place for place, cell in enumerate(route)}
    on_route = set(route)
    waiting = list(route)
    while waiting:
        cell = waiting.pop()
        for other in ways[cell]:
            if other not in leaves_at:
                leaves_at[other] = leaves_at[cell]
                waiting.append(other)
            steps_allowed = 1 if {cell, other} <= on_route else 0
            if abs(leaves_at[other] - leaves_at[cell]) > steps_allowed:
                raise CheckFailed(f"a second route passes through {show_cell(other)}")


def _check_spelling(lesson: Spelling, texts: dict[Cell, str], route: list[Cell]) -> None:
    passed = [texts[cell] for cell in route if cell in texts]
    if passed != lesson.letters:
        raise CheckFailed(f"the route spells '{''.join(passed)}', not '{lesson.word}'")


def _check_multiples(lesson: Multiples, texts: dict[Cell, str], route: list[Cell], ways: _Ways) -> None:
    multiples = {cell for cell, text in texts.items() if text.isdecimal() and int(text) % lesson.number == 0}
    for cell in route:
        if cell not in multiples:
            raise CheckFailed(f"the route steps on {show_cell(cell)}, which is no multiple of {lesson.number}")
    _check_only_route({cell: [other for other in ways[cell] if other in multiples] for cell in multiples}, route)


def _check_succession(lesson: Succession, texts: dict[Cell, str], route: list[Cell], ways: _Ways) -> None:
    if [texts.get(cell) for cell in route] != list(lesson.terms):
        raise CheckFailed("the route does not follow the sequence")
    # Count every walk that reads the sequence, even one that comes back to a cell.
    walks_to = {route[0]: 1}
    for term in lesson.terms[1:]:
        further: dict[Cell, int] = {}
        for cell, walks in walks_to.items():
            for other in ways[cell]:
                if texts.get(other) == term:
                    further[other] = further.get(other, 0) + walks
        walks_to = further
    if walks_to[route[-1]] > 1:
        raise CheckFailed("a second route follows the sequence")


def _check_quiz(quiz: Quiz, texts: dict[Cell, str], route: list[Cell], ways: _Ways) -> None:
    on_route = set(route)
    forks = [place for place, cell in enumerate(route[:-1]) if set(ways[cell]) - on_route]
    if len(forks) != len(quiz.questions):
        raise CheckFailed(f"the route has {len(forks)} forks for {len(quiz.questions)} questions")
    for number, (place, question) in enumerate(zip(forks, quiz.questions, strict=True), start=1):
        fork = route[place]
        signs = quiz.signs_for(question)
        wrong_signs = [sign for answer, sign in enumerate(signs) if answer != question.right]
        at_wrong_turns = [texts.get(cell, "") for cell in ways[fork] if cell not in on_route]
        if texts.get(fork) != str(number):
            raise CheckFailed(f"the fork at {show_cell(fork)} lacks the number of question {number}")
        if texts.get(route[place + 1]) != signs[question.right]:
            raise CheckFailed(f"the right answer to question {number} does not lead on")
        if sorted(at_wrong_turns) != sorted(wrong_signs) or signs[question.right] in wrong_signs:
            raise CheckFailed(f"the wrong turns at question {number} do not have its wrong answers")
