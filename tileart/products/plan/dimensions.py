"""Dimension lines, as on an engineer's drawing. Points are complex numbers, in millimetres on the page."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace

from tileart.drawing.colours import WHITE
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import turn, xy
from tileart.typeset.scale import SMALL, TypeScale

BLUE = "#1f4e9c"
FIGURES = replace(SMALL, colour=BLUE)
"""The style of a dimension's number."""
_LINE = Paint(BLUE, 0.2)
_TICK = 0.7 + 0.7j
"""Half of the slanting tick at each end of a level line."""
_ABOVE_LINE = 0.9
_PATCH_MARGIN = 0.35
_STEPS_ASIDE = (0, 1, 2, -1.4, 3, -2.4, 4, -3.4, 5, 6)
"""The places that a crowded label tries, in lines above its own."""


def show_length(millimetres: float) -> str:
    """A length to a tenth of a millimetre, with no unit."""
    return f"{round(millimetres, 1):g}"


def dimension(start: complex, end: complex, length: float, scale: TypeScale, offset: complex = 0) -> list[Item]:
    """A line with a tick at each end, labelled with the true `length` between two points.

    With an `offset` it lies so far beside them, and a witness line runs out from each.
    """
    if abs(end - start) < 1e-6:
        return []
    direction = (end - start) / abs(end - start)
    lines = paths.polyline(xy(start + offset), xy(end + offset))
    for point in (start, end):
        lines += paths.polyline(xy(point + offset - direction * _TICK), xy(point + offset + direction * _TICK))
        if offset:
            lines += paths.polyline(xy(point + 0.15 * offset), xy(point + offset + offset / abs(offset)))

    # An upright label reads from the foot of the page to its top.
    reading = -direction if direction.imag > 0.5 else direction
    at = (start + end) / 2 + offset - 1j * reading * _ABOVE_LINE
    label = scale.text(show_length(length), FIGURES)
    return [Shape(lines, _LINE), replace(label, at=xy(at), align="centre", degrees=math.degrees(cmath.phase(reading)))]


def clear_labels(drawing: Sequence[Item], area: Box) -> list[Item]:
    """Bring a drawing's words to the top, each on a white patch that hides the lines under it.

    A label that would lie on an earlier one, as those of two short dimensions do, steps away from its line.
    """
    texts = Inventory(drawing).texts
    labels: list[Text] = []
    for text in texts:
        labels.append(_step_aside(text.inside(area), labels, area))
    lines = [item for item in drawing if item not in texts]
    patches = [Shape(paths.rectangle(_patch(label)), Paint(WHITE)) for label in labels]
    return [*lines, *patches, *labels]


def _step_aside(label: Text, others: Sequence[Text], area: Box) -> Text:
    """The label in the first place that is clear of the others, or where it was if none is."""
    line_up = -1j * turn(label.degrees) * 1.1 * label.size
    for steps in _STEPS_ASIDE:
        moved = label.translate(*xy(steps * line_up)).inside(area)
        patch = _patch(moved)
        if not any(patch.overlaps(other.ink) for other in others):
            return moved
    return label


def _patch(label: Text) -> Box:
    return label.ink.inset(-_PATCH_MARGIN)
