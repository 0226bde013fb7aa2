"""The line over each puzzle: its name, its level, and a note such as its code."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tileart.drawing.fonts import Font
from tileart.drawing.pages import Text
from tileart.geometry.boxes import Box
from tileart.typeset.lines import mirror_image, shrink_or_wrap, under, with_direction

HEIGHT = 6.5
"""The room that a caption of one line takes."""
_NAME_SIZE = 3.7
_NOTE_SIZE = 2.6
"""A name shrinks as far as this before it takes a further line."""
_SPACE = 2.0
_BELOW = HEIGHT - _NAME_SIZE
"""From a caption's last baseline to its puzzle."""
_MOST_FOR_NOTE = 0.55
"""A note that would take more than this share of the line gives way to its short form."""
_LEADING = 1.25


class Caption(NamedTuple):
    """The words over one puzzle. Any may be empty."""

    name: str
    level: str = ""
    note: str = ""
    """At the line's far end, in small type."""
    short_note: str = ""


@dataclass(frozen=True)
class CaptionStyle:
    """The type and the direction that a page's captions share."""

    plain: Text
    """It gives the font, the colour and the least size."""
    bold: Font
    from_right: bool
    """Whether the page is read from the right, so that captions and the order of its puzzles are mirrored."""


def natural_width(caption: Caption, style: CaptionStyle) -> float:
    """The width that the caption takes on one line at full size, with its note at its shortest."""
    name, level = _name_and_level(caption, style)
    note = _note(caption.short_note or caption.note, style)
    return name.span + sum(_SPACE + text.span for text in (level, note) if text.text)


def height(caption: Caption, style: CaptionStyle, width: float) -> float:
    """The room that the caption takes above its puzzle."""
    texts = set_in(caption, style, Box(0, 0, width, 0))
    return max([HEIGHT, *(text.at[1] + _BELOW for text in texts)])


def set_in(caption: Caption, style: CaptionStyle, box: Box) -> list[Text]:
    """The caption at the top of the box: on one line if it is legible there, and otherwise on as many as it needs."""
    name, level = _name_and_level(caption, style)
    note = _note(caption.note, style)
    if note.span > _MOST_FOR_NOTE * box.width:
        note = _note(caption.short_note or caption.note, style)
    rows = _rows(name, level, note, box.width)

    texts: list[Text] = []
    top = box.top
    baseline = box.top + _NAME_SIZE
    for row in rows:
        placed = [text.moved(box.left, baseline) for text in row]
        lowered_by = max(under([text], top)[0].at[1] - baseline for text in placed)
        placed = [text.moved(down=lowered_by) for text in placed]
        texts += placed
        top = max(text.ink.bottom for text in placed) + 0.2
        baseline += lowered_by + _LEADING * _NOTE_SIZE
    return [mirror_image(text, box) for text in texts] if style.from_right else texts


def _name_and_level(caption: Caption, style: CaptionStyle) -> tuple[Text, Text]:
    plain = style.plain.sized(_NAME_SIZE)
    name = replace(plain, text=with_direction(caption.name, style.from_right), font=style.bold)
    return name, replace(plain, text=caption.level)


def _note(words: str, style: CaptionStyle) -> Text:
    return replace(style.plain.sized(_NOTE_SIZE), text=words)


def _rows(name: Text, level: Text, note: Text, width: float) -> list[list[Text]]:
    """The texts of each line, placed along it from 0 to `width`."""
    if row := _one_row([name, level], note, width):
        return [row]
    first_row = _one_row([name, level], None, width)
    if first_row:
        return [first_row, *_own_rows(note, width)]
    level = level.sized(_NOTE_SIZE)
    if last_row := _one_row([level], note, width):
        return [*_own_rows(name, width), last_row]
    return [*_own_rows(name, width), *_own_rows(level, width), *_own_rows(note, width)]


def _own_rows(text: Text, width: float) -> list[list[Text]]:
    """A row for each line of the text. A note shrinks further than a name, since a code is best kept whole."""
    smallest = _NOTE_SIZE if text.size > _NOTE_SIZE else text.least
    return [[line.moved(down=-line.at[1])] for line in shrink_or_wrap(text, width, smallest)]


def _one_row(leading: list[Text], note: Text | None, width: float) -> list[Text]:
    """These texts side by side and the note at the far end, or nothing if they would be smaller than a note."""
    leading = [text for text in leading if text.text]
    row: list[Text] = []
    if note and note.text:
        if note.span > width:
            return []
        row.append(replace(note, at=(width, 0), align="right").within(width))
        width -= note.span + _SPACE
    if not leading:
        return row
    room = width - _SPACE * (len(leading) - 1)
    scale = min(room / max(sum(text.span for text in leading), 1e-9), 1)
    if scale * leading[0].size < _NOTE_SIZE - 1e-9:
        return []
    start = 0.0
    placed = []
    for text in leading:
        smaller = text.sized(scale * text.size)
        placed.append(smaller.moved(right=start).within(smaller.span))
        start += smaller.span + _SPACE
    return [*placed, *row]
