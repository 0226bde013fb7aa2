"""A real wall or floor that is to be tiled. Lengths are millimetres from its top left."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

_STEPS_TO_A_QUARTER = 24


class Opening(NamedTuple):
    """A part of a surface that is left bare."""

    box: Box
    is_round: bool = False

    @property
    def outline(self) -> Path:
        return paths.circle(self.box.centre, self.box.width / 2) if self.is_round else paths.rectangle(self.box)

    @property
    def area(self) -> "BaseGeometry":
        import shapely

        box = self.box
        if self.is_round:
            return shapely.Point(box.centre).buffer(box.width / 2, quad_segs=_STEPS_TO_A_QUARTER)
        return shapely.box(box.left, box.top, box.right, box.bottom)


@dataclass(frozen=True)
class Surface:
    """A rectangle with openings."""

    box: Box
    openings: tuple[Opening, ...] = ()
    gap: float = 0
    """What is left between the tiles and each edge, so that they can move."""
    starts_at_foot: bool = False
    """Whether whole tiles should rise from its foot, as on a wall. A floor is centred both ways."""

    @property
    def field(self) -> Box:
        """The box that the tiles fill."""
        return self.box.inset(self.gap)

    @cached_property
    def bare(self) -> tuple[Opening, ...]:
        """What the tiles keep out of. A rectangle that reaches an edge, as a cupboard does, is an edge too."""
        return tuple(
            opening if opening.is_round or self.field.holds(opening.box) else Opening(opening.box.inset(-self.gap))
            for opening in self.openings
        )

    @property
    def area(self) -> "BaseGeometry":
        """The whole rectangle."""
        return Opening(self.box).area

    @property
    def holes(self) -> list["BaseGeometry"]:
        """The part of each opening that is on the surface."""
        return [opening.area.intersection(self.area) for opening in self.openings]

    @cached_property
    def tiled_area(self) -> "BaseGeometry":
        import shapely

        return Opening(self.field).area.difference(shapely.union_all([opening.area for opening in self.bare]))
