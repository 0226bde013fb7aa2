"""Levels of difficulty: a grade from 1 to 10, or one of four names that stand for grades."""

import math
import re
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import PlainValidator

from tileart.runtime.errors import ConfigError, suggest
from tileart.runtime.options import normalise_name, shown_as

LevelName = Literal["easy", "medium", "hard", "expert"]
Level = LevelName | float
"""A grade is held to one decimal, and as an `int` if it is whole."""
EASIEST, HARDEST = 1, 10
AS_GRADES = {"easy": 3, "medium": 5, "hard": 7, "expert": 9}
"""The grade that each name stands for. A maze's code holds the name, so a change here needs a new version of codes."""


def as_grade(level: Level | None) -> float:
    """The grade that a level stands for, or 0 for none."""
    return AS_GRADES[level] if isinstance(level, str) else level or 0


def round_grade(grade: float) -> float:
    """The grade to one decimal, as an `int` if it is whole."""
    tenths = round(grade * 10)
    return tenths / 10 if tenths % 10 else tenths // 10


def parse_level(value: object) -> Level:
    """A name or a grade, which may be written `7,5` or `Level 7`."""
    names: tuple[LevelName, ...] = get_args(LevelName)
    if number := re.fullmatch(r"(?:level|grade)?\s*(-?\d{1,9}(?:[.,]\d+)?)", str(value).strip().lower()):
        grade = float(number[1].replace(",", "."))
        if not EASIEST <= grade <= HARDEST:
            raise ConfigError(f"'{value}' is out of range", f"A grade runs from {EASIEST} to {HARDEST}.")
        return round_grade(grade)
    if normalise_name(value) not in names:
        raise ConfigError(f"unknown level '{value}'", f"{suggest(str(value), names)} Or give a grade from 1 to 10.")
    return names[names.index(normalise_name(value))]


def is_level(value: object) -> bool:
    """Whether the value can be read as a level."""
    try:
        parse_level(value)
    except ConfigError:
        return False
    return True


LevelValue = Annotated[
    Level, PlainValidator(parse_level), shown_as("string", "number", examples=[*get_args(LevelName)], control="level")
]


@dataclass(frozen=True)
class Levels:
    """The levels of a series of mazes, as they were written."""

    steps: tuple[Level, ...] = ()
    rising: tuple[float, float] | None = None
    """For a lone range of grades, its ends. It has as many steps as there are mazes."""

    def __len__(self) -> int:
        return len(self.steps)

    def spread(self, total: int) -> tuple[Level | None, ...]:
        """A level for each of so many mazes. The steps share them equally."""
        if self.rising:
            low, high = self.rising
            return tuple(round_grade(low + (high - low) * number / max(total - 1, 1)) for number in range(total))
        if total < len(self):  # too few for every level, so keep the first and the last
            return tuple(self.steps[round(number * (len(self) - 1) / max(total - 1, 1))] for number in range(total))
        return tuple(self.steps[number * len(self) // total] if self else None for number in range(total))


def parse_levels(value: object) -> Levels:
    """One level, a range such as `easy..hard` or `2..9`, or a list of these."""
    if isinstance(value, Levels):
        return value
    listed = value if isinstance(value, list | tuple) else re.split("[,;]", str(value))
    if not listed:
        raise ConfigError("no level is named", f"List some of: {', '.join(get_args(LevelName))}, or 1 to 10.")
    ranges = [_ends(entry) for entry in listed]
    first, last = ranges[0]
    is_of_names = isinstance(first, str) and isinstance(last, str)
    is_rising = len(ranges) == 1 and first != last and not is_of_names
    steps = tuple(level for ends in ranges for level in _between(*ends))
    return Levels(steps, (as_grade(first), as_grade(last)) if is_rising else None)


def _ends(entry: object) -> tuple[Level, Level]:
    """The first and the last level of a range. A lone level is both."""
    ends = [parse_level(end) for end in re.split(r"\.{2,3}|(?<=\w)\s*[-–…]|\bto\b", str(entry))]
    if ends != sorted(ends, key=as_grade):
        raise ConfigError(f"'{entry}' runs from harder to easier", "Put the easier level first.")
    return ends[0], ends[-1]


def _between(first: Level, last: Level) -> list[Level]:
    """The names, or else the whole grades, from one level to another, with both ends."""
    if isinstance(first, str) and isinstance(last, str):
        return [name for name in get_args(LevelName) if as_grade(first) <= as_grade(name) <= as_grade(last)]
    low = as_grade(first)
    high = as_grade(last)
    return [*dict.fromkeys((low, *range(math.ceil(low), math.ceil(high)), high))]


LevelsValue = Annotated[Levels, PlainValidator(parse_levels), shown_as("string", "number", "array", control="levels")]
