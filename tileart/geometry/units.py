"""Lengths and paper sizes. Everything inside tileart is in millimetres."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Annotated

from pydantic import BeforeValidator, PlainValidator

from tileart.runtime.errors import ConfigError
from tileart.runtime.options import describe, normalise_name, pick, plain_number, shown_as

MAX_LENGTH = 20_000
INCH = 25.4
POINT = INCH / 72
_LEAST_PAGE_SIDE = 10
_LONGEST_SIZE = 100
"""In characters. The pattern for a page size would be slow on more."""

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


def parse_length(value: object) -> float:
    """Millimetres from a number, or from text such as `15mm`, `12,5 mm` or `1 1/8in`."""
    if isinstance(value, list | tuple | Mapping):
        raise ConfigError(
            f"expected one length, but found {describe(value)}", "Write a number and a unit, such as 15mm."
        )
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
    """Lengths as messages write them: `40 mm`, or `210 × 297 mm`."""
    return " × ".join(f"{round(length, 2):g}" for length in lengths) + " mm"


def _length_from(least: float) -> Callable[[object], float]:
    """A reader of lengths from `least` up to the limit."""

    def parse(value: object) -> float:
        length = parse_length(value)
        if not least <= length <= MAX_LENGTH:
            raise ConfigError(f"'{value}' is out of range", f"It must be from {least:g} to {show_mm(MAX_LENGTH)}.")
        return length

    return parse


def _page_size(value: object) -> str | tuple[float, float]:
    """A paper's name, or its width and height."""
    sides = _split_sides(value) if isinstance(value, str) else value
    if not isinstance(sides, list | tuple):
        if way := re.search("portrait|landscape", normalise_name(value)):
            raise ConfigError(f"'{value}' is not a page size", f"Write page: {{size: A4, orientation: {way[0]}}}.")
        return pick(value, PAPER_SIZES, "page size")
    if len(sides) != 2:
        remedy = "Write [width, height], with a point for any decimals, or a name such as A4."
        raise ConfigError(f"found {describe(value)}", remedy)
    units = [re.sub(r"[\d\s.,/-]", "", plain_measure(str(side))) for side in sides]
    if "" in units and set(units) - {"", "mm"}:
        raise ConfigError(f"only one of {sides[0]} and {sides[1]} has a unit", "Give each side its own.")
    parse_side = _length_from(_LEAST_PAGE_SIDE)
    return parse_side(sides[0]), parse_side(sides[1])


def _split_sides(text: str) -> list[str] | None:
    """The width and the height in text such as `6x9in`, where one unit serves both. None if it is no such text."""
    match = re.fullmatch(r"(.*\d.*?)[x×](.*\d\s*)([a-z\"]*)\.?", plain_measure(text[:_LONGEST_SIZE]))
    if not match:
        return None
    width, height, unit = match.groups()
    has_no_unit = width.strip()[-1].isdigit()
    return [width + unit if has_no_unit else width, height + unit]


_LENGTH_SCHEMA = shown_as("number", "string", format="length")
Length = Annotated[float, BeforeValidator(_length_from(0)), _LENGTH_SCHEMA]
Size = Annotated[float, BeforeValidator(_length_from(0.01)), _LENGTH_SCHEMA]
PageSize = Annotated[
    str | tuple[float, float],
    PlainValidator(_page_size),
    shown_as("string", "array", examples=[*PAPER_SIZES], between=" × "),
]
