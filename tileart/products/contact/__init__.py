"""A contact sheet: labelled thumbnails to compare and choose from."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.pages import LEAST_TYPE, Document, Item, Page, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.generators.orders import Extent, Solutions
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.model.tiling import Layout
from tileart.products import figure
from tileart.products.base import Defaults, Forecast, Product, Setup
from tileart.products.contact.options import ContactOptions
from tileart.products.contact.series import thumbnails
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.feedback import progress
from tileart.styles.palettes import PALETTES
from tileart.typeset.lines import depth, flush, further_room, shrink_or_wrap, stacked
from tileart.typeset.paper import require_few_pages, roomy

_LEAST_CELL = 2.5
_LEAST_THUMBNAIL = 22.0
"""On the longer side. Rather than go below either, the sheet runs on to more pages."""
_LEAST_PATTERN_CELL = 0.5
_LEAST_PATTERN = 19.0
"""The same for patterns, which are judged by their look and not read cell by cell."""
_CAPTION = 1.6
"""The height that a label of one line takes, in ems."""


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
    heading: list[Text]
    """The title and the recipe, which are on every page."""
    frames: list[Box]
    caption: Text
    """The type of the thumbnails' labels."""
    caption_width: float


def _arranged(
    options: ContactOptions, setup: Setup, labels: Sequence[str], cells: tuple[float, float], recipe: str, ink: Colour
) -> _Arrangement:
    """Where everything goes on a page of thumbnails with these labels, each so many cells across and down."""
    paper = setup.paper
    area = setup.paper.area
    count = len(labels)
    unit = math.sqrt(paper.width * paper.height) / 80
    title = Text(options.title or "", (area.left, area.top + 2 * unit), 2.4 * unit, ink, options.bold)
    with about("product", "title"):
        drop = further_room(title, area)
    foot = shrink_or_wrap(Text(recipe, (area.centre[0], 0), 0.85 * unit, ink, options.face(), "centre"), area.width)
    foot = [line.moved(down=area.bottom - foot[-1].ink.bottom) for line in foot]
    body = area.less(top=4.6 * unit + drop) if options.title else area
    body = roomy(body.less(bottom=area.bottom - foot[0].ink.top + 1.6 * unit) if foot else body, paper, least=4 * unit)

    gap, type_size = (0.9 * unit, 0.7 * unit) if setup.children and count > 48 else (2 * unit, unit)
    caption = Text("", (0, 0), max(type_size, LEAST_TYPE), ink, options.face(), "centre")
    frames, caption_width = _frames_for_labels(setup, labels, caption, cells, body, gap)

    heading = []
    if options.title:
        # The title lines up with the thumbnails, if it fits there as well as it does across the page.
        indent = frames[0].left - area.left
        span = area.less(left=indent, right=indent) if title.span <= area.width - indent else area
        with about("product", "title"):
            heading = stacked(flush(title.moved(right=span.left - area.left), span), area.right - span.left, drop)
    return _Arrangement([*heading, *foot], frames, caption, caption_width)


def _frames_for_labels(
    setup: Setup, labels: Sequence[str], caption: Text, cells: tuple[float, float], body: Box, gap: float
) -> tuple[list[Box], float]:
    """The pictures' boxes on a full page, with room below each for the longest label; and a label's width."""
    cell, side = (_LEAST_PATTERN_CELL, _LEAST_PATTERN) if setup.children else (_LEAST_CELL, _LEAST_THUMBNAIL)
    least = max(cell, side / max(cells))
    count = len(labels)
    longest = max((replace(caption, text=label) for label in labels), key=lambda label: label.span)
    further_lines = 0.0
    while True:
        height = _CAPTION * caption.size + further_lines
        if height >= body.height - 1:
            cause = "the page has no room for a thumbnail and its label"
            raise ConfigError(cause, "Use a larger page or a smaller margin.", setting=("page",))
        frames = _frames(count, cells, body, gap, height, least)
        if setup.children:  # share the thumbnails evenly among the pages, which may let them grow
            each = math.ceil(count / math.ceil(count / len(frames)))
            frames = _frames(each, cells, body, gap, height, least)
        is_one_column = all(frame.left == frames[0].left for frame in frames)
        width = body.width if is_one_column else frames[0].width + min(gap / 2, 2 * (frames[0].left - body.left))
        too_wide = [] if longest.fits(width) else [replace(caption, text=label) for label in labels]
        needed = max((depth(shrink_or_wrap(label, width)) for label in too_wide), default=0)
        if needed <= further_lines:
            return frames, width
        further_lines = needed


def forecast(options: ContactOptions, setup: Setup, extent: Extent) -> Forecast:
    labels = [one.label for one in setup.children] or ["1"]  # a puzzle may have fewer solutions than were asked for
    frames = _arranged(options, setup, labels, (extent.width, extent.height), "", BLACK).frames
    return Forecast(math.ceil(len(labels) / len(frames)), setup.paper.media)


def lay_out(options: ContactOptions, setup: Setup, layouts: Sequence[Layout]) -> tuple[Document, ...]:
    paper = setup.paper
    options = options.model_copy(update={"over": options.series(setup.subject, setup.situation.is_stored)})
    palette = PALETTES["print"] if options.over in ("styles", "palettes") else setup.look.palette
    numbered = [(str(number), setup.look) for number in range(1, len(layouts) + 1)]
    thumbnails = list(zip(layouts, [(one.label, one.look) for one in setup.children] or numbered, strict=False))
    labels = [label for _, (label, _) in thumbnails]
    recipe = _recipe(options, layouts, seed=options.over != "seeds") if setup.children else ""
    own = figure.extent(layouts[0])
    heading, frames, caption, caption_width = _arranged(
        options, setup, labels, (own.width, own.height), recipe, palette.text
    )
    require_few_pages(math.ceil(len(thumbnails) / len(frames)))
    pages = []
    for first in range(0, len(thumbnails), len(frames)):
        progress("laying out thumbnails", first / len(thumbnails))
        items: list[Item] = [*heading]
        for (layout, (label, look)), box in zip(thumbnails[first:], frames, strict=False):
            at = (box.centre[0], box.bottom + 1.35 * caption.size)
            inner = box
            if options.over in ("styles", "palettes"):  # each on its own paper, as the poster would be
                items.append(Shape(paths.rectangle(box), Paint(look.palette.paper)))
                inner = box.inset(0.06 * min(box.width, box.height))
            items += figure.draw(figure.fit(layout, inner, look), look)
            items += shrink_or_wrap(replace(caption, text=label, at=at), caption_width)
        pages.append(Page(paper.width, paper.height, tuple(items), palette.paper, paper.bleed))
    return (Document(tuple(pages), options.title or ""),)


PRODUCT = Product(
    "A labelled sheet of thumbnails",
    ContactOptions,
    lay_out,
    defaults=lambda options, shape: Defaults("A4", ("png", "pdf"), tiles=60),
    order=lambda options: Solutions(options.total),
    forecast=forecast,
    children=thumbnails,
    shows_scales=True,
    shows_packings=True,
)
