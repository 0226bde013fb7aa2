"""Where the stitches lie on a spoke, and how each looks.

The needle goes through the cloth at the hub and at even steps from there, so that a spoke ends at its door either
between two stitches or halfway through one. Both cells choose alike, and so the line runs on. A stitch is designed on a
straight line, as distances along and across it, and then bent on to its spoke.
"""

import math
from typing import NamedTuple

import numpy as np

from tileart.drawing.colours import Colour, mix
from tileart.drawing.pictures import Paint
from tileart.geometry import paths
from tileart.geometry.paths import Path, Point
from tileart.runtime.randomness import Rng
from tileart.styles.palettes import Palette
from tileart.styles.stitch.spokes import Spoke

_MOST_STRETCH = 1.3
"""How much longer than on a square a stitch may be. A longer spoke gets more stitches."""


def random_between(rng: Rng, low: float, high: float) -> float:
    """A random number from `low` to `high`."""
    return low + (high - low) * rng.below(1001) / 1000


class Stitch(NamedTuple):
    """The two tips of a stitch, along and across its spoke. With None, it runs on through the door or the hub."""

    start: Point | None
    end: Point | None


def stitches_on(line: Spoke, hub_gap: float | None, stitches: int, width: float, rng: Rng) -> list[Stitch]:
    """The stitches on a spoke, each a little off, as by hand. The innermost stops `hub_gap` short, or runs on."""
    # An odd number of half steps puts the door in the middle of a stitch.
    half_steps = math.ceil(2 * line.length * stitches / _MOST_STRETCH)
    half_steps += (half_steps - stitches) % 2
    step = 2 * line.length / half_steps
    gap = max(0.3 * width, 0.05 * step) if half_steps == 1 else max(width / 2, 0.15 * step)

    def near(along: float) -> Point:
        return along + random_between(rng, -0.16, 0.16) * gap, random_between(rng, -0.1, 0.1) * width

    laid = []
    for number in range(math.ceil(half_steps / 2)):  # from the hub outwards
        start = line.length - (number + 1) * step + gap
        end = min(line.length - number * step - gap, line.length - (hub_gap or 0))
        if start < 0:
            end = max(end, width)  # the next cell has the other half, so this one cannot be left out
        elif end - start < width:
            continue
        runs_through_the_hub = number == 0 and hub_gap is None
        first_tip = near(start) if start > 0 else None
        last_tip = None if runs_through_the_hub else near(end)
        laid.append(Stitch(first_tip, last_tip))
    return laid


def _half_outline(middle: float, tip: Point | None, limit: float, width: float) -> Path:
    """Half of a stitch, clockwise. It tapers to its `tip`, or else is cut off squarely at `limit`."""
    along, across = tip or (limit, 0)
    way = math.copysign(1, along - middle)
    left = -way * width / 2
    if not tip:
        return paths.polyline((middle, left), (limit, left), (limit, -left), (middle, -left))
    taper = min(abs(along - middle), 1.7 * width)
    shoulder = along - way * taper
    handle = along - way * taper * 0.35
    neck = 0.65 * left
    return (
        *paths.polyline((middle, left), (shoulder, left)),
        ("C", ((handle, left), (along, across + neck), tip)),
        ("C", ((along, across - neck), (handle, -left), (shoulder, -left))),
        ("L", ((middle, -left),)),
    )


def outline_of(stitch: Stitch, length: float, width: float) -> Path:
    """The outline of a stitch on a straight spoke of this length."""
    first = stitch.start[0] if stitch.start else 0
    last = stitch.end[0] if stitch.end else length
    middle = (first + last) / 2
    if not stitch.start and stitch.end:
        return (*_half_outline(0, stitch.end, length, width), paths.CLOSE)
    halves = _half_outline(middle, stitch.end, length, width), _half_outline(middle, stitch.start, 0, width)
    return (*paths.join(*halves), paths.CLOSE)


def lengthen(stitch: Stitch, distance: float) -> Stitch:
    """The stitch with each tip so much farther out."""
    start, end = stitch
    if start:
        start = start[0] - distance, start[1]
    if end:
        end = end[0] + distance, end[1]
    return Stitch(start, end)


def twist_of(stitch: Stitch, length: float, width: float) -> Path:
    """The slanting lines between the thread's plies."""
    step = 0.9 * width
    first = stitch.start[0] + step if stitch.start else step / 2
    last = stitch.end[0] - 0.7 * width if stitch.end else length - step / 3
    lean = 0.33 * width
    reach = 0.34 * width
    lines: Path = ()
    for along in np.arange(first, last, step).tolist():
        lines += paths.polyline((along + lean, reach), (along - lean, -reach))
    return lines


def paint_between_plies(thread: Colour, width: float, palette: Palette) -> Paint:
    """The paint for a `twist_of` a thread of this colour."""
    return Paint(mix(thread, palette.paper, 0.28), 0.11 * width, "round")
