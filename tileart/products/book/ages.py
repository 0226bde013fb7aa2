"""The ages that a book is for."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainValidator

from tileart.products.handout.ages import age_of
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import describe, shown_as

YOUNGEST = 3
_OLDEST = 120
_OLDEST_CHILD = 12
_AGES = re.compile(
    r"(?:ages?\s*)?(?P<youngest>\d{1,3})\s*(?:\+|(?:\.\.|-|–|to)\s*(?P<oldest>\d{1,3}))?"
    r"\s*(?:y|yrs?|years?(?: old)?)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class AgeRange:
    """The ages of a book's solvers, in years. One age is both the youngest and the oldest."""

    youngest: int
    oldest: int

    def __str__(self) -> str:
        return f"{self.youngest}+" if self.youngest == self.oldest else f"{self.youngest}–{self.oldest}"

    @property
    def has_children(self) -> bool:
        return self.youngest <= _OLDEST_CHILD

    @property
    def has_the_young(self) -> bool:
        """Whether some are still learning to read."""
        return age_of(self.youngest).is_young

    def spread(self, chapters: int) -> list[int]:
        """An age for each of so many chapters, rising evenly."""
        step = (self.oldest - self.youngest) / max(chapters - 1, 1)
        return [round(self.youngest + place * step) for place in range(chapters)]


def _parse_ages(value: object) -> AgeRange:
    if isinstance(value, AgeRange):
        return value
    written = "-".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    found = _AGES.fullmatch(written.strip())
    if not found:
        raise ConfigError(f"found {describe(value)}", "Write an age in years, or a range such as 4-8.")
    youngest = int(found["youngest"])
    oldest = int(found["oldest"] or youngest)
    if oldest < youngest:
        raise ConfigError(f"'{written}' runs from older to younger", "Put the younger age first.")
    if youngest < YOUNGEST or oldest > _OLDEST:
        raise ConfigError(f"'{written}' is out of range", f"An age runs from {YOUNGEST} to {_OLDEST}.")
    return AgeRange(youngest, oldest)


AgeRangeValue = Annotated[
    AgeRange, PlainValidator(_parse_ages), shown_as("string", "integer", placeholder="Such as 4-8")
]
