"""Fonts as pages use them. Roboto travels with tileart, so that text looks the same on a machine that has none."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path as FilePath
from typing import Literal

from tileart.geometry import paths
from tileart.geometry.paths import Path, Point, Segment
from tileart.text import stand_ins
from tileart.text.built_in import roboto_folder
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
        """That of its first face."""
        return self.faces[0].file

    @property
    def lightest(self) -> "Font":
        """The same faces in light weights, where those are at hand: for Roboto, and for variable fonts."""
        weights_of_roboto = {font.faces[0] for font in BY_WEIGHT.values()}

        def lighten(face: FontFace) -> FontFace:
            if face in weights_of_roboto:
                return LIGHT.faces[0]
            return replace(face, weight=min(face.weight, REGULAR.weight)) if face.weight else face

        return Font(tuple(map(lighten, self.faces)), min(self.weight, REGULAR.weight))

    def as_fallback_for(self, chosen: FontList | None) -> "Font":
        """The user's fonts at this one's weight, with this one for the characters that they lack."""
        return Font((*chosen.faces(self.weight), *self.faces), self.weight) if chosen else self

    def clusters(self, text: str, spacing: float = 0) -> tuple[Cluster, ...]:
        """The text on one line, from left to right. Installed fonts stand in for characters that the faces lack."""
        clusters = shape_line(text.replace("\n", " "), self.faces, self.weight, spacing)
        if not text.isascii():
            stand_ins.record(cluster.face for cluster in clusters if cluster.face not in self.faces)
        return clusters

    def width(self, text: str, spacing: float = 0) -> float:
        """How far the text advances along its baseline."""
        return sum(cluster.advance / cluster.face.em for cluster in self.clusters(text, spacing))

    def outline(self, text: str, spacing: float = 0) -> Path:
        """The letters' shapes, starting at the origin on the baseline."""
        outline: list[Segment] = []
        left = 0.0
        for cluster in self.clusters(text, spacing):
            em = cluster.face.em
            for glyph, right, up in cluster.glyphs:
                outline += paths.place(_glyph(cluster.face, glyph), (left + right / em, -up / em))
            left += cluster.advance / em
        return tuple(outline)


def _roboto(name: str, weight: int) -> Font:
    return Font((FontFace(roboto_folder() / f"Roboto-{name}.ttf"),), weight)


LIGHT = _roboto("Light", 300)
REGULAR = _roboto("Regular", 400)
MEDIUM = _roboto("Medium", 500)
BOLD = _roboto("Bold", 700)
HEAVY = _roboto("Black", 900)
Weight = Literal["light", "regular", "medium", "bold", "heavy"]
BY_WEIGHT: dict[Weight, Font] = {"light": LIGHT, "regular": REGULAR, "medium": MEDIUM, "bold": BOLD, "heavy": HEAVY}


class _PathPen:
    """A fontTools pen that keeps what it is given as a path. The methods' names are fontTools' own."""

    def __init__(self) -> None:
        self.segments: list[Segment] = []

    def moveTo(self, point: Point) -> None:
        self.segments.append(("M", (point,)))

    def lineTo(self, point: Point) -> None:
        self.segments.append(("L", (point,)))

    def curveTo(self, *points: Point) -> None:
        self.segments.append(("C", points))

    def qCurveTo(self, control: Point, end: Point) -> None:
        """A quadratic curve is the cubic one whose controls lie two thirds of the way from its ends to its control."""

        def towards_control(point: Point) -> Point:
            return point[0] + 2 / 3 * (control[0] - point[0]), point[1] + 2 / 3 * (control[1] - point[1])

        _, last_points = self.segments[-1]
        self.curveTo(towards_control(last_points[-1]), towards_control(end), end)

    def closePath(self) -> None:
        self.segments.append(paths.CLOSE)


@lru_cache(4096)
def _glyph(face: FontFace, glyph: int) -> Path:
    """A glyph's outline in ems, with y pointing down."""
    pen = _PathPen()
    face.draw(glyph, pen)
    em = face.em
    return paths.map_points(tuple(pen.segments), lambda point: (point[0] / em, -point[1] / em))
