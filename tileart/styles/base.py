"""What a style is: a function from one tile to its picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Generic, TypeVar

from pydantic import Field, PlainValidator

from tileart.artwork.fields import FieldValue
from tileart.drawing.colours import Colour, parse_colour
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry.arrays import Ints
from tileart.geometry.paths import Point
from tileart.geometry.shapes import SQUARE, CellShape
from tileart.model.packing import Packing
from tileart.model.situation import Situation
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import Options, pick, shown_as
from tileart.runtime.registry import Registered
from tileart.styles.colouring.ramps import blend
from tileart.styles.palettes import PALETTES, Palette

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


PaletteValue = Annotated[
    Palette, PlainValidator(_palette), shown_as("string", "array", examples=[*PALETTES], control="palette")
]


class Vary(Options):
    width: FieldValue | None = Field(None, description="A field: lines swell where it is dark.")
    colour: FieldValue | None = Field(
        None, description="A field: the place in the palette, or a photograph's own colours."
    )


class StyleOptions(Options):
    palette: PaletteValue | None = Field(
        None, description="A palette's name, or a list of colours with the background first."
    )
    variants: bool = Field(True, description="Vary each tile's drawing from cell to cell, in a style that has several.")
    vary: Vary | None = Field(None, description="Let fields steer the drawing from place to place.")
    colouring: _Colouring | None = Field(
        None,
        description="`plain`, or run through the palette's colours by connected `path`, by `distance` along the paths, "
        "or in a `gradient` across the page.",
    )

    @property
    def is_coloured(self) -> bool:
        """Whether a tile's colour depends on where it lies."""
        return self.colouring in COLOURINGS or bool(self.vary and self.vary.colour)

    @property
    def swells(self) -> bool:
        return bool(self.vary and self.vary.width)


@dataclass(frozen=True)
class DrawContext:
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
    shape: CellShape = SQUARE
    skeleton: bool = False
    """Draw only the centre lines, as strokes of the greatest width that they may swell to."""
    span: int = 0
    """Among tiles of several sizes, this one's width in the smallest. It is 0 if they have one size."""
    is_swapped: bool = False
    """Whether the tile's two tones change places, as they do from each size to the next."""
    is_small: bool = False
    """Whether the tile is too small on the page for fine detail."""
    is_real: bool = False
    """Whether the tile will be made, so that nothing can reach past its edge."""
    surroundings: int = 0
    """What `Style.surroundings` found at this cell. It is 0 for a real tile, which may lie anywhere."""
    strands: tuple["DrawContext", ...] = ()
    """For a tile with links, a context for each link, where a colouring tells them apart."""


def inked(context: DrawContext, colour: Colour) -> DrawContext:
    """The context with this colour as its ink, and a fainter one to go with it."""
    old = context.palette
    colours = (old.paper, colour, old.accent, blend(colour, old.paper, 0.45, old), *old.colours[4:])
    return replace(context, palette=Palette(colours[: len(old.colours)]))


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
class Style(Registered, Generic[_Options]):
    summary: str
    options: type[_Options]
    draw: Callable[[Tile, _Options, DrawContext], Picture] | None
    """None for a style of packings, which has `draw_packing`."""
    needs: Needs
    palette: str
    """The palette when neither the config nor the tileset names one."""
    tiles_per_page: int
    """About how many tiles make a good poster."""
    corridor: Callable[[_Options, DrawContext], Corridor] = lambda options, context: Corridor(
        0.4, 0.5, context.palette.paper
    )
    bridges: bool = False
    """Whether it can draw one path over another."""
    tileset: str = "wang16"
    """The tileset when the config names none."""
    variants: int = 1
    """How many drawings it has of each tile. They must be alike at the edges. Real tiles are made from the first."""
    is_handed: bool = False
    """Whether a mirror image of its drawing would not join the rest, as a knot's over and under would not.

    A mirrored layout is then drawn with only the first variant, which should be as symmetric as its tile.
    """
    colourings: tuple[str, ...] | None = None
    """The colourings that suit it. None is all of them if it draws paths, and otherwise none."""
    tinted: Callable[[DrawContext, Colour], DrawContext] = inked
    """The context for a cell that a colouring gives this colour. It may change a picture's paints, not its shapes."""
    lattices: tuple[str, ...] = ("square", "hex", "triangle")
    surroundings: Callable[[Tiling, _Options], Ints | None] = lambda tiling, options: None
    """For each cell, a small number that tells its drawing something about its neighbours, or None for nothing."""
    keeps_to_palette: Callable[[_Options], bool] = lambda options: True
    """Whether it draws only in the palette's colours, and in tints and shades of them."""
    swells: bool = False
    """Whether it can draw a `skeleton`."""
    draws_scales: bool = False
    finish: Callable[[Tiling, TileGrid, _Options], list[Shape]] = lambda tiling, grid, options: []
    """What goes under a poster's tiles to finish their border, measured in tiles."""
    reach: Callable[[Tiling, _Options], float] = lambda tiling, options: 0
    """How far its drawing goes past the outer tiles."""
    merged: Callable[[Tiling, Callable[[], list[TileGrid]], _Options, Palette], list[Shape] | None] = lambda *_: None
    """For a drawing that is made whole, and not tile by tile, its shapes from the plain grids."""
    prepared: Callable[[_Options, TileSet, DrawContext], _Options] = lambda options, tileset, context: options
    """The options with whatever must be worked out once for a whole set."""
    bridges_by_strands: bool = False
    """Whether it colours a bridge's two paths itself, from `DrawContext.strands`."""
    draws_links: bool = False
    """Whether it can draw a tile whose paths cross without meeting."""
    draw_packing: Callable[[Packing, _Options, Palette, Point, float], list[Shape]] | None = None
    own_conditions: Sequence[Condition[[_Options, Situation]]] = field(default=(), compare=False)
    """When its own options have no effect."""

    @cached_property
    def conditions(self) -> Sequence[Condition[[_Options, Situation]]]:
        """Its own, and those that follow from its fields."""
        from tileart.styles.conditions import conditions_for  # which lists the other styles, and so imports this

        return conditions_for(self)

    @property
    def merges_links(self) -> bool:
        """Whether it would join the paths of a tile that keeps them apart."""
        return self.needs is PATHS and not self.draws_links

    def can_draw(self, tileset: TileSet) -> bool:
        return not self.fault_with(tileset)

    def fault_with(self, tileset: TileSet) -> str | None:
        """Why it cannot draw a set, if it cannot."""
        if tileset.lattice not in self.lattices:
            return f"has no drawings for the {tileset.lattice} lattice"
        if not self.needs.test(tileset):
            return f"needs {self.needs.words}, and {tileset.name} has others"
        if tileset.has_links and self.merges_links:
            return f"cannot draw the separate paths of {tileset.name}"
        return None

    @property
    def able_colourings(self) -> tuple[str, ...]:
        return (COLOURINGS if self.needs is PATHS else ()) if self.colourings is None else self.colourings
