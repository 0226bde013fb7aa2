"""Words as pixels, from which a grid takes its shape.

Pillow fills the letters, without antialiasing. Printed maze codes depend on these very pixels, so the rasteriser of
pages may not be used here.
"""

import unicodedata
from collections.abc import Callable

import numpy as np

from tileart.drawing.fonts import Font
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, bounding_slices
from tileart.geometry.paths import Path
from tileart.runtime.errors import ConfigError
from tileart.text.scripts import script_of
from tileart.text.shaping import needs_shaping

_LONGEST_SIDE = 2400
_LARGEST_EM = 240
"""Both are in pixels."""
_SPACING = 0.04
"""Room between letters, in ems, so that neighbours never blur together on the grid."""
_LINE_GAP = 0.2
_BLANK_LINE = 0.7
"""Both are heights, in ems."""
_CELLS_PER_EM = 24
"""What makes the strokes of heavy letters four cells wide."""
_CELLS_PER_FINE_EM = 36
"""Arabic and Indic letters and Chinese characters have thinner strokes and smaller gaps."""

LineDrawer = Callable[[list[str], Font], tuple[Bools, int]]
"""Draws centred lines, and gives their ink and the size of its em in pixels."""


def lettering(text: str, font: Font, framed: bool, rasterise: LineDrawer) -> tuple[Bools, float]:
    """The text's ink, and the fewest cells to one of its pixels at which it stays legible.

    The ink is cropped to the letters. If it is `framed`, it has a blank margin all round.
    """
    ink, em = rasterise(_lines_of(text), font)
    if not ink.any():
        raise ConfigError("the text is empty", "Give it some letters.")
    ink = ink[bounding_slices(ink)]
    if framed:
        ink = np.pad(ink, em // 5)
    is_fine = needs_shaping(text) or "Hani" in map(script_of, text)
    cells_per_em = _CELLS_PER_FINE_EM if is_fine else _CELLS_PER_EM
    return ink, cells_per_em / em


def lettering_outline(text: str, font: Font) -> Path:
    """The true outline of the letters that `lettering` draws, at any size and place."""
    return _stacked_outlines(_lines_of(text), font, _LARGEST_EM)


def _lines_of(text: str) -> list[str]:
    return [" ".join(line.split()) for line in unicodedata.normalize("NFC", text).strip().split("\n")]


def em_in_pixels(widths: list[float]) -> int:
    """The size at which to draw lines that are this many ems wide."""
    longest_side = max(len(widths), *widths)
    return max(1, min(_LARGEST_EM, int(_LONGEST_SIDE / longest_side)))


def rasterise_outlines(lines: list[str], font: Font) -> tuple[Bools, int]:
    """A `LineDrawer` that fills the outlines of the shaped text."""
    from PIL import Image, ImageDraw
    from shapely import Polygon

    from tileart.drawing.areas import fill_area, polygons

    em = em_in_pixels([font.width(line) for line in lines])
    outline = _stacked_outlines(lines, font, em)
    if not outline:
        return np.zeros((1, 1), dtype=bool), em
    box = paths.bounds(outline)
    image = Image.new("1", (int(box.width) + 2, int(box.height) + 2))
    pen = ImageDraw.Draw(image)
    parts = polygons(fill_area(paths.place(outline, (-box.left, -box.top)), tolerance=0.1))
    # Largest first, so that a dot inside a letter's hole is drawn after the hole.
    for part in sorted(parts, key=lambda part: -Polygon(part.exterior).area):
        pen.polygon(list(part.exterior.coords), fill=1)
        for hole in part.interiors:
            pen.polygon(list(hole.coords), fill=0)
    return np.asarray(image), em


def _stacked_outlines(lines: list[str], font: Font, em: int) -> Path:
    """The lines' outlines, centred and stacked by their ink, since some scripts reach far from the baseline."""
    stack: Path = ()
    top = 0.0
    for line in lines:
        height = _BLANK_LINE
        if outline := font.outline(line, _SPACING):
            box = paths.bounds(outline)
            stack += paths.place(outline, (-box.centre[0] * em, (top - box.top) * em), em)
            height = box.height
        top += height + _LINE_GAP
    return stack
