"""Numbered tasks, each with room for its answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import BeforeValidator, Field

from tileart.drawing.fonts import BOLD
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.units import Length
from tileart.runtime.errors import about
from tileart.runtime.options import Lines, Options
from tileart.text.direction import starts_at_right
from tileart.typeset.blocks import Space
from tileart.typeset.frames import TOLERANCE, Block, Fit, Frame, NoRoom
from tileart.typeset.lines import DESCENT, leading_for, with_direction
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import BODY

_QUESTION = replace(BODY, ratio=1.05)
_NUMBER = replace(_QUESTION, weight=BOLD)
_INDENT = 8.0
"""The room for a task's number."""
_RULED = 9.0
"""From one ruled line to the next."""
_USUAL_LINES = 3
_ABOVE_BOX = 3.0
_BOX_ROUNDING = 2.0
_BETWEEN_TASKS = 7.0
_RULE = Paint("#8c8c8c", 0.28)


class WrittenTask(Options):
    """One entry of `tasks`."""

    bare_word = True

    text: Lines = Field(description="The question.")
    lines: int | None = Field(
        None, ge=0, le=100, description="Ruled lines for the answer. Default: 3, unless it has a box."
    )
    box: Length = Field(0.0, description="The height of a frame to draw in.")


Tasks = Annotated[
    tuple[WrittenTask, ...],
    Field(max_length=200),
    BeforeValidator(lambda value: [*filter(str.strip, value.splitlines())] if isinstance(value, str) else value),
]
TASKS = "Numbered tasks with room for answers, on a page of their own."


def task_blocks(tasks: Sequence[WrittenTask]) -> list[Block]:
    """The tasks, numbered from 1, with space between them."""
    blocks: list[Block] = []
    for number, task in enumerate(tasks, start=1):
        blocks += [_NumberedTask(number, task), Space(_BETWEEN_TASKS)]
    return blocks


@dataclass(frozen=True)
class _NumberedTask:
    """A question and the room for its answer, on one page. An answer that asks for more than a page gets one."""

    number: int
    task: WrittenTask

    def fit(self, frame: Frame) -> Fit:
        # A task runs in the direction of its own words, whatever the page's.
        from_right = starts_at_right(self.task.text)
        width = frame.width - _INDENT
        with about("product", "tasks", self.number - 1):
            question = Paragraph(self.task.text, _QUESTION).fit(frame.column(0, width))
            if question.rest or question.height + _ABOVE_BOX > frame.height:
                raise NoRoom("this task does not fit a page", "Shorten it, or use a larger page.")
        answer, height = self._answer(frame, top=question.height)

        label = frame.scale.text(with_direction(f"{self.number}.", from_right), _NUMBER)
        label = label.translate(down=(leading_for(self.task.text, _QUESTION.leading) - DESCENT) * label.size)

        def draw(place: Frame) -> list[Item]:
            place = place.in_direction_of(self.task.text)
            words = question.draw(place.less(start=_INDENT))
            return [*place.put([label.within(_INDENT - 1)]), *words, *place.put(answer)]

        return Fit(height, draw)

    def _answer(self, frame: Frame, top: float) -> tuple[list[Shape], float]:
        """The box and the ruled lines from this level down, and the level at which they end."""
        box_height = self.task.box
        lines = self.task.lines
        if lines is None:
            lines = 0 if box_height else _USUAL_LINES
        room = frame.height - top - _ABOVE_BOX
        if box_height + lines * _RULED > room + TOLERANCE:
            if not frame.is_fresh_page:
                raise frame.no_room()
            box_height = min(box_height, room)
            lines = min(lines, int((room - box_height) / _RULED))

        shapes = []
        if box_height:
            box = Box(_INDENT, top + _ABOVE_BOX, frame.width - _INDENT, box_height)
            shapes.append(Shape(paths.rectangle(box, min(_BOX_ROUNDING, box_height / 2)), _RULE))
            top = box.bottom
        for _ in range(lines):
            top += _RULED
            shapes.append(Shape(paths.polyline((_INDENT, top), (frame.width, top)), _RULE))
        return shapes, top
