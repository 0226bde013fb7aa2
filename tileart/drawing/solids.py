"""Things to 3D print, described as a blank and the hollows that are cut from it.

Outlines are measured as on a page, in millimetres. Heights are from the printer's bed.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from tileart.geometry.paths import Path, Point

THROUGH = math.inf
"""The top of a hollow that is open above. Its negative is the foot of one that is open below."""


class Pocket(NamedTuple):
    """A hollow with a flat floor."""

    outline: Path
    """That of its floor."""
    low: float
    high: float = THROUGH
    draft: float = 0
    """The degrees by which its sides lean out as they rise. The outline must have no gap that this would close."""


class Groove(NamedTuple):
    """What a ball leaves as it is moved along a line."""

    line: tuple[Point, ...]
    radius: float
    level: float
    """The height of the ball's centre."""


class Cup(NamedTuple):
    """A shallow round dish in a floor. What stands beside it is left alone."""

    centre: Point
    radius: float
    """That of its brim."""
    depth: float
    level: float
    """The height of the floor."""


Hollow = Pocket | Groove | Cup


@dataclass(frozen=True, eq=False)
class Solid:
    """An outline given height, less its hollows."""

    name: str
    """What follows the job's name in its file's. The one solid of a job has none."""
    outline: Path
    height: float
    hollows: tuple[Hollow, ...] = ()
    second_colour_above: float | None = None
    """The height at which a printer that has two colours changes over."""
    inlay: Pocket | None = None
    """A further hollow, which a printer that has two colours fills level with the second."""

    def less(self, *hollows: Hollow) -> "Solid":
        """The solid with these cut from it too."""
        return replace(self, hollows=(*self.hollows, *hollows))
