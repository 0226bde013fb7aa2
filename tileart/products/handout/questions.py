"""A quiz's questions, from a list or from a teacher's own table.

Each has its right answer, and may have wrong ones. One that has none is given its neighbours in the times tables if it
is a product, near misses if its answer is any other number, and otherwise the answers to other questions.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo

from tileart.model.lessons import CHOICES, Question
from tileart.model.numbers import as_number, near_misses
from tileart.products.handout.class_list import is_file_name
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import Folder, InputFile, Line, Name, Options, describe, normalise_name, shown_as, validate
from tileart.runtime.tables import Row, parse_rows, read_rows

_MOST_QUESTIONS = 400
_PRODUCT = re.compile(r"(\d{1,3})\s*[×xX*·]\s*(\d{1,3})")
_LONGEST_QUESTION = 200
_LONGEST_ANSWER = 100
_QUESTION_HEADINGS = ("question", "questions", "q", "prompt", "problem", "sum", "frage", "pregunta", "vraag")
_ANSWER_HEADINGS = (
    *("answer", "answers", "right", "rightanswer", "correct", "correctanswer", "solution", "key"),
    *("réponse", "antwort", "respuesta", "antwoord"),
)
_PLAIN_ANSWER_HEADINGS = ("answer", "answers", "correctanswer", "rightanswer")
"""Unlike "right" or "key", these could hardly be a first question's own answer."""
_NUMBER_HEADINGS = ("", "no", "nr", "number", "id")
_WRONG_HEADINGS = ("wrong", "incorrect", "distractor", "option", "choice", "other", "false", "answer", "faux", "falsch")
"""A column of other answers has a heading that begins with one of these, or is one letter, or is empty."""


class _Entry(NamedTuple):
    question: str
    answer: str
    wrong: Sequence[str]
    place: str = ""
    """Its file and line."""


class _TypedQuestion(Options):
    question: Line
    answer: Line
    wrong: Annotated[
        tuple[Line, ...], BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
    ] = ()


class _QuizFile(Options):
    bare_word = True

    file: InputFile
    sheet: Name | None = Field(None)


def _parse_questions(value: object, info: ValidationInfo) -> tuple[Question, ...]:
    if isinstance(value, tuple) and value and all(isinstance(entry, Question) for entry in value):
        return value  # a book has read it already for one of its chapters
    if _names_a_file(value):
        source = validate(_QuizFile, value, info.context or Folder())
        entries = _from_table(read_rows(source.file, source.sheet), str(source.file))
    elif isinstance(value, str):
        entries = _from_table(parse_rows(value), file="")
    else:
        entries = _from_list(value)
    if not 0 < len(entries) <= _MOST_QUESTIONS:
        remedy = f"Give from 1 to {_MOST_QUESTIONS}, each with its answer beside it."
        raise ConfigError(f"there are {len(entries):,} questions", remedy)
    return tuple(_as_question(place, entries) for place in range(len(entries)))


QuestionsValue = Annotated[
    tuple[Question, ...],
    PlainValidator(_parse_questions),
    shown_as("string", "array", "object", control="quiz", files="names"),
]


def _names_a_file(value: object) -> bool:
    if isinstance(value, Mapping):
        return "file" in map(normalise_name, value)
    return isinstance(value, Path) or (isinstance(value, str) and is_file_name(value))


def _from_list(value: object) -> list[_Entry]:
    """Questions that are typed: each as a list, as keys and values, or as `question: answer`."""
    if isinstance(value, Mapping):
        value = [value] if "question" in map(normalise_name, value) else [{key: value[key]} for key in value]
    if not isinstance(value, list | tuple):
        raise ConfigError(f"found {describe(value)}", "Write a list of questions, or the name of a file of them.")
    entries = []
    for place, given in enumerate(value):
        with about(place):
            typed = validate(_TypedQuestion, _as_keys_and_values(given))
        entries.append(_Entry(typed.question, typed.answer, typed.wrong))
    return entries


def _as_keys_and_values(given: object) -> object:
    if isinstance(given, Mapping) and len(given) == 1 and "question" not in map(normalise_name, given):
        ((question, answers),) = given.items()
        given = [question, *answers] if isinstance(answers, list | tuple) else [question, answers]
    if isinstance(given, str):
        given = [part.strip() for part in given.split("|")]
    if not isinstance(given, list | tuple):
        return given
    if len(given) < 2:
        raise ConfigError("this question has no answer", "Write [question, answer], and any wrong answers after that.")
    return {"question": given[0], "answer": given[1], "wrong": list(given[2:])}


def _from_table(rows: list[Row], file: str) -> list[_Entry]:
    """The questions of a table, which may have titles above it, and may have headings."""
    while rows and len(rows[0].filled_cells) == 1 and any(len(row.filled_cells) > 1 for row in rows):
        rows = rows[1:]
    if not rows:
        return []
    used = [column for column in range(max(len(row.cells) for row in rows)) if any(row.cell(column) for row in rows)]
    rows = [Row(row.line, tuple(map(row.cell, used))) for row in rows]
    headings = [normalise_name(cell) for cell in rows[0].cells]
    has_answer_heading = any(heading in _PLAIN_ANSWER_HEADINGS for heading in headings)
    if has_answer_heading or any(heading in _QUESTION_HEADINGS for heading in headings):
        columns = _columns_under(headings, _place_of(rows[0], file))
        return [_under_headings(row, headings, columns, _place_of(row, file)) for row in rows[1:]]

    is_numbered = len(rows) > 1 and all(
        row.cell(0).rstrip(".)") == str(number) and len(row.filled_cells) > 2
        for number, row in enumerate(rows, start=1)
    )
    column = 1 if is_numbered else 0
    return [
        _Entry(row.cell(column), row.cell(column + 1), row.cells[column + 2 :], _place_of(row, file)) for row in rows
    ]


def _place_of(row: Row, file: str) -> str:
    return file and f"{file}:{row.line}"


class _Columns(NamedTuple):
    question: int
    answer: int
    others: list[int]


def _columns_under(headings: list[str], place: str) -> _Columns:
    """Where the questions and their answers are. Questions with no usual heading are in the first column left over."""
    answer = next((column for column, heading in enumerate(headings) if heading in _ANSWER_HEADINGS), None)
    named = [column for column, heading in enumerate(headings) if heading in _QUESTION_HEADINGS]
    left_over = [
        column
        for column, heading in enumerate(headings)
        if column != answer and not heading.startswith(_WRONG_HEADINGS) and heading not in _NUMBER_HEADINGS
    ]
    if not (named or left_over):
        raise ConfigError("no column holds the questions", "Head one Question.", place=place)
    question = (named or left_over)[0]
    answer = question + 1 if answer is None else answer
    others = [
        column
        for column, heading in enumerate(headings)
        if heading.startswith(_WRONG_HEADINGS) or (len(heading) < 2 and column > question)
    ]
    return _Columns(question, answer, [column for column in others if column not in (question, answer)])


def _under_headings(row: Row, headings: list[str], columns: _Columns, place: str) -> _Entry:
    question, answer, others = columns
    choices = [row.cell(column) for column in others]
    right = row.cell(answer)
    # The answer may be given as the letter that heads its column.
    by_letter = {headings[column][-1:]: row.cell(column) for column in others if headings[column][-1:].isalpha()}
    if right not in choices and {"a", "b"} <= by_letter.keys():
        right = by_letter.get(right.lower(), right)
    return _Entry(row.cell(question), right, choices, place)


def _as_question(number: int, entries: list[_Entry]) -> Question:
    """The entry at this place, with its right answer first."""
    question, answer, given_wrong, place = entries[number]
    if not question or not answer:
        cause = f"the question '{question}' has no answer" if question else f"the answer '{answer}' has no question"
        raise ConfigError(cause, "Put each question in one column, and its answer in the next.", place=place)
    wrong = _unlike(answer, given_wrong)
    if not wrong and as_number(answer) is not None:
        wrong = (_slips_in_a_table(question, answer) or near_misses(answer))[: len(CHOICES)]
    if not wrong:
        others = [entry.answer for entry in (*entries[number + 1 :], *entries[:number]) if entry.question != question]
        wrong = _unlike(answer, [other for other in others if as_number(other) is None])[: len(CHOICES)]
    if not wrong:
        raise ConfigError(f"the question '{question}' has no wrong answer", "Add one after the right one.", place=place)
    if len(question) > _LONGEST_QUESTION or max(map(len, (answer, *wrong))) > _LONGEST_ANSWER:
        remedy = f"Keep a question to {_LONGEST_QUESTION} characters, and an answer to {_LONGEST_ANSWER}."
        raise ConfigError(f"the question '{question[:40]}…' or an answer to it is too long", remedy, place=place)
    return Question(question, (answer, *wrong))


def _slips_in_a_table(question: str, answer: str) -> list[str]:
    """If the question is a product such as 7 × 8, its neighbours in the times tables, which pupils mistake for it."""
    found = _PRODUCT.search(question)
    if not found:
        return []
    first, second = map(int, found.groups())
    product = first * second
    if str(product) != answer:
        return []
    slips = (product - second, product + first, product + second, product - first)
    return _unlike(answer, [str(slip) for slip in slips if slip > 0])


def _unlike(answer: str, others: Sequence[str]) -> list[str]:
    """Each of the others once, less any that is empty or that is the answer."""
    distinct = {other.strip().casefold(): other.strip() for other in others}
    return [other for key, other in distinct.items() if key and key != answer.casefold()]
