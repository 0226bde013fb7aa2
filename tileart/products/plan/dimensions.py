"""Dimension lines, as on an engineer's drawing. Points are complex numbers, in millimetres on the page."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from tileart.drawing.colours import WHITE
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import turn, xy
from tileart.typeset.lines import CAPITAL
from tileart.typeset.scale import SMALL, TypeScale

BLUE = "#1f4e9c"
FIGURES = replace(SMALL, colour=BLUE)
"""The style of a dimension's number."""
LINE = Paint(BLUE, 0.2)
_TICK = 0.7 + 0.7j
"""Half of the slanting tick at each end of a level line."""
_PAST_THE_LINE = 1.0
"""How far a witness line runs on."""
_BESIDE_LINE = 1.5
_PATCH_MARGIN = 0.35
_STEPS_ALONG = (0, 0.6, -0.6, 1.2, -1.2)
_STEPS_ASIDE = (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5)
"""The places that a crowded label tries: in its own lengths along its line, and in lines above its own."""


def show_length(millimetres: float) -> str:
    """A length to a tenth of a millimetre, with no unit."""
    return f"{round(millimetres, 1):g}"


def dimension(start: complex, end: complex, length: float, scale: TypeScale, offset: complex) -> list[Item]:
    """A line with a tick at each end, labelled with the true `length` between two points.

    It lies `offset` away from them, and a witness line runs out from each. The label is on its far side.
    """
    if abs(end - start) < 1e-6:
        return []
    direction = (end - start) / abs(end - start)
    away = offset / abs(offset)
    lines = paths.polyline(xy(start + offset), xy(end + offset))
    for point in (start, end):
        lines += paths.polyline(xy(point + offset - direction * _TICK), xy(point + offset + direction * _TICK))
        lines += paths.polyline(xy(point + away), xy(point + offset + away * _PAST_THE_LINE))

    # An upright label reads from the foot of the page to its top.
    reading = -direction if direction.imag > 0.5 else direction
    label = scale.text(show_length(length), FIGURES)
    hangs_below = (away / reading).imag > 0
    at = (start + end) / 2 + offset + away * (_BESIDE_LINE + (CAPITAL * label.size if hangs_below else 0))
    return [Shape(lines, LINE), replace(label, at=xy(at), align="centre", degrees=math.degrees(cmath.phase(reading)))]


def clear_labels(drawing: Sequence[Item], area: Box) -> list[Item]:
    """Move each of a drawing's labels clear of its dimension lines and of earlier labels.

    They come to the top, each on a white patch that hides any other lines under it.
    """
    inventory = Inventory(drawing)
    dimension_lines = (shape.path for shape in inventory.shapes if shape.paint == LINE)
    taken = [paths.bounds(line) for path in dimension_lines for line in paths.subpaths(path)]
    labels: list[Text] = []
    for text in inventory.texts:
        labels.append(_step_aside(text.inside(area), taken, area))
        taken.append(labels[-1].ink)
    lines = [item for item in drawing if not isinstance(item, Text)]
    patches = [Shape(paths.rectangle(_patch(label)), Paint(WHITE)) for label in labels]
    return [*lines, *patches, *labels]


def _step_aside(label: Text, taken: Sequence[Box], area: Box) -> Text:
    """The label in the first place that is clear of these boxes, or where it was if none is."""
    reading = turn(label.degrees)
    for aside, along in product(_STEPS_ASIDE, _STEPS_ALONG):
        shift = reading * complex(along * label.span, -1.1 * aside * label.size)
        moved = label.translate(*xy(shift)).inside(area)
        patch = _patch(moved)
        if not any(map(patch.overlaps, taken)):
            return moved
    return label


def _patch(label: Text) -> Box:
    return label.ink.inset(-_PATCH_MARGIN)
