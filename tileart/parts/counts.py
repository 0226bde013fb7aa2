"""How many of each part to make."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainValidator

from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import describe, shown_as, squash

MAX_PIECES = 100_000


@dataclass(frozen=True)
class Spares:
    amount: float = 0
    percent: bool = False

    def of(self, needed: int) -> int:
        return math.ceil(round(needed * self.amount / 100, 9)) if self.percent else int(self.amount)


def _whole(value: object) -> int:
    if not re.fullmatch(r"\d{1,6}", str(value).strip()):
        raise ConfigError(f"found {describe(value)}", f"Write a whole number up to {MAX_PIECES:,}.")
    return int(str(value))


def _spares(value: object) -> Spares:
    percent = re.fullmatch(r"(\d{1,4}(?:[.,]\d+)?)\s*%", str(value).strip())
    return Spares(float(percent[1].replace(",", ".")), True) if percent else Spares(_whole(value))


def _copies(value: object) -> int | dict[str, int] | None:
    if isinstance(value, Mapping):
        counts = {}
        for name, count in value.items():
            with about(str(name)):
                counts[str(name)] = _whole(count)
        return counts
    if squash(value) != "layout" and not str(value).strip().isdecimal():
        raise ConfigError(f"found {describe(value)}", "Write a number of sets, {id: number} for each tile, or layout.")
    return None if squash(value) == "layout" else _whole(value)


SparesValue = Annotated[Spares, PlainValidator(_spares), shown_as("integer", "string")]
Copies = Annotated[int | dict[str, int] | None, PlainValidator(_copies), shown_as("integer", "string", "object")]
"""None stands for what the layout needs."""
