"""Written work under a lesson's maze, so that its sheet has something to mark."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tileart.drawing.fonts import MEDIUM
from tileart.drawing.pages import Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.model.lessons import Multiples, Spelling, Succession
from tileart.model.numbers import term_at
from tileart.model.tiling import Maze
from tileart.products.handout.words import Words
from tileart.products.kdp import FINE_LINE, THINNEST_LINE
from tileart.typeset.arrangements import SideBySide
from tileart.typeset.blocks import Space, Together
from tileart.typeset.frames import Block, Fit, Frame
from tileart.typeset.lines import CAPITAL
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import TextStyle

_SETTING = ("product", "lesson")
HEIGHT = 36.0
"""About what it takes of a page, in millimetres."""
_BOX_HEIGHT = 2.0
_AFTER_BOX = 0.35
"""Both are in ems."""
_BOX_ROUNDING = 1.4
_MOST_EXERCISES = 4
_COLUMN_SHARE = 0.23
_RULED = 11.0
_SMALL_LETTER = 4.0
"""In millimetres: the room above a line to write on, and the height of its guide."""
_DASH = 0.5
_DASH_PITCH = 2.5
_SMALLER = 0.85
"""The size of its type, as a share of the task's."""


class Exercise(NamedTuple):
    """A box to fill in, and what is printed after it."""

    answer: str
    rest: str = ""

    @property
    def with_answer(self) -> str:
        return f"{self.answer} {self.rest}".strip()


def exercises(maze: Maze) -> list[Exercise]:
    """The first few multiples on the route as products, or the terms that would follow a sequence's finish."""
    lesson = maze.lesson
    if isinstance(lesson, Multiples):
        text_at = dict(maze.signs)
        passed = dict.fromkeys(int(text_at[row, column]) for row, column in maze.solution.tolist())
        products = [number for number in passed if number != lesson.number][:_MOST_EXERCISES]
        return [Exercise(str(number // lesson.number), f"× {lesson.number} = {number}") for number in products]
    if isinstance(lesson, Succession) and lesson.shown:
        places = range(len(lesson.terms), len(lesson.terms) + _MOST_EXERCISES)
        return [Exercise(term_at(lesson.terms[: lesson.shown], place)) for place in places]
    return []


def practice_block(maze: Maze, words: Words, task_style: TextStyle) -> Block:
    """Lines on which to write a word again, or a row of exercises. Some lessons have neither."""
    style = replace(task_style, ratio=_SMALLER * task_style.ratio)
    prompt_style = replace(style, weight=MEDIUM)
    blocks: list[Block] = []
    if isinstance(maze.lesson, Spelling):
        for prompt, lines in ((words.spell_again, 1), (words.spell_sentence, 2)):
            if prompt:
                blocks += [Space(ems=0.9), Paragraph(prompt, prompt_style, setting=_SETTING), *[_RuledLine()] * lines]
    elif found := exercises(maze):
        prompt = words.multiples_practice if isinstance(maze.lesson, Multiples) else words.sequence_practice
        columns = [_AnswerBox(exercise, style) for exercise in found]
        row = SideBySide(columns, [_COLUMN_SHARE] * len(columns))
        blocks += [Space(ems=0.5), Paragraph(prompt, prompt_style, setting=_SETTING), Space(ems=0.5), row]
    return Together([*blocks, Space(ems=0.8)]) if blocks else Space()


@dataclass(frozen=True)
class _RuledLine:
    """A line to write on, across the frame, under a dashed guide to the height of small letters."""

    def fit(self, frame: Frame) -> Fit:
        frame.require(height=_RULED)
        line = Shape(paths.polyline((0, _RULED), (frame.width, _RULED)), Paint(frame.scale.colour, FINE_LINE))
        level = _RULED - _SMALL_LETTER
        lefts = (_DASH_PITCH * dash for dash in range(int(frame.width / _DASH_PITCH)))
        dashes = sum((paths.polyline((left, level), (left + _DASH, level)) for left in lefts), ())
        guide = Shape(dashes, Paint(frame.scale.colour, THINNEST_LINE))
        return Fit(_RULED, lambda place: place.put([line, guide]))


@dataclass(frozen=True)
class _AnswerBox:
    """An exercise's empty box, and the rest of it. A box that stands alone is as wide as its frame."""

    exercise: Exercise
    style: TextStyle

    def fit(self, frame: Frame) -> Fit:
        size = frame.scale.size(self.style)
        height = _BOX_HEIGHT * size
        frame.require(height=height)
        width = min(1.2 * height, frame.width / 3) if self.exercise.rest else frame.width
        box = Box(0, 0, width, height).inset(FINE_LINE / 2)
        items: list[Text | Shape] = [Shape(paths.rectangle(box, _BOX_ROUNDING), Paint(frame.scale.colour, FINE_LINE))]
        if self.exercise.rest:
            left = width + _AFTER_BOX * size
            rest = frame.scale.text(self.exercise.rest, self.style).within(frame.width - left)
            items.append(replace(rest, at=(left, (height + CAPITAL * rest.size) / 2)))
        # A sum reads from the left in any script.
        return Fit(height, lambda place: replace(place, from_right=False).put(items))
