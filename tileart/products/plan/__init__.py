"""The plan for laying real tiles: an overview with the parts list, any wall's own pages, and the assembly maps."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from tileart.drawing.pages import Document
from tileart.generators.orders import Extent, OneLayout
from tileart.geometry.boxes import box_around
from tileart.geometry.lattices import LATTICES
from tileart.geometry.spacing import require_room_for_grout, spaced_corners
from tileart.geometry.units import show_mm
from tileart.model.tiling import Layout, Tiling
from tileart.parts.part import Part, as_table
from tileart.parts.tiles import PANEL, REAL_TILE_CONDITIONS, TileMeasures, parts_of_layouts, require_few_tiles
from tileart.parts.walls import WALL_CONDITIONS, Wall, covers, on_the_wall
from tileart.products.base import Defaults, Forecast, Product, Setup
from tileart.products.plan import cuts, maps, overview
from tileart.products.plan.laying import Laying, laying_of
from tileart.products.plan.options import PlanOptions
from tileart.products.plan.setting_out import setting_out_page
from tileart.products.plan.wall import TiledWall, draw_finished_wall
from tileart.runtime.conditions import clash
from tileart.runtime.feedback import note, warn
from tileart.typeset.flow import NewPage, flow
from tileart.typeset.frames import Block
from tileart.typeset.scale import TypeScale
from tileart.typeset.template import Template

if TYPE_CHECKING:
    from tileart.geometry.setting_out import SettingOut

_MOST_NAMED = 6


def _template(options: PlanOptions, setup: Setup) -> Template:
    return Template(setup.paper, TypeScale(font=options.font))


def lay_out(options: PlanOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    """The plan with its table of parts. A wall has a second table, of its cuts."""
    template = _template(options, setup)
    if not options.wall:
        layings = [laying_of(tiling, setup.look, rises=False) for tiling in tilings]
        measures = TileMeasures(options.size, options.grout)
        parts_table = as_table(parts_of_layouts(tilings, setup.look, measures, options.spares))
        story = [block for laying in layings for block in _panel_story(options, template, laying, measures)]
        return (Document(flow(template, story), options.heading, table=parts_table),)

    wall, setting_out = _set_out(options, options.wall, tilings)
    tiling = on_the_wall(tilings[0], setting_out)
    tiled = TiledWall(wall, setting_out, laying_of(tiling, setup.look, wall.surface.starts_at_foot))
    _report_on(tiled)
    measures = TileMeasures(setting_out.size, options.grout)
    parts = parts_of_layouts([tiling], setup.look, measures, options.spares)
    cutting_list = cuts.cutting_list_of(tiled)
    pages = flow(template, _wall_story(options, template, tiled, cutting_list, parts))
    return (
        Document(pages, options.heading, table=as_table(parts)),
        Document((), options.heading, "-cuts", table=cuts.csv_table(tiled, cutting_list)),
    )


def _panel_story(
    options: PlanOptions, template: Template, laying: Laying, measures: TileMeasures
) -> Iterator[Block | NewPage]:
    """The pages for a layout of whole tiles."""
    tiling = laying.tiling
    assembly_map = maps.map_of(laying)
    sections = maps.sections_of(assembly_map, template)
    parts = parts_of_layouts([tiling], laying.look, measures, options.spares)
    at_the_edge = tiling.geometry.outer_sides(tiling.inside) > 0
    finished = box_around(spaced_corners(tiling.geometry, at_the_edge, *measures))
    summary = overview.summarise(tiling, parts, (finished.width, finished.height), measures)
    picture = partial(overview.draw_panel, assembly_map, sections)

    yield from overview.overview_pages(template, options.heading, summary, picture, parts)
    yield from maps.map_pages(template, assembly_map, sections)


def _wall_story(
    options: PlanOptions, template: Template, tiled: TiledWall, cutting_list: cuts.CuttingList, parts: Sequence[Part]
) -> Iterator[Block | NewPage]:
    """The pages for a wall, whose outer tiles are cut to fit."""
    assembly_map = maps.map_of(tiled.laying)
    sections = maps.sections_of(assembly_map, template)
    measures = TileMeasures(tiled.setting_out.size, options.grout)
    summary = overview.summarise(tiled.laying.tiling, parts, tiled.wall.size, measures)
    picture = partial(draw_finished_wall, tiled)

    yield from overview.overview_pages(template, options.heading, summary, picture, parts)
    yield from setting_out_page(template, tiled)
    yield from cuts.cutting_pages(template, tiled, cutting_list)
    yield from maps.map_pages(template, assembly_map, sections)


def _set_out(options: PlanOptions, wall: Wall, layouts: Sequence[Layout]) -> tuple[Wall, "SettingOut"]:
    """Set the wall out. Layouts that were not generated for it are refused, unless they are one that fits."""
    wall, setting_out = wall.set_out_for(layouts[0], options.size, options.grout)
    if len(layouts) > 1 or not covers(layouts[0], setting_out):
        rows, columns = setting_out.inside.shape
        because = f"this wall takes one layout of {columns} × {rows} cells"
        raise clash("product.wall", beside="generator", because=because, remedy="Let the config generate it.")
    return wall, setting_out


def _report_on(tiled: TiledWall) -> None:
    """Say how well the tiles suit the wall."""
    setting_out = tiled.setting_out
    if tiled.wall.tile_sizes:
        note(f"tiles of {show_mm(setting_out.size)} need the fewest cuts: {len(setting_out.cuts)}")
    if setting_out.slivers:
        remedy = "`tile_size: auto` looks for a size that avoids them"
        warn(f"{setting_out.slivers} cut pieces are under a third of a tile; {remedy}")
    if setting_out.shortfalls:
        warn(f"beside {setting_out.shortfalls} tiles the gap is wider, since what would fill it is too narrow to cut")
    if frail := [tiled.laying.references.name_of(piece.cell) for piece in setting_out.cuts if piece.is_frail]:
        named = ", ".join(frail[:_MOST_NAMED]) + (" and others" if len(frail) > _MOST_NAMED else "")
        warn(f"a notch leaves a narrow arm at {named}; lay it as a separate strip if it snaps")


def check(options: PlanOptions, setup: Setup) -> None:
    """Refuse a page that has no room for the picture, too much grout, and a layout file that is not the wall's."""
    if not options.wall:
        require_room_for_grout(LATTICES[setup.tileset.lattice], options.size, options.grout)
    overview.room_under(_template(options, setup), options.heading, summary=())
    if options.wall and setup.stored:
        _set_out(options, options.wall, setup.stored)


def forecast(options: PlanOptions, setup: Setup, extent: Extent) -> Forecast:
    """Count the maps, which are most of a large plan. A layout of too many real tiles is refused."""
    require_few_tiles(extent.cells)
    return Forecast(maps.fewest_maps(extent, _template(options, setup)), setup.paper.media)


PRODUCT = Product(
    "An assembly map and a parts list for laying real tiles",
    PlanOptions,
    lay_out,
    defaults=lambda options, shape: Defaults("A4", ("pdf",), margin=12, tiles=100, turns_page=True, always=("csv",)),
    order=lambda options: OneLayout(is_shared=True),
    room=lambda options, paper: PANEL,
    forecast=forecast,
    conditions=(*REAL_TILE_CONDITIONS, *WALL_CONDITIONS),
    real_tiles=True,
    check=check,
)
