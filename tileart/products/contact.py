"""A contact sheet: labelled thumbnails to compare and choose from."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from pydantic import Field

from tileart.drawing.model import Document, Item, Page, Text
from tileart.errors import about
from tileart.grid import occupied
from tileart.packing import Packing
from tileart.products import figure
from tileart.products.base import Defaults, Product, ProductOptions, Setup, Wants, require_few_pages, roomy
from tileart.products.pieces import figure as packing_figure
from tileart.styles.look import Look
from tileart.tiling import Layout
from tileart.units import Box

_LEAST_CELL = 2.5
_LEAST_THUMBNAIL = 22.0
"""On the longer side. Rather than go below either, the sheet runs on to more pages."""


class ContactOptions(ProductOptions):
    over: Literal["solutions"] = Field("solutions", description="What differs from one thumbnail to the next.")
    count: int = Field(12, ge=1, le=10_000, description="How many thumbnails.")


@dataclass(frozen=True)
class Thumbnail:
    label: str
    layout: Layout
    look: Look


@dataclass(frozen=True)
class Series:
    """One choice of `over`: the layouts that it needs for a count, and the thumbnails that it makes of them."""

    wants: Callable[[int], Wants]
    thumbnails: Callable[[Sequence[Layout], Look], list[Thumbnail]]


def _numbered(layouts: Sequence[Layout], look: Look) -> list[Thumbnail]:
    return [Thumbnail(str(number), layout, look) for number, layout in enumerate(layouts, start=1)]


SERIES = {"solutions": Series(partial(Wants, solutions=True), _numbered)}


def picture(layout: Layout, box: Box, look: Look) -> list[Item]:
    """A layout of either kind, as large as the box allows."""
    if isinstance(layout, Packing):
        return packing_figure.draw(layout, box, look)[0]
    return figure.draw(figure.fit(layout, box, look), look)


def _frames(count: int, cells: tuple[int, int], body: Box, gap: float, caption: float) -> list[Box]:
    """The pictures' boxes on a full page, each with room for a caption below."""
    across, down = cells

    def cell(columns: int, rows: int) -> float:
        width, height = (body.width + gap) / columns - gap, (body.height + gap / 2) / rows - gap / 2 - caption
        return min(width / across, height / down)

    columns = max(range(1, count + 1), key=lambda n: (round(cell(n, math.ceil(count / n)), 6), -(-count % n)))
    rows, least = math.ceil(count / columns), max(_LEAST_CELL, _LEAST_THUMBNAIL / max(cells))
    if cell(columns, rows) < least:
        columns = max(1, int((body.width + gap) / (least * across + gap)))
        rows = max(1, int((body.height + gap / 2) / (least * down + gap / 2 + caption)))
    width, height = across * cell(columns, rows), down * cell(columns, rows)
    # Spare room goes between the thumbnails, until they would no longer look like one set.
    pitch = min((body.width - width) / max(columns - 1, 1), width + 1.6 * gap)
    drop = min((body.height - height - caption) / max(rows - 1, 1), height + caption + max(gap, pitch - width))
    left = body.centre[0] - (pitch * (columns - 1) + width) / 2
    return [Box(left + n * pitch, body.top + row * drop, width, height) for row in range(rows) for n in range(columns)]


def lay_out(options: ContactOptions, setup: Setup, layouts: Sequence[Layout]) -> tuple[Document, ...]:
    paper, palette = setup.paper, setup.look.palette
    thumbnails = SERIES[options.over].thumbnails(layouts, setup.look)
    unit = math.sqrt(paper.width * paper.height) / 80
    body = roomy(paper.area.less(top=4.6 * unit * bool(options.title)), paper, least=4 * unit)
    down, across = layouts[0].inside[occupied(layouts[0].inside)].shape
    frames = _frames(len(thumbnails), (across, down), body, 2 * unit, 1.6 * unit)
    require_few_pages(math.ceil(len(thumbnails) / len(frames)))
    heading: list[Item] = []
    if options.title:
        left = frames[0].left
        title = Text(options.title, (left, paper.area.top + 2 * unit), 2.4 * unit, palette.text, options.bold)
        with about("product", "title"):
            heading.append(title.within(paper.area.right - left))
    pages = []
    for first in range(0, len(thumbnails), len(frames)):
        items = [*heading]
        for thumbnail, box in zip(thumbnails[first:], frames, strict=False):
            at = box.centre[0], box.bottom + 1.4 * unit
            label = Text(thumbnail.label, at, unit, palette.text, options.face(), "centre").within(box.width + unit)
            items += [*picture(thumbnail.layout, box, thumbnail.look), label]
        pages.append(Page(paper.width, paper.height, tuple(items), palette.paper, paper.bleed))
    return (Document(tuple(pages), options.title or ""),)


_OF_ANY_LAYOUT = Product(
    "A labelled sheet of thumbnails",
    ContactOptions,
    lay_out,
    defaults=lambda options: Defaults("A4", ("png", "pdf"), tiles=60),
    wants=lambda options: SERIES[options.over].wants(options.count),
)
PRODUCT = replace(_OF_ANY_LAYOUT, variants={"pieces": _OF_ANY_LAYOUT})
