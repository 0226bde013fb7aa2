"""A contact sheet: labelled thumbnails to compare and choose from."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from pydantic import Field

from tileart.drawing.pages import Document, Item, Page, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.model.tiling import Layout
from tileart.products import figure
from tileart.products.base import Defaults, Extent, Forecast, Product, ProductOptions, Setup, require_few_pages, roomy
from tileart.products.typesetting import flush, further_room, stacked
from tileart.products.wants import Plain, Solutions
from tileart.runtime.errors import about
from tileart.runtime.feedback import progress
from tileart.styles.palettes import PALETTES

_LEAST_CELL = 2.5
_LEAST_THUMBNAIL = 22.0
"""On the longer side. Rather than go below either, the sheet runs on to more pages."""
_LEAST_PATTERN_CELL = 0.5
_LEAST_PATTERN = 19.0
"""The same for patterns, which are judged by their look and not read cell by cell."""
MOST_THUMBNAILS = 10_000


class ContactOptions(ProductOptions):
    over: Literal["seeds", "styles", "palettes", "minimum-sets", "solutions"] | None = Field(
        None, description="What differs from one thumbnail to the next. If left out, what suits the generator."
    )
    count: int | None = Field(
        None, ge=1, le=MOST_THUMBNAILS, description="How many thumbnails. If left out, 12 seeds or solutions, or all."
    )

    @property
    def total(self) -> int:
        """How many to show of a series that may have no end."""
        return self.count or 12


def _recipe(options: ContactOptions, layouts: Sequence[Layout], seed: bool) -> str:
    """What the thumbnails share, and a config needs besides a label to give the same layout on any page."""
    sizes = {(layout.columns, layout.rows) for layout in layouts}
    parts = ["generator: seeded"] * (options.over == "minimum-sets") + [f"seed: {layouts[0].seed}"] * seed
    parts += [f"grid: {{columns: {columns}, rows: {rows}}}" for columns, rows in sizes if len(sizes) == 1]
    return "   ·   ".join(parts)


def _frames(count: int, cells: tuple[float, float], body: Box, gap: float, caption: float, least: float) -> list[Box]:
    """The pictures' boxes on a full page, each with room for a caption below."""
    across, down = cells

    def cell(columns: int, rows: int) -> float:
        width, height = (body.width + gap) / columns - gap, (body.height + gap / 2) / rows - gap / 2 - caption
        return min(width / across, height / down)

    columns = max(range(1, count + 1), key=lambda n: (round(cell(n, math.ceil(count / n)), 6), -(-count % n)))
    rows = math.ceil(count / columns)
    if cell(columns, rows) < least:
        columns = max(1, int((body.width + gap) / (least * across + gap)))
        rows = max(1, int((body.height + gap / 2) / (least * down + gap / 2 + caption)))
    width, height = across * cell(columns, rows), down * cell(columns, rows)
    # Spare room goes between the thumbnails, until they would no longer look like one set.
    pitch = min((body.width - width) / max(columns - 1, 1), width + 1.6 * gap)
    drop = min((body.height - height - caption) / max(rows - 1, 1), height + caption + max(gap, pitch - width))
    left = body.centre[0] - (pitch * (columns - 1) + width) / 2
    return [Box(left + n * pitch, body.top + row * drop, width, height) for row in range(rows) for n in range(columns)]


class _Arrangement(NamedTuple):
    unit: float
    body: Box
    gap: float
    type_size: float
    frames: list[Box]


def _arranged(
    options: ContactOptions, setup: Setup, count: int, cells: tuple[float, float], recipe: bool
) -> _Arrangement:
    paper = setup.paper
    unit = math.sqrt(paper.width * paper.height) / 80
    heading = 4.6 * unit + further_room(options.title, 2.4 * unit, paper.area) if options.title else 0
    body = roomy(paper.area.less(top=heading, bottom=2.4 * unit * recipe), paper, least=4 * unit)
    cell, side = (_LEAST_PATTERN_CELL, _LEAST_PATTERN) if setup.members else (_LEAST_CELL, _LEAST_THUMBNAIL)
    gap, type_size = (0.9 * unit, 0.7 * unit) if setup.members and count > 48 else (2 * unit, unit)
    least = max(cell, side / max(cells))
    frames = _frames(count, cells, body, gap, 1.6 * type_size, least)
    if setup.members:  # share the thumbnails evenly among the pages, which may let them grow
        each = math.ceil(count / math.ceil(count / len(frames)))
        frames = _frames(each, cells, body, gap, 1.6 * type_size, least)
    return _Arrangement(unit, body, gap, type_size, frames)


def forecast(options: ContactOptions, setup: Setup, extent: Extent) -> Forecast:
    count = len(setup.members) or 1  # a puzzle may have fewer solutions than were asked for
    frames = _arranged(options, setup, count, (extent.width, extent.height), bool(setup.members)).frames
    return Forecast(math.ceil(count / len(frames)), setup.paper.media)


def lay_out(options: ContactOptions, setup: Setup, layouts: Sequence[Layout]) -> tuple[Document, ...]:
    paper = setup.paper
    palette = PALETTES["print"] if options.over in ("styles", "palettes") else setup.look.palette
    numbered = [(str(number), setup.look) for number in range(1, len(layouts) + 1)]
    thumbnails = list(zip(layouts, [(one.label, one.setup.look) for one in setup.members] or numbered, strict=False))
    recipe = _recipe(options, layouts, seed=options.over != "seeds") if setup.members else ""
    own = figure.extent(layouts[0])
    unit, body, gap, type_size, frames = _arranged(
        options, setup, len(thumbnails), (own.width, own.height), bool(recipe)
    )
    require_few_pages(math.ceil(len(thumbnails) / len(frames)))
    heading: list[Item] = []
    if options.title:
        left = frames[0].left
        title = Text(options.title, (left, paper.area.top + 2 * unit), 2.4 * unit, palette.text, options.bold)
        with about("product", "title"):
            span = paper.area.less(left=left - paper.area.left, right=left - paper.area.left)
            room = paper.area.right - left
            heading += stacked(flush(title, span), room, further_room(title.text, title.size, paper.area))
    if recipe:
        foot = Text(recipe, (body.centre[0], paper.area.bottom), 0.85 * unit, palette.text, options.face(), "centre")
        heading.append(foot.within(body.width))
    pages = []
    for first in range(0, len(thumbnails), len(frames)):
        progress("laying out thumbnails", first / len(thumbnails))
        items = [*heading]
        for (layout, (label, look)), box in zip(thumbnails[first:], frames, strict=False):
            at, inner = (box.centre[0], box.bottom + 1.4 * type_size), box
            if options.over in ("styles", "palettes"):  # each on its own paper, as the poster would be
                items.append(Shape(paths.rectangle(box), Paint(look.palette.paper)))
                inner = box.inset(0.06 * min(box.width, box.height))
            caption = Text(label, at, type_size, palette.text, options.face(), "centre").within(box.width + gap / 2)
            items += [*figure.draw(figure.fit(layout, inner, look), look), caption]
        pages.append(Page(paper.width, paper.height, tuple(items), palette.paper, paper.bleed))
    return (Document(tuple(pages), options.title or ""),)


_OF_ANY_LAYOUT = Product(
    "A labelled sheet of thumbnails",
    ContactOptions,
    lay_out,
    defaults=lambda options, shape: Defaults("A4", ("png", "pdf"), tiles=60),
    wants=lambda options: (Solutions if options.over == "solutions" else Plain)(options.total),
    forecast=forecast,
)
PRODUCT = replace(_OF_ANY_LAYOUT, variants={"pieces": _OF_ANY_LAYOUT})
