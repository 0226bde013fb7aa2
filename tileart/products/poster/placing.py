"""Places and sizes on a poster, as lengths or as shares of the page."""

import re
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from tileart.geometry.boxes import Box
from tileart.geometry.units import MAX_LENGTH, parse_length, show_mm
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import describe, pick, shown_as
from tileart.typeset.paper import Paper

_NAMED = {"left": 0.0, "top": 0.0, "centre": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}


class Measure(NamedTuple):
    millimetres: float = 0
    share: float = 0

    def of(self, whole: float) -> float:
        return self.millimetres + self.share * whole


class Place(NamedTuple):
    x: Measure
    y: Measure
    is_named: bool = False
    """A named place, such as `top-left`, is a share of the room that is left within the margins."""


def _measure(value: object) -> Measure:
    """A bare number up to 1 is a share, since nothing on a poster is placed to a millimetre."""
    if isinstance(value, Measure):
        return value
    if found := re.fullmatch(r"(-?\d{0,4}[.,]?\d+)\s*(%?)", str(value).strip()):
        number = float(found[1].replace(",", "."))
        if found[2] or abs(number) <= 1:
            return Measure(share=number / 100 if found[2] else number)
    if abs(length := parse_length(value)) > MAX_LENGTH:
        raise ConfigError(f"'{value}' is out of range", f"It must be at most {show_mm(MAX_LENGTH)}.")
    return Measure(length)


def _place(value: object) -> Place:
    if isinstance(value, Place):
        return value
    if isinstance(value, list | tuple) and len(value) == 2:
        return Place(_measure(value[0]), _measure(value[1]))
    names = [
        "centre",
        "left",
        "right",
        "top",
        "bottom",
        *(f"{y}-{x}" for y in ("top", "bottom") for x in ("left", "right")),
    ]
    if not isinstance(value, str):
        raise ConfigError(f"found {describe(value)}", "Write [x, y], or a place such as top-left.")
    words = pick(value, names, "place").split("-")
    x, y = (
        next((_NAMED[word] for word in words if word in own), 0.5) for own in (("left", "right"), ("top", "bottom"))
    )
    return Place(Measure(share=x), Measure(share=y), is_named=True)


def _size(value: object) -> tuple[Measure, Measure]:
    sides = value if isinstance(value, list | tuple) and not isinstance(value, Measure) else [value, value]
    if len(sides) != 2:
        raise ConfigError(f"found {describe(value)}", "Write [width, height], or one value for both.")
    width, height = map(_measure, sides)
    if not all(1 <= side.of(200) <= 2 * MAX_LENGTH for side in (width, height)):
        raise ConfigError("this is out of range", "Give lengths, or shares of the page such as 60%.")
    return width, height


PlaceValue = Annotated[
    Place,
    PlainValidator(_place),
    shown_as("string", "array", control="pair", parts=["From the left", "From the top"], lone=True),
]
ExtentValue = Annotated[
    tuple[Measure, Measure],
    PlainValidator(_size),
    shown_as("string", "number", "array", control="pair", parts=["Width", "Height"], lone=True),
]


def box_at(at: Place | None, size: tuple[Measure, Measure] | None, paper: Paper, usual: Box) -> Box:
    """With no size, the box runs to the usual one's far sides. With no place, it is in the usual one's middle."""
    width, height = (size[0].of(paper.width), size[1].of(paper.height)) if size else (usual.width, usual.height)
    if not at or at.is_named:
        x, y = (at.x.share, at.y.share) if at else (0.5, 0.5)
        return Box(usual.left + x * (usual.width - width), usual.top + y * (usual.height - height), width, height)
    left, top = at.x.of(paper.width), at.y.of(paper.height)
    box = Box(left, top, width, height) if size else Box(left, top, usual.right - left, usual.bottom - top)
    if min(box.right, box.bottom, paper.width - left, paper.height - top, box.width, box.height) < 1:
        raise ConfigError("this is off the page", "Give [x, y] from the page's top left.", setting=("product", "at"))
    return box
