"""A pupil's names, and the slots `{name}` and `{first}` that stand for them in a title or a mask."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

SLOT = r"(?i)\{ *(name|first) *\}"


@dataclass(frozen=True)
class Pupil:
    """Someone whose name goes on a puzzle."""

    name: str
    """The whole name, with the first name first."""
    first: str


def has_name_slot(text: str) -> bool:
    """Whether the text has `{name}` or `{first}` in it."""
    return bool(re.search(SLOT, text))


def without_name(text: str) -> str:
    """The text as it suits a whole class: `{name}’s maze` becomes `maze`."""
    return re.sub(r"(?i)\W*\{ *(name|first) *\}(['’]s)?\W*", " ", text).strip()


def unquoted_slot_as_text(value: object) -> object:
    """Turn a slot that was written without quotes back into text, since YAML reads it as a key with no value."""
    if isinstance(value, Mapping) and len(value) == 1 and not any(value.values()):
        text = f"{{{next(iter(value))}}}"
        if re.fullmatch(SLOT, text):
            return text
    return value
