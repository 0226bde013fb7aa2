"""The backs of printed tiles."""

from functools import lru_cache

from tileart.artwork import picture_of
from tileart.drawing.colours import contrast
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CENTRE, CellShape, turn, xy
from tileart.model.tiles import Art
from tileart.parts.cutouts import Cutout, tile_about
from tileart.styles.palettes import Palette
from tileart.typeset.paper import Paper

_PETALS = 6
"""To each side of the tile."""


@lru_cache(maxsize=2)
def bled_back(backs: object, shape: CellShape, palette: Palette, bleed: float, size: float) -> Picture:
    from tileart.drawing.areas import reframed

    return reframed(_picture(backs, shape, palette), bleed, size)


def _picture(backs: object, shape: CellShape, palette: Palette) -> Picture:
    """The user's artwork, or else a pattern that looks the same at every turn and so gives nothing away."""
    if isinstance(backs, Art):
        return picture_of(backs, palette.paper, shape)
    ground = palette.darker
    light = palette.strongest_on(ground)
    accent = next(
        (colour for colour in palette.colours[2:] if contrast(colour, ground) > 2.2 and colour != light), light
    )
    radius, count, centre = shape.width / 2, _PETALS * shape.sides, xy(CENTRE)

    def ring(distance: float, size: float, copies: int = count) -> Path:
        ways = (shape.outward(0) * turn(360 * n / copies) for n in range(copies))
        return tuple(step for way in ways for step in paths.circle(xy(CENTRE + way * distance * radius), size * radius))

    dots = (
        paths.circle(xy(CENTRE + (corner - CENTRE) * 0.66), 0.035 * radius)
        for corner in shape.corners
        if abs(corner - CENTRE) > 1.3 * radius
    )
    details = (
        Shape(paths.scaled(shape.outline, 0.84), Paint(light, 0.02 * radius)),
        Shape(paths.scaled(shape.outline, 0.79), Paint(accent, 0.008 * radius)),
        Shape(ring(0.42, 0.28), Paint(accent, 0.01 * radius)),
        Shape(ring(0.2, 0.2, count // 2), Paint(light, 0.012 * radius)),
        Shape(paths.circle(centre, 0.07 * radius) + sum(dots, ()), Paint(light)),
    )
    return Picture(ground, details=details, shape=shape)


def behind(front: Cutout, duplex: str, paper: Paper, shift: Point = (0, 0)) -> tuple[Point, float]:
    """Where a tile's middle comes on the other side of its page, and how far what is printed there must be turned."""
    x, y = front.middle
    # Flipped end over end, the back is upside down to the front, so its print is turned to keep its top the same.
    if (duplex == "long-edge") == (paper.height >= paper.width):
        return (paper.width - x + shift[0], y + shift[1]), -front.degrees
    return (x + shift[0], paper.height - y + shift[1]), 180 - front.degrees


def back_of(front: Cutout, picture: Picture, bleed: float, place: tuple[Point, float]) -> TileGrid:
    """A tile's back, from a picture that has this bleed already."""
    (centre, degrees), sides = place, picture.shape.sides
    is_inverted = sides == 3 and round(degrees / 60) % 2 == 1
    tile = tile_about(front.part, complex(*centre), front.size, is_inverted).grown(bleed)
    return tile.showing(_turned(picture, round((degrees - tile.degrees) * sides / 360) % sides))


@lru_cache(maxsize=16)
def _turned(picture: Picture, turns: int) -> Picture:
    return picture.turned(turns) if turns else picture
