"""Choosing a job's style, and the palette that makes it a look."""

from tileart.config.choices import StyleChoice
from tileart.config.sections import STYLE, Sections
from tileart.geometry.lattices import cell_shape
from tileart.model.situation import Situation
from tileart.styles import STYLES
from tileart.styles.base import DrawContext
from tileart.styles.look import Look
from tileart.styles.palettes import PALETTES, Palette


def choose_style(sections: Sections, situation: Situation, for_the_product: str | None) -> StyleChoice:
    """The style that the config names, or else the one that its keys belong to, or else the one that suits the job."""
    name, keys = sections.style
    if not name:
        name = STYLE.implied_entry(keys, _usual_style(situation, for_the_product)) if situation.tileset else "pieces"
    return StyleChoice(name, STYLE.read_options(name, keys, sections.folder))


def _usual_style(situation: Situation, for_the_product: str | None) -> str:
    """The first that can draw the tiles, of their own artwork, the product's style, the set's, and a plain one."""
    tileset = situation.tiles
    for_the_set = tileset.defaults.style
    if for_the_set == "walls" and not situation.is_maze:
        for_the_set = None
    if tileset.has_paths:
        plain = "pipes"
    elif any(len(edge) > 1 for tile in tileset.tiles for edge in tile.edges):
        plain = "segments"
    else:
        plain = "wedges"
    preferred = ("art", for_the_product, for_the_set, plain)
    return next(name for name in preferred if name and STYLES[name].can_draw(tileset))


def choose_palette(choice: StyleChoice, situation: Situation, palette_of_product: str | None) -> Palette:
    """The palette that the config gives, or else the one that suits the product, the set or the style."""
    tileset = situation.tileset
    palette_of_set = tileset.defaults.palette if tileset and choice.name == tileset.defaults.style else None
    if situation.draws_one_line:
        palette_of_set = None  # a drawing wants the style's plain ink, whatever tiles lie under it
    return (
        choice.options.palette or PALETTES[palette_of_product or palette_of_set or STYLES[choice.name].defaults.palette]
    )


def make_look(choice: StyleChoice, situation: Situation, palette_of_product: str | None) -> Look:
    """The style with its palette, ready to draw the job's tiles and those of any layout file."""
    style = STYLES[choice.name]
    tileset = situation.tileset
    palette = choose_palette(choice, situation, palette_of_product)
    if not tileset:
        return Look(style, choice.options, DrawContext(palette, labels=()))
    labels = dict.fromkeys(label for drawn in (tileset, *situation.stored_tilesets) for label in drawn.labels)
    context = DrawContext(palette, tuple(labels), shape=cell_shape(tileset.lattice))
    return Look(style, style.prepare(choice.options, tileset, context), context)
