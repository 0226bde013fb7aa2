"""Flat parts that are given as areas, such as a screen or a layer of a board. This imports Shapely."""

from dataclasses import dataclass

import shapely

from tileart.drawing.areas import Area, as_path, lines_as_path
from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.parts.faces import Face
from tileart.parts.marks import Decoration
from tileart.parts.outlines import FreeOutline
from tileart.parts.part import Part

_NOTHING = shapely.GeometryCollection()
_SCORED_LINE = Paint(BLACK, 0.2)


@dataclass(frozen=True)
class _EngravedFace(Face):
    engraving: Path
    """In millimetres."""
    size: float

    @property
    def picture(self) -> Picture:
        return Picture(WHITE, details=(Shape(self.engraving, Paint(BLACK)).place((0, 0), 1 / self.size),))

    def pattern(self, size: float) -> Path:
        return paths.place(self.engraving, (0, 0), size / self.size)


def make_panel(name: str, area: Area, engraved: Area = _NOTHING, scored: Area = _NOTHING) -> Part:
    """The part that covers an area, with patches to engrave and lines to score. All are in millimetres."""
    corner = area.bounds[:2]
    area, engraved, scored = shapely.transform([area, engraved, scored], lambda points: points - corner)
    outline = FreeOutline.from_millimetres(as_path(area))
    lines = Decoration((Shape(lines_as_path(scored), _SCORED_LINE),))
    marks = () if scored.is_empty else (lines,)
    return Part(name, outline, _EngravedFace(as_path(engraved), outline.size), marks=marks, may_turn=False)
