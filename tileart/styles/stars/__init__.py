"""Star patterns, as in Islamic geometric art.

`motifs.py` and `rosettes.py` find the lines within a tile, `patterns.py` chooses among them, `straps.py` turns them
into areas, and this file paints those. The faces in a tile's corners run on into its neighbours, so all of them have
one colour, which is the picture's ground.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

import shapely
from pydantic import Field

from tileart.drawing.areas import Area, as_path
from tileart.drawing.colours import BLACK, Colour, mix
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Ints
from tileart.geometry.shapes import CENTRE, CellShape, xy
from tileart.model.situation import Situation
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.options import Share
from tileart.styles.base import (
    Abilities,
    Band,
    DrawContext,
    Edge,
    Inking,
    Needs,
    Style,
    StyleDefaults,
    StyleOptions,
    TitleType,
    Variety,
)
from tileart.styles.palettes import Palette
from tileart.styles.stars import patterns, rosettes, straps
from tileart.styles.stars.motifs import Motif
from tileart.styles.stars.rosettes import Span

_FLATTEST, _STEEPEST = 10, 85
_MIDDLE_OF_A_SWING = 50.0
_FEWEST_POINTS = 5
_OUTLINE = 0.14
"""The dark line along each side of an interlaced strap, as a share of the strap's width."""
_GAP_IN_ONE_INK = 0.2
"""The same for the gap beside a strap that passes over, where there is no colour for an outline."""
_OUTLINE_SHADE = 0.45
"""How much darker than the palette's darker colour an outline is."""
_SHARE_OF_A_STRAP = {"interlaced": 1, "mosaic": 0.45, "lines": 0.4}
"""The usual width for each finish."""


class StarsOptions(StyleOptions):
    """The settings for star patterns."""

    angle: Annotated[float, Field(ge=_FLATTEST, le=_STEEPEST)] | None = Field(
        None,
        description="The contact angle in degrees, at which lines cross the tiles' edges. Steeper gives sharper stars. "
        "Default: that of the lattice's classic pattern.",
    )
    swing: Annotated[float, Field(gt=0, le=40)] = Field(
        20, description="With `vary.angle`, by how many degrees the angle goes above and below `angle`."
    )
    finish: Literal["interlaced", "mosaic", "lines"] = Field(
        "interlaced", description="Straps that go over and under, a mosaic of coloured faces, or only the lines."
    )
    rosettes: bool = Field(True, description="Set a rosette in each large tile that has room. Otherwise it has a star.")
    fill: bool = Field(True, description="Colour the faces between interlaced straps.")
    width: Annotated[Share, Field(gt=0, le=0.3)] | None = Field(
        None,
        description="Of a strap, a joint or a line, as a share of a tile's edge. Default: what there is room for.",
    )


class _Settled(StarsOptions):
    """The options with what all of a lattice's tiles must agree on. Widths are in tiles."""

    span: Span
    line_width: float
    strut_width: float
    """The width in a pierced screen, which must be strong whatever the finish."""


def _span_on(lattice: str, options: StarsOptions) -> Span:
    """The contact angles of the whole pattern."""
    is_varied = options.vary and options.vary.angle
    angle = options.angle or (_MIDDLE_OF_A_SWING if is_varied else patterns.usual_angle(lattice))
    swing = options.swing if is_varied else 0
    return Span(max(angle - swing, _FLATTEST), min(angle + swing, _STEEPEST))


def prepare(options: StarsOptions, tileset: TileSet, context: DrawContext) -> _Settled:
    """Settle the angles and the widths for a set's lattice."""
    lattice = tileset.lattice
    span = _span_on(lattice, options)
    strut_width = (options.width or patterns.usual_width(lattice, span, options.rosettes)) * patterns.edge_length(
        lattice
    )
    line_width = strut_width if options.width else strut_width * _SHARE_OF_A_STRAP[options.finish]
    settled: dict[str, Any] = {"span": span, "line_width": line_width, "strut_width": strut_width}
    return _Settled.model_construct(options.model_fields_set, **(dict(options) | settled))


def _angles_at_edges(tiling: Tiling, options: _Settled) -> Ints | None:
    field = options.vary and options.vary.angle
    return patterns.angles_by_field(tiling, field, options.span) if field else None


def draw(tile: Tile, options: _Settled, context: DrawContext) -> Picture:
    """The picture of one tile, whatever its edges."""
    angles = tuple(angle for angle in context.cell.at_edges if angle)
    motif = patterns.motif_of(context.shape, angles, options.span, options.rosettes)
    if context.medium.is_pierced:
        return _pierced(motif, options.strut_width, context, is_interlaced=options.finish == "interlaced")
    if options.finish == "lines":
        return _lines(motif, options.line_width, context)
    if options.finish == "mosaic":
        return _mosaic(motif, options.line_width, context)
    if context.palette.has_one_ink:
        return _interlaced_in_one_ink(motif, options.line_width, context)
    return _interlaced(motif, options.line_width, context, has_faces=options.fill)


def _fill(area: Area, colour: Colour) -> tuple[Shape]:
    return (Shape(as_path(area), Paint(colour)),)


def _lines(motif: Motif, width: float, context: DrawContext) -> Picture:
    """Strokes, which a plotter follows. Those have round joins, so a fill under them gives the corners their points."""
    colour = context.floor or context.palette.ink
    with_points = Shape(as_path(straps.straps(motif, context.shape, width)), Paint(colour, is_line=True))
    centres = tuple(segment for strand in motif for segment in paths.polyline(*map(xy, strand)))
    strokes = Shape(centres, Paint(colour, width, "round", is_line=True))
    return Picture(context.palette.paper, ((with_points,), (strokes,)))


def _mosaic(motif: Motif, width: float, context: DrawContext) -> Picture:
    palette = context.palette
    joints = _fill(straps.straps(motif, context.shape, width), palette.paper)
    return Picture(palette.paper if palette.has_one_ink else palette.ink, (_faces(motif, context), joints))


def _interlaced(motif: Motif, width: float, context: DrawContext, has_faces: bool) -> Picture:
    """The straps are painted dark, and then light and narrower. That leaves an outline, which crosses a lower strap."""
    palette = context.palette
    outline = _OUTLINE * width
    whole = straps.straps(motif, context.shape, width)
    within_outline = straps.interlaced_straps(motif, context.shape, width - 2 * outline, outline)
    dark, light = _strap_colours(context, has_faces)
    coats = _fill(whole, dark), _fill(within_outline, light)
    return Picture(palette.darker, (_faces(motif, context), *coats)) if has_faces else Picture(palette.paper, coats)


def _strap_colours(context: DrawContext, has_faces: bool) -> tuple[Colour, Colour]:
    """The colours of an interlaced strap's outline, and of the strap itself."""
    palette = context.palette
    if not has_faces:
        return palette.darker, context.floor or palette.third
    lighter = palette.ink if palette.darker == palette.paper else palette.paper
    return mix(palette.darker, BLACK, _OUTLINE_SHADE), lighter


def _interlaced_in_one_ink(motif: Motif, width: float, context: DrawContext) -> Picture:
    gap = _GAP_IN_ONE_INK * width
    showing = straps.interlaced_straps(motif, context.shape, width - gap, gap)
    return Picture(context.palette.paper, (_fill(showing, context.floor or context.palette.ink),))


def _pierced(motif: Motif, width: float, context: DrawContext, is_interlaced: bool) -> Picture:
    """Solid straps. An engraved line across one shows where it would pass under another."""
    palette = context.palette
    whole = straps.straps(motif, context.shape, width)
    showing = straps.interlaced_straps(motif, context.shape, width, _OUTLINE * width) if is_interlaced else whole
    return Picture(palette.paper, (_fill(whole, palette.accent), _fill(showing, palette.ink)))


def _faces(motif: Motif, context: DrawContext) -> tuple[Shape, ...]:
    """The faces that differ from the ground."""
    by_depth = straps.faces_by_depth(motif)
    colours = _colours_by_depth(max(by_depth, default=0), context)
    return tuple(
        Shape(as_path(shapely.MultiPolygon(faces)), Paint(colour))
        for depth, faces in by_depth.items()
        if (colour := colours.get(abs(depth)))
    )


def _colours_by_depth(deepest: int, context: DrawContext) -> dict[int, Colour]:
    """The colour of the faces at each depth. Those that are left out have the ground's."""
    palette = context.palette
    if palette.has_one_ink:
        return dict.fromkeys(range(1, deepest + 1, 2), context.floor or palette.ink)
    if deepest < 2 or not rosettes.is_large_and_regular(context.shape):
        return {1: context.floor or _colour_of_plain_star(context.shape, palette)}
    star = palette.third
    petals = context.floor or palette.second
    if deepest == 2:
        return {2: star, 1: petals}
    # The small kites between the star and its petals have the ground's colour, which sets the star off.
    from_the_centre = {0: star, 2: petals, 3: palette.accent, 4: petals}
    return {deepest - ring: colour for ring, colour in from_the_centre.items() if ring < deepest}


def _colour_of_plain_star(shape: CellShape, palette: Palette) -> Colour:
    """The brightest colour goes to a lattice's largest tile and to any true star. Rings take the colours in turn."""
    if shape.arc_centre is None:
        is_a_true_star = rosettes.is_regular(shape) and len(shape.mould) >= _FEWEST_POINTS
        return palette.third if is_a_true_star or not shape.mould_number else palette.accent
    ring = int(abs(shape.arc_centre - CENTRE))
    return (palette.third, palette.accent, palette.second)[ring % 3]


def _frame(options: _Settled, context: DrawContext, weight: float) -> Sequence[Band]:
    """A strap, a joint or a line like the pattern's own, which covers its cut ends, and a border round that."""
    palette = context.palette
    half = options.line_width / 2
    if options.finish == "lines" or (palette.has_one_ink and options.finish == "interlaced"):
        is_line = options.finish == "lines"
        return [Band(palette.ink, middle - half, middle + half, is_line=is_line) for middle in (0, 2 * half + weight)]
    if options.finish == "mosaic":
        colour = palette.ink if palette.has_one_ink else palette.second
        fillet_starts = half + 1.5 * weight + options.line_width
        fillet = Band(palette.ink, fillet_starts, fillet_starts + 0.5 * weight)
        return Band(palette.paper, -half, half), Band(colour, half, half + 1.5 * weight), fillet

    dark, light = _strap_colours(context, options.fill)
    outline = _OUTLINE * options.line_width

    def strap(middle: float) -> tuple[Band, Band]:
        return Band(dark, middle - half, middle + half), Band(light, middle - half + outline, middle + half - outline)

    if not options.fill:
        return *strap(0), *strap(options.line_width + weight)
    outer_strap = options.line_width + 1.2 * weight
    rim = Band(palette.darker, outer_strap, outer_strap + half + 0.6 * weight)
    return Band(palette.accent, 0, outer_strap), rim, *strap(0), *strap(outer_strap)


_CONDITIONS: Sequence[Condition[[StarsOptions, Situation]]] = (
    unused(
        "style.swing",
        when=lambda stars, situation: situation.is_real or not (stars.vary and stars.vary.angle),
        because="no field steers the angle",
    ),
    unused(
        "style.rosettes",
        when=lambda stars, situation: not patterns.has_rosettes(situation.lattice, _span_on(situation.lattice, stars)),
        because="no tile has room for a rosette at this angle",
    ),
    unused(
        "style.fill",
        when=lambda stars, situation: stars.finish != "interlaced" or situation.has_one_ink,
        because="only interlaced straps in several inks may be with or without coloured faces",
    ),
)
STYLE: Style[Any] = Style(
    "Star patterns and rosettes",
    StarsOptions,
    draw,
    Needs(lambda tileset: not tileset.has_some_path, "tiles with no paths, which it would hide"),
    StyleDefaults(
        "zellige",
        tiles_per_page=patterns.tiles_per_page,
        tileset="decagon-bowtie",
        title=TitleType("medium", is_display=True),
    ),
    edge=Edge("cut", frame=_frame),
    abilities=Abilities(angles=True, piercing=True),
    variety=Variety(at_edges=_angles_at_edges),
    inking=Inking(colourings=("gradient",), tint=lambda context, colour: replace(context, floor=colour)),
    prepare=prepare,
    own_conditions=_CONDITIONS,
)
