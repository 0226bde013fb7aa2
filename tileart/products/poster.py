"""A poster: the tiling as large as the margins allow, over its title."""

import math
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from tileart.drawing.fonts import LIGHT
from tileart.drawing.model import Document, Item, Page, Text
from tileart.errors import ConfigError, about
from tileart.generators.planning import Room
from tileart.options import Line, pick, shown_as, squash
from tileart.packing import Packing
from tileart.products import figure
from tileart.products.base import Defaults, Paper, Product, ProductOptions, Setup, Wants, roomy
from tileart.products.pieces import figure as packing_figure
from tileart.tiling import Tiling
from tileart.units import Box


def _solution(value: object) -> str:
    word = {"yes": "true", "on": "true", "no": "false", "off": "false", "none": "false"}.get(squash(value), value)
    return pick(word, ("true", "false", "page"), "solution")


class PosterOptions(ProductOptions):
    subtitle: Line | None = Field(None, description="A smaller line under the title.")
    solution: Annotated[
        Literal["true", "false", "page"] | bool, BeforeValidator(_solution), shown_as("boolean", "string")
    ] = Field(False, description="`true` draws the route on the poster, and `page` on a second page.")


def _type_size(paper: Paper) -> float:
    return math.sqrt(paper.width * paper.height) / 30


def _caption_height(options: PosterOptions, paper: Paper) -> float:
    lines = 0.75 * bool(options.title) + 0.85 * bool(options.subtitle)
    return _type_size(paper) * (lines + 1.25) if lines else 0.0


def _picture_box(options: PosterOptions, paper: Paper) -> Box:
    return roomy(paper.area.less(bottom=_caption_height(options, paper)), paper)


def _caption(options: PosterOptions, setup: Setup, top: float) -> list[Item]:
    area, size, colour = setup.paper.area, _type_size(setup.paper), setup.look.palette.text
    lines: list[Item] = []
    baseline = top + 1.25 * size
    if options.title:
        baseline += 0.75 * size
        title = Text(options.title, (area.centre[0], baseline), size, colour, options.face(LIGHT), "centre", 0.09)
        with about("product", "title"):
            lines.append(title.within(area.width))
    if options.subtitle:
        at = area.centre[0], baseline + 0.85 * size * (1 if options.title else 0.4)
        with about("product", "subtitle"):
            lines.append(
                Text(options.subtitle, at, 0.34 * size, colour, options.face(), "centre", 0.1).within(area.width)
            )
    return lines


def _pages(options: PosterOptions, setup: Setup, tiling: Tiling) -> list[Page]:
    paper, box = setup.paper, _picture_box(options, setup.paper)
    # Arrows may stand in a margin that is wide enough, which keeps the picture's own margins even.
    placed = figure.fit(tiling, box, setup.look, room_for_arrows=paper.margin < 1.7 * figure.arrow_room(box))
    foot = placed.box.bottom + figure.rim_width(placed, setup.look) + figure.arrow_room(box)
    caption = _caption(options, setup, min(box.bottom, foot))
    solutions = {"true": [True], "page": [False, True]}.get(str(options.solution), [False])
    return [
        Page(
            paper.width,
            paper.height,
            (*figure.draw(placed, setup.look, solution), *caption),
            setup.look.palette.paper,
            paper.bleed,
        )
        for solution in solutions
    ]


def lay_out(options: PosterOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    return (
        Document(tuple(page for tiling in tilings for page in _pages(options, setup, tiling)), options.title or ""),
    )


def room(options: PosterOptions, paper: Paper) -> Room:
    box = _picture_box(options, paper)
    return Room(box.width, box.height)


def _lay_out_packings(options: PosterOptions, setup: Setup, packings: Sequence[Packing]) -> tuple[Document, ...]:
    paper, box, pages = setup.paper, _picture_box(options, setup.paper), []
    for packing in packings:
        items, used = packing_figure.draw(packing, box, setup.look)
        items += _caption(options, setup, min(box.bottom, used.bottom + figure.arrow_room(box)))
        pages.append(Page(paper.width, paper.height, tuple(items), setup.look.palette.paper, paper.bleed))
    return (Document(tuple(pages), options.title or ""),)


def _wants_packing(options: PosterOptions) -> Wants:
    if options.solution in ("true", "page"):
        remedy = "Remove it. For a puzzle with a key, use kind: handout."
        raise ConfigError("a packing has no route to draw", remedy, setting=("product", "solution"))
    return Wants()


def defaults(options: PosterOptions) -> Defaults:
    return Defaults("A3", ("svg", "png", "pdf"), turns_page=True)


PRODUCT = Product(
    "One tiling on one page, with a title",
    PosterOptions,
    lay_out,
    defaults,
    wants=lambda options: Wants(mazes=options.solution in ("true", "page")),
    room=room,
    variants={
        "pieces": Product("One packing on one page", PosterOptions, _lay_out_packings, defaults, _wants_packing, room)
    },
)
