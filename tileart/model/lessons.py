"""What a maze may teach. A *sign* is a letter, a number or an answer that stands in a cell.

    Spelling     The route passes a word's letters in order.
    Multiples    There are no walls. The route steps only on the multiples of a number.
    Succession   There are no walls. The route steps on the terms of a sequence, in order.
    Quiz         Each fork of the route has a question, and only its right answer leads on.

The second and the third are *rules*. A config asks for a lesson, and a generator *poses* it for one maze: it writes out
a sequence that goes on, and shuffles a quiz's answers.
"""

from dataclasses import dataclass
from typing import NamedTuple

from tileart.geometry.arrays import Cell
from tileart.text.shaping import graphemes

LETTERS = "ABCDEFGH"
"""There is one for each of the most questions that a maze has."""
CHOICES = LETTERS[:3]
"""The signs that stand for a question's answers, where those are too long for a cell."""
_LONGEST_SIGN = 4
"""In letters."""


class Sign(NamedTuple):
    """The text in one cell."""

    cell: Cell
    text: str


@dataclass(frozen=True)
class Spelling:
    """A word to collect."""

    word: str

    @property
    def letters(self) -> list[str]:
        """Those that have a sign, which is all but the spaces."""
        return [letter for letter in graphemes(self.word) if not letter.isspace()]


@dataclass(frozen=True)
class Multiples:
    """A times table."""

    number: int

    def allows(self, text: str) -> bool:
        """Whether the route may step on a sign."""
        return text.isdecimal() and int(text) % self.number == 0


@dataclass(frozen=True)
class Succession:
    """A sequence of numbers or of short words."""

    terms: tuple[str, ...]
    shown: int = 0
    """If it goes on past what the solver is shown, how many terms those are."""


@dataclass(frozen=True)
class Question:
    """A question with its answers, of which one is right."""

    text: str
    answers: tuple[str, ...]
    right: int = 0


@dataclass(frozen=True)
class Quiz:
    """Questions, in the order in which the route meets them. A fork's sign is its question's number."""

    questions: tuple[Question, ...]

    @property
    def has_short_answers(self) -> bool:
        """Whether the answers themselves stand in the cells."""
        answers = (answer for question in self.questions for answer in question.answers)
        return all(len(graphemes(answer)) <= _LONGEST_SIGN for answer in answers)

    def label(self, number: int, letters: str) -> str:
        """What is printed for a question's number: one of these letters, if answers in the maze are numbers too."""
        answers = (answer for question in self.questions for answer in question.answers)
        would_confuse = self.has_short_answers and any(answer.isdecimal() for answer in answers)
        return letters[number - 1] if would_confuse and len(self.questions) <= len(letters) else str(number)

    def signs_for(self, question: Question) -> tuple[str, ...]:
        """The sign of each of a question's answers."""
        return question.answers if self.has_short_answers else tuple(CHOICES[: len(question.answers)])


Rule = Multiples | Succession
Lesson = Spelling | Rule | Quiz
