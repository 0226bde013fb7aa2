"""Putting a pupil's name into a line of text, whichever way each of them is read."""

import re

from tileart.runtime.pupils import SLOT, Pupil
from tileart.text.direction import isolate_name


def with_name(text: str, pupil: Pupil | None) -> str:
    """The text with its slots filled in for this pupil, if there is one."""
    if pupil is None:
        return text
    names = {"name": isolate_name(pupil.name, text), "first": isolate_name(pupil.first, text)}
    return re.sub(SLOT, lambda slot: names[slot[1].lower()], text)
