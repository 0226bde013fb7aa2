"""Why a region cannot be packed, as data, for a caller that words it or draws it in its own way."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tileart.geometry.arrays import Cells
from tileart.runtime.errors import Impossible, Setting

Rule = Literal["rotate", "reflect", "exact"]


@dataclass(frozen=True)
class Reason:
    """Which proof showed that there is no packing, and what it rests on."""

    kind: Literal["area", "indivisible", "island", "misfit", "unreachable", "parity", "exhausted", "nothing_fits"]
    cells: Cells = ()
    """The cells at fault, in reading order. For parity, they are those of the commoner colour."""
    facts: Mapping[str, object] = field(default_factory=dict)
    """The numbers and names that the proof rests on."""
    helps: Rule | None = None
    """A rule to relax. Turns and flips are named only once they have given a solution, and `exact` is a suggestion."""


_EXHAUSTED = Reason("exhausted")


class NoPacking(Impossible):
    """It is proved that the pieces cannot fill the region."""

    def __init__(self, cause: str, remedy: str = "", reason: Reason = _EXHAUSTED, *, setting: Setting = ()) -> None:
        super().__init__(cause, remedy, setting=setting)
        self.reason = reason
