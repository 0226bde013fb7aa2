"""The pictures at a maze's start and finish: the built-in pairs, and users' own."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import PlainValidator, ValidationInfo

from tileart.artwork import pad_to_square, picture_of, read_art
from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.boxes import Box
from tileart.model.tiles import Art
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Folder, describe, normalise_name, pick, shown_as

if TYPE_CHECKING:
    from tileart.geometry.svg_paths import Brushstroke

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
    "frog": "pond",
    "squirrel": "acorn",
    "ghost": "sweet",
    "chick": "hen",
    "caterpillar": "leaf",
    "bear": "honey",
    "crab": "shell",
    "dragon": "cave",
}
"""Each built-in picture for a start, and the one that goes with it at the finish."""
NAMES = (*PAIRS, *PAIRS.values())
_ENDS = ("start", "finish")
_BUILT_IN_SIDE = 100
"""The side of each picture in `end_pictures.svg`."""
_BETWEEN_NAMES = re.compile(r"\band\b|\bto\b|\W|_", re.IGNORECASE)

EndPicture = str | Art
"""A built-in picture's name, or the user's own."""
Pair = tuple[EndPicture, EndPicture]


def _parse_pairs(value: object, info: ValidationInfo) -> tuple[Pair, ...]:
    """The pairs that a config asks for: all the built-in ones, none, one, or a list of them to take turns."""
    if isinstance(value, tuple) and all(isinstance(pair, tuple) for pair in value):
        return value  # a book has read it already for one of its chapters
    if isinstance(value, list) and value and all(isinstance(pair, list) for pair in value):
        return tuple(pair for listed in value for pair in _parse_pairs(listed, info))
    if normalise_name(value) in ("true", "yes", "on", "mixed"):
        return tuple(PAIRS.items())
    if normalise_name(value) in ("false", "no", "off", "none"):
        return ()

    if isinstance(value, Mapping):
        name_at = {pick(key, _ENDS, "key"): name for key, name in value.items()}
        value = [name_at[end] for end in _ENDS if end in name_at]
    elif isinstance(value, str):
        value = _names_in(value)
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ConfigError("this takes a picture for each end", "Write [START, FINISH], a pair such as mouse, or true.")

    folder = info.context or Folder()
    start, finish = value
    pair = (_read_picture(start, folder), _read_picture(finish, folder))
    return (pair,)


def _names_in(text: str) -> list[str]:
    """The pictures that `mouse`, `bee to flower` or `me.png,home.png` names. One name alone stands for its pair."""
    names_a_file = "." in text
    words = text.split(",") if names_a_file else _BETWEEN_NAMES.split(text)
    names = [word for word in words if word.strip()]
    if len(names) == 1:
        start = pick(names[0], PAIRS, "pair")
        return [start, PAIRS[start]]
    return names


def _read_picture(name: object, folder: Folder) -> EndPicture:
    if not isinstance(name, str | Path):
        raise ConfigError(f"found {describe(name)}", "Name a picture, or a file.")
    if "." not in str(name):
        return pick(name, NAMES, "picture")
    return pad_to_square(read_art(folder.find(name), "", must_be_square=False))


PairsValue = Annotated[
    tuple[Pair, ...],
    PlainValidator(_parse_pairs),
    shown_as("string", "array", "boolean", examples=["mixed", *PAIRS], control="ends", pairs=PAIRS),
]
PICTURES = (
    "Pictures at a maze's ends: a pair, `mixed`, or [start, finish], each a picture's name or a file. "
    "Several such lists take turns."
)
"""The description of each product's `pictures` setting."""


def draw(picture: EndPicture, box: Box, paper: Colour) -> list[Item]:
    """Draw the picture in a square box."""
    if isinstance(picture, Art):
        return [picture_of(picture, paper).at(box)]
    scale = box.width / _BUILT_IN_SIDE
    return [shape.place((box.left, box.top), scale) for shape in _built_in_pictures()[picture]]


def as_shape(stroke: "Brushstroke") -> Shape:
    """A fill or a stroke of one of our own drawings, as an item for a page."""
    return Shape(stroke.path, Paint(stroke.colour, stroke.width, "round" if stroke.width else "butt"))


@cache
def _built_in_pictures() -> dict[str, list[Shape]]:
    """The shapes of each picture by its name, which is the id of its group in `end_pictures.svg`."""
    import svgelements

    from tileart.geometry.svg_paths import brushstrokes_in

    groups = svgelements.SVG.parse(str(Path(__file__).with_suffix(".svg")))
    return {group.id: [as_shape(stroke) for stroke in brushstrokes_in(group)] for group in groups}
