"""The plan for laying real tiles: an overview with the parts list, any wall's own pages, and the assembly maps."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from tileart.drawing.pages import Document
from tileart.generators.orders import Extent, OneLayout
from tileart.geometry.spacing import spaced_corners
from tileart.geometry.units import show_mm
from tileart.model.tiling import Layout, Tiling
from tileart.parts.part import as_table
from tileart.parts.tiles import PANEL, REAL_TILE_CONDITIONS, parts_of_layouts, require_few_tiles
from tileart.parts.walls import WALL_CONDITIONS, Wall
from tileart.products.base import Defaults, Forecast, Product, Setup
from tileart.products.plan import cuts, maps, overview
from tileart.products.plan.options import PlanOptions
from tileart.products.plan.wall import TiledWall, draw_finished_wall, setting_out_page
from tileart.runtime.conditions import clash
from tileart.runtime.feedback import note, warn
from tileart.styles.look import Look
from tileart.typeset.flow import NewPage, flow
from tileart.typeset.frames import Block
from tileart.typeset.scale import TypeScale
from tileart.typeset.template import Template

if TYPE_CHECKING:
    from tileart.geometry.setting_out import SettingOut


def _template(options: PlanOptions, setup: Setup) -> Template:
    return Template(setup.paper, TypeScale(font=options.font))


def lay_out(options: PlanOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    """The plan with its table of parts. A wall has a second table, of its cuts."""
    template = _template(options, setup)
    parts_table = as_table(parts_of_layouts(tilings, setup.look, options.size, options.spares))
    if not options.wall:
        story = [block for tiling in tilings for block in _panel_story(options, template, tiling, setup.look)]
        return (Document(flow(template, story), options.heading, table=parts_table),)

    tiled = _tile_wall(options, options.wall, tilings)
    pages = flow(template, _wall_story(options, template, tiled, setup.look))
    return (
        Document(pages, options.heading, table=parts_table),
        Document((), options.heading, "-cuts", table=cuts.csv_table(tiled)),
    )


def _panel_story(options: PlanOptions, template: Template, tiling: Tiling, look: Look) -> Iterator[Block | NewPage]:
    """The pages for a layout of whole tiles."""
    sections = maps.divide(tiling, template)
    parts = parts_of_layouts([tiling], look, options.size, options.spares)
    corners = spaced_corners(tiling.geometry, tiling.inside, options.tile_size, options.grout)
    finished_size = float(np.ptp(corners.real)), float(np.ptp(corners.imag))
    summary = overview.summarise(tiling, parts, finished_size, options.tile_size, options.grout)
    picture = partial(overview.draw_panel, tiling, look, sections)

    yield from overview.overview_pages(template, options.heading, summary, picture, parts)
    yield from maps.map_pages(template, tiling, look, sections)


def _wall_story(options: PlanOptions, template: Template, tiled: TiledWall, look: Look) -> Iterator[Block | NewPage]:
    """The pages for a wall, whose outer tiles are cut to fit."""
    tiling = tiled.tiling
    sections = maps.divide(tiling, template)
    parts = parts_of_layouts([tiling], look, options.size, options.spares)
    summary = overview.summarise(tiling, parts, tiled.wall.size, tiled.setting_out.size, options.grout)
    picture = partial(draw_finished_wall, tiled, look)

    yield from overview.overview_pages(template, options.heading, summary, picture, parts)
    yield from setting_out_page(template, tiled)
    yield from cuts.cutting_pages(template, tiled)
    yield from maps.map_pages(template, tiling, look, sections)


def _set_out(options: PlanOptions, wall: Wall, layouts: Sequence[Layout]) -> "SettingOut":
    """Set the wall out. Layouts that were not generated for it are refused, unless they are one that fits."""
    setting_out = wall.set_out(layouts[0].lattice, options.size, options.grout)
    if len(layouts) > 1 or not np.array_equal(layouts[0].inside, setting_out.inside):
        rows, columns = setting_out.inside.shape
        because = f"this wall takes one layout of {columns} × {rows} cells"
        raise clash("product.wall", beside="generator", because=because, remedy="Let the config generate it.")
    return setting_out


def _tile_wall(options: PlanOptions, wall: Wall, tilings: Sequence[Tiling]) -> TiledWall:
    """Lay the tiling on the wall, and say how well its tiles suit that."""
    setting_out = _set_out(options, wall, tilings)
    if wall.tile_sizes:
        note(f"tiles of {show_mm(setting_out.size)} need the fewest cuts: {len(setting_out.cuts)}")
    if setting_out.slivers:
        remedy = "`tile_size: auto` looks for a size that avoids them"
        warn(f"{setting_out.slivers} cut pieces are under a third of a tile; {remedy}")
    return TiledWall(wall, setting_out, tilings[0])


def check(options: PlanOptions, setup: Setup) -> None:
    """Refuse a page that has no room for the picture, and a layout file that is not the wall's."""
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
