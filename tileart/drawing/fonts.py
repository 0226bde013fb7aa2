"""Fonts as pages use them. Roboto travels with tileart, so that text looks the same on a machine that has none."""

from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path as FilePath

from tileart.geometry import paths
from tileart.geometry.paths import Path, Segment
from tileart.text import stand_ins
from tileart.text.faces import FontFace
from tileart.text.options import FontList
from tileart.text.shaping import Cluster, shape_line


@dataclass(frozen=True)
class Font:
    """Faces that are tried in order for each character. Measures are in ems, and hold for every format."""

    faces: tuple[FontFace, ...]
    weight: int

    @property
    def file(self) -> FilePath:
        return self.faces[0].file

    def behind(self, chosen: FontList | None) -> "Font":
        """The user's fonts at this one's weight, with this one for the characters that they lack."""
        return Font((*chosen.faces(self.weight), *self.faces), self.weight) if chosen else self

    def clusters(self, text: str, spacing: float = 0) -> tuple[Cluster, ...]:
        """The text on one line, from left to right. Installed fonts stand in for characters that the faces lack."""
        clusters = shape_line(text.replace("\n", " "), self.faces, self.weight, spacing)
        if not text.isascii():
            stand_ins.record(cluster.face for cluster in clusters if cluster.face not in self.faces)
        return clusters

    def width(self, text: str, spacing: float = 0) -> float:
        return sum(cluster.advance / cluster.face.em for cluster in self.clusters(text, spacing))

    def outline(self, text: str, spacing: float = 0) -> Path:
        """The letters' shapes, starting at the origin on the baseline."""
        outline: list[Segment] = []
        left = 0.0
        for cluster in self.clusters(text, spacing):
            em = cluster.face.em
            for glyph, right, up in cluster.glyphs:
                outline += paths.placed(_glyph(cluster.face, glyph), (left + right / em, -up / em))
            left += cluster.advance / em
        return tuple(outline)


def _bundled(name: str, weight: int) -> Font:
    package = find_spec("font_roboto")
    folder = FilePath(package.origin).parent if package and package.origin else FilePath("font_roboto")
    return Font((FontFace(folder / "files" / f"Roboto-{name}.ttf"),), weight)


LIGHT, REGULAR, BOLD, HEAVY = map(_bundled, ("Light", "Regular", "Bold", "Black"), (300, 400, 700, 900))


@lru_cache(4096)
def _glyph(face: FontFace, glyph: int) -> Path:
    from fontTools.pens.basePen import BasePen

    drawn: list[Segment] = []
    # The base pen raises quadratic curves to cubic ones.
    pen = BasePen()
    pen._moveTo = lambda *points: drawn.append(("M", points))
    pen._lineTo = lambda *points: drawn.append(("L", points))
    pen._curveToOne = lambda *points: drawn.append(("C", points))
    pen._closePath = lambda: drawn.append(paths.CLOSE)
    face.draw(glyph, pen)
    em = face.em
    return paths.mapped(tuple(drawn), lambda point: (point[0] / em, -point[1] / em))
