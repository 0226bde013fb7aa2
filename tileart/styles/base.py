"""What a style is: a function from one tile to its picture."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Generic, TypeVar

from pydantic import Field, PlainValidator

from tileart.colours import Colour, parse_colour
from tileart.drawing.model import Paint, Picture
from tileart.errors import ConfigError, about
from tileart.options import Options, pick, shown_as
from tileart.styles.colouring.ramps import blend
from tileart.styles.palettes import PALETTES, Palette
from tileart.tiles import Tile, TileSet

COLOURINGS = ("path", "distance", "gradient")


def _palette(value: object) -> Palette:
    if not isinstance(value, list | tuple):
        return PALETTES[pick(value, PALETTES, "palette")]
    if len(value) < 2:
        raise ConfigError("a palette needs at least two colours", "List the background first, then the ink.")
    colours = []
    for place, colour in enumerate(value):
        with about(place):
            colours.append(parse_colour(colour))
    return Palette(tuple(colours))


def _colouring(value: object) -> str:
    return pick(value, ("plain", *COLOURINGS), "colouring")


_Colouring = Annotated[str, PlainValidator(_colouring), shown_as("string", enum=["plain", *COLOURINGS])]


class StyleOptions(Options):
    palette: Annotated[Palette, PlainValidator(_palette), shown_as("string", "array", examples=[*PALETTES])] | None = (
        Field(None, description="A palette's name, or a list of colours with the background first.")
    )
    variants: bool = Field(True, description="Vary each tile's drawing from cell to cell, in a style that has several.")
    colouring: _Colouring | None = Field(
        None,
        description="`plain`, or run through the palette's colours by connected `path`, by `distance` along the paths, "
        "or in a `gradient` across the page.",
    )


@dataclass(frozen=True)
class Brief:
    """What a style is told besides the tile and its own options."""

    palette: Palette
    labels: tuple[str, ...]
    """All of the tileset's edge labels, in the order in which they take the palette's colours."""
    bridges: bool = False
    """Draw a four-way tile as the north-south path passing over the east-west one."""
    pencil: bool = False
    """Someone will draw in the paths, so leave them empty."""
    line: float | None = None
    """The weight of wall that suits the paper, as a share of the tile, where the product has a view."""
    variant: int = 0
    """Which of the style's drawings of the tile to make, from 0 up to `Style.variants`."""
    floor: Colour | None = None
    """A colour for the corridors, in a style that draws only what lies between them."""


def inked(brief: Brief, colour: Colour) -> Brief:
    """The brief with this colour as its ink, and a fainter one to go with it."""
    old = brief.palette
    colours = (old.paper, colour, old.accent, blend(colour, old.paper, 0.45), *old.colours[4:])
    return replace(brief, palette=Palette(colours[: len(old.colours)]))


@dataclass(frozen=True)
class Needs:
    """The edge structure that a style can draw."""

    test: Callable[[TileSet], bool]
    words: str


PATHS = Needs(lambda tileset: tileset.has_paths, "edges that are each 0 (no path) or 1 (a path)")
ANY_EDGES = Needs(lambda tileset: True, "any edges")


@dataclass(frozen=True)
class Corridor:
    """The way through a style's tiles, for what is drawn over them. Lengths are shares of the tile."""

    width: float
    bend: float
    """The radius on which it turns a corner."""
    floor: Colour
    rim: Paint | None = None
    """A line that finishes the outer walls, of which each tile holds only half."""
    hollow: bool = False
    """Whether it is bare paper within an outline that follows the path."""


_Options = TypeVar("_Options", bound=StyleOptions)


@dataclass(frozen=True)
class Style(Generic[_Options]):
    summary: str
    options: type[_Options]
    draw: Callable[[Tile, _Options, Brief], Picture]
    needs: Needs
    palette: str
    """The palette when neither the config nor the tileset names one."""
    tiles_per_page: int
    """About how many tiles make a good poster."""
    corridor: Callable[[_Options, Brief], Corridor] = lambda options, brief: Corridor(0.4, 0.5, brief.palette.paper)
    bridges: bool = False
    """Whether it can draw one path over another."""
    tileset: str = "wang16"
    """The tileset when the config names none."""
    variants: int = 1
    """How many drawings it has of each tile. They must be alike at the edges. Real tiles are made from the first."""
    colourings: tuple[str, ...] | None = None
    """The colourings that suit it. None is all of them if it draws paths, and otherwise none."""
    tinted: Callable[[Brief, Colour], Brief] = inked
    """The brief for a cell to which a colouring gives this colour. It may change a picture's paints, not its shapes."""
