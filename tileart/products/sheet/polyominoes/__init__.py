"""A packing's pieces and their tray at their exact size, `tile_size` being one cell."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tileart.drawing.model import Document
from tileart.errors import ConfigError
from tileart.feedback import warn
from tileart.packing import Packing
from tileart.products.base import Defaults, Product, Setup, Wants
from tileart.products.parts import PANEL, as_table
from tileart.products.pieces.figure import region_of
from tileart.products.sheet.options import ProcessName, SheetOptions, require_effect, require_no_page_bleed
from tileart.products.sheet.polyominoes import cut, printed, solid
from tileart.products.sheet.polyominoes.sets import kinds_of, require_under

_SETTINGS: dict[ProcessName, set[str]] = {
    "home": {"gap", "labels"},
    "shop": {"gap", "labels", "bleed", "cmyk", "die_line"},
    "laser": {"gap", "labels", "kerf", "kerf_test", "layers", "clearance"},
    "ceramic": {"gap", "shrinkage", "grout"},
    "print3d": {"thickness", "clearance"},
}
_FOR_EVERY_PROCESS = {"title", "font", "process", "tile_size", "copies", "spares", "corner_radius"}
_PROCESSES = {
    "home": printed.for_home,
    "shop": printed.for_shop,
    "laser": cut.lay_out,
    "ceramic": printed.for_clay,
    "print3d": solid.lay_out,
}
_CELL = 20.0
_CLEARANCE = 0.3
"""With none at all, the last piece would not go into the tray."""


def defaults(options: SheetOptions) -> Defaults:
    for key in sorted(options.model_fields_set.difference(_FOR_EVERY_PROCESS, *_SETTINGS.values())):
        raise ConfigError(f"'{key}' has no effect on polyominoes", "Remove it.", setting=("product", key))
    require_effect(options, _SETTINGS)
    if "labels" in options.model_fields_set and options.labels == "beside":
        cause = "nested pieces leave no room for labels beside them"
        raise ConfigError(cause, "Use face or none.", setting=("product", "labels"))
    if options.die_line == "none":
        raise ConfigError(
            "polyominoes need a die line to cut them out", "Remove this.", setting=("product", "die_line")
        )
    if options.process == "laser":
        return Defaults((400.0, 300.0), ("svg", "dxf"), margin=5, tiles=60)
    formats = ("stl", "pdf") if options.process == "print3d" else ("pdf",)
    return Defaults("A3" if options.process == "shop" else "A4", formats, margin=10, tiles=60)


def lay_out(options: SheetOptions, setup: Setup, packings: Sequence[Packing]) -> tuple[Document, ...]:
    require_no_page_bleed(setup.paper)
    for key in sorted(setup.look.options.model_fields_set - {"palette"}):
        remedy = "Remove it. The product's `corner_radius` rounds real pieces, and each kind has one colour."
        raise ConfigError(f"'{key}' has no effect on a sheet", remedy, setting=("style", key))
    if setup.look.options.palette and options.process in ("laser", "print3d"):
        warn(f"process: {options.process} has no colours, so the palette has no effect")
    if any(_contents(packing) != _contents(packings[0]) for packing in packings[1:]):
        cause = "the file's packings need different pieces or trays"
        raise ConfigError(cause, "Pick one with `layout`.", setting=("generator",))
    clearance = options.clearance if "clearance" in options.model_fields_set else _CLEARANCE
    options = options.model_copy(update={"tile_size": options.tile_size or _CELL, "clearance": clearance})
    require_under(0.5, options.size, corner_radius=options.corner_radius)
    kinds = kinds_of(options, packings[0], setup.look.palette)
    first, *others = _PROCESSES[options.process](options, setup, kinds)
    return replace(first, table=as_table([kind.part for kind in kinds])), *others


def _contents(packing: Packing) -> object:
    return region_of(packing), packing.kinds, Counter(piece.name for piece in packing.pieces)


PRODUCT = Product(
    "Polyominoes and their tray at their exact size",
    SheetOptions,
    lay_out,
    defaults,
    wants=lambda options: Wants(),
    room=lambda options, paper: PANEL,
)
