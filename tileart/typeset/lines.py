"""Fitting text to its place: breaking it into lines, and stacking them.

Text is measured by its ink, and never set below its least size. What does not fit on a line at that size wraps.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tileart.drawing.pages import Align, Text
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import turn, xy
from tileart.text.direction import LEFT_TO_RIGHT_MARK, RIGHT_TO_LEFT_MARK, starts_at_right
from tileart.text.shaping import graphemes, needs_shaping

CAPITAL = 0.72
"""The height of a capital letter, in ems."""
DESCENT = 0.35
"""The room that a line has below its baseline, in ems."""
_SHAPED_LEADING = 1.5
_BETWEEN_LINES = 0.06
"""The least room between the ink of two lines, in ems."""
_SHRINK_STEP = 0.95
_JOINED_WORDS = re.compile(r"[\S\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]+")
_LONGEST_WORD = 30
"""Type shrinks to keep a word whole, unless it has this many letters and so is hardly a word."""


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
    text = text.at_size(text.size)
    leading = leading_for(text.text, leading)
    unwrapped = _unwrapped_size(text, width)
    largest = min(max(unwrapped, smallest), text.size)
    for size in smaller_sizes(largest, text.least):
        smaller = text.at_size(size)
        if size <= unwrapped:
            lines = _one_under_another(smaller, text.text.split("\n"), width, leading)
        elif _splits_a_word(smaller, width):
            continue
        else:
            lines = _one_under_another(smaller, _wrap(smaller, width), width, leading)
        if depth(lines) + leading * size <= max_height + 1e-9:
            break
    return lines


def leading_for(words: str, usual: float) -> float:
    """From one baseline to the next, in ems. Arabic and Indic letters reach further up and down, and need more."""
    return max(usual, _SHAPED_LEADING) if needs_shaping(words) else usual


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
    """Put as many words on each line as fit."""
    lines: list[str] = []
    for word in _words(paragraph, fits):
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


def _words(paragraph: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """What a line may not break. No-break spaces join words, as long as they fit on one line."""
    for joined in _JOINED_WORDS.findall(paragraph):
        words = joined.split()
        yield from [joined] if len(words) > 1 and fits(joined) else words


def cut_short(text: Text, width: float) -> Text:
    """The text on one line. If it cannot shrink enough, its end gives way to an ellipsis."""
    if not text.fits(width):
        smallest = text.at_size(text.least)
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
    needed = (upper.ink_in_ems.bottom - lower.ink_in_ems.top + _BETWEEN_LINES for upper, lower in pairwise(lines))
    return max([leading, *needed])


def _one_under_another(style: Text, words: Sequence[str], width: float, leading: float) -> list[Text]:
    """A line for each of `words`. An empty one only takes its room."""
    lines = [replace(style, text=line) for line in words]
    step = _baselines_apart(lines, leading) * style.size
    # The style may be turned, and then so is the way down.
    down = 1j * step * turn(style.degrees)
    return [line.translate(*xy(number * down)).within(width) for number, line in enumerate(lines) if line.text]


def depth(lines: Sequence[Text]) -> float:
    """From the first of these upright lines' baselines to the last."""
    return lines[-1].at[1] - lines[0].at[1] if lines else 0.0


def under(lines: Sequence[Text], top: float) -> list[Text]:
    """Upright lines, moved down together if their ink reaches above this level."""
    excess = max(top - lines[0].ink.top, 0) if lines else 0
    return [line.translate(down=excess) for line in lines]


def _unwrapped_size(text: Text, width: float) -> float:
    """The largest size, up to its own, at which each of the text's own lines fits the width."""
    widest = max(replace(text, text=line).span for line in text.text.split("\n"))
    return text.size if widest <= max(width, 0) else text.size * width / widest


def mirror_image(line: Text, area: Box) -> Text:
    """An upright line in the place that mirrors its own across the area's middle."""
    opposite: dict[str, Align] = {"left": "right", "centre": "centre", "right": "left"}
    at = area.left + area.right - line.at[0], line.at[1]
    mirror = replace(line, at=at, align=opposite[line.align])
    return mirror.inside(replace(mirror.ink, left=area.left, width=area.width))
