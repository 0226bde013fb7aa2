"""The plan for laying real tiles: the finished size, a parts list, and the assembly map."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field

from tileart.colours import BLACK, WHITE
from tileart.drawing import paths
from tileart.drawing.model import Document, Item, Page, Paint, Shape, Text
from tileart.errors import about
from tileart.grid import occupied
from tileart.options import Length, Size
from tileart.products import figure
from tileart.products import parts as parts_list
from tileart.products.base import Defaults, Extent, Forecast, Product, ProductOptions, Setup, Wants, roomy
from tileart.products.parts import Part, Spares, SparesValue
from tileart.products.plan.maps import Section, count_sections, map_pages, sections
from tileart.tiling import Tiling
from tileart.units import INCH, Box, show_mm

_HEADING = 24.0
_LIST_HEADING = 14.0


class PlanOptions(ProductOptions):
    tile_size: Size = Field(40.0, description="The finished side of a tile.")
    grout: Length = Field(0.0, description="The joint between laid tiles.")
    spares: SparesValue = Field(
        default_factory=Spares, description="Extra tiles of each kind: a number, or a share such as `10%`."
    )


def _heading(options: PlanOptions, area: Box, tiling: Tiling, parts: Sequence[Part]) -> list[Item]:
    rows, columns = tiling.inside[occupied(tiling.inside)].shape
    width, height = (count * (options.tile_size + options.grout) - options.grout for count in (columns, rows))
    joints = f", with {show_mm(options.grout)} joints" * bool(options.grout)
    spare = sum(part.spare for part in parts)
    lines = (
        f"Finished size: {show_mm(width, height)} ({width / INCH:.1f} × {height / INCH:.1f} in)",
        f"{columns} columns × {rows} rows of {tiling.tileset.name}: {int(tiling.inside.sum()):,} tiles of "
        f"{show_mm(options.tile_size)}{joints}{f', and {spare:,} spare' * bool(spare)}",
    )
    with about("product", "title"):
        title = Text(options.title or "Assembly plan", (area.left, area.top + 6), 7.5, BLACK, options.bold)
        texts = (
            Text(line, (area.left, area.top + 13.5 + 5.2 * n), 3.6, BLACK, options.face())
            for n, line in enumerate(lines)
        )
        return [text.within(area.width) for text in (title, *texts)]


def _overview(options: PlanOptions, setup: Setup, tiling: Tiling, maps: list[Section], box: Box) -> list[Item]:
    """The tiles as they will look and, when the map takes several pages, which page shows which part."""
    placed = figure.fit(replace(tiling, maze=None), box, setup.look)
    items: list[Item] = [setup.look.as_made().suited_to(tiling).grid(tiling, placed.at, placed.size)]
    for number, part in enumerate(maps if len(maps) > 1 else (), start=1):
        corner = placed.point(part.rows.start - 0.5, part.columns.start - 0.5)
        frame = Box(*corner, len(part.columns) * placed.size, len(part.rows) * placed.size)
        radius, (x, y) = min(4, frame.width / 2.5, frame.height / 2.5), frame.centre
        items += [
            Shape(paths.rectangle(frame), paint) for paint in (Paint(WHITE, radius / 4), Paint(BLACK, radius / 10))
        ]
        items.append(Shape(paths.circle((x, y), radius), Paint(BLACK)))
        label = Text(str(number), (x, y + 0.42 * radius), 1.2 * radius, WHITE, options.bold, "centre")
        items.append(label.within(1.7 * radius))
    return items


def _pages(options: PlanOptions, setup: Setup, tiling: Tiling) -> list[Page]:
    paper, area, maps = setup.paper, setup.paper.area, sections(tiling, setup)
    parts = parts_list.parts_of_layouts([tiling], setup.look, options.spares)
    body = roomy(area.less(top=_HEADING), paper, least=40)
    columns, rows = parts_list.cards_that_fit(body.less(top=body.height / 2 + _LIST_HEADING))
    # The list shares the first page if it can, and otherwise has pages of its own.
    shared = len(parts) <= columns * rows
    listing = body.less(top=body.height - _LIST_HEADING - parts_list.height_of(len(parts), body)) if shared else area
    picture = body.less(bottom=listing.height) if shared else body
    sheets = [[*_heading(options, area, tiling, parts), *_overview(options, setup, tiling, maps, picture)]]
    cards = listing.less(top=_LIST_HEADING)
    at_once = len(parts) if shared else columns * parts_list.cards_that_fit(cards)[1]
    for first in range(0, len(parts), at_once):
        sheets += [] if shared else [[]]
        sheets[-1].append(Text("Parts list", (listing.left, cards.top - 4), 5, BLACK, options.bold))
        sheets[-1] += parts_list.draw_list(parts[first : first + at_once], cards, options)
    return [
        *(Page(paper.width, paper.height, tuple(items)) for items in sheets),
        *map_pages(options, setup, tiling, maps),
    ]


def lay_out(options: PlanOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    table = parts_list.as_table(parts_list.parts_of_layouts(tilings, setup.look, options.spares))
    pages = tuple(page for tiling in tilings for page in _pages(options, setup, tiling))
    return (Document(pages, options.title or "Assembly plan", table=table),)


def forecast(options: PlanOptions, setup: Setup, extent: Extent) -> Forecast:
    parts_list.require_few_tiles(extent)
    return Forecast(count_sections(extent, setup), setup.paper.media)


PRODUCT = Product(
    "An assembly map and a parts list for laying real tiles",
    PlanOptions,
    lay_out,
    defaults=lambda options: Defaults("A4", ("pdf",), margin=12, tiles=100, turns_page=True, always=("csv",)),
    wants=lambda options: Wants(),
    room=lambda options, paper: parts_list.PANEL,
    forecast=forecast,
)
