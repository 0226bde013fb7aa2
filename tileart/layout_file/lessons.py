"""A maze's lesson and its signs, as the layout file holds them."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from tileart.model.lessons import CHOICES, Lesson, Multiples, Question, Quiz, Spelling, Succession
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import CellValue, Line, Name, Options


def lesson_as_data(lesson: Lesson) -> dict[str, object]:
    """The lesson as the keys and values of a layout's `lesson`."""
    match lesson:
        case Spelling():
            return {"spell": lesson.word}
        case Multiples():
            return {"multiples": lesson.number}
        case Succession():
            return {"sequence": lesson.terms, "shown": lesson.shown}
        case Quiz():
            return {"quiz": [asdict(question) for question in lesson.questions]}


class StoredSign(Options):
    """One entry of a layout's `signs`."""

    cell: CellValue
    text: Name


class _StoredQuestion(Options):
    text: Line
    answers: Annotated[tuple[Line, ...], Field(min_length=2, max_length=len(CHOICES))]
    right: int = Field(ge=0)


class StoredLesson(Options):
    """A layout's `lesson`."""

    spell: Name | None = None
    multiples: int | None = Field(None, ge=2)
    sequence: Annotated[tuple[Name, ...], Field(min_length=1)] | None = None
    shown: int = Field(0, ge=0)
    quiz: Annotated[tuple[_StoredQuestion, ...], Field(min_length=1)] | None = None

    def read(self) -> Lesson:
        """The lesson that it stands for."""
        if sum(kind is not None for kind in (self.spell, self.multiples, self.sequence, self.quiz)) != 1:
            raise ConfigError("a lesson is one of spell, multiples, sequence or quiz", "Give exactly one.")
        if self.spell:
            return Spelling(self.spell)
        if self.multiples:
            return Multiples(self.multiples)
        if self.sequence:
            return Succession(self.sequence, self.shown)
        questions = tuple(Question(stored.text, stored.answers, stored.right) for stored in self.quiz or ())
        if any(question.right >= len(question.answers) for question in questions):
            raise ConfigError("a question's `right` is past its answers", "Count them from 0.", setting=("quiz",))
        return Quiz(questions)
