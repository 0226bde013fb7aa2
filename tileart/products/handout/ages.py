"""What suits a solver of each age. It is a rule of thumb, not a measurement."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator, Field


@dataclass(frozen=True)
class Age:
    """The maze that suits one age."""

    grade: float
    cells: int
    least_cell: float
    """In millimetres."""
    style: str = "walls"
    is_young: bool = False
    """Whether its pages have pictures, a children's face and larger instructions."""


_AGES = {
    3: Age(1, 25, 22, "pipes", True),
    4: Age(1.2, 40, 17, "pipes", True),
    5: Age(1.8, 60, 14, "pipes", True),
    6: Age(2.5, 95, 12, "pipes", True),
    7: Age(3.2, 145, 10, is_young=True),
    8: Age(4, 215, 8.5, is_young=True),
    9: Age(4.8, 300, 7.5),
    10: Age(5.5, 420, 6.5),
    11: Age(6.2, 540, 6),
    12: Age(7, 680, 5.5),
    13: Age(7.5, 820, 5),
    14: Age(8, 980, 5),
}


def age_of(years: int) -> Age:
    """What suits a solver of so many years. Past the table, that is its last row."""
    return _AGES[min(years, max(_AGES))]


def _years(value: object) -> object:
    """`5`, `5+`, `5 years` and `5-7` all mean five."""
    found = re.fullmatch(
        r"(?i)(\d{1,3})([.,]\d+)?\s*(\+|(\.\.|-|–|to)\s*\d+)?\s*(y|yrs?|years?( old)?)?", str(value).strip()
    )
    return found[1] if found else value


Years = Annotated[int, Field(ge=min(_AGES), le=120), BeforeValidator(_years)]
