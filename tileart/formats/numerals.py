"""Numbers as text, for the formats that write paths.

A poster has millions of numbers, and Python's own formatting would take most of its time. So they are formatted
by NumPy: each number is cut into groups of four digits, and each group is looked up in a table. The groups and the
words between them are laid side by side in rows of one width, padded with zero bytes, which are then deleted.
"""

from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.outlines import COMMANDS
from tileart.geometry.arrays import Ints
from tileart.geometry.paths import Path

_GROUP = 10_000
_PADDING = b"\0"
_SEGMENTS_AT_ONCE = 5000
_FEW_NUMBERS = 400
"""So few are formatted sooner by Python."""

StepWords = tuple[tuple[bytes, ...], ...]
"""For a move, a line, a curve and a close, the word that goes with each of its numbers. A close has one, alone."""


def decimal(number: float, places: int = 3) -> str:
    """The shortest spelling at this precision, never with an exponent."""
    text = f"{number:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def format_path(path: Path, words: StepWords, words_first: bool, places: int) -> str:
    """A path as `format_steps` writes one, but with numbers of one to four decimal places."""
    parts = (path[first : first + _SEGMENTS_AT_ONCE] for first in range(0, len(path), _SEGMENTS_AT_ONCE))
    return "".join([_format_segments(part, words, words_first, places) for part in parts])


def _format_segments(path: Path, words: StepWords, words_first: bool, places: int) -> str:
    points = chain.from_iterable([points for _, points in path])
    numbers = np.fromiter(chain.from_iterable(points), dtype=float)
    if len(numbers) < _FEW_NUMBERS:
        templates = _templates(words, words_first)
        rounded = numbers.round(places) + 0.0  # adding turns -0 into 0
        return "".join([templates[command] for command, _ in path]) % tuple(rounded.tolist())
    steps = np.array([COMMANDS.index(command) for command, _ in path])
    return format_steps(steps, numbers, words, words_first, places).decode()


@cache
def _templates(words: StepWords, words_first: bool) -> dict[str, str]:
    """For each command, its words with a slot for each of its numbers."""
    templates = {}
    for command, step_words in zip(COMMANDS, words, strict=True):
        slot = b"%.10g" if len(step_words) > 1 else b""
        templates[command] = b"".join(word + slot if words_first else slot + word for word in step_words).decode()
    return templates


def _decimal_columns(numbers: NDArray[Any], places: int) -> list[NDArray[Any]]:
    """The columns that spell numbers as `decimal` does: signs, whole parts and fractions."""
    units = np.rint(numbers * 10**places).astype(np.int64)
    wholes, fractions = np.divmod(np.abs(units), 10**places)
    return [np.where(units < 0, b"-", b""), wholes, _fraction_table(places)[fractions]]


@cache
def _fraction_table(places: int) -> NDArray[np.bytes_]:
    """For each fraction of so many places, the point and the digits that are needed after it."""
    return np.array([f".{fraction:0{places}}".rstrip(".0").encode() for fraction in range(10**places)])


def format_rows(*columns: bytes | NDArray[Any]) -> bytes:
    """Rows of text, run together. A column is the same bytes in every row, or an array of whole numbers or of bytes."""
    return _join_fields([field for column in columns for field in _fields(column)])


def format_steps(steps: Ints, numbers: NDArray[Any], words: StepWords, words_first: bool, places: int = 0) -> bytes:
    """A path as text: each of its numbers with a word before it or, without `words_first`, after it."""
    all_words = np.array([word for step_words in words for word in step_words])
    counts = np.array([len(step_words) for step_words in words])
    first_word_of_kind = counts.cumsum() - counts

    # The text has a row for each word of each step.
    rows_of_step = counts[steps]
    first_row_of_step = rows_of_step.cumsum() - rows_of_step
    row_to_word = np.repeat(first_word_of_kind[steps] - first_row_of_step, rows_of_step)
    word_of_row = np.arange(len(row_to_word)) + row_to_word

    has_number = np.repeat(counts > 1, counts)[word_of_row]
    number_of_row = np.zeros(len(word_of_row), dtype=numbers.dtype)
    number_of_row[has_number] = numbers
    if places:
        signs, wholes, fractions = _decimal_columns(number_of_row, places)
        digits = [signs, *(field * has_number for field in _fields(wholes)), fractions]
    else:
        digits = [field * has_number for field in _fields(number_of_row)]
    row_words = all_words.take(word_of_row)
    return _join_fields([row_words, *digits] if words_first else [*digits, row_words])


def _fields(column: bytes | NDArray[Any]) -> list[NDArray[Any]]:
    """The column as arrays of a fixed width, in which bytes that are not needed are zero."""
    if isinstance(column, bytes) or column.dtype.kind == "S":
        return [np.asarray(column)]
    signs = []
    remaining = column
    if column.min(initial=0) < 0:
        signs.append((column < 0) * np.uint8(ord("-")))
        remaining = np.abs(column)
    groups: list[NDArray[Any]] = []  # from the right
    while remaining.max(initial=0) >= _GROUP:
        higher = remaining // _GROUP
        # A group with more digits before it keeps its leading zeros, and so comes from the table's second half.
        entries = remaining - _GROUP * (higher - (higher > 0))
        groups.append(_digit_table(zero_is_blank=bool(groups)).take(entries))
        remaining = higher
    groups.append(_digit_table(zero_is_blank=bool(groups)).take(remaining))
    return [*signs, *reversed(groups)]


@cache
def _digit_table(zero_is_blank: bool) -> NDArray[np.uint32]:
    """Each group of four digits without its leading zeros, and then each with them."""
    numbers = np.arange(_GROUP)[:, None]
    powers = np.array([1000, 100, 10, 1])
    with_zeros = (numbers // powers % 10 + ord("0")).astype(np.uint8)
    is_written = numbers >= powers
    is_written[0, -1] = not zero_is_blank
    return np.concatenate([with_zeros * is_written, with_zeros]).view(np.uint32).ravel()


def _join_fields(fields: list[NDArray[Any]]) -> bytes:
    """Lay the fields side by side in rows, and delete the padding. A field of one value goes in every row."""
    count = max(field.size for field in fields if field.ndim)
    rows = np.empty(count, [("", field.dtype) for field in fields])
    for name, field in zip(rows.dtype.names or (), fields, strict=True):
        rows[name] = field
    return rows.tobytes().translate(None, _PADDING)
