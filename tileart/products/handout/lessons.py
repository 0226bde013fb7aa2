"""The setting `lesson`: what a handout's mazes teach."""

import math
import re
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, model_validator

from tileart.model.lessons import LETTERS, Lesson, Multiples, Quiz, Spelling, Succession
from tileart.model.numbers import as_number, step_of, term_at
from tileart.products.handout.questions import QuestionsValue
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import Line, Name, Options, as_list, describe, shown_as
from tileart.runtime.pupils import unquoted_slot_as_text
from tileart.text.shaping import graphemes

_MOST_LESSONS = 500
_MOST_LETTERS = 30
_MOST_TERMS = 60
_LONGEST_TERM = 9
_MOST_QUESTIONS_IN_A_MAZE = len(LETTERS)
_GOES_ON = ("...", "…", "..")


def as_words(value: object) -> object:
    """Words with commas, semicolons or line breaks between them. A space stays within its word."""
    value = unquoted_slot_as_text(value)
    if isinstance(value, str | int):
        value = re.split(r"[,;\n]", str(value))
    if not isinstance(value, list | tuple):
        return value
    return [unquoted_slot_as_text(word) for word in value if word is not None and str(word).strip()]


def _fold_case(word: str) -> str:
    return " ".join(word.casefold().split())


def _short_enough(word: str) -> str:
    if len(Spelling(word).letters) > _MOST_LETTERS:
        raise ConfigError(f"'{word}' has more than {_MOST_LETTERS} letters", "Put commas between the words.")
    return word


def _parse_sequences(value: object) -> tuple[Succession, ...]:
    """One sequence, or a list of lists."""
    if not (isinstance(value, list | tuple) and any(isinstance(entry, list | tuple | Succession) for entry in value)):
        return (_parse_sequence(value),)
    if len(value) > _MOST_LESSONS:
        raise ConfigError(f"found {len(value):,} sequences", f"List up to {_MOST_LESSONS}.")
    sequences = []
    for place, entry in enumerate(value):
        with about(place):
            sequences.append(_parse_sequence(entry))
    return tuple(sequences)


def _parse_sequence(value: object) -> Succession:
    if isinstance(value, Succession):
        return value
    if isinstance(value, str):
        # A comma between two digits is a decimal one only if something else parts the terms.
        between_terms = r"[;\s]+|,(?!\d)" if re.search(r"[;\s]\d", value) else r"[,;\s]+"
        value = re.split(between_terms, re.sub(r"\.{3}|…", " …", value))
    if not isinstance(value, list | tuple):
        raise ConfigError(f"found {describe(value)}", "List its terms, as in [2, 3, 5, 7].")
    terms = []
    for place, term in enumerate(value):
        with about(place):
            if not isinstance(term, str | int | float) or len(graphemes(str(term).strip())) > _LONGEST_TERM:
                raise ConfigError(
                    f"found {describe(term)}", f"A term is a number or a word of up to {_LONGEST_TERM} letters."
                )
        if text := str(term).strip():
            terms.append(text)
    if len(terms) > 3 and terms[-2] in _GOES_ON:
        terms = _count_to(terms[-1], terms[:-2])
    goes_on = bool(terms) and terms[-1] in _GOES_ON
    if goes_on:
        terms.pop()
    _require_sound(terms, goes_on)
    return Succession(tuple(terms), shown=len(terms) if goes_on else 0)


def _count_to(last: str, first_terms: list[str]) -> list[str]:
    """Every term of a count such as `1, 2, 3, …, 10`."""
    _require_sound(first_terms, goes_on=True)
    terms = [term_at(first_terms, place) for place in range(_MOST_TERMS)]
    end = as_number(last)
    for place in range(len(first_terms), _MOST_TERMS):
        if end is not None and as_number(terms[place]) == end:
            return terms[: place + 1]
    raise ConfigError(f"it does not come to {last} within {_MOST_TERMS} terms", "Check the last, or list every term.")


def _require_sound(terms: list[str], goes_on: bool) -> None:
    if not 2 <= len(terms) <= _MOST_TERMS or set(terms) & set(_GOES_ON):
        raise ConfigError(
            "this is no sequence", f"List from 2 to {_MOST_TERMS} terms, with … only at the end or before the last."
        )
    if len(set(terms)) == 1:
        raise ConfigError("all its terms are alike, so every route would follow it", "List some that differ.")
    are_numbers = all(as_number(term) is not None for term in terms)
    if goes_on and are_numbers and step_of(terms) is None:
        raise ConfigError("its steps differ, so there is no telling how it goes on", "List every term, without the ….")


_Words = Annotated[
    tuple[Annotated[Name, AfterValidator(_short_enough)], ...],
    Field(min_length=1, max_length=_MOST_LESSONS),
    BeforeValidator(as_words),
    shown_as("array", "string"),
]
_Numbers = Annotated[
    tuple[Annotated[int, Field(ge=2, le=1000)], ...],
    Field(min_length=1, max_length=_MOST_LESSONS),
    BeforeValidator(as_list),
    shown_as("integer", "array", "string"),
]
_Sequences = Annotated[
    tuple[Succession, ...], PlainValidator(_parse_sequences), shown_as("array", "string", control="rows")
]


class Lessons(Options):
    """What a class's mazes teach, or a group's."""

    spell: _Words | None = Field(None, description="Words whose letters lie along the route, such as `{first}`.")
    clues: dict[Name, Line] = Field(
        default_factory=dict, description="A clue for any of those, such as `{friend: Someone you like.}`."
    )
    multiples: _Numbers | None = Field(None, description="A number: the route steps only on its multiples.")
    sequence: _Sequences | None = Field(
        None,
        description="Numbers or short words to step on in order, or several such lists. End with `...` to go on.",
    )
    quiz: QuestionsValue | None = Field(
        None,
        description="Questions for the forks: a spreadsheet or CSV file, or a list of `[question, answer, wrong, …]`.",
    )

    @model_validator(mode="after")
    def _require_words_for_clues(self) -> Self:
        words = {_fold_case(word) for word in self.spell or ()}
        for word in self.clues:
            if _fold_case(word) not in words:
                raise ConfigError(f"'{word}' has a clue, but is not spelt", "Add it to `spell`.", setting=("clues",))
        return self

    def clue_to(self, lesson: Lesson) -> str:
        """The clue to a lesson's word, if it has one."""
        clues = {_fold_case(word): clue for word, clue in self.clues.items()}
        return clues.get(_fold_case(lesson.word), "") if isinstance(lesson, Spelling) else ""

    @cached_property
    def by_kind(self) -> dict[type, tuple[Lesson, ...]]:
        """The lessons of each kind, one for each maze. A long quiz is shared among several."""
        questions = self.quiz or ()
        mazes = math.ceil(len(questions) / _MOST_QUESTIONS_IN_A_MAZE)
        firsts = [maze * len(questions) // mazes for maze in range(mazes)]
        return {
            Spelling: tuple(Spelling(" ".join(word.split())) for word in self.spell or ()),
            Multiples: tuple(map(Multiples, self.multiples or ())),
            Succession: self.sequence or (),
            Quiz: tuple(Quiz(questions[first:stop]) for first, stop in pairwise([*firsts, len(questions)])),
        }


class LessonOptions(Lessons):
    """What the mazes teach. Several words, numbers or kinds of lesson take turns."""

    practice: bool | None = Field(
        None,
        description="Written work under each maze. Default: on a sheet with one maze, from age 6, but not in a book.",
    )


LESSON = "What the mazes teach: `spell`, `multiples`, `sequence` or `quiz`."
"""The description of each product's `lesson` setting."""
