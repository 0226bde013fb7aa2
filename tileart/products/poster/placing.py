"""Places and sizes on a poster, as lengths or as shares of the page.

A length is true to size on any page, and a share follows the page's width or its height. A poster that was *designed
for* another page has that page as its `Stage`, on which both are measured, and which is scaled as a whole.
"""

import re
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from tileart.geometry.boxes import Box
from tileart.geometry.units import MAX_LENGTH, PAPER_SIZES, parse_length, show_mm
from tileart.runtime.conditions import clash
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import describe, pick, shown_as
from tileart.typeset.paper import Paper

_NAMED = {
    "centre": (0.5, 0.5),
    "left": (0.0, 0.5),
    "right": (1.0, 0.5),
    "top": (0.5, 0.0),
    "bottom": (0.5, 1.0),
    "top-left": (0.0, 0.0),
    "top-right": (1.0, 0.0),
    "bottom-left": (0.0, 1.0),
    "bottom-right": (1.0, 1.0),
}
"""Each named place, as shares of the way across and down."""
USUAL_PAGE = Paper(*PAPER_SIZES["A3"], margin=0)
"""A poster's page, if its config names none."""
_TYPICAL_SIDE = 200
"""The page's side by which a share is judged, since the page itself is not yet known."""


class Measure(NamedTuple):
    """A length, or a share of some whole."""

    millimetres: float = 0
    share: float = 0

    def of(self, whole: float) -> float:
        return self.millimetres + self.share * whole


class Place(NamedTuple):
    """A point, measured from the page's top left."""

    x: Measure
    y: Measure
    is_named: bool = False
    """A named place, such as `top-left`, is a share of the room that is left within the margins."""


class Stage(NamedTuple):
    """The page that a poster was designed for, as large as the real page holds it, and in its middle."""

    box: Box
    scale: float

    @classmethod
    def on(cls, paper: Paper, designed_for: tuple[float, float] | None) -> "Stage | None":
        if not designed_for:
            return None
        width, height = designed_for
        scale = min(paper.width / width, paper.height / height)
        return cls(Box(0, 0, paper.width, paper.height).with_size(width * scale, height * scale), scale)

    def place(self, place: Place | None) -> Place | None:
        """A place on the stage, in lengths on the real page. A named place stays as it is."""
        if not place or place.is_named:
            return place
        x = self.box.left + self._length(place.x, self.box.width)
        y = self.box.top + self._length(place.y, self.box.height)
        return Place(Measure(x), Measure(y))

    def size(self, size: tuple[Measure, Measure] | None) -> tuple[Measure, Measure] | None:
        """A size on the stage, in lengths on the real page."""
        if not size:
            return None
        width, height = size
        return Measure(self._length(width, self.box.width)), Measure(self._length(height, self.box.height))

    def _length(self, measure: Measure, whole: float) -> float:
        return measure.millimetres * self.scale + measure.share * whole


def has_lengths(at: Place | None, size: tuple[Measure, Measure] | None) -> bool:
    """Whether any of a place or a size is a length, and not a share."""
    measures = (*((at.x, at.y) if at else ()), *(size or ()))
    return any(measure.millimetres for measure in measures)


def _read_measure(value: object) -> Measure:
    """Read a length or a share. A bare number up to 1 is a share, since nothing is placed to a millimetre."""
    if isinstance(value, Measure):
        return value
    if match := re.fullmatch(r"(-?\d{0,4}[.,]?\d+)\s*(%?)", str(value).strip()):
        number = float(match[1].replace(",", "."))
        if match[2] or abs(number) <= 1:
            return Measure(share=number / 100 if match[2] else number)
    if abs(length := parse_length(value)) > MAX_LENGTH:
        raise ConfigError(f"'{value}' is out of range", f"It must be at most {show_mm(MAX_LENGTH)}.")
    return Measure(length)


def _read_place(value: object) -> Place:
    if isinstance(value, Place):
        return value
    if isinstance(value, list | tuple) and len(value) == 2:
        return Place(_read_measure(value[0]), _read_measure(value[1]))
    if not isinstance(value, str):
        raise ConfigError(f"found {describe(value)}", "Write [x, y], or a place such as top-left.")
    across, down = _NAMED[pick(value, _NAMED, "place")]
    return Place(Measure(share=across), Measure(share=down), is_named=True)


def _read_size(value: object) -> tuple[Measure, Measure]:
    sides = value if isinstance(value, list | tuple) and not isinstance(value, Measure) else [value, value]
    if len(sides) != 2:
        raise ConfigError(f"found {describe(value)}", "Write [width, height], or one value for both.")
    width, height = map(_read_measure, sides)
    if not all(1 <= side.of(_TYPICAL_SIDE) <= 2 * MAX_LENGTH for side in (width, height)):
        raise ConfigError("this is out of range", "Give lengths, or shares of the page such as 60%.")
    return width, height


PlaceValue = Annotated[
    Place,
    PlainValidator(_read_place),
    shown_as("string", "array", control="pair", parts=["From the left", "From the top"], lone=True),
]
ExtentValue = Annotated[
    tuple[Measure, Measure],
    PlainValidator(_read_size),
    shown_as("string", "number", "array", control="pair", parts=["Width", "Height"], lone=True),
]


def box_at(at: Place | None, size: tuple[Measure, Measure] | None, paper: Paper, usual: Box) -> Box:
    """The box that has this place and size.

    With no size, it runs to the usual box's far sides. With no place, it is in the usual box's middle.
    """
    width = size[0].of(paper.width) if size else usual.width
    height = size[1].of(paper.height) if size else usual.height
    if not at or at.is_named:
        across, down = (at.x.share, at.y.share) if at else _NAMED["centre"]
        left = usual.left + across * (usual.width - width)
        top = usual.top + down * (usual.height - height)
        return Box(left, top, width, height)

    left = at.x.of(paper.width)
    top = at.y.of(paper.height)
    box = Box(left, top, width, height) if size else Box(left, top, usual.right - left, usual.bottom - top)
    if min(box.width, box.height) < 1 or not box.overlaps(Box(0, 0, paper.width, paper.height).inset(1)):
        remedy = "Give [x, y] from the page's top left."
        raise clash("product.at", beside="page.size", because="the art would be off the page", remedy=remedy)
    return box
