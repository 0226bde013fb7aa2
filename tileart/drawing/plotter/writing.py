"""Small text as a pen would write it: one stroke along the middle of each stem (`skeletons.py`).

Outlined, such a stem would be two lines that run together into a blot. Larger text is left to be outlined and hatched.
"""

from functools import lru_cache

import numpy as np
import shapely

from tileart.drawing.areas import fill_area
from tileart.drawing.canvas import RecordingCanvas
from tileart.drawing.fonts import Font
from tileart.drawing.pages import Text
from tileart.drawing.pictures import Paint, Shape
from tileart.drawing.plotter.skeletons import skeleton_of, stroke_width_of
from tileart.drawing.plotter.specks import LEAST_DOT, LONGEST_SPECK
from tileart.drawing.polylines import polygons_in
from tileart.drawing.visible.inking import InkRules
from tileart.geometry import paths
from tileart.geometry.arrays import Points, as_points, as_rows
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy

_WIDEST_STEM = 3
"""In widths of the pen. A wider one has room for a clear gap between its two outlines."""
_TOLERANCE = 0.001
_DECIMALS = 4
"""Both are for lengths in ems."""
_SHORTEST_ACCENT = 1.3 * LONGEST_SPECK


class WritingCanvas(RecordingCanvas):
    """Keeps a page's items, with its small text turned into strokes."""

    def __init__(self, inking: InkRules) -> None:
        super().__init__()
        self._inking = inking

    def draw_text(self, text: Text) -> None:
        pen = self._inking.pen
        is_inked = text.colour in self._inking.inks  # letters of bare paper are gaps, which no pen can write
        if is_inked and _stem_of(text.font) * text.size <= _WIDEST_STEM * pen:
            path = paths.place(_write(text, pen / text.size), text.start, text.size, text.degrees)
            self.draw_shape(Shape(path, Paint(text.colour, pen, "round", is_line=True)))
        else:
            super().draw_text(text)


@lru_cache(maxsize=64)
def _stem_of(font: Font) -> float:
    """The width of its stems, in ems. It is measured on fixed letters, so that all its text of one size is alike."""
    return stroke_width_of(fill_area(font.outline("no"), _TOLERANCE))


def _write(text: Text, pen: float) -> Path:
    """The text's strokes. All lengths are in ems, and the baseline starts at the origin."""
    # Thin stems have the truest middles, so the lightest weight is traced, and then stretched to the text's own width.
    light = text.font.lightest
    stretch = text.width / text.size / (light.width(text.text, text.spacing) or 1)
    # Letters that join, as Arabic ones do, are one part and so are written on without a gap.
    parts = polygons_in(fill_area(light.outline(text.text, text.spacing), _TOLERANCE))
    path = tuple(segment for part in parts for segment in _write_part(part, pen))
    return paths.map_points(path, lambda point: (point[0] * stretch, point[1]))


def _write_part(part: shapely.Polygon, pen: float) -> Path:
    """The strokes of a letter, an accent or a dot."""
    left, top, right, bottom = part.bounds
    middle = complex(left + right, top + bottom) / 2
    strokes = [complex(left, top) + stroke for stroke in _strokes_of(_at_origin(part))]
    if not strokes:
        diameter = min(max(bottom - top - pen, LEAST_DOT * pen), pen)
        return paths.circle(xy(middle), diameter / 2)
    # A small accent is drawn a little larger, or it would be left out as a speck.
    length = sum(np.abs(np.diff(stroke)).sum() for stroke in strokes)
    scale = max(_SHORTEST_ACCENT * pen / length, 1)
    lines = (middle + (stroke - middle) * scale for stroke in strokes)
    return tuple(segment for line in lines for segment in paths.polyline(*map(xy, line.tolist())))


def _at_origin(part: shapely.Polygon) -> shapely.Polygon:
    """The part moved to the origin and rounded, so that all copies of a letter are equal."""
    corner = part.bounds[:2]
    return shapely.transform(part, lambda points: (points - corner).round(_DECIMALS))


@lru_cache(maxsize=4096)
def _strokes_of(part: shapely.Polygon) -> tuple[Points, ...]:
    lines = (shapely.LineString(as_rows(stroke)).simplify(2 * _TOLERANCE) for stroke in skeleton_of(part))
    return tuple(as_points(shapely.get_coordinates(line)) for line in lines)
