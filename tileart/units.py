"""Lengths and paper sizes. Everything inside tileart is in millimetres."""

import re
import unicodedata
from dataclasses import dataclass

from tileart.errors import ConfigError

INCH = 25.4
POINT = INCH / 72

PAPER_SIZES = {
    "A0": (841.0, 1189.0),
    "A1": (594.0, 841.0),
    "A2": (420.0, 594.0),
    "A3": (297.0, 420.0),
    "A4": (210.0, 297.0),
    "A5": (148.0, 210.0),
    "A6": (105.0, 148.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}

_UNITS = {"": 1.0, "mm": 1.0, "cm": 10.0, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "pt": POINT}
_UNITS |= {"m": 1000.0, "point": POINT, "points": POINT} | {
    prefix + metre: size
    for prefix, size in (("milli", 1.0), ("centi", 10.0), ("", 1000.0))
    for metre in ("metre", "metres", "meter", "meters")
}
_LENGTH = re.compile(
    r"(?P<minus>-)?(?:(?:(?P<whole>\d{1,9})(?:\s+|-))?(?P<over>\d{1,9})/(?P<under>\d{1,9})"
    r'|(?P<decimal>\d{1,9}(?:[.,]\d*)?|[.,]\d+))\s*(?P<unit>[a-z"]*)(?:(?<=[a-z])\.)?'
)


def plain_measure(text: str) -> str:
    """A measure with `½` and the inch marks of word processors as a keyboard has them."""
    text = re.sub("[”“″]|''|’’", '"', re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text))
    return unicodedata.normalize("NFKC", text).replace("\u2044", "/").strip().lower()


def plain_number(value: object, whole: bool = False) -> object:
    """A number with a decimal comma as Python reads it. Anything else is passed on."""
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}" if whole else r"[1-9]\d{0,2},\d{3}", value := value.strip()):
        plain, pointed = re.sub("[.,]", "", value), f"{float(value.replace(',', '.')):g}"
        raise ConfigError(f"'{value}' could mean {plain} or {pointed}", "Write the one that you mean.")
    return value.replace(",", ".") if not whole and re.fullmatch(r"-?\d*,\d+", value) else value


def parse_length(value: object) -> float:
    """Millimetres from a number, or from text such as `15mm`, `12,5 mm` or `1 1/8in`."""
    text = f"{value:.9f}" if isinstance(value, float) else plain_measure(str(value))
    match = _LENGTH.fullmatch(text)
    if not match or (match["under"] and not int(match["under"])):
        raise ConfigError(f"'{value}' is not a length", "Write a number and a unit, such as 15mm, 2.5cm or 1/8in.")
    if match["unit"] not in _UNITS:
        raise ConfigError(f"'{match['unit']}' is not a unit of length", "Use mm, cm, in or pt.")
    if match["decimal"]:
        number = float(str(plain_number(match["decimal"].removesuffix(","))))
    else:
        number = int(match["whole"] or 0) + int(match["over"]) / int(match["under"])
    return (-number if match["minus"] else number) * _UNITS[match["unit"]]


def show_mm(*lengths: float) -> str:
    """`40 mm`, or `210 × 297 mm`."""
    return " × ".join(f"{round(length, 2):g}" for length in lengths) + " mm"


@dataclass(frozen=True)
class Box:
    """An upright rectangle, measured from the top left of the page."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, margin: float) -> "Box":
        return self.less(margin, margin, margin, margin)

    def less(self, top: float = 0, right: float = 0, bottom: float = 0, left: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.width - left - right, self.height - top - bottom)

    def centred(self, width: float, height: float) -> "Box":
        """A box of this size with the same centre."""
        return Box(self.centre[0] - width / 2, self.centre[1] - height / 2, width, height)
