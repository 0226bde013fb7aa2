"""The settings that say how many of each part to make: `copies` and `spares`."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainValidator

from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import describe, normalise_name, shown_as

MOST_TILES = 100_000

Copies = int | Mapping[str, int]
"""A number of whole sets, or else one set in which the parts with these ids have these counts."""


@dataclass(frozen=True)
class Spares:
    """Extra copies of each part: a number, or a percentage of those that are needed."""

    amount: float = 0
    percent: bool = False

    def of(self, needed: int) -> int:
        """How many spares go with so many needed copies."""
        if not self.percent:
            return int(self.amount)
        return math.ceil(round(needed * self.amount / 100, 9))  # a rounding error must not add one


def whole_sets(copies: Copies) -> int:
    """How many sets are made of the parts whose counts are not stated."""
    return copies if isinstance(copies, int) else 1


def counts_by_id(copies: Copies) -> Mapping[str, int]:
    """The counts that are stated for single parts."""
    return {} if isinstance(copies, int) else copies


def _read_count(value: object) -> int:
    if not re.fullmatch(r"\d{1,6}", str(value).strip()):
        raise ConfigError(f"found {describe(value)}", f"Write a whole number up to {MOST_TILES:,}.")
    return int(str(value))


def _read_spares(value: object) -> Spares:
    if percentage := re.fullmatch(r"(\d{1,4}(?:[.,]\d+)?)\s*%", str(value).strip()):
        return Spares(float(percentage[1].replace(",", ".")), percent=True)
    return Spares(_read_count(value))


def _read_copies(value: object) -> Copies | None:
    if isinstance(value, Mapping):
        counts = {}
        for name, count in value.items():
            with about(str(name)):
                counts[str(name)] = _read_count(count)
        return counts
    if normalise_name(value) == "layout":
        return None
    if not str(value).strip().isdecimal():
        raise ConfigError(f"found {describe(value)}", "Write a number of sets, {id: number} for each tile, or layout.")
    return _read_count(value)


SparesValue = Annotated[Spares, PlainValidator(_read_spares), shown_as("integer", "string")]
CopiesValue = Annotated[
    int | dict[str, int] | None,
    PlainValidator(_read_copies),
    shown_as("integer", "string", "object", examples=[1, 2, "layout"], additionalProperties={"type": "integer"}),
]
"""None stands for what the layout needs."""
