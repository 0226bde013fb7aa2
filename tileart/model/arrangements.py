"""Ways to arrange tiles besides side by side in one size."""

from dataclasses import dataclass
from typing import Literal

from tileart.geometry.fields import Field

Drop = Literal["half", "brick"]
"""How a repeat's copies are shifted: each column by half its height, or each row by half its width."""


@dataclass(frozen=True)
class Scales:
    """Square tiles that divide into four, again and again."""

    levels: int
    by: Field | None = None

    @property
    def largest(self) -> int:
        """The width of the largest tile, in the smallest."""
        return 1 << self.levels - 1
