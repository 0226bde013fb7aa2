"""The caption over each puzzle: its name, its level as pips, and a note such as the page of its answer."""

import math
from dataclasses import dataclass, replace

from tileart.drawing.colours import Colour
from tileart.drawing.pages import Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.products.kdp import FINE_LINE
from tileart.runtime.errors import about
from tileart.typeset.frames import Fit, Frame, NoRoom
from tileart.typeset.lines import shrink_or_wrap, with_direction
from tileart.typeset.scale import BODY_SIZE, LABEL, NOTE, SMALL, TypeScale

LEAST_PUZZLE = 12.0
"""The least width and height that are left for a puzzle, in millimetres."""
_BELOW = 2.8 / BODY_SIZE
"""From a caption's last baseline to its puzzle, in ems."""
_SPACE = 3.0
_PIPS = 5
_PIP = 0.8
"""In ems of the level's name."""
_PIP_PITCH = 1.25
_PIP_LINE = 0.11
"""Both are shares of a pip's size."""
_BETWEEN_ROWS = 0.2
_MOST_FOR_NOTE = 0.55
"""A note that would take more than this share of the line gives way to its short form."""

_Row = list[Text]
"""The texts of one line, placed along it, with their baseline at level 0."""


@dataclass(frozen=True)
class Caption:
    """A block of words over one puzzle: on one line if they are legible there, and otherwise on as many as they need.

    Any of the words may be empty.
    """

    name: str
    level: str = ""
    grade: float = 0
    """From 1 to 10, which the pips after `level` show. With 0 there are none."""
    note: str = ""
    """At the line's far end, in small type."""
    short_note: str = ""

    @staticmethod
    def usual_height(scale: TypeScale) -> float:
        """The room that a caption of one line takes."""
        return (1 + _BELOW) * scale.size(LABEL)

    def fit(self, frame: Frame) -> Fit:
        scale = frame.scale
        name = scale.text(with_direction(self.name, frame.from_right), LABEL)
        level = scale.text(self.level, SMALL)
        note = scale.text(self.note, NOTE)
        pip_size = _PIP * level.size
        room_for_pips = _PIPS * _PIP_PITCH * pip_size + _SPACE / 2 if self.grade else 0
        width = frame.width - room_for_pips
        if self.short_note and note.span > _MOST_FOR_NOTE * width:
            note = scale.text(self.short_note, NOTE)
        with about("product", "words"):
            texts = _stack_rows(_break_into_rows(name, level, note, width), scale)
        items: list[Text | Shape] = [*texts]
        if self.grade:
            items = _with_pips(texts, pips(self.grade, pip_size, scale.colour), room_for_pips, name.size)

        last_baseline = texts[-1].at[1] if texts else name.size
        height = last_baseline + _BELOW * name.size
        if min(frame.width, frame.height - height) < LEAST_PUZZLE:
            raise NoRoom(
                f"the heading and the caption '{self.name}' leave no room for its puzzle",
                "Put fewer on a page, shorten the words, or use a smaller margin or a larger page.",
                setting=("product",),
            )
        return Fit(height, lambda place: place.put(items))


def pips(grade: float, size: float, colour: Colour) -> list[Shape]:
    """Five rings of this size in a row from the origin, on its line. Half of one is filled for each whole grade."""
    halves = math.floor(grade + 0.5)
    line = max(_PIP_LINE * size, FINE_LINE)
    radius = (size - line) / 2
    shapes = []
    for number in range(_PIPS):
        centre = (_PIP_PITCH * number + 0.5) * size, -size / 2
        if halves >= 2 * number + 2:
            shapes.append(Shape(paths.circle(centre, radius), Paint(colour)))
        elif halves == 2 * number + 1:
            shapes.append(Shape((*paths.arc(centre, radius, 90, 270), paths.CLOSE), Paint(colour)))
        shapes.append(Shape(paths.circle(centre, radius), Paint(colour, line)))
    return shapes


def _with_pips(texts: list[Text], shapes: list[Shape], room: float, baseline: float) -> list[Text | Shape]:
    """The texts with pips after the last that starts its line or follows on. A note at the far end moves up to suit."""
    from_start = [text for text in texts if text.align != "right"]
    at = (from_start[-1].ink.right + _SPACE / 2, from_start[-1].at[1]) if from_start else (0, baseline)
    notes = [text.translate(right=room) for text in texts if text.align == "right"]
    return [*from_start, *(shape.place(at) for shape in shapes), *notes]


def _stack_rows(rows: list[_Row], scale: TypeScale) -> list[Text]:
    """Set each row under the last, and lower still if it has tall letters."""
    texts: list[Text] = []
    top = 0.0
    baseline = scale.size(LABEL)
    for row in filter(None, rows):
        inks = [text.ink for text in row]
        baseline = max(baseline, top - min(ink.top for ink in inks))
        texts += (text.translate(down=baseline) for text in row)
        top = baseline + max(ink.bottom for ink in inks) + _BETWEEN_ROWS
        baseline += scale.line_height(NOTE)
    return texts


def _break_into_rows(name: Text, level: Text, note: Text, width: float) -> list[_Row]:
    """As few rows as keep the name at least as large as the note."""
    smallest = note.size
    if row := _one_row([name, level], note, width, smallest):
        return [row]
    # A note shrinks further than a name, since a code is best kept whole.
    note_rows = _own_rows(note, width, smallest=0)
    if row := _one_row([name, level], None, width, smallest):
        return [row, *note_rows]
    name_rows = _own_rows(name, width, smallest)
    level = level.at_size(smallest)
    if row := _one_row([level], note, width, smallest):
        return [*name_rows, row]
    return [*name_rows, *_own_rows(level, width, smallest=0), *note_rows]


def _own_rows(text: Text, width: float, smallest: float) -> list[_Row]:
    """A row for each line of the text."""
    return [[line.translate(down=-line.at[1])] for line in shrink_or_wrap(text, width, smallest)]


def _one_row(texts: list[Text], note: Text | None, width: float, smallest: float) -> _Row:
    """The texts side by side and the note at the far end, or nothing if the texts would be smaller than `smallest`."""
    far_end: _Row = []
    if note and note.text:
        if note.span > width:
            return []
        far_end = [replace(note, at=(width, 0), align="right").within(width)]
        width -= note.span + _SPACE
    texts = [text for text in texts if text.text]
    if not texts:
        return far_end

    room = width - _SPACE * (len(texts) - 1)
    needed = sum(text.span for text in texts)
    share = 1 if needed <= room else room / max(needed, 1e-9)
    if share * texts[0].size < smallest - 1e-9:
        return []
    row = []
    start = 0.0
    for text in texts:
        smaller = text.at_size(share * text.size)
        row.append(smaller.translate(right=start).within(smaller.span))
        start += smaller.span + _SPACE
    return row + far_end
