"""Millions of whole numbers as text, several times sooner than Python's own formatting gives it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Ints

_GROUP = 10_000
_UNUSED = b"\0"


def spelled(*columns: bytes | NDArray[Any]) -> bytes:
    """Rows of text, run together. A column is the same bytes in every row, or an array of numbers or of bytes."""
    return _joined([field for column in columns for field in _fields(column)])


def _joined(fields: list[NDArray[Any]]) -> bytes:
    rows = np.empty(max(field.size for field in fields if field.ndim), [("", field.dtype) for field in fields])
    for name, field in zip(rows.dtype.names or (), fields, strict=True):
        rows[name] = field
    return rows.tobytes().translate(None, _UNUSED)


def _fields(column: bytes | NDArray[Any]) -> list[NDArray[Any]]:
    """The column as arrays of a fixed width, in which bytes that are not needed are zero."""
    if isinstance(column, bytes) or column.dtype.kind == "S":
        return [np.asarray(column)]
    signs = [(column < 0) * np.uint8(ord("-"))] if column.min(initial=0) < 0 else []
    left: Ints = np.abs(column) if signs else column
    groups: list[NDArray[Any]] = []
    while left.max(initial=0) >= _GROUP:
        higher = left // _GROUP
        groups.append(_digits(bool(groups)).take(left - _GROUP * (higher - (higher > 0))))
        left = higher
    return [*signs, _digits(bool(groups)).take(left), *reversed(groups)]


@cache
def _digits(zero_is_blank: bool) -> NDArray[np.uint32]:
    """Each group of four digits without its leading zeros, and then each with them."""
    numbers, powers = np.arange(_GROUP)[:, None], np.array([1000, 100, 10, 1])
    padded = (numbers // powers % 10 + ord("0")).astype(np.uint8)
    bare = padded * (np.maximum(numbers, 0 if zero_is_blank else 1) >= powers)
    return np.concatenate([bare, padded]).view(np.uint32).ravel()


def spelled_steps(steps: Ints, numbers: Ints, words: Sequence[Sequence[bytes]], ahead: bool) -> bytes:
    """A path's numbers, each beside a word. `words` has, for each kind of step, a word for each of its numbers.

    A word goes `ahead` of its number, or else behind it. A step with no numbers has one word, which stands alone.
    """
    counts = np.array([len(own) for own in words])
    firsts, slots = counts.cumsum() - counts, counts[steps]
    places = np.arange(slots.sum()) - np.repeat(slots.cumsum() - slots - firsts[steps], slots)
    is_numbered = np.repeat(counts > 1, counts)[places]
    padded = np.zeros(len(places), dtype=numbers.dtype)
    padded[is_numbered] = numbers
    digits = [field * is_numbered for field in _fields(padded)]
    beside = np.array([word for own in words for word in own]).take(places)
    return _joined([beside, *digits] if ahead else [*digits, beside])
