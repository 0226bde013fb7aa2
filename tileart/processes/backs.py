"""The backs of printed tiles."""

from functools import lru_cache
from pathlib import Path as FilePath
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field, PlainValidator, ValidationInfo

from tileart.artwork import picture_of, read_art
from tileart.drawing.colours import contrast
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CENTRE, CellShape, turn, xy
from tileart.model.tiles import Art
from tileart.parts.outlines import RegularPolygon
from tileart.runtime.conditions import ModelConditions, unused
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Folder, Options, describe, normalise_name, shown_as
from tileart.styles.palettes import Palette
from tileart.typeset.paper import Paper

_PETALS_A_SIDE = 6


def _read_backs(value: object, info: ValidationInfo) -> Art | str | bool:
    word = normalise_name(value)
    if word == "pattern":
        return word
    if word in ("true", "yes", "on"):
        return True
    if word in ("false", "no", "off", "none"):
        return False
    if not isinstance(value, str | FilePath) or "." not in str(value):
        raise ConfigError(f"found {describe(value)}", "Write true, pattern, or the name of an artwork file.")
    folder = info.context or Folder()
    return read_art(folder.find(value), "back", must_be_square=False)


class BackOptions(Options):
    """The options of a process that can print on the tiles' backs."""

    backs: Annotated[
        Any, PlainValidator(_read_backs), shown_as("boolean", "string", examples=["true", "pattern"], files="picture")
    ] = Field(
        False,
        description="The tiles' backs: an artwork file, or a generated `pattern`. At home, `true` prints their ids.",
    )
    duplex: Literal["long-edge", "short-edge"] = Field("long-edge", description="The edge on which the printer flips.")

    conditions: ClassVar[ModelConditions] = (
        unused("product.duplex", when=lambda options: not options.backs, because="there are no `backs`"),
    )


class BackPlace(NamedTuple):
    """Where a tile's back is printed."""

    centre: Point
    degrees: float
    """How far the print is turned, to have the same top as the front."""


def behind(front: RegularPolygon, duplex: str, paper: Paper, shift: Point = (0, 0)) -> BackPlace:
    """The place on the other side of a tile's page that lies behind it, moved by `shift`."""
    x, y = front.middle
    right, down = shift
    is_upright = paper.height >= paper.width
    flips_sideways = (duplex == "long-edge") == is_upright
    if flips_sideways:
        return BackPlace((paper.width - x + right, y + down), -front.degrees)
    return BackPlace((x + right, paper.height - y + down), 180 - front.degrees)


def outline_at(place: BackPlace, tile: RegularPolygon) -> RegularPolygon:
    """A tile's outline where its back is printed. A triangle that is turned by an odd number of sixths points down."""
    is_inverted = tile.cell.sides == 3 and round(place.degrees / 60) % 2 == 1
    return tile.centred_on(complex(*place.centre), is_inverted)


def draw_back(backs: Art | str, tile: RegularPolygon, palette: Palette, bleed: float, place: BackPlace) -> TileGrid:
    """The back of a tile of this shape and size: the user's artwork, or else a rosette."""
    outline = outline_at(place, tile).grow(bleed)
    sides = tile.cell.sides
    turns = round((place.degrees - outline.degrees) * sides / 360) % sides
    return outline.as_tile_grid(_back_picture(backs, tile.cell, palette, bleed, tile.size, turns))


@lru_cache(maxsize=8)
def _back_picture(
    backs: Art | str, shape: CellShape, palette: Palette, bleed: float, size: float, turns: int
) -> Picture:
    """The picture with its bleed. Tiles that are turned alike get one object, which formats then store once."""
    from tileart.drawing.cropping import bleed_or_crop

    if turns:
        return _back_picture(backs, shape, palette, bleed, size, 0).rotate(turns)
    picture = picture_of(backs, palette.paper, shape) if isinstance(backs, Art) else _rosette(shape, palette)
    return bleed_or_crop(picture, bleed, size)


def _rosette(shape: CellShape, palette: Palette) -> Picture:
    """A pattern that looks the same at every turn, and so gives nothing away."""
    ground = palette.darker
    light = palette.strongest_on(ground)
    accents = [colour for colour in palette.colours[2:] if contrast(colour, ground) > 2.2 and colour != light]
    accent = accents[0] if accents else light
    radius = shape.width / 2
    petals = _PETALS_A_SIDE * shape.sides

    def ring_of_circles(count: int, distance: float, size: float) -> Path:
        """Lengths are shares of the radius."""
        circles: Path = ()
        for number in range(count):
            way = shape.outward(0) * turn(360 * number / count)
            circles += paths.circle(xy(CENTRE + way * distance * radius), size * radius)
        return circles

    dots = paths.circle(xy(CENTRE), 0.07 * radius)
    for corner in shape.corners:
        if abs(corner - CENTRE) > 1.3 * radius:  # a hexagon's corners are too blunt to hold one
            dots += paths.circle(xy(CENTRE + (corner - CENTRE) * 0.66), 0.035 * radius)
    details = (
        Shape(paths.scale_in_tile(shape.outline, 0.84), Paint(light, 0.02 * radius)),
        Shape(paths.scale_in_tile(shape.outline, 0.79), Paint(accent, 0.008 * radius)),
        Shape(ring_of_circles(petals, distance=0.42, size=0.28), Paint(accent, 0.01 * radius)),
        Shape(ring_of_circles(petals // 2, distance=0.2, size=0.2), Paint(light, 0.012 * radius)),
        Shape(dots, Paint(light)),
    )
    return Picture(ground, details=details, shape=shape)
