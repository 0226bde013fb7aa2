"""The plan for laying real tiles: the finished size, a parts list, and the assembly map."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from pydantic import Field, model_validator

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pages import LEAST_TYPE, Document, Item, Page, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.generators.orders import Extent, OneLayout
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, cells_of, occupied
from tileart.geometry.boxes import Box
from tileart.geometry.polyforms import placed_outline
from tileart.geometry.units import INCH, Length, Size, show_mm
from tileart.model.tiling import Tiling
from tileart.parts.cards import cards_that_fit, draw_list, height_of
from tileart.parts.counts import Spares, SparesValue
from tileart.parts.part import Part, as_table
from tileart.parts.tiles import PANEL, parts_of_layouts, require_few_tiles, unused_by_real_tiles
from tileart.parts.walls import WALL, WALL_TILE, Wall, unused_beside, with_found_size
from tileart.products import figure
from tileart.products.base import Defaults, Forecast, Product, ProductOptions, Setup
from tileart.products.plan import wall_pages
from tileart.products.plan.maps import Section, count_sections, map_pages, sections
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.feedback import note, warn
from tileart.runtime.options import without_unused
from tileart.typeset.lines import further_room, shrink_or_wrap, stacked
from tileart.typeset.paper import roomy

_TITLE = 7.5
_BELOW_HEADING = 5.3
_LIST_HEADING = 14.0


class PlanOptions(ProductOptions):
    tile_size: Size = Field(
        40.0, description="A tile's finished side, or a hexagon's width across the flats. On a `wall`, 100 by default."
    )
    grout: Length = Field(0.0, description="The joint between laid tiles.")
    spares: SparesValue = Field(
        default_factory=Spares, description="Extra tiles of each kind: a number, or a share such as `10%`."
    )
    wall: Wall | None = Field(None, description=WALL)

    _finds_size = model_validator(mode="before")(with_found_size)

    @property
    def size(self) -> float:
        """That of a tile, unless a wall finds its own."""
        return WALL_TILE if self.wall and "tile_size" not in self.model_fields_set else self.tile_size

    def cells_on(self, lattice: str) -> Bools | None:
        return self.wall.set_out(lattice, self.size, self.grout).inside if self.wall else None


def _heading(options: PlanOptions, area: Box, tiling: Tiling, parts: Sequence[Part]) -> list[Text]:
    rows, columns = tiling.inside[occupied(tiling.inside)].shape
    corners = tiling.geometry.spaced(tiling.inside, options.tile_size, options.grout)
    width, height = float(np.ptp(corners.real)), float(np.ptp(corners.imag))
    width, height = options.wall.size if options.wall else (width, height)
    joints = f", with {show_mm(options.grout)} joints" * bool(options.grout)
    spare = sum(part.spare for part in parts)
    lines = (
        f"Finished size: {show_mm(width, height)} ({width / INCH:.1f} × {height / INCH:.1f} in)",
        f"{columns} columns × {rows} rows of {tiling.tileset.name}: {int(tiling.inside.sum()):,} tiles of "
        f"{show_mm(options.tile_size)}{joints}{f', and {spare:,} spare' * bool(spare)}",
    )
    with about("product", "title"):
        title = Text(options.title or "Assembly plan", (area.left, area.top + 6), _TITLE, BLACK, options.bold)
        drop = further_room(title, area)
        heading = stacked(title, area.width, drop)
    baseline = area.top + drop + 13.5
    for line in lines:
        heading += shrink_or_wrap(Text(line, (area.left, baseline), 3.6, BLACK, options.face()), area.width, 2.8)
        baseline = heading[-1].at[1] + 5.2
    return heading


def _overview(options: PlanOptions, setup: Setup, tiling: Tiling, maps: list[Section], box: Box) -> list[Item]:
    """The tiles as they will look and, when the map takes several pages, which page shows which part."""
    placed = figure.fit(replace(tiling, maze=None), box, setup.look)
    items: list[Item] = [setup.look.as_made().suited_to(tiling).grid(tiling, placed.at, placed.size)]
    if (lattice := tiling.geometry).is_aperiodic:
        # Tiles from one mould have one colour, so only their joints tell them apart.
        joints = (lattice.path_at(cell, lattice.shape_at(cell).outline) for cell in cells_of(tiling.inside))
        items += [Shape(joint, Paint(WHITE, 0.03)).placed(placed.at, placed.size) for joint in joints]
    for number, part in enumerate(maps if len(maps) > 1 else (), start=1):
        frame = tiling.geometry.bounds(part.cells(tiling)).placed(placed.at, placed.size)
        cells = tuple(cells_of(part.cells(tiling)))
        outline = (
            paths.rectangle(frame.inset(placed.size / 2))
            if lattice.is_aperiodic
            else placed_outline(cells, tiling.lattice, placed.at, placed.size)
        )
        label = Text(str(number), frame.centre, LEAST_TYPE, WHITE, options.bold, "centre")
        radius = max(min(4, frame.width / 2.5, frame.height / 2.5), label.size / 1.2, label.span / 1.6)
        items += [Shape(outline, paint) for paint in (Paint(WHITE, radius / 4), Paint(BLACK, radius / 10))]
        items.append(Shape(paths.circle(frame.centre, radius), Paint(BLACK)))
        label = label.sized(1.2 * radius).within(1.7 * radius)
        items.append(label.moved(down=0.35 * label.size))
    return items


def _pages(options: PlanOptions, setup: Setup, tiling: Tiling, job: wall_pages.TiledWall | None) -> list[Page]:
    paper = setup.paper
    area = setup.paper.area
    maps = sections(options, tiling, setup)
    parts = parts_of_layouts([tiling], setup.look, options.spares)
    heading = _heading(options, area, tiling, parts)
    body = roomy(area.less(top=heading[-1].at[1] - area.top + _BELOW_HEADING), paper, least=40)
    columns, rows = cards_that_fit(body.less(top=body.height / 2 + _LIST_HEADING))
    # The list shares the first page if it can, and otherwise has pages of its own.
    shared = len(parts) <= columns * rows
    listing = body.less(top=body.height - _LIST_HEADING - height_of(len(parts), body)) if shared else area
    picture = body.less(bottom=listing.height) if shared else body
    # The wall's picture covers what hangs over its edges with white, so it goes under the words.
    overview = wall_pages.finished(job, picture) if job else _overview(options, setup, tiling, maps, picture)
    sheets = [[*overview, *heading]]
    cards = listing.less(top=_LIST_HEADING)
    at_once = len(parts) if shared else columns * cards_that_fit(cards)[1]
    for first in range(0, len(parts), at_once):
        sheets += [] if shared else [[]]
        sheets[-1].append(Text("Parts list", (listing.left, cards.top - 4), 5, BLACK, options.bold))
        sheets[-1] += draw_list(parts[first : first + at_once], cards, options.face(), options.bold)
    return [
        *(Page(paper.width, paper.height, tuple(items)) for items in sheets),
        *(wall_pages.pages(job) if job else ()),
        *map_pages(options, setup, tiling, maps),
    ]


def lay_out(options: PlanOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    table = as_table(parts_of_layouts(tilings, setup.look, options.spares))
    title = options.title or "Assembly plan"
    if not (wall := options.wall):
        return (
            Document(tuple(page for one in tilings for page in _pages(options, setup, one, None)), title, table=table),
        )
    found = options.wall.set_out(tilings[0].lattice, options.size, options.grout)
    if len(tilings) > 1 or not np.array_equal(tilings[0].inside, found.inside):
        rows, columns = found.inside.shape
        raise ConfigError(
            f"this wall takes one layout of {columns} × {rows} cells",
            "Let the config generate it.",
            setting=("product", "wall"),
        )
    if options.wall.tile_sizes:
        note(f"tiles of {show_mm(found.size)} need the fewest cuts: {len(found.cuts)}")
    if found.slivers:
        warn(
            f"{found.slivers} cut pieces are under a third of a tile; `tile_size: auto` looks for a size that "
            f"avoids them"
        )
    options = options.model_copy(update={"tile_size": found.size})
    job = wall_pages.TiledWall(wall, found, tilings[0], setup, options)
    return Document(tuple(_pages(options, setup, tilings[0], job)), title, table=table), Document(
        (), title, "-cuts", table=wall_pages.cuts_table(job)
    )


def forecast(options: PlanOptions, setup: Setup, extent: Extent) -> Forecast:
    require_few_tiles(extent.cells)
    return Forecast(count_sections(extent, setup), setup.paper.media)


PRODUCT = Product(
    "An assembly map and a parts list for laying real tiles",
    PlanOptions,
    lay_out,
    defaults=lambda options, shape: Defaults("A4", ("pdf",), margin=12, tiles=100, turns_page=True, always=("csv",)),
    order=lambda options: OneLayout(is_shared=True),
    room=lambda options, paper: PANEL,
    forecast=forecast,
    settled=lambda options: without_unused(options, ("product",), unused_beside(options.wall)),
    real_tiles=True,
    unused_style=lambda options, look: unused_by_real_tiles(look),
    unused_page=lambda options, margin: {"bleed": "a plan has no background to run past the edges"},
)
