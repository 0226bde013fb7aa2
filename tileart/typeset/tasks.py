"""Numbered tasks, each with room for its answer."""

import math
from collections.abc import Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field

from tileart.drawing.colours import Colour
from tileart.drawing.fonts import Font
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.units import Length
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import Lines, Options
from tileart.text.direction import starts_at_right
from tileart.typeset.lines import flush, paragraph, under, with_direction

_SIZE, _LEADING, _RULED, _INDENT = 3.9, 5.4, 9.0, 8.0
_RULE = Paint("#8c8c8c", 0.28)


class Task(Options):
    bare_word = True

    text: Lines = Field(description="The question.")
    lines: int | None = Field(
        None, ge=0, le=100, description="Ruled lines for the answer. Default: 3, unless it has a box."
    )
    box: Length = Field(0.0, description="The height of a frame to draw in.")


Tasks = Annotated[
    tuple[Task, ...],
    Field(max_length=200),
    BeforeValidator(lambda value: [*filter(str.strip, value.splitlines())] if isinstance(value, str) else value),
]
TASKS = "Numbered tasks with room for answers, on a page of their own."


def task_pages(tasks: Sequence[Task], area: Box, font: Font, bold: Font, colour: Colour) -> list[list[Item]]:
    """What goes in this area on each page. A task stays in one piece, and its answer gets no more than a page."""
    pages: list[list[Item]] = []
    top = math.inf
    for number, task in enumerate(tasks, start=1):
        from_right = starts_at_right(task.text)
        body = area.less(right=_INDENT) if from_right else area.less(left=_INDENT)
        with about("product", "tasks", number - 1):
            # The lines are set from level 0, and moved down once their page is known.
            question = Text(task.text, (body.left, _SIZE), _SIZE, colour, font)
            lines = under(paragraph(question, body.width, _LEADING / _SIZE), 0)
            height = lines[-1].at[1] + _LEADING - _SIZE if lines else 0
            if (room := area.height - height - 3) < 0:
                raise ConfigError("this task does not fit a page", "Shorten it, or use a larger page.")
        box = min(task.box, room)
        rules = min(3 * (not box) if task.lines is None else task.lines, int((room - box) / _RULED))
        if top + height + 3 + box + rules * _RULED > area.bottom + 1e-6:
            pages.append([])
            top = area.top
        baseline = top + (lines[0].at[1] if lines else _SIZE)
        label = Text(with_direction(f"{number}.", from_right), (area.left, baseline), _SIZE, colour, bold)
        pages[-1].append(flush(label.within(_INDENT - 1), area))
        pages[-1] += (flush(line.moved(down=top), body) for line in lines)
        top += height
        if box:
            pages[-1].append(Shape(paths.rectangle(Box(body.left, top + 3, body.width, box), min(2, box / 2)), _RULE))
            top += box + 3
        for _ in range(rules):
            top += _RULED
            pages[-1].append(Shape(paths.polyline((body.left, top), (body.right, top)), _RULE))
        top += 7
    return pages
