"""What a maze's silhouette adds to its rooms: a tint and, for an illustration, the drawing. Lengths are in tiles."""

from dataclasses import dataclass, replace

import shapely

from tileart.artwork.end_pictures import as_shape
from tileart.drawing.areas import Area, painted_area
from tileart.drawing.colours import Colour
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.illustrations import ILLUSTRATIONS, illustration
from tileart.geometry.shapes import xy
from tileart.geometry.silhouettes import body_of, islands_of, placing_of
from tileart.model.tiling import Tiling
from tileart.styles.palettes import Palette

_OUTER_WALL = 1.7
"""How much thicker it is than the others."""
_THICKEST_OUTER_WALL = 0.3
_MARGIN = 0.15
_LINE_WIDTH = 0.9
"""That of the body's outline, in the units of an illustration's file."""
_MOST_OF_ISLANDS_FILLED = 0.5
_TOLERANCE = 0.02


@dataclass(frozen=True)
class Scenery:
    """A silhouette as it is drawn."""

    body: Area
    """The whole shape, without the causeways between its parts."""
    floor: Area
    """The part of that which is for the rooms."""
    colour: Colour | None = None
    """An illustration's."""
    line_width: float = 0
    behind_body: tuple[Shape, ...] = ()
    front: tuple[Shape, ...] = ()

    @property
    def covered(self) -> Area:
        """What is drawn behind the body and in front of it."""
        return shapely.union_all([painted_area(shape, _TOLERANCE) for shape in (*self.behind_body, *self.front)])

    def behind(self, palette: Palette) -> list[Shape]:
        """What lies behind the body. A dark page would hide its dark lines, so there they are in the ink."""
        return [
            replace(shape, paint=replace(shape.paint, colour=palette.ink))
            if shape.paint.width and palette.has_light_ink
            else shape
            for shape in self.behind_body
        ]

    @property
    def margin(self) -> float:
        """How far beyond the rooms the outer wall of outlined paths stands. A wide margin would hide scenery."""
        return min(_MARGIN, self.line_width / 2) if self.colour else _MARGIN

    def outer_wall(self, wall: Paint) -> Paint:
        """The stroke of the outline, given that of the lines within it."""
        wanted = max(_OUTER_WALL * wall.width, self.line_width)
        return Paint(wall.colour, max(min(wanted, _THICKEST_OUTER_WALL), wall.width), "round")


def scenery_of(tiling: Tiling, outline: Area, growth: float) -> Scenery:
    """The scenery of a tiling with this outline, whose rooms reach so far beyond that."""
    name = tiling.silhouette
    lattice = tiling.geometry
    if name not in ILLUSTRATIONS or not _leaves_islands_free(outline, islands_of(name, lattice)):
        grown = _grow(outline, growth)
        return Scenery(body=grown, floor=grown)
    drawing = illustration(name)
    origin, scale = placing_of(name, lattice)
    return Scenery(
        body=_grow(body_of(name, lattice), growth),
        floor=_grow(outline, growth).difference(islands_of(name, lattice)),
        colour=drawing.colour,
        line_width=_LINE_WIDTH * scale,
        behind_body=tuple(as_shape(stroke).place(xy(origin), scale) for stroke in drawing.behind),
        front=tuple(as_shape(stroke).place(xy(origin), scale) for stroke in drawing.front),
    )


def _grow(area: Area, growth: float) -> Area:
    return area.buffer(growth, join_style="mitre", mitre_limit=2)


def _leaves_islands_free(outline: Area, islands: Area) -> bool:
    """Whether the cells were cut round an illustration's details. Any others run right across its face."""
    return bool(outline.intersection(islands).area < _MOST_OF_ISLANDS_FILLED * islands.area)
