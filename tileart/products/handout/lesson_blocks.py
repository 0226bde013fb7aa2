"""What stands with a maze that teaches: its task above it and, under it, boxes for its word or its questions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tileart.drawing.fonts import BOLD, MEDIUM
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.model.lessons import Lesson, Multiples, Question, Quiz, Spelling, Succession
from tileart.model.numbers import step_of
from tileart.products.handout.practice import Exercise
from tileart.products.handout.words import Words
from tileart.products.kdp import FINE_LINE
from tileart.text.direction import isolate_name
from tileart.text.shaping import graphemes
from tileart.typeset.arrangements import Indented, SideBySide
from tileart.typeset.blocks import Space, Together
from tileart.typeset.frames import TOLERANCE, Block, Fit, Frame
from tileart.typeset.lines import CAPITAL, DESCENT, leading_for, smaller_sizes
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import BODY, LABEL, SMALL, TextStyle

_SETTING = ("product", "lesson")
_MOST_TERMS_OF_A_COUNT = 6
_BOX = 2.9
"""The side of a box to write a letter in, in ems of the task."""
_BOX_PITCH = 1.14
_SPACE_BETWEEN_WORDS = 0.5
_BOX_ROUNDING = 0.14
_BOX_LINE = 0.035
"""These four are shares of a box's side."""
_MOST_FOR_QUESTIONS = 0.27
"""The share of a puzzle's place that they take before their type shrinks."""
_QUESTION_INDENT = 1.7
_ANSWER_BOX = 1.4
_ROOM_FOR_BOX = 2.5
"""These three are in ems."""
_BETWEEN_ANSWERS = "    "
_BETWEEN_KEYS = "  ·  "
_COLUMNS_SHARE = 0.95
_MOST_COLUMNS = 3
_LEAST_COLUMN = 15
"""In ems, unless the questions are shorter."""


def title_of(lesson: Lesson, words: Words) -> str:
    """The heading of a page that teaches this."""
    titles = {
        Spelling: words.spell_title,
        Multiples: words.multiples_title,
        Succession: words.sequence_title,
        Quiz: words.quiz_title,
    }
    return titles[type(lesson)]


def task_of(lesson: Lesson, words: Words) -> str:
    """What the solver is to do. It never gives away a word."""
    match lesson:
        case Spelling():
            return words.spell
        case Multiples():
            task = words.multiples.replace("{number}", str(lesson.number))
        case Succession():
            task = words.sequence
        case Quiz():
            return words.quiz
    terms = summary_of(lesson).replace(" ", "\N{NO-BREAK SPACE}")
    return task.replace("{sequence}", isolate_name(terms, task))


def summary_of(lesson: Lesson) -> str:
    """A lesson in a few words: its word, its first terms or its first question."""
    terms: Sequence[str]
    match lesson:
        case Spelling():
            return lesson.word
        case Multiples():
            terms = [*(str(lesson.number * factor) for factor in (1, 2, 3)), "…"]
        case Succession():
            terms = _terms_to_print(lesson)
        case Quiz():
            first, *others = lesson.questions
            return f"{first.text} …" if others else first.text
    between = "; " if any("," in term for term in terms) else ", "
    return between.join(terms)


def _terms_to_print(sequence: Succession) -> Sequence[str]:
    """The terms that a task shows. A long count in equal steps is told by its first three and its last."""
    terms = sequence.terms
    if sequence.shown:
        return [*terms[: sequence.shown], "…"]
    if len(terms) > _MOST_TERMS_OF_A_COUNT and step_of(terms) is not None:
        return [*terms[:3], "…", terms[-1]]
    return terms


def above_maze(lesson: Lesson, words: Words, style: TextStyle, frame: Frame, clue: str = "") -> Block:
    """The lesson's task, and any clue to its word."""
    task = Paragraph(task_of(lesson, words), replace(style, weight=BOLD), max_height=frame.height / 6, setting=_SETTING)
    hint = Paragraph(clue and f"{words.clue} {clue}".strip(), style, max_height=frame.height / 6, setting=_SETTING)
    return Together([task, hint, Space(ems=0.4)])


def under_maze(lesson: Lesson, words: Words, style: TextStyle) -> Block:
    """The boxes for a word, or a quiz's questions."""
    if isinstance(lesson, Spelling):
        return Together([Space(ems=0.6), _LetterBoxes(lesson.word, style)])
    if isinstance(lesson, Quiz):
        return Together([Space(ems=0.6), _Questions(lesson, words.letters, style)])
    return Space()


def on_a_screen(lesson: Lesson, words: Words, frame: Frame, clue: str) -> list[Block]:
    """The task and any questions, which stand together where there is nothing to write in."""
    task = above_maze(lesson, words, BODY, frame, clue)
    return [task, under_maze(lesson, words, BODY)] if isinstance(lesson, Quiz) else [task]


def answer_of(lesson: Lesson, words: Words, frame: Frame, practice: Sequence[Exercise]) -> Block:
    """What a key says over its maze: the word, the right answers, or the rule and the answers to its practice."""
    answer = summary_of(lesson)
    if isinstance(lesson, Quiz):
        rights = (_answers(lesson, question, words.letters)[question.right] for question in lesson.questions)
        labels = (lesson.label(place + 1, words.letters) for place in range(len(lesson.questions)))
        answer = _BETWEEN_KEYS.join(f"{label}: {right}" for label, right in zip(labels, rights, strict=True))
    elif practice:
        answer += "\n" + _BETWEEN_KEYS.join(exercise.with_answer for exercise in practice)
    style = LABEL if isinstance(lesson, Spelling) else SMALL
    return Paragraph(answer, style, max_height=frame.height / 4, setting=_SETTING)


def _answers(quiz: Quiz, question: Question, letters: str) -> list[str]:
    """A question's answers, each after its letter if letters stand for them."""
    if quiz.has_short_answers:
        return list(question.answers)
    return [f"{letter}) {answer}" for letter, answer in zip(letters, question.answers, strict=False)]


@dataclass(frozen=True)
class _LetterBoxes:
    """A row of empty boxes in the middle of the frame, one for each letter of a word."""

    word: str
    style: TextStyle

    def fit(self, frame: Frame) -> Fit:
        starts = []
        length = 0.0
        for letter in graphemes(self.word):
            if not letter.isspace():
                starts.append(length)
            length += _SPACE_BETWEEN_WORDS if letter.isspace() else _BOX_PITCH
        side = min(_BOX * frame.scale.size(self.style), frame.width / length, frame.height / 7)
        line = Paint(frame.scale.colour, max(_BOX_LINE * side, FINE_LINE))
        left = (frame.width - (length - _BOX_PITCH + 1) * side) / 2
        boxes = [Box(left + start * side, 0, side, side).inset(line.width / 2) for start in starts]
        shapes = [Shape(paths.rectangle(box, _BOX_ROUNDING * side), line) for box in boxes]
        return Fit(side, lambda place: place.in_direction_of(self.word).put(shapes))


@dataclass(frozen=True)
class _Questions:
    """A quiz's questions, in columns if the frame is wide enough, in type that leaves room for the maze."""

    quiz: Quiz
    letters: str
    style: TextStyle

    def fit(self, frame: Frame) -> Fit:
        scale = frame.scale
        endless = replace(frame, box=replace(frame.box, height=math.inf))
        for size in smaller_sizes(scale.size(self.style), scale.least):
            fit = self._in_columns(replace(BODY, ratio=size / scale.body, leading=1.25), frame).fit(endless)
            if fit.height <= _MOST_FOR_QUESTIONS * frame.height:
                break
        frame.require(height=fit.height)
        return fit

    def _in_columns(self, style: TextStyle, frame: Frame) -> Block:
        size = frame.scale.size(style)
        widest = max(frame.scale.text(text, replace(style, weight=MEDIUM)).span for text in self._texts())
        beside_text = (_QUESTION_INDENT + _ROOM_FOR_BOX) * size
        least_column = min(widest + beside_text, _LEAST_COLUMN * size)
        count = max(min(int(_COLUMNS_SHARE * frame.width / least_column), _MOST_COLUMNS, len(self.quiz.questions)), 1)
        share = _COLUMNS_SHARE / count if count > 1 else 1
        width = min(share * frame.width - beside_text, widest + TOLERANCE)
        blocks = [self._question(place, style, frame, width) for place in range(len(self.quiz.questions))]
        rows = math.ceil(len(blocks) / count)
        columns = [Together(blocks[column * rows : (column + 1) * rows]) for column in range(count)]
        return SideBySide(columns, [share] * count)

    def _texts(self) -> Iterator[str]:
        """Each line that would be printed, if there were room."""
        for question in self.quiz.questions:
            yield question.text
            if not self.quiz.has_short_answers:
                yield _BETWEEN_ANSWERS.join(_answers(self.quiz, question, self.letters))

    def _question(self, place: int, style: TextStyle, frame: Frame, width: float) -> Block:
        """A question whose text has this width, over any answers that are too long to stand in the maze."""
        question = self.quiz.questions[place]
        lines = [Paragraph(question.text, replace(style, weight=MEDIUM), setting=_SETTING)]
        if not self.quiz.has_short_answers:
            answers = _answers(self.quiz, question, self.letters)
            in_a_row = _BETWEEN_ANSWERS.join(answers)
            rows = [in_a_row] if frame.scale.text(in_a_row, style).span <= width else answers
            lines += (Paragraph(row, style, setting=_SETTING) for row in rows)
        text = Together([*lines, Space(0.6 * frame.scale.size(style))])
        return _Labelled(self.quiz.label(place + 1, self.letters), style, text, width)


@dataclass(frozen=True)
class _Labelled:
    """A question between its label, which is on a dark disc as at its fork, and a box for its answer."""

    label: str
    style: TextStyle
    block: Block
    width: float
    """That of the block."""

    def fit(self, frame: Frame) -> Fit:
        size = frame.scale.size(self.style)
        indent = _QUESTION_INDENT * size
        frame.require(width=indent + (_ROOM_FOR_BOX + 1) * size)
        fit = Indented(self.block, indent, end=frame.width - indent - self.width).fit(frame)
        return fit._replace(draw=partial(self._draw, fit, size))

    def _draw(self, fit: Fit, size: float, frame: Frame) -> list[Item]:
        radius = 0.62 * size
        centre = radius, (leading_for("", self.style.leading) - DESCENT - CAPITAL / 2) * size
        style = replace(self.style, weight=BOLD, colour="#ffffff")
        label = frame.scale.text(self.label, style).at_size(0.85 * size)
        label = replace(label, at=(centre[0], centre[1] + CAPITAL * label.size / 2), align="centre")
        marks: list[Text | Shape] = [Shape(paths.circle(centre, radius), Paint(frame.scale.colour)), label]
        height = _ANSWER_BOX * size
        box = Box((_QUESTION_INDENT + 0.5) * size + self.width, centre[1] - height / 2, 1.3 * height, height)
        marks.append(Shape(paths.rectangle(box, _BOX_ROUNDING * height), Paint(frame.scale.colour, FINE_LINE)))
        return [*frame.put(marks), *fit.draw(frame)]
