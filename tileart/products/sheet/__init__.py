"""Sheets of tiles, or of a puzzle's pieces, at their exact size, for each way of making them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tileart.drawing.pages import Document
from tileart.generators.orders import Extent, NoLayout, OneLayout, Order
from tileart.geometry.lattices import LATTICES
from tileart.geometry.shapes import CellShape
from tileart.model.packing import Packing
from tileart.model.tiling import Layout, Tiling
from tileart.parts.aperiodic import marks_of
from tileart.parts.cutouts import Cutout
from tileart.parts.part import Part, as_table
from tileart.parts.tiles import PANEL, parts_of_layouts, parts_of_set, require_few_tiles, unused_by_real_tiles
from tileart.parts.walls import unused_beside
from tileart.products.base import Defaults, Forecast, Product, Setup
from tileart.products.sheet import shop
from tileart.products.sheet.one_tone import in_one_tone
from tileart.products.sheet.options import SheetOptions
from tileart.products.sheet.pieces import parts_of_packings, tray_for
from tileart.products.sheet.process import TRAY_CLEARANCE, PartSet, Process
from tileart.products.sheet.tuck_box import rules_card
from tileart.runtime.options import without_unused
from tileart.runtime.registry import Registry
from tileart.styles.look import Look
from tileart.typeset.paper import Paper

PROCESSES: Registry[str, Process[Any]] = Registry(
    __name__, "PROCESS", {"home": "home", "shop": "shop", "laser": "laser", "ceramic": "ceramic", "print3d": "solids"}
)
_CELL = 20.0
_PIECES = {"square": "Polyominoes", "hex": "Polyhexes", "triangle": "Polyiamonds"}


def _settled(of_tiles: bool, options: SheetOptions) -> SheetOptions:
    """The options less those that have no effect, each of which gets a warning."""
    process = PROCESSES[options.process]
    reasons = _overruled(options)
    foreign = SheetOptions.model_fields.keys() - process.options.model_fields.keys()
    if options.process != "ceramic" and (not options.wall or "wall" in reasons):
        foreign.add("grout")
    if process.box and not options.box:
        foreign.add("thickness")
    if of_tiles:
        foreign.update(() if options.process == "laser" and (options.tray or options.box) else process.only_for_pieces)
        reasons |= unused_beside(options.wall)
    else:
        reasons |= dict.fromkeys((*process.only_for_tiles, "wall", "tray"), "polyominoes have no use for it")
        if options.labels == "beside":
            reasons["labels"] = "nested pieces leave no room for labels beside them"
        if options.die_line == "none":
            reasons["die_line"] = "polyominoes need a die line to cut them out"
    reasons |= dict.fromkeys(foreign, f"process: {options.process} has no use for it")
    options = without_unused(options, ("product",), reasons)
    return (
        options.model_copy(update={"copies": None})
        if options.wall and "copies" not in options.model_fields_set
        else options
    )


def _overruled(options: SheetOptions) -> dict[str, str]:
    """The settings that other settings leave with nothing to do, each with the reason."""
    reasons: dict[str, str] = {}
    if not options.backs:
        reasons |= dict.fromkeys(("duplex", "duplex_offset"), "there are no `backs`")
    if options.connectors != "magnets":
        reasons["magnet"] = "there is no `connectors: magnets`"
    if options.marble and options.process == "print3d":
        reasons |= dict.fromkeys(("relief", "depth"), "the marble sets the grooves")
    if options.process == "ceramic" and "stencil" not in options.parts:
        reasons["ties"] = "`parts` has no stencil"
    if options.process == "ceramic" and "stamp" not in options.parts:
        reasons |= dict.fromkeys(("thickness", "relief", "depth"), "`parts` has no stamp")
    states_copies = "copies" in options.model_fields_set and options.copies is not None
    wall_sets_something = options.wall and (options.wall.tile_sizes or options.tray is True or options.box)
    if states_copies and not wall_sets_something:
        reasons["wall"] = "`copies` says how many tiles to make"
    return reasons


def _unused_palette(options: SheetOptions) -> dict[str, str]:
    return {} if PROCESSES[options.process].has_colours else {"palette": f"process: {options.process} has no colours"}


def _unused_by_pieces(options: SheetOptions, look: Look) -> dict[str, str]:
    why = "`corner_radius` rounds real pieces, and each kind has one colour"
    return dict.fromkeys(look.options.model_fields_set - {"palette"}, why) | _unused_palette(options)


def _made(
    options: SheetOptions, setup: Setup, made: PartSet, tray: Part | None, layouts: Sequence[Layout]
) -> tuple[Document, ...]:
    process = PROCESSES[options.process]
    made.require_under(0.5, corner_radius=options.corner_radius)
    first, *others = process.lay_out(options, setup.paper, made)
    if tray and made.are_tiles:
        others.append(_tray(options, setup, made, tray))
    if options.box and process.box:
        others += [process.box(options, setup.paper, made, tray), *rules_card(options, made, layouts)]
    return process.finish(options, (replace(first, table=first.table or as_table(made.parts)), *others))


def _tray(options: SheetOptions, setup: Setup, tiles: PartSet, tray: Part) -> Document:
    """The tray for tiles, with an opening that has room for any tabs."""
    process = PROCESSES[options.process]
    if process.tray:
        return process.tray(options, tiles, tray)
    play = options.clearance if "clearance" in options.model_fields_set else TRAY_CLEARANCE
    play += process.reach(options, tiles)
    own = {
        "clearance": play,
        "gap": None,
        "backs": False,
        "tasks": (),
        "kerf_test": False,
        "marks": True,
        "die_line": "CutContour",
    }
    paper = setup.paper
    if options.process == "shop":
        box = Cutout(tray, tray.cells, (0, 0), tiles.size).box.inset(-shop.slug(options) - 3 * options.bleed - 6)
        paper = Paper(box.width, box.height, 0)
    document = process.lay_out(
        options.model_copy(update=own), paper, replace(tiles, parts=(tray,), in_one_tone=(), tileset=None)
    )[0]
    return replace(document, suffix="-tray")


def _of_moulds(options: SheetOptions, setup: Setup, parts: tuple[Part, ...]) -> tuple[Document, ...]:
    """Irregular tiles take the route of a puzzle's pieces, which needs only their outlines."""
    process, size = PROCESSES[options.process], (options.tile_size or _CELL) / LATTICES[setup.tileset.lattice].side
    reasons = dict.fromkeys((*process.only_for_tiles, "tray", "box"), "irregular tiles have no use for it")
    if options.process == "print3d":
        reasons["depth"] = "these tiles are plain, with no pattern to cut in"
        if any(part.face and marks_of(part.face, size) for part in parts):
            del reasons["depth"]
    options = without_unused(options, ("product",), reasons)
    return _made(options, setup, PartSet(setup.tileset.name, parts, size, setup.look.palette), None, ())


def _of_tiles(options: SheetOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    def parts_in(look: Look) -> tuple[Part, ...]:
        if options.copies is None:
            return tuple(parts_of_layouts(tilings, look, options.spares))
        return tuple(parts_of_set(setup.tileset, look, options.copies, options.spares))

    process = PROCESSES[options.process]
    plain = parts_in(in_one_tone(setup)) if process.needs_one_tone else ()
    parts = parts_in(setup.look) if process.has_colours else plain
    if parts[0].face:
        return _of_moulds(options, setup, parts)
    size = options.size_on(setup.tileset.lattice)
    counted_from = tuple(tilings) if options.copies is None else ()
    made = PartSet(setup.tileset.name, parts, size, setup.look.palette, plain, setup.tileset, counted_from)
    tray = tray_for(made, options.tray, tilings, process.reach(options, made)) if options.tray else None
    return _made(options, setup, made, tray, tilings)


def _of_pieces(options: SheetOptions, setup: Setup, packings: Sequence[Packing]) -> tuple[Document, ...]:
    if "clearance" not in options.model_fields_set:
        options = options.model_copy(update={"clearance": TRAY_CLEARANCE})
    size, palette = options.tile_size or _CELL, setup.look.palette
    parts = tuple(parts_of_packings(options, packings, size, palette))
    return _made(
        options,
        setup,
        PartSet(_PIECES[packings[0].lattice], parts, size, palette),
        next((part for part in parts if part.rim), None),
        packings,
    )


def _defaults(options: SheetOptions, shape: CellShape) -> Defaults:
    usual = replace(PROCESSES[options.process].defaults, tiles=100)
    if options.process != "shop" or not shape.is_regular:
        return usual
    lattice = next(name for name, kind in LATTICES.items() if kind.tile_shape == shape)
    return shop.one_to_a_page(options, usual, shape, options.size_on(lattice))


def _order(options: SheetOptions) -> Order:
    counts_from_layout = options.copies is None
    needs_layout = counts_from_layout or options.tray is True or options.box
    return OneLayout(is_shared=counts_from_layout) if needs_layout else NoLayout()


def _forecast(options: SheetOptions, setup: Setup, extent: Extent) -> Forecast:
    require_few_tiles(extent.cells)
    return Forecast(1, setup.paper.media)


_OF_PIECES = Product(
    "A puzzle's pieces and their tray at their exact size",
    SheetOptions,
    _of_pieces,
    defaults=lambda options, shape: replace(PROCESSES[options.process].defaults, tiles=60),
    room=lambda options, paper: PANEL,
    settled=partial(_settled, False),
    unused_style=_unused_by_pieces,
    unused_page=shop.unused_page,
)
PRODUCT = Product(
    "Tiles at their exact size, to print, cut, fire or 3D print",
    SheetOptions,
    _of_tiles,
    _defaults,
    order=_order,
    room=lambda options, paper: PANEL,
    forecast=_forecast,
    settled=partial(_settled, True),
    unused_style=lambda options, look: unused_by_real_tiles(look) | _unused_palette(options),
    unused_page=shop.unused_page,
    real_tiles=True,
    variants={"pieces": _OF_PIECES},
)
