"""Fitting text to its place: breaking it into lines, and stacking them.

Text is measured by its ink, and never set below its least size. What does not fit on a line wraps, and what does not
fit its place even then is refused.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.fonts import Font
from tileart.drawing.pages import LEAST_TYPE, SHARE_BEFORE, Align, Text, no_room_for
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import turn, xy
from tileart.text.direction import LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK, starts_at_right
from tileart.text.shaping import graphemes, needs_shaping

CAPITAL = 0.72
"""The height of a capital letter, in ems."""
ASCENT = 0.8
"""The room that a line has above its baseline, in ems. Taller ink, such as an accent on a capital, moves it down."""
DESCENT = 0.35
"""The room that a line has below its baseline, in ems."""
_SHAPED_LEADING = 1.5
_BETWEEN_LINES = 0.06
"""The least room between the ink of two lines, in ems."""
_SHRINK_STEP = 0.95
_LEAST_UNWRAPPED = 0.6
"""A heading shrinks to this share of its size before it wraps."""
_WRAPPED = 0.7
"""The share of its size at which a heading that wraps is given room."""
_LONGEST_WORD = 30
"""Type shrinks to keep a word whole, unless it has this many letters and so is hardly a word."""


def with_direction(text: str, from_right: bool) -> str:
    """The text, marked to run in this direction if its first letter would make it run in the other."""
    if not text or starts_at_right(text) == from_right:
        return text
    return (RIGHT_TO_LEFT_MARK if from_right else LEFT_TO_RIGHT_MARK) + text


def left_to_right_after(label: str, code: str) -> str:
    """A label and then a code, whose digits and letters keep their order after a label that is read from the right."""
    mark = LEFT_TO_RIGHT_MARK if starts_at_right(label) else ""
    return f"{label} {mark}{code}".strip()


def _wrap(text: Text, width: float) -> list[str]:
    """Lines no wider than `width`. They break where the text does, at spaces, or within a word that is too long."""

    def fits(line: str) -> bool:
        return replace(text, text=line).span <= width + 1e-9

    lines = []
    for paragraph in text.text.splitlines():
        # A line that happens to start with a foreign word must still run as its paragraph does.
        from_right = starts_at_right(paragraph)
        lines += [with_direction(line, from_right) for line in _fill_lines(paragraph, fits) or [""]]
    return lines


def _fill_lines(paragraph: str, fits: Callable[[str], bool]) -> list[str]:
    lines: list[str] = []
    for word in paragraph.split():
        if lines and fits(f"{lines[-1]} {word}"):
            lines[-1] += f" {word}"
        elif fits(word):
            lines.append(word)
        else:
            lines.append("")
            for letter in graphemes(word):
                if lines[-1] and not fits(lines[-1] + letter):
                    lines.append("")
                lines[-1] += letter
    return lines


def cut_short(text: Text, width: float) -> Text:
    """The text on one line. If it cannot shrink enough, its end gives way to an ellipsis."""
    if not text.fits(width):
        smallest = text.sized(text.least)
        first_line = _wrap(smallest, width - smallest.size)[0]  # an ellipsis is under an em wide
        text = replace(smallest, text=first_line.rstrip(",:;") + "…")
    return text.within(width)


def smaller_sizes(size: float, least: float) -> Iterator[float]:
    """This size of type, and then smaller ones step by step, down to the least."""
    while size > least:
        yield size
        size *= _SHRINK_STEP
    yield least


def _splits_a_word(text: Text, width: float) -> bool:
    """Whether wrapping would break a word that smaller type might keep whole."""
    words = (word for word in text.text.split() if len(word) < _LONGEST_WORD)
    return text.size > text.least and any(replace(text, text=word).span > width for word in words)


def _baselines_apart(lines: Sequence[Text], leading: float) -> float:
    """The leading in ems, widened if a line's tails would touch the accents of the next."""
    needed = (upper.ems.bottom - lower.ems.top + _BETWEEN_LINES for upper, lower in pairwise(lines))
    return max([leading, *needed])


def _heading_leading(text: str) -> float:
    """From one baseline of a heading to the next, in ems. Arabic and Indic letters reach further up and down."""
    return 1.5 if needs_shaping(text) else 1.2


def paragraph(text: Text, width: float, leading: float = 1.2) -> list[Text]:
    """The text at its own size, wrapped to this width. Its lines run down from `at`, as far as they need."""
    text = text.sized(text.size)
    return _one_under_another(text, _wrap(text, width), width, leading)


def _one_under_another(style: Text, words: Sequence[str], width: float, leading: float) -> list[Text]:
    """A line for each of `words`. An empty one only takes its room."""
    lines = [replace(style, text=line) for line in words]
    step = _baselines_apart(lines, leading) * style.size
    # The style may be turned, and then so is the way down.
    down = 1j * step * turn(style.degrees)
    return [line.moved(*xy(number * down)).within(width) for number, line in enumerate(lines) if line.text]


def shrink_or_wrap(
    text: Text, width: float, smallest: float = 0, leading: float = 1.2, max_height: float = math.inf
) -> list[Text]:
    """Fit text to a width, and return its lines, which run down from `at`. All shrinking to fit is done here.

    1. It keeps its own line breaks and no others, if it can at the size `smallest` or larger.
    2. Otherwise it wraps at that size.
    3. It shrinks further to keep a word whole, or for its lines to take no more than `max_height`.
    4. At its least size, it takes as many lines as it needs.
    """
    if not text.text:
        return []
    text = text.sized(text.size)
    leading = leading_for(text.text, leading)
    unwrapped = _unwrapped_size(text, width)
    largest = min(max(unwrapped, smallest), text.size)
    for size in smaller_sizes(largest, text.least):
        smaller = text.sized(size)
        if size <= unwrapped:
            lines = _one_under_another(smaller, text.text.split("\n"), width, leading)
        elif _splits_a_word(smaller, width):
            continue
        else:
            lines = paragraph(smaller, width, leading)
        if depth(lines) + leading * size <= max_height + 1e-9:
            break
    return lines


def leading_for(words: str, usual: float) -> float:
    """From one baseline to the next, in ems. Arabic and Indic letters reach further up and down, and need more."""
    return max(usual, _SHAPED_LEADING) if needs_shaping(words) else usual


def depth(lines: Sequence[Text]) -> float:
    """From the first of these upright lines' baselines to the last."""
    return lines[-1].at[1] - lines[0].at[1] if lines else 0.0


def under(lines: Sequence[Text], top: float) -> list[Text]:
    """Upright lines, moved down together if their ink reaches above this level."""
    excess = max(top - lines[0].ink.top, 0) if lines else 0
    return [line.moved(down=excess) for line in lines]


def _unwrapped_size(heading: Text, width: float) -> float:
    """The largest size, up to its own, at which each of the heading's own lines fits the width."""
    widest = max(replace(heading, text=line).span for line in heading.text.split("\n"))
    return heading.size if widest <= width else heading.size * width / widest


def further_room(heading: Text, area: Box) -> float:
    """The room to give a heading's further lines.

    That is what they ask for, up to a sixth of the area's height, or more if they need more at their least size.
    """
    heading = heading.sized(heading.size)
    leading = _heading_leading(heading.text)
    if _unwrapped_size(heading, area.width) >= max(_LEAST_UNWRAPPED * heading.size, heading.least):
        asked = heading.text.count("\n") * leading * heading.size
    else:
        asked = depth(paragraph(heading.sized(_WRAPPED * heading.size), area.width, leading))
    needed = depth(paragraph(heading.sized(heading.least), area.width, leading))
    return max(min(asked, area.height / 6), needed)


def stacked(heading: Text, width: float, drop: float, remedy: str = "") -> list[Text]:
    """An upright heading's lines in one size: the largest that fits `width`, and ends within `drop` below `at`.

    It wraps rather than shrink by much. If it has several lines, the tops of the first one's capitals stay where a
    single line at full size would have them. If no size fits, the job is refused with this remedy.
    """
    heading = heading.sized(heading.size)
    if not heading.text.strip():
        return [heading]
    lines = _unwrapped_lines(heading, width, drop)
    if not lines or lines[0].size < _LEAST_UNWRAPPED * heading.size:
        lines = max(lines, _wrapped_lines(heading, width, drop), key=lambda way: way[0].size if way else 0)
    if not lines:
        raise no_room_for(heading, width, remedy)
    return under(lines, heading.at[1] - ASCENT * heading.size)


def _raised_to(heading: Text, size: float) -> Text:
    """The heading at a smaller size, with the tops of its capitals where they were."""
    return heading.sized(size).moved(down=CAPITAL * (size - heading.size))


def _unwrapped_lines(heading: Text, width: float, drop: float) -> list[Text]:
    """The heading with only its own line breaks, or nothing if it would have to be too small."""
    words = heading.text.split("\n")
    leading = _baselines_apart([replace(heading, text=line) for line in words], _heading_leading(heading.text))
    tallest = (CAPITAL * heading.size + drop) / (CAPITAL + leading * (len(words) - 1))
    size = min(tallest, _unwrapped_size(heading, width))
    if size < heading.least - 1e-9:
        return []
    first = _raised_to(heading, size) if len(words) > 1 else heading.sized(size)
    return _one_under_another(first, words, width, leading)


def _wrapped_lines(heading: Text, width: float, drop: float) -> list[Text]:
    """The heading wrapped at the largest size that fits, or nothing if none does."""
    for smaller in map(heading.sized, smaller_sizes(heading.size, heading.least)):
        if _splits_a_word(smaller, width):
            continue
        lines = paragraph(_raised_to(heading, smaller.size), width, _heading_leading(heading.text))
        if lines and lines[-1].at[1] <= heading.at[1] + drop + 1e-9:
            return lines
    return []


def mirror_image(line: Text, area: Box) -> Text:
    """An upright line in the place that mirrors its own across the area's middle."""
    opposite: dict[str, Align] = {"left": "right", "centre": "centre", "right": "left"}
    at = area.left + area.right - line.at[0], line.at[1]
    mirror = replace(line, at=at, align=opposite[line.align])
    return mirror.inside(replace(mirror.ink, left=area.left, width=area.width))


def flush(line: Text, area: Box) -> Text:
    """A line that was set against the area's left side, moved to its right side if it is read from there."""
    return mirror_image(line.moved(right=area.left - line.at[0]), area) if starts_at_right(line.text) else line


def block(
    text: str, box: Box, style: Text, leading: float = 1.4, spare: float = 0, remedy: str = ""
) -> tuple[list[Text], float]:
    """Wrapped text from the top of the box, and the level of its last baseline.

    It is in the type of `style`, or as much smaller as the box needs. At its least size it may run on below the box by
    `spare`. If that is not enough, the job is refused with this remedy.
    """
    whole = replace(style, text=text)
    leading = max(leading, 1.5) if needs_shaping(text) else leading
    x = box.left + SHARE_BEFORE[style.align] * box.width
    for smaller in map(whole.sized, smaller_sizes(whole.size, whole.least)):
        if _splits_a_word(smaller, box.width):
            continue
        first = replace(smaller, at=(x, box.top + CAPITAL * smaller.size))
        lines = under(paragraph(first, box.width, leading), box.top)
        foot = lines[-1].at[1] if lines else box.top
        if foot <= box.bottom + (spare if smaller.size <= smaller.least else 0) + 1e-9 or not lines:
            return [flush(line, box) if style.align == "left" else line for line in lines], foot
    raise no_room_for(whole, box.width, remedy)


def face(
    size: float,
    font: Font,
    colour: Colour = BLACK,
    centred: bool = False,
    spacing: float = 0,
    least: float = LEAST_TYPE,
) -> Text:
    """A style for `block`."""
    return Text("", (0, 0), max(size, least), colour, font, "centre" if centred else "left", spacing, least=least)
