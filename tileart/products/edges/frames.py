"""Frames: bands of colour that run round an outline, with mitred corners. Lengths are in tiles."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tileart.drawing.pictures import Paint, Shape, StrokeOutline
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.styles.base import Band

if TYPE_CHECKING:
    from tileart.drawing.areas import Area

_WEIGHT = 0.052
"""The usual width of a frame's main band, as a share of its area over its perimeter. So a letter's is fine."""
_MITRE_LIMIT = 4


def frame_weight(outline: "Box | Area") -> float:
    """The width of band that suits an outline."""
    if isinstance(outline, Box):
        return _WEIGHT * outline.width * outline.height / (2 * outline.width + 2 * outline.height)
    return _WEIGHT * outline.area / outline.length


def width_of(bands: Sequence[Band]) -> float:
    """How far a frame reaches past its outline."""
    return max((band.outer for band in bands), default=0)


def grow(area: "Area", distance: float) -> "Area":
    """The area with its outline moved outwards, and its corners kept sharp."""
    return area.buffer(distance, join_style="mitre", mitre_limit=_MITRE_LIMIT)


def draw_frame(outline: "Box | Area", bands: Sequence[Band]) -> list[Shape]:
    """The bands round an outline, in order. A box is framed without Shapely."""
    return [shape for band in bands for shape in _draw_band(outline, band)]


def _draw_band(outline: "Box | Area", band: Band) -> Sequence[Shape]:
    solid = _band_round_box(outline, band) if isinstance(outline, Box) else _band_round(outline, band)
    return band.draw(solid.centre) if band.draw else [solid]


def _band_round_box(box: Box, band: Band) -> StrokeOutline:
    outline = paths.frame(box.inset(-band.outer), box.inset(-band.inner))
    centre = paths.rectangle(box.inset(-(band.inner + band.outer) / 2))
    return StrokeOutline(outline, Paint(band.colour, is_line=band.is_line), centre, band.outer - band.inner)


def _band_round(area: "Area", band: Band) -> StrokeOutline:
    from tileart.drawing.areas import as_path

    outline = as_path(grow(area, band.outer).difference(grow(area, band.inner)))
    centre = as_path(grow(area, (band.inner + band.outer) / 2))
    return StrokeOutline(outline, Paint(band.colour, is_line=band.is_line), centre, band.outer - band.inner)
