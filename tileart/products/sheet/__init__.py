"""Sheets of tiles at their exact size, for each way of making them."""

from collections.abc import Sequence
from dataclasses import replace

from tileart.colours import BLACK, WHITE
from tileart.drawing.model import Document, Picture
from tileart.errors import ConfigError
from tileart.feedback import warn
from tileart.products.base import Defaults, Extent, Forecast, Product, Setup, Wants
from tileart.products.parts import PANEL, Part, as_table, parts_of_layouts, parts_of_set, require_few_tiles
from tileart.products.sheet import ceramic, home, laser, polyominoes, shop, solids
from tileart.products.sheet.options import ProcessName, SheetOptions, require_effect, require_no_page_bleed
from tileart.styles import art
from tileart.styles.look import Look
from tileart.styles.palettes import Palette
from tileart.tiling import Tiling

SETTINGS: dict[ProcessName, set[str]] = {
    "home": {"gap", "labels", "backs", "duplex"},
    "shop": {"gap", "labels", "bleed", "cmyk", "die_line", "corner_radius"},
    "laser": {"gap", "labels", "kerf", "kerf_test", "pattern", "layers", "corner_radius"},
    "ceramic": {"gap", "shrinkage", "grout", "parts", "ties", "thickness", "relief", "depth"},
    "print3d": {"thickness", "relief", "depth", "clearance", "corner_radius"},
}
"""The settings that only some processes use."""


def defaults(options: SheetOptions) -> Defaults:
    require_effect(options, SETTINGS)
    if "duplex" in options.model_fields_set and not options.backs:
        raise ConfigError("'duplex' has no effect without backs", "Add `backs: true`.", setting=("product", "duplex"))
    if options.process == "shop":
        # One tile to a page is what a shop's own imposition wants. On a larger page they are ganged.
        side = options.size + 2 * shop.slug(options)
        return Defaults((side, side), ("pdf",), margin=0, tiles=100)
    if options.process == "laser":
        return Defaults((400.0, 300.0), ("svg", "dxf"), margin=5, tiles=100)
    return Defaults("A4", ("stl", "pdf") if options.process == "print3d" else ("pdf",), margin=10, tiles=100)


def _in_one_tone(options: SheetOptions, setup: Setup) -> Look:
    """Engraving, stencils and relief have no colours: a place is marked or it is not."""
    if setup.look.options.palette and options.process != "ceramic":
        warn(f"process: {options.process} has no colours, so the palette has no effect")
    look = setup.look.briefed(palette=Palette((WHITE, BLACK)))
    shows_art = look.style is art.STYLE
    if shows_art and not any(_has_dark(look.picture(tile)) for tile in setup.tileset.tiles):
        warn("one tone keeps only the dark parts of the artwork, and it has none; darken what should be marked")
    if len(setup.tileset.labels) > 2 and not (shows_art and all(tile.art for tile in setup.tileset.tiles)):
        warn(f"one tone cannot tell this set's {len(setup.tileset.labels)} edge labels apart; give its tiles `art`")
    return look


def _has_dark(picture: Picture) -> bool:
    from tileart.drawing.geometry import pattern

    return not pattern(picture, 20).is_empty


def lay_out(options: SheetOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    require_no_page_bleed(setup.paper)

    def parts_in(look: Look) -> list[Part]:
        if options.copies is None:
            return parts_of_layouts(tilings, look, options.spares)
        return parts_of_set(setup.tileset, look, options.copies, options.spares)

    parts = parts_in(_in_one_tone(options, setup) if options.process in ("laser", "print3d") else setup.look)
    if options.process == "ceramic":
        first, *others = ceramic.lay_out(options, setup, parts, parts_in(_in_one_tone(options, setup)))
    else:
        process = {"home": home, "shop": shop, "laser": laser, "print3d": solids}[options.process]
        first, *others = process.lay_out(options, setup, parts)
    return replace(first, table=as_table(parts)), *others


def forecast(options: SheetOptions, setup: Setup, extent: Extent) -> Forecast:
    require_few_tiles(extent)
    return Forecast(1, setup.paper.media)


PRODUCT = Product(
    "Tiles at their exact size, to print, cut, fire or 3D print",
    SheetOptions,
    lay_out,
    defaults,
    wants=lambda options: Wants(count=int(options.copies is None)),
    room=lambda options, paper: PANEL,
    forecast=forecast,
    variants={"pieces": polyominoes.PRODUCT},
)
