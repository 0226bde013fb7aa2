"""One kind of thing to make, and one copy of it in its place on a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tileart.drawing.pages import Item
from tileart.drawing.pictures import Picture
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.parts.faces import Face
from tileart.parts.marks import Mark
from tileart.parts.outlines import Outline, RegularPolygon


@dataclass(frozen=True, eq=False)
class Part:
    """One kind of thing to make, however it is turned."""

    id: str
    outline: Outline
    face: Face
    needed: int = 1
    spare: int = 0
    marks: tuple[Mark, ...] = ()
    folds: Path = ()
    """The lines along which it is folded, measured from its outline's origin."""
    label: str = ""
    """What to write on it or beside it, where labels are asked for."""
    may_turn: bool = True
    """Whether it may be turned to fit a sheet."""

    @property
    def total(self) -> int:
        return self.needed + self.spare

    @property
    def thumbnail(self) -> Picture:
        """How it looks in a list."""
        return self.outline.thumbnail(self.face.picture)

    def in_one_tone(self) -> "Part":
        """The part as it looks when its pattern is in relief."""
        return replace(self, face=self.face.in_one_tone())

    def at_size(self, size: float) -> "Part":
        """The part with another `size` for its outline."""
        return replace(self, outline=self.outline.at_size(size))


@dataclass(frozen=True)
class Cutout:
    """One copy of a part on a sheet."""

    part: Part
    outline: Outline
    """The part's outline, moved and turned to its place."""

    def paint_face(self, bleed: float = 0, radius: float = 0) -> list[Item]:
        return self.outline.paint(self.part.face.picture, bleed, radius)

    @property
    def folds(self) -> Path:
        return paths.place(self.part.folds, self.outline.at)

    def draw_marks(self) -> list[Item]:
        return [item for mark in self.part.marks for item in mark.draw(self.outline)]


@dataclass(frozen=True)
class RegularCutout(Cutout):
    """A regular polygon that lies in a row of its equals."""

    outline: RegularPolygon


def as_table(parts: Sequence[Part]) -> tuple[tuple[str | int, ...], ...]:
    """The parts list, with its headings first."""
    rows = [(part.id, part.needed, part.spare, part.total) for part in parts]
    return ("id", "count", "spares", "total"), *rows
