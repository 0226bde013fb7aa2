"""What a style is: a function from one tile to its picture, with what others need to know about it.

The function is given the tile, the style's options and a `DrawContext`. The rest of a `Style` is grouped by who asks:

    StyleDefaults   the config, for what the user left out
    Abilities       the conditions, which refuse what it cannot draw
    Variety         the look, which chooses a drawing for each cell
    Inking          the colourings
    WholeDrawing    the look, for what is not drawn tile by tile
    Edge            a poster, which finishes the tiling's border (`products/edges`)
    Corridor        a maze's route and marks, which are drawn over it

A style draws on every lattice, from the cell's shape alone, unless its `Abilities.cells` say otherwise.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Generic, Literal, NamedTuple, TypeVar

from pydantic import Field, PlainValidator

from tileart.artwork.fields import FieldValue
from tileart.drawing.colours import Colour, mix, parse_colour
from tileart.drawing.fonts import Weight
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry.arrays import Cell, Ints
from tileart.geometry.lattices import LATTICES
from tileart.geometry.lattices.base import LatticeKind
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import SQUARE, CellShape
from tileart.model.grid import EdgeKind
from tileart.model.packing import Packing
from tileart.model.situation import Situation
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.model.usual_layouts import UsualLayouts, no_layouts
from tileart.runtime.conditions import Condition
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import Options, pick, shown_as
from tileart.runtime.registry import Registered
from tileart.styles.bridges import Bridge
from tileart.styles.colouring.ramps import blend
from tileart.styles.lead_outs import Doorway, round_end
from tileart.styles.palettes import PALETTES, Palette

COLOURINGS = ("path", "distance", "gradient")
"""Those that suit any style of paths."""
BY_CORD = "cord"
EVERY_COLOURING = (*COLOURINGS, BY_CORD)
_FAINTER = 0.45
"""How far towards the paper the second colour of a coloured cell is blended."""
_TINT_FADES = 0.85


def _read_palette(value: object) -> Palette:
    if not isinstance(value, list | tuple):
        return PALETTES[pick(value, PALETTES, "palette")]
    if len(value) < 2:
        raise ConfigError("a palette needs at least two colours", "List the background first, then the ink.")
    colours = []
    for place, colour in enumerate(value):
        with about(place):
            colours.append(parse_colour(colour))
    return Palette(tuple(colours))


def _read_colouring(value: object) -> str:
    return pick(value, ("plain", *EVERY_COLOURING), "colouring")


_Colouring = Annotated[str, PlainValidator(_read_colouring), shown_as("string", enum=["plain", *EVERY_COLOURING])]


PaletteValue = Annotated[
    Palette, PlainValidator(_read_palette), shown_as("string", "array", examples=[*PALETTES], control="palette")
]


class Vary(Options):
    """The fields that steer a drawing from place to place."""

    width: FieldValue | None = Field(None, description="A field: lines swell where it is dark.")
    colour: FieldValue | None = Field(
        None, description="A field: the place in the palette, or a photograph's own colours."
    )
    angle: FieldValue | None = Field(None, description="A field: stars are sharper where it is dark.")


class StyleOptions(Options):
    """The settings that every style has."""

    palette: PaletteValue | None = Field(
        None, description="A palette's name, or a list of colours with the background first."
    )
    variants: bool = Field(True, description="Vary each tile's drawing from cell to cell, in a style that has several.")
    vary: Vary | None = Field(None, description="Let fields steer the drawing from place to place.")
    colouring: _Colouring | None = Field(
        None,
        description="`plain`, or run through the palette's colours by connected `path`, by `distance` along the paths, "
        "in a `gradient` across the page, or by a knot's `cord`.",
    )
    edge: Literal["finished", "frameless", "whole"] = Field(
        "finished",
        description="A `finished` edge follows the true outline: tiles are cut to it and framed, and lines are bent "
        "to it and given ends. `frameless` leaves out the frame, and `whole` leaves every tile as it is.",
    )

    @property
    def states_edge(self) -> bool:
        """Whether the config says what edge it wants."""
        return "edge" in self.model_fields_set

    @property
    def is_coloured(self) -> bool:
        """Whether a tile's colour depends on where it lies."""
        return self.colouring in EVERY_COLOURING or bool(self.vary and self.vary.colour)

    @property
    def swells(self) -> bool:
        """Whether a field sets the width of the lines."""
        return bool(self.vary and self.vary.width)


@dataclass(frozen=True)
class Medium:
    """What the drawing is for. The product says so, and it is the same for all cells."""

    is_for_pencil: bool = False
    """Whether someone will draw in the paths, so that they must be left empty."""
    wall_width: float | None = None
    """The width of wall that suits the paper, as a share of the tile, where the product has a view."""
    tint: Colour | None = None
    """The colour for what lies between outlined paths, where the product has a view."""
    is_small: bool = False
    """Whether the tile is too small on the page for fine detail."""
    is_real: bool = False
    """Whether the tile will be made, so that nothing can reach past its edge."""
    is_pierced: bool = False
    """Whether the paper will be cut away. Lines must then be unbroken, in the ink, with the accent where engraved."""
    is_skeleton: bool = False
    """Whether only the centre lines are wanted, as strokes of the greatest width that they may swell to."""


@dataclass(frozen=True)
class CellFacts:
    """What the layout says about the cell in which the tile lies."""

    variant: int = 0
    """Which of the style's drawings of the tile to make, from 0 up to `Variety.variants`."""
    surroundings: int = 0
    """What `Variety.surroundings` found at this cell. It is 0 for a real tile, which may lie anywhere."""
    at_edges: tuple[int, ...] = ()
    """What `Variety.at_edges` found at this cell."""
    is_in_weave: bool = False
    """Whether the layout has bridges, here or elsewhere."""
    bridge: Bridge | None = None
    """Which path passes over which, if this cell is a bridge."""
    span: int = 0
    """Among tiles of several sizes, this one's width in the smallest. It is 0 if they have one size."""
    swaps_tones: bool = False
    """Whether the tile's two tones change places, as they do from each size to the next."""


@dataclass(frozen=True)
class DrawContext:
    """What a style is told besides the tile and its own options."""

    palette: Palette
    labels: tuple[str, ...]
    """All of the tileset's edge labels, in the order in which they take the palette's colours."""
    shape: CellShape = SQUARE
    medium: Medium = Medium()
    cell: CellFacts = CellFacts()
    floor: Colour | None = None
    """A colouring's colour for the corridors, in a style that draws only what lies between them."""
    strands: tuple["DrawContext", ...] = ()
    """A context for each of the cell's separate paths, where a colouring tells them apart. Use `for_strand`."""

    @property
    def tint(self) -> Colour:
        """A pale colour that tells the gaps between outlined paths from the paths, and letters from the page."""
        return self.medium.tint or mix(self.palette.ink, self.palette.paper, _TINT_FADES)

    def for_strand(self, number: int) -> "DrawContext":
        """The context in which to draw one of the cell's separate paths.

        They are numbered as the tile's links are. A bridge's are `bridges.UPPER` and `bridges.LOWER`.
        """
        if not self.strands:
            return self
        return replace(self.strands[number], shape=self.shape)  # cells of every shape share the strands' contexts


def with_ink(context: DrawContext, colour: Colour) -> DrawContext:
    """The context with this colour as its ink, and a fainter one to go with it."""
    palette = context.palette
    fainter = blend(colour, palette.paper, _FAINTER, palette)
    colours = (palette.paper, colour, palette.accent, fainter, *palette.colours[4:])
    return replace(context, palette=Palette(colours[: len(palette.colours)]))


@dataclass(frozen=True)
class Needs:
    """What a style needs of a tileset's edges: a test, and the same in words for a message."""

    test: Callable[[TileSet], bool]
    words: str


PATHS = Needs(lambda tileset: tileset.has_paths, "edges that are each 0 (no path) or 1 (a path)")
ANY_EDGES = Needs(lambda tileset: True, "any edges")


@dataclass(frozen=True)
class CellNeeds:
    """What a style needs of a lattice's cells: a test, and the same in words for a message."""

    test: Callable[[LatticeKind], bool]
    words: str


ANY_CELLS = CellNeeds(lambda kind: True, "any cells")
REGULAR_CELLS = CellNeeds(lambda kind: kind.tile_shape is not None, "cells that are all one regular polygon")
SQUARE_CELLS = CellNeeds(lambda kind: kind.tile_shape == SQUARE, "square cells")


@dataclass(frozen=True)
class Corridor:
    """The way through a style's tiles, for what is drawn over them. Lengths are shares of the tile."""

    width: float
    bend: float
    """How round its right-angled turns are. See `courses.course`."""
    floor: Colour
    wall: Paint | None = None
    """The stroke along each closed side, in a style that draws one."""
    casing: Paint | None = None
    """If it is bare paper within an outline that follows the path, the stroke of that outline."""
    is_patterned: bool = False
    """Whether it has other colours beside `floor`, on which a mark might be lost."""

    @property
    def is_hollow(self) -> bool:
        """Whether it is bare paper within an outline."""
        return self.casing is not None


_Options = TypeVar("_Options", bound=StyleOptions)
_Layers = list[tuple[Shape, ...]]


@dataclass(frozen=True)
class TitleType:
    """The type that suits a poster in some style."""

    weight: Weight
    is_display: bool = False
    """Whether it is the display face, which has serifs, and not Roboto."""


@dataclass(frozen=True)
class StyleDefaults:
    """What shows a style at its best when the config does not say."""

    palette: str
    tiles_per_page: int | Callable[[LatticeKind], int]
    """About how many tiles make a good poster, or a function that says so for each lattice."""
    tileset: str = "wang16"
    polygons_per_page: int | None = None
    """`tiles_per_page` for a lattice of polygons, if its busier cells should be fewer."""
    layouts: UsualLayouts = no_layouts
    """The layouts that suit it better than its tileset's own. See `model/usual_layouts.py`."""
    title: TitleType = TitleType("medium")

    def tiles_on(self, kind: LatticeKind) -> int:
        """About how many tiles make a good poster on this lattice."""
        if callable(self.tiles_per_page):
            return self.tiles_per_page(kind)
        return self.polygons_per_page if self.polygons_per_page and kind.is_of_polygons else self.tiles_per_page


@dataclass(frozen=True)
class Abilities:
    """What a style can draw, besides plain tiles with the edges that it needs."""

    bridges: bool = False
    """A weave, in which one path passes over another."""
    links: bool = False
    """A tile whose paths cross without meeting."""
    scales: bool = False
    """Tiles of several sizes."""
    swelling: bool = False
    """Lines whose width follows a field. It must then heed `Medium.is_skeleton`."""
    free_line: bool = False
    """A tiling's smooth `line`, in place of its tiles. Its `WholeDrawing.tiling` must then give that."""
    angles: bool = False
    """Lines whose angle follows a field."""
    piercing: bool = False
    """Lines that hold together as a screen. It must then heed `Medium.is_pierced`."""
    cells: CellNeeds = ANY_CELLS


@dataclass(frozen=True)
class Variety(Generic[_Options]):
    """How a style's drawing of one tile may differ from cell to cell."""

    variants: int = 1
    """How many drawings it has of each tile. They must be alike at the edges. Real tiles are made from the first."""
    has_variants: Callable[[TileSet], bool] = lambda tileset: True
    """Whether it has them for this set."""
    surroundings: Callable[[Tiling, _Options], Ints | None] = lambda tiling, options: None
    """For each cell, a small number that tells its drawing something about its neighbours, or None for nothing."""
    at_edges: Callable[[Tiling, _Options], Ints | None] = lambda tiling, options: None
    """For each cell in reading order, a row of numbers on which it must agree with its neighbours, or None."""

    def variants_for(self, tileset: TileSet) -> int:
        """How many drawings it has of each tile of a set."""
        return self.variants if self.has_variants(tileset) else 1


@dataclass(frozen=True)
class Inking(Generic[_Options]):
    """How a style takes its colours."""

    colourings: tuple[str, ...] | None = None
    """The colourings that suit it. None is all of them if it draws paths, and otherwise none."""
    tint: Callable[[DrawContext, Colour], DrawContext] = with_ink
    """The context for a cell that a colouring gives this colour. It may change a picture's paints, not its shapes."""
    keeps_to_palette: Callable[[_Options], bool] = lambda options: True
    """Whether it draws only in the palette's colours, and in tints and shades of them."""


@dataclass(frozen=True)
class WholeDrawing(Generic[_Options]):
    """What a style draws for a layout as a whole. Lengths are in tiles, except for a packing."""

    border: Callable[[Tiling, TileGrid, _Options, DrawContext], list[Shape]] = lambda *_: []
    """What goes under a poster's tiles to finish their border."""
    reach: Callable[[Tiling, _Options], float] = lambda tiling, options: 0
    """How far its drawing goes past the outer tiles."""
    tiling: Callable[[Tiling, Callable[[], list[TileGrid]], _Options, Palette], list[Shape] | None] = lambda *_: None
    """Shapes that take the place of all the tiles, or None. It may ask for the plain grids, one for each size."""
    cells: Callable[[Tiling, _Options, Callable[[Cell], DrawContext]], list[_Layers] | None] = lambda *_: None
    """The same, but as layers for each cell, so that a colouring still acts. It may ask for any cell's context."""
    packing: Callable[[Packing, _Options, Palette, Point, float], list[Shape]] | None = None
    """The shapes of a packing, with its origin at a point and cells of a size."""


class Band(NamedTuple):
    """One stripe of a frame. Its sides lie so many tiles outside the outline, or inside it if that is negative."""

    colour: Colour
    inner: float
    outer: float
    draw: Callable[[Path], Sequence[Shape]] | None = None
    """For a stripe that is not solid, such as a running stitch: its shapes, from the line along its middle."""
    is_line: bool = False
    """Whether a plotter draws it in one stroke, however wide it is."""


def band_and_line(options: StyleOptions, context: DrawContext, weight: float) -> Sequence[Band]:
    """The usual frame: a joint of bare paper, a band of ink, and a fine line in the accent."""
    palette = context.palette
    return Band(palette.ink, 0.35 * weight, 1.35 * weight), Band(palette.accent, 1.75 * weight, 2 * weight)


def round_lead_out(doorway: Doorway, options: StyleOptions, context: DrawContext) -> Sequence[Shape]:
    """The usual end of a path: round, in the colours and widths of its tile."""
    return round_end(doorway)


@dataclass(frozen=True)
class Edge(Generic[_Options]):
    """How a style's border is finished. The top of `products/edges/__init__.py` explains the kinds."""

    kind: EdgeKind = "whole"
    frame: Callable[[_Options, DrawContext, float], Sequence[Band]] = band_and_line
    """The bands round a cut edge, in painting order. It is told what width of band suits the outline."""
    lead_out: Callable[[Doorway, _Options, DrawContext], Sequence[Shape]] | None = round_lead_out
    """Ends a path that leaves a bent edge (`styles/lead_outs.py`). None if the style sees to that itself."""
    fills_cells: bool = False
    """Whether its lines reach into the corners of their cells, so that bending must flatten those on the border."""
    needs_bending: Callable[[Tiling, _Options], bool] = lambda tiling, options: True
    """False for a tiling whose `WholeDrawing` follows the true outline by itself."""
    keeps_widths: bool = True
    """Whether bent strokes keep their widths. Lines that lie side by side must stretch instead, or they would merge."""
    has_plain_courses: bool = False
    """Whether its tiles hold only strokes along courses, which can be drawn afresh to sweep along the outline."""
    least_stretch: float | None = None
    """How far bending may squeeze a cell, if its drawing can bear less than most."""
    is_cut_on: Callable[[CellShape], bool] = lambda shape: False
    """For a style of lines, the cells on which it paints the ground too, and so is cut instead."""

    def kind_on(self, shape: CellShape) -> EdgeKind:
        """Its kind on a lattice of such cells."""
        return "cut" if self.is_cut_on(shape) else self.kind


def _plain_corridor(options: StyleOptions, context: DrawContext) -> Corridor:
    return Corridor(width=0.4, bend=0.5, floor=context.palette.paper)


@dataclass(frozen=True, eq=False)
class Style(Registered, Generic[_Options]):
    """A way of drawing tiles. The top of this file says who asks for each of its parts."""

    summary: str
    options: type[_Options]
    draw: Callable[[Tile, _Options, DrawContext], Picture] | None
    """None for a style of packings, which has `WholeDrawing.packing`."""
    needs: Needs
    defaults: StyleDefaults
    abilities: Abilities = Abilities()
    variety: Variety[_Options] = field(default_factory=Variety)
    inking: Inking[_Options] = field(default_factory=Inking)
    whole: WholeDrawing[_Options] = field(default_factory=WholeDrawing)
    edge: Edge[_Options] = field(default_factory=Edge)
    corridor: Callable[[_Options, DrawContext], Corridor] = _plain_corridor
    prepare: Callable[[_Options, TileSet, DrawContext], _Options] = lambda options, tileset, context: options
    """Gives the options with whatever must be worked out once for a whole set."""
    own_conditions: Sequence[Condition[[_Options, Situation]]] = ()
    """When its own options have no effect."""

    @cached_property
    def conditions(self) -> Sequence[Condition[[_Options, Situation]]]:
        """Its own conditions, and those that follow from its fields."""
        from tileart.styles.conditions import conditions_for  # which lists the other styles, and so imports this

        return conditions_for(self)

    @property
    def colourings(self) -> tuple[str, ...]:
        """The colourings that it takes."""
        if self.inking.colourings is not None:
            return self.inking.colourings
        return COLOURINGS if self.needs is PATHS else ()

    @property
    def merges_links(self) -> bool:
        """Whether it would join the paths of a tile that keeps them apart."""
        return self.needs is PATHS and not self.abilities.links

    def can_draw(self, tileset: TileSet) -> bool:
        """Whether it can draw the tiles of this set."""
        return not self.fault_with(tileset)

    def fault_with(self, tileset: TileSet) -> str | None:
        """Why it cannot draw a set, if it cannot."""
        if not self.abilities.cells.test(LATTICES[tileset.lattice]):
            return f"has no drawings for the {tileset.lattice} lattice"
        if not self.needs.test(tileset):
            return f"needs {self.needs.words}, and {tileset.name} has others"
        if tileset.has_links and self.merges_links:
            return f"cannot draw the separate paths of {tileset.name}"
        return None
