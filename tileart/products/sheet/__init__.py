"""Real tiles, or a puzzle's pieces, at their exact size.

The sheet picks the makers of its parts from `tileart.parts`, and hands those parts to its process.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tileart.drawing.pages import Document
from tileart.generators.orders import Extent, NoLayout, OneLayout, Order
from tileart.geometry.lattices import LATTICES, REGULAR_LATTICES
from tileart.geometry.shapes import CellShape
from tileart.model.packing import Packing
from tileart.model.tiling import Layout, Tiling
from tileart.parts import boxes, trays
from tileart.parts.faces import PlainFace
from tileart.parts.outlines import Polyform, RegularPolygon
from tileart.parts.part import Part, as_table
from tileart.parts.pieces import parts_of_packings
from tileart.parts.tiles import PANEL, TileMeasures, parts_of_layouts, parts_of_set, require_few_tiles, sample_parts
from tileart.parts.walls import WALL_TILE, Wall, covers, on_the_wall
from tileart.processes.base import WorkOrder
from tileart.processes.options import BoxOptions, TrayOptions
from tileart.products.base import Defaults, Forecast, Product, Setup
from tileart.products.sheet.options import FOR_PIECES, FOR_TILES, USUAL_CELL, SheetOptions
from tileart.typeset.scale import TypeScale

_POLYFORMS = {"square": "Polyominoes", "hex": "Polyhexes", "triangle": "Polyiamonds"}
# How many cells a layout has, unless the config says.
_USUAL_TILES = 100
_USUAL_CELLS_TO_PACK = 60


def lay_out(options: SheetOptions, setup: Setup, layouts: Sequence[Layout]) -> tuple[Document, ...]:
    """The process's documents, of which the first has the parts list, and a boxed puzzle's rules and solution."""
    order = _work_order(options, setup, layouts)
    cards: list[Document] = []
    if options.box:
        from tileart.products.sheet.inserts import inserts_for

        design = _box_design(options, order)
        order = replace(order, box=tuple(options.chosen.options.make_box(design)))
        cards = inserts_for(order, design.space, layouts[0], setup.look) if layouts else []
    first, *others = options.process.make(options.chosen.options, order)
    return replace(first, table=first.table or as_table(order.parts)), *others, *cards


def check(options: SheetOptions, setup: Setup) -> None:
    """Let the process refuse what it can tell from a sample of the parts."""
    options.process.check(options.chosen.options, _work_order(options, setup, layouts=()))


def _work_order(options: SheetOptions, setup: Setup, layouts: Sequence[Layout]) -> WorkOrder:
    """The parts and their tray. Where those depend on layouts and there are none yet, samples stand in."""
    if setup.subject == "pieces":
        packings = [layout for layout in layouts if isinstance(layout, Packing)]
        lattice = packings[0].lattice if packings else setup.situation.lattice
        order = _plain_order(options, setup, _POLYFORMS[lattice], _pieces_and_tray(options, setup, lattice, packings))
        return replace(order, play=trays.TRAY_PLAY)

    tileset = setup.tileset
    size = options.size_on(tileset.lattice, setup.seed)
    tilings = tuple(layout for layout in layouts if isinstance(layout, Tiling))
    if options.wall and tilings:
        size, tilings = _for_the_wall(options, options.wall, tilings)
    measures = TileMeasures(size, options.grout)
    if options.sets is not None:
        parts = parts_of_set(tileset, setup.look, measures, options.sets, options.spares)
    elif tilings:
        parts = parts_of_layouts(tilings, setup.look, measures, options.spares)
    else:
        parts = sample_parts(tileset, setup.look, measures)
    order = _plain_order(options, setup, tileset.name, parts)
    if options.sets is None:
        order = replace(order, layouts=tilings)
    return _with_tray(options, order, tilings) if options.tray else order


def _for_the_wall(options: SheetOptions, wall: Wall, tilings: Sequence[Tiling]) -> tuple[float, tuple[Tiling, ...]]:
    """The size of a wall's tiles, and its layouts as its plan lays them."""
    _, setting_out = wall.set_out_for(tilings[0], options.tile_size or WALL_TILE, options.grout)
    laid = (on_the_wall(tiling, setting_out) if covers(tiling, setting_out) else tiling for tiling in tilings)
    return setting_out.size, tuple(laid)


def _plain_order(options: SheetOptions, setup: Setup, set_name: str, parts: Sequence[Part]) -> WorkOrder:
    return WorkOrder(
        title=options.title or set_name,
        set_name=set_name,
        parts=tuple(parts),
        paper=setup.paper,
        scale=TypeScale(font=options.font),
        palette=setup.look.palette,
        grout=options.grout,
    )


def _pieces_and_tray(options: SheetOptions, setup: Setup, lattice: str, packings: Sequence[Packing]) -> list[Part]:
    """The pieces, and a tray to nest with them if the process can make one. With no packings, each is one cell."""
    size = options.tile_size or USUAL_CELL
    palette = setup.look.palette
    extras = []
    if isinstance(options.chosen.options, TrayOptions):
        region = packings[0].inside if packings else np.ones((1, 1), dtype=bool)
        tray = trays.make_tray(region, lattice, size, palette, options.title or "", options.face())
        extras.append(replace(tray, may_turn=packings[0].rules.rotate) if packings else tray)
    if not packings:
        return [Part("cell", Polyform(lattice=lattice, size=size, cells=((0, 0),)), PlainFace()), *extras]
    sets = 1 if options.copies is None else options.copies
    return parts_of_packings(packings, palette, size, sets, options.spares, extras)


def _with_tray(options: SheetOptions, order: WorkOrder, tilings: Sequence[Tiling]) -> WorkOrder:
    tile = order.outline
    if isinstance(options.tray, tuple):
        columns, rows = options.tray
        region = np.ones((rows, columns), dtype=bool)
    else:
        region = trays.region_for(sum(part.needed for part in order.parts), tile.lattice, tilings)
    is_blank = any(tiling.border == "closed" and np.array_equal(tiling.inside, region) for tiling in tilings[:1])
    tab_reach = options.chosen.options.reach_past_border(tile, is_blank)
    title = options.title or ""
    tray = trays.make_tray(region, tile.lattice, tile.size, order.palette, title, options.face(), tab_reach)
    return replace(order, tray=tray, has_blank_border=is_blank)


def _box_design(options: SheetOptions, order: WorkOrder) -> boxes.BoxDesign:
    """A box for all that the order has."""
    material: BoxOptions = options.chosen.options
    stock = material.thickness or material.usual_thickness
    contents = tuple(part for part in order.parts if not part.outline.recesses)
    tray = order.tray or next((part for part in order.parts if part.outline.recesses), None)
    if tray:
        space = boxes.space_in_tray(contents, tray, stock)
    else:
        space = boxes.space_in_piles(contents, stock, material.tab_reach(order.outline))
    return boxes.BoxDesign(contents, space, stock, order.title, options.bold, order.palette)


def _defaults(options: SheetOptions, tile: RegularPolygon | None, cells: int) -> Defaults:
    usual = options.process.defaults(options.chosen.options, tile)
    return Defaults(
        usual.page, usual.formats, usual.margin, tiles=cells, other_formats=("csv", *options.process.other_formats)
    )


def _defaults_for_tiles(options: SheetOptions, shape: CellShape) -> Defaults:
    lattice = next((name for name in REGULAR_LATTICES if LATTICES[name].tile_shape == shape), None)
    tile = RegularPolygon(lattice=lattice, size=options.size_on(lattice)) if lattice else None
    return _defaults(options, tile, _USUAL_TILES)


def _layouts_for_tiles(options: SheetOptions) -> Order:
    """Whole sets need no layout, unless a tray is to fit one or a box is to have its rules."""
    counts_from_layout = options.sets is None
    needs_layout = counts_from_layout or options.tray is True or options.box
    return OneLayout(is_shared=counts_from_layout) if needs_layout else NoLayout()


def _forecast(options: SheetOptions, setup: Setup, extent: Extent) -> Forecast:
    require_few_tiles(extent.cells)
    return Forecast(1, setup.paper.media)


_OF_PIECES = Product(
    "A puzzle's pieces and their tray at their exact size",
    SheetOptions,
    lay_out,
    defaults=lambda options, shape: _defaults(options, None, _USUAL_CELLS_TO_PACK),
    room=lambda options, paper: PANEL,
    conditions=FOR_PIECES,
    check=check,
)
PRODUCT = Product(
    "Tiles at their exact size, to print, cut, fire or 3D print",
    SheetOptions,
    lay_out,
    _defaults_for_tiles,
    order=_layouts_for_tiles,
    room=lambda options, paper: PANEL,
    forecast=_forecast,
    conditions=FOR_TILES,
    check=check,
    real_tiles=True,
    variants={"pieces": _OF_PIECES},
)
