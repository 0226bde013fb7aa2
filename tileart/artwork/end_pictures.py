"""The pictures at a maze's start and finish: the built-in pairs, and users' own."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import PlainValidator, ValidationInfo

from tileart.artwork import picture_of, read_art, squared
from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.boxes import Box
from tileart.model.tiles import Art
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Folder, describe, normalise_name, pick, shown_as

PAIRS = {
    "mouse": "cheese",
    "bee": "flower",
    "rocket": "planet",
    "rabbit": "carrot",
    "dog": "bone",
    "boat": "lighthouse",
    "cat": "fish",
    "bird": "nest",
    "key": "treasure",
    "monkey": "banana",
    "car": "house",
    "penguin": "igloo",
}
_NAMES = (*PAIRS, *PAIRS.values())
EndPicture = str | Art
"""A built-in picture's name, or the user's own."""
Pair = tuple[EndPicture, EndPicture]


def _pairs(value: object, info: ValidationInfo) -> tuple[Pair, ...]:
    def one(name: object) -> EndPicture:
        if not isinstance(name, str | Path):
            raise ConfigError(f"found {describe(name)}", "Name a picture, or a file.")
        if "." not in str(name):
            return pick(name, _NAMES, "picture")
        return squared(read_art((info.context or Folder()).find(name), "", must_be_square=False))

    if isinstance(value, tuple) and all(isinstance(pair, tuple) for pair in value):
        return value  # a book has read it already for one of its chapters
    if normalise_name(value) in ("true", "yes", "on", "mixed"):
        return tuple(PAIRS.items())
    if normalise_name(value) in ("false", "no", "off", "none"):
        return ()
    if isinstance(value, Mapping):
        ends = {pick(key, ("start", "finish"), "key"): name for key, name in value.items()}
        value = [ends[key] for key in ("start", "finish") if key in ends]
    elif isinstance(value, str):
        words = value.split(",") if "." in value else re.split(r"(?i)\band\b|\bto\b|\W|_", value)
        value = [word for word in words if word.strip()]
        value = [(start := pick(value[0], PAIRS, "pair")), PAIRS[start]] if len(value) == 1 else value
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ConfigError("this takes a picture for each end", "Write [START, FINISH], a pair such as mouse, or true.")
    return ((one(value[0]), one(value[1])),)


PairsValue = Annotated[
    tuple[Pair, ...],
    PlainValidator(_pairs),
    shown_as("string", "array", "boolean", examples=["mixed", *PAIRS], control="ends", pairs=PAIRS),
]
PICTURES = "Pictures at a maze's ends: a pair, `mixed`, or [start, finish], each a picture's name or a file."


def drawn(picture: EndPicture, box: Box, paper: Colour) -> list[Item]:
    """The picture in a square box."""
    if isinstance(picture, Art):
        return [picture_of(picture, paper).at(box)]
    return [shape.placed((box.left, box.top), box.width / 100) for shape in _built_in()[picture]]


@cache
def _built_in() -> dict[str, list[Shape]]:
    import svgelements

    from tileart.artwork.vectors import path_of

    found: dict[str, list[Shape]] = defaultdict(list)
    for group in svgelements.SVG.parse(str(Path(__file__).with_suffix(".svg"))):
        for element in group.select(lambda element: isinstance(element, svgelements.Shape)):
            path = path_of(abs(svgelements.Path(element)))
            if element.fill.value is not None:
                found[group.id].append(Shape(path, Paint(element.fill.hexrgb)))
            if element.stroke.value is not None:
                found[group.id].append(Shape(path, Paint(element.stroke.hexrgb, element.stroke_width, "round")))
    return found
