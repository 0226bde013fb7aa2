"""Truchet tiles: curves that cross the middle of each side, so that they run on however the tiles are laid.

The tiles say which sort is drawn:

    two tones for the corners    arcs between the tones (`tones.py`)
    links                        bands that pass over and under
    nothing, on irregular cells  the floor's own markings, or else bands that are paired at random (`bands.py`)
    thirds, or several sizes     winged tiles (`styles/winged.py`)
"""

from collections.abc import Callable, Sequence
from typing import Annotated

from pydantic import Field

from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.lattices import LATTICES, cell_shape
from tileart.geometry.shapes import CellShape
from tileart.model.situation import Situation
from tileart.model.tiles import THIRDS, Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.styles import floor, winged
from tileart.styles.base import (
    COLOURINGS,
    Abilities,
    DrawContext,
    Edge,
    Inking,
    Needs,
    Style,
    StyleDefaults,
    StyleOptions,
    TitleType,
    Variety,
    WholeDrawing,
)
from tileart.styles.colouring import STAND_IN
from tileart.styles.courses import BEND, TRUE_ARC, Layers, course, draw_separate_paths, room_in
from tileart.styles.palettes import Palette
from tileart.styles.pipes import LINK_CLEARANCE, draw_skeleton
from tileart.styles.truchet import bands, tones
from tileart.styles.truchet.border import round_off_border

_WIDEST_SWELLING = 0.36
"""The greatest width of an arc that swells in a square. A tile's two arcs would touch at 0.41."""
_THINNEST = 0.01
_LINK_WIDTH = 0.2
_LINK_CORE = 0.56
"""The share of a link's width that the second tone takes."""
_CIRCULAR_BEND = 0.498
"""An arc that no eye can tell from a quarter circle. It keeps a trace of the straights that `BEND` explains."""


class TruchetOptions(StyleOptions):
    """The settings for Truchet tiles."""

    width: Annotated[Share, Field(le=0.35)] = Field(
        0.09, description="The arcs' width as a share of the tile, up to 0.35. With 0, the two tones meet."
    )
    fill: bool = Field(True, description="Fill the regions between the arcs in two tones.")
    rounded: bool = Field(True, description="Close the curves round the border, instead of cutting them off.")

    @property
    def states_width(self) -> bool:
        """Whether the config gives the width."""
        return "width" in self.model_fields_set

    @property
    def arc_width(self) -> float:
        """The arcs' width. With no fill, they must have some."""
        return self.width if self.fill else max(self.width, _THINNEST)


def _has_markings(lattice: str) -> bool:
    return bool(cell_shape(lattice).markings)


def _takes_random_bands(tileset: TileSet) -> bool:
    """Whether these are plain tiles for irregular cells. Regular cells have Truchet sets of their own."""
    is_plain = tileset.has_paths and not tileset.has_some_path
    return is_plain and not LATTICES[tileset.lattice].tile_shape and not _has_markings(tileset.lattice)


def _is_truchet(tileset: TileSet) -> bool:
    return (
        tones.has_two_tones(tileset)
        or tileset.is_winged
        or (tileset.has_paths and all(tile.links for tile in tileset.tiles))
        or _takes_random_bands(tileset)
        or _has_markings(tileset.lattice)
    )


def _has_second_tone(palette: Palette) -> bool:
    """Whether the palette has a colour to fill with, besides the ink of the arcs."""
    return len(palette.colours) > 3 and palette.second != palette.paper


def _bend_for(context: DrawContext) -> float:
    """How round the arcs are. Real tiles keep their short straights, to match those that are made already."""
    return BEND if context.medium.is_real else _CIRCULAR_BEND


def _draw_tones(tile: Tile, options: TruchetOptions, context: DrawContext) -> Picture:
    palette = context.palette
    bend = _bend_for(context)
    region = tones.dark_region(tile, bend)
    arcs = sum((course(context.shape, *sides, bend=bend) for sides in tones.arc_sides(tile)), ())
    tone = palette.second if options.arc_width and _has_second_tone(palette) else palette.ink
    fills = (Shape(region, Paint(tone)),) if options.fill and region else ()
    lines = (Shape(arcs, Paint(palette.ink, options.arc_width)),) if options.arc_width and arcs else ()
    return Picture(palette.paper, (fills, lines))


def _draw_links(tile: Tile, options: TruchetOptions, context: DrawContext) -> Picture:
    """Arcs that cross leave no two tones to fill, so each is a band with the second tone down its middle."""
    width = max(options.width, _THINNEST) if options.states_width else _LINK_WIDTH

    def draw_link(first: int, last: int, strand: DrawContext) -> Layers:
        line = course(context.shape, first, last, bend=_bend_for(context))
        paints = [Paint(strand.palette.ink, width)]
        if options.fill and len(strand.palette.colours) > 3:
            paints.append(Paint(strand.palette.second, _LINK_CORE * width))
        return [(Shape(line, paint),) for paint in paints]

    return draw_separate_paths(tile, context, width / 2 + LINK_CLEARANCE, draw_link)


def _band_outline_width(options: TruchetOptions, shape: CellShape) -> float:
    """The width of the arcs along a random band's two sides. It leaves some of the band between them."""
    return min(options.arc_width * room_in(shape), bands.band_width(shape) / 2)


def _draw_random_bands(options: TruchetOptions, context: DrawContext) -> Picture:
    """Each band is a wide stroke of ink, with a narrower one on top that leaves only its two arcs showing."""
    shape = context.shape
    palette = context.palette
    width = bands.band_width(shape)
    outline = _band_outline_width(options, shape)
    paints = [Paint(palette.ink, width + outline)]
    if not options.fill:
        paints.append(Paint(palette.paper, width - outline))
    elif outline and _has_second_tone(palette):
        paints.append(Paint(palette.second, width - outline))

    layers = []
    for paint in paints:
        shapes: list[Shape] = []
        for group in bands.groups_of_sides(shape, context.cell.variant):
            shapes += (Shape(line, paint) for line in bands.middle_lines(shape, group))
            if len(group) > 2:
                shapes.append(Shape(_web_between_bands(shape, group), Paint(paint.colour)))
        layers.append(tuple(shapes))
    return Picture(palette.paper, tuple(layers))


def _web_between_bands(shape: CellShape, group: tuple[int, ...]) -> paths.Path:
    return (*paths.join(*bands.middle_lines(shape, group, run_on=False)), paths.CLOSE)


def _widest_swelling(options: TruchetOptions, shape: CellShape) -> float:
    if options.states_width and options.width:
        return options.width
    return _WIDEST_SWELLING * room_in(shape) if shape.is_regular else 1.2 * bands.band_width(shape)


def _draw_skeleton(tile: Tile, options: TruchetOptions, context: DrawContext) -> Picture:
    """The arcs alone. They are true circles, since no stroke has to end on a tile's edge."""
    shape = context.shape
    width = _widest_swelling(options, shape)
    if tile.links:
        return draw_skeleton(tile, context, width)
    webs: list[paths.Path] = []
    if tile.edges[0] == THIRDS:
        lines = [winged.band_centres(tile)]
        webs = winged.webs(tile)
    elif len(tile.edges[0]) == 2:
        lines = [course(shape, *sides, run_on=False, bend=TRUE_ARC) for sides in tones.arc_sides(tile)]
    else:
        groups = bands.groups_of_sides(shape, context.cell.variant)
        lines = [line for group in groups for line in bands.middle_lines(shape, group, run_on=False)]
        webs = [_web_between_bands(shape, group) for group in groups if len(group) > 2]
    ink = context.palette.ink
    strokes = Shape(sum(lines, ()), Paint(ink, width, "round"))
    return Picture(context.palette.paper, ((strokes,),), tuple(Shape(web, Paint(ink)) for web in webs))


def draw(tile: Tile, options: TruchetOptions, context: DrawContext) -> Picture:
    """The picture of one tile, of whichever sort."""
    if context.shape.markings:
        return floor.draw(tile, floor.FloorOptions(arcs=True), context)
    if context.medium.is_skeleton:
        return _draw_skeleton(tile, options, context)
    if context.cell.span or tile.edges[0] == THIRDS:
        return winged.draw(tile, context)
    if tile.links:
        return _draw_links(tile, options, context)
    if len(tile.edges[0]) == 2:
        return _draw_tones(tile, options, context)
    return _draw_random_bands(options, context)


def _is_winged(tiling: Tiling) -> bool:
    return tiling.spans is not None or tiling.tileset.is_winged


def _is_rounded(tiling: Tiling, options: TruchetOptions) -> bool:
    return options.rounded and tiling.border != "wrap" and not _is_winged(tiling) and not _has_markings(tiling.lattice)


def _border(tiling: Tiling, grid: TileGrid, options: TruchetOptions, context: DrawContext) -> list[Shape]:
    return round_off_border(tiling, grid) if _is_rounded(tiling, options) else []


def _reach(tiling: Tiling, options: TruchetOptions) -> float:
    shape = tiling.geometry.shapes[0]
    if options.swells:
        return _widest_swelling(options, shape) / 2
    if _is_winged(tiling):
        return winged.WING * tiling.largest_span / 2
    if not _is_rounded(tiling, options):
        return 0
    if tiling.tileset.has_links:
        return _LINK_WIDTH / 2
    if _takes_random_bands(tiling.tileset):
        return (bands.band_width(shape) + _band_outline_width(options, shape)) / 2
    return 0.5 + options.width / 2


def _colour_by_region(
    tiling: Tiling, plain_grids: Callable[[], list[TileGrid]], options: TruchetOptions, palette: Palette
) -> list[Shape] | None:
    """The whole drawing of winged tiles in a colouring. They overlap, so they cannot be coloured one by one."""
    is_for_a_wash = palette.ink == STAND_IN
    if not (options.is_coloured or is_for_a_wash) or not _is_winged(tiling):
        return None
    from tileart.styles.winged_regions import colour_regions

    field = options.vary.colour if options.vary else None
    return colour_regions(tiling, plain_grids(), options.colouring, field, palette)


_CONDITIONS: Sequence[Condition[[TruchetOptions, Situation]]] = (
    unused(
        "style.width",
        "style.fill",
        "style.rounded",
        when=lambda truchet, situation: situation.has_scales or (situation.tiles.is_winged and not truchet.swells),
        because="winged tiles have bands of one width in two tones; `ribbons` draws them as lines",
    ),
    unused(
        "style.width",
        "style.fill",
        "style.rounded",
        when=lambda truchet, situation: _has_markings(situation.lattice),
        because="the arcs on a floor that never repeats have one look",
    ),
    unused(
        "style.variants",
        when=lambda truchet, situation: not _takes_random_bands(situation.tiles),
        because="the style has only one drawing of each of these tiles",
    ),
    unused(
        "style.fill",
        "style.rounded",
        when=lambda truchet, situation: truchet.swells and not situation.is_real,
        because="lines that swell are drawn alone, with round ends",
    ),
    unused("style.rounded", when=lambda truchet, situation: situation.is_real, because="real tiles end at their edges"),
    unused("style.rounded", when=lambda truchet, situation: situation.wraps, because="a grid that wraps has no border"),
)
STYLE = Style(
    "Truchet arcs with a two-tone fill",
    TruchetOptions,
    draw,
    Needs(
        _is_truchet,
        "edges that name a tone, 0 or 1, for each corner, as truchet2's do, tiles with links, or plain tiles for "
        "irregular cells",
    ),
    StyleDefaults("lagoon", tiles_per_page=500, tileset="truchet2", title=TitleType("bold")),
    Abilities(links=True, scales=True, swelling=True),
    Variety(bands.VARIANTS, has_variants=_takes_random_bands),
    Inking(COLOURINGS),
    WholeDrawing(border=_border, reach=_reach, tiling=_colour_by_region),
    own_conditions=_CONDITIONS,
    edge=Edge("bent", lead_out=None, least_stretch=0.8, is_cut_on=lambda shape: bool(shape.markings)),
)
