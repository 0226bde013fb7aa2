"""The user's own artwork. A tile that has none is drawn from its edges, so that a set can be tried while half drawn."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from tileart.artwork import picture_of
from tileart.artwork.overhang import picture_with_overhang, reaches_off_its_page
from tileart.drawing.colours import Colour, lightness, mix, rgb
from tileart.drawing.pictures import Picture, Pixels
from tileart.model.tiles import BLANK, PATH, Art, Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.feedback import note
from tileart.runtime.options import Share, shown_as, switch
from tileart.styles import pipes, wedges
from tileart.styles.base import (
    DrawContext,
    Edge,
    Inking,
    Needs,
    Style,
    StyleDefaults,
    StyleOptions,
    TitleType,
    WholeDrawing,
)
from tileart.styles.palettes import Palette

_USUAL_OVERHANG = 0.25
"""The room that is left for motifs that reach off their SVG's page, as a share of a tile."""
_LUMA_WEIGHTS = (77, 150, 29)
"""What red, green and blue give to a pixel's lightness, in 256ths."""

_Overhang = Annotated[Share | Literal["outside"], switch("outside", 0), shown_as("number", "string", "boolean")]


class ArtOptions(StyleOptions):
    """The settings for artwork."""

    overhang: _Overhang = Field(
        0,
        description="Let motifs reach past their tile: `true` for what an SVG has off its page, or the share of "
        "a tile by which each file's page is larger all round.",
    )
    recolour: bool = Field(False, description="Give the artwork the palette's colours, in order of lightness.")


class _RecolouringOptions(ArtOptions):
    changes: tuple[tuple[Colour, Colour], ...] = ()
    """What each of the whole set's colours becomes."""


def _read_picture(art: Art, options: ArtOptions, context: DrawContext) -> Picture:
    """The artwork in its own colours."""
    if not options.overhang:
        return picture_of(art, context.palette.paper, context.shape)
    share = None if options.overhang == "outside" else options.overhang
    return picture_with_overhang(art, context.palette.paper, context.shape, share)


def _prepare(options: ArtOptions, tileset: TileSet, context: DrawContext) -> ArtOptions:
    """The options with the whole set's new colours, if it is to be recoloured. It also tells of motifs that are cut."""
    arts = dict.fromkeys(tile.art for tile in tileset.tiles if tile.art)
    if "overhang" not in options.model_fields_set and (cut := next(filter(reaches_off_its_page, arts), None)):
        note(
            f"{cut.name} reaches past its tile and is cut there; on a poster or a repeat, `style.overhang: true` lets "
            f"it hang over"
        )
    if not options.recolour:
        return options
    changes = _colour_changes([_read_picture(art, options, context) for art in arts], context.palette)
    return _RecolouringOptions.model_construct(options.model_fields_set, **dict(options), changes=changes)


def _colour_changes(pictures: list[Picture], palette: Palette) -> tuple[tuple[Colour, Colour], ...]:
    """The commonest ground becomes the paper, and the other colours take the inks in order of lightness."""
    grounds = Counter(picture.ground for picture in pictures if picture.image is None)
    ground = max(grounds, key=grounds.__getitem__, default=palette.paper)
    colours = {shape.paint.colour for picture in pictures for shape in picture.shapes()} - {ground, palette.paper}
    darkest_first = sorted(colours, key=lambda colour: (lightness(colour), colour))
    inks = sorted(dict.fromkeys(palette.colours[1:]), key=lightness)
    places = np.linspace(0, len(inks) - 1, len(colours))
    if len(colours) == 1:
        places[0] = inks.index(palette.ink)
    # With few colours each takes an ink of its own, and with many they are blended between the inks.
    if len(colours) <= len(inks):
        places = places.round()
    new_colours = [_colour_at(inks, place) for place in places.tolist()]
    return (ground, palette.paper), *zip(darkest_first, new_colours, strict=True)


def _colour_at(colours: Sequence[Colour], place: float) -> Colour:
    """The colour at a place in a list, which may lie between two entries."""
    before = int(place)
    after = min(before + 1, len(colours) - 1)
    return mix(colours[before], colours[after], place - before)


def _recolour_pixels(palette: Palette, image: Pixels) -> Pixels:
    """The image with the palette's colour at each pixel's lightness. Pixels have too many colours to rank."""
    colours = sorted(palette.colours, key=lightness)
    by_level = [rgb(_colour_at(colours, level / 255 * (len(colours) - 1))) for level in range(256)]
    levels = np.dot(image[..., :3], _LUMA_WEIGHTS) >> 8
    return np.dstack([np.array(by_level, dtype=np.uint8)[levels], image[..., 3:]])


def draw(tile: Tile, options: ArtOptions, context: DrawContext) -> Picture:
    """The picture of one tile."""
    if not tile.art:
        has_paths = {*context.labels} <= {BLANK, PATH} and all(len(edge) == 1 for edge in tile.edges)
        if has_paths:
            return pipes.draw(tile, pipes.STYLE.options(), context)
        return wedges.draw(tile, wedges.STYLE.options(), context)
    picture = _read_picture(tile.art, options, context)
    if isinstance(options, _RecolouringOptions) and picture.image is not None:
        picture = picture.map_image(partial(_recolour_pixels, context.palette))
    elif isinstance(options, _RecolouringOptions):
        changes = dict(options.changes)
        picture = picture.map_colours(lambda colour: changes.get(colour, colour))
    return picture.mirror() if tile.mirrored else picture


def _reach(tiling: Tiling, options: ArtOptions) -> float:
    return _USUAL_OVERHANG if options.overhang == "outside" else options.overhang


STYLE = Style(
    "Your own artwork for each tile",
    ArtOptions,
    draw,
    Needs(lambda tileset: tileset.has_art, "tiles with `art`"),
    StyleDefaults("print", tiles_per_page=100, title=TitleType("medium", is_display=True)),
    inking=Inking(keeps_to_palette=lambda options: options.recolour),
    whole=WholeDrawing(reach=_reach),
    prepare=_prepare,
    edge=Edge("cut"),
)
