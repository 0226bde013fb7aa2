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
from tileart.runtime.feedback import note
from tileart.runtime.options import Share, shown_as, switch
from tileart.styles import pipes, wedges
from tileart.styles.base import DrawContext, Inking, Needs, Style, StyleDefaults, StyleOptions, WholeDrawing
from tileart.styles.palettes import Palette


class ArtOptions(StyleOptions):
    overhang: Annotated[Share | Literal["outside"], switch("outside", 0), shown_as("number", "string", "boolean")] = (
        Field(
            0,
            description="Let motifs reach past their tile: `true` for what an SVG has off its page, or the share of "
            "a tile by which each file's page is larger all round.",
        )
    )
    recolour: bool = Field(False, description="Give the artwork the palette's colours, in order of lightness.")


class _Prepared(ArtOptions):
    changes: tuple[tuple[Colour, Colour], ...] = ()
    """What each of the whole set's colours becomes."""


def _own(art: Art, options: ArtOptions, context: DrawContext) -> Picture:
    if not options.overhang:
        return picture_of(art, context.palette.paper, context.shape)
    share = None if options.overhang == "outside" else options.overhang
    return picture_with_overhang(art, context.palette.paper, context.shape, share)


def _prepared(options: ArtOptions, tileset: TileSet, context: DrawContext) -> ArtOptions:
    arts = dict.fromkeys(tile.art for tile in tileset.tiles if tile.art)
    if "overhang" not in options.model_fields_set and (cut := [art.name for art in arts if reaches_off_its_page(art)]):
        note(
            f"{cut[0]} reaches past its tile and is cut there; on a poster or a repeat, `style.overhang: true` lets "
            f"it hang over"
        )
    if not options.recolour:
        return options
    paper, pictures = context.palette.paper, [_own(art, options, context) for art in arts]
    grounds = Counter(picture.ground for picture in pictures if picture.image is None)
    ground = max(grounds, key=grounds.__getitem__, default=paper)
    used = sorted(
        {shape.paint.colour for picture in pictures for shape in picture.shapes()} - {ground, paper},
        key=lambda c: (lightness(c), c),
    )
    inks = sorted(dict.fromkeys(context.palette.colours[1:]), key=lightness)
    # With few colours each takes an ink of its own, and with many they are blended between the inks.
    places = (
        np.linspace(0, len(inks) - 1, len(used)) if len(used) > 1 else [inks.index(context.palette.ink)] * len(used)
    )
    new = [_along(inks, round(place) if len(used) <= len(inks) else place) for place in places]
    return _Prepared.model_construct(
        options.model_fields_set, **dict(options), changes=((ground, paper), *zip(used, new, strict=True))
    )


def _along(colours: Sequence[Colour], place: float) -> Colour:
    return mix(colours[int(place)], colours[min(int(place) + 1, len(colours) - 1)], place % 1)


def _mapped(palette: Palette, image: Pixels) -> Pixels:
    """Pixels have too many colours to rank, so each takes the palette's at its own lightness."""
    colours = sorted(palette.colours, key=lightness)
    table = np.array([rgb(_along(colours, n / 255 * (len(colours) - 1))) for n in range(256)], dtype=np.uint8)
    return np.dstack([table[np.dot(image[..., :3], [77, 150, 29]) >> 8], image[..., 3:]])


def draw(tile: Tile, options: ArtOptions, context: DrawContext) -> Picture:
    if tile.art:
        picture = _own(tile.art, options, context)
        if isinstance(options, _Prepared):
            changes = dict(options.changes)
            is_pixels = picture.image is not None
            picture = (
                picture.map_image(partial(_mapped, context.palette))
                if is_pixels
                else picture.map_colours(lambda old: changes.get(old, old))
            )
        return picture.mirrored() if tile.mirrored else picture
    if {*context.labels} <= {BLANK, PATH} and all(len(edge) == 1 for edge in tile.edges):
        return pipes.draw(tile, pipes.STYLE.options(), context)
    return wedges.draw(tile, wedges.STYLE.options(), context)


STYLE = Style(
    "Your own artwork for each tile",
    ArtOptions,
    draw,
    Needs(lambda tileset: tileset.has_art, "tiles with `art`"),
    StyleDefaults("print", tiles_per_page=100),
    inking=Inking(keeps_to_palette=lambda options: options.recolour),
    whole=WholeDrawing(reach=lambda tiling, options: 0.25 if options.overhang == "outside" else options.overhang),
    prepare=_prepared,
)
