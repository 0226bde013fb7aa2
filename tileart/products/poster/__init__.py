"""A poster: the tiling as large as the margins allow, over its title."""

from collections.abc import Sequence

from tileart.drawing.model import Document, Page
from tileart.errors import ConfigError
from tileart.generators.planning import Room
from tileart.packing import Packing
from tileart.products import figure
from tileart.products.base import Defaults, Extent, Forecast, Paper, Product, Setup, Wants, roomy
from tileart.products.pieces import figure as packing_figure
from tileart.products.poster import caption, edge_to_edge
from tileart.products.poster.options import PosterOptions, RepeatOptions
from tileart.products.poster.split import forecast_split, split
from tileart.tiling import Tiling
from tileart.units import Box

_FORMATS = ("svg", "png", "pdf")


def _picture_box(options: PosterOptions, paper: Paper) -> Box:
    if options.full_bleed:
        return paper.media
    return roomy(paper.area.less(bottom=caption.height(options, paper)), paper)


def _pages(options: PosterOptions, setup: Setup, tiling: Tiling) -> list[Page]:
    # With no margin, a wrapped grid is meant to run on: as a repeat, or behind its title if it has one.
    endless = tiling.border == "wrap" and not setup.paper.margin and not options.solved
    if options.full_bleed or (endless and (options.title or options.subtitle)):
        return [edge_to_edge.full_bleed(options, setup, tiling)]
    if options.repeat or endless:
        return [edge_to_edge.repeat(options.repeat or RepeatOptions(), setup, tiling)]
    paper, box = setup.paper, _picture_box(options, setup.paper)
    # Arrows may stand in a margin that is wide enough, which keeps the picture's own margins even.
    placed = figure.fit(tiling, box, setup.look, room_for_arrows=paper.margin < 1.7 * figure.arrow_room(box))
    foot = placed.box.bottom + figure.rim_width(placed, setup.look) + figure.arrow_room(box)
    lines = caption.below(options, setup, min(box.bottom, foot))
    solutions = {"true": [True], "page": [False, True]}.get(str(options.solution), [False])
    return [
        Page(
            paper.width,
            paper.height,
            (*figure.draw(placed, setup.look, solution), *lines),
            setup.look.palette.paper,
            paper.bleed,
        )
        for solution in solutions
    ]


def _documents(options: PosterOptions, posters: list[Page]) -> tuple[Document, ...]:
    pages = split(posters, options.split, options.face()) if options.split else posters
    return (Document(tuple(pages), options.title or ""),)


def lay_out(options: PosterOptions, setup: Setup, tilings: Sequence[Tiling]) -> tuple[Document, ...]:
    return _documents(options, [page for tiling in tilings for page in _pages(options, setup, tiling)])


def room(options: PosterOptions, paper: Paper) -> Room:
    box = _picture_box(options, paper)
    return Room(box.width, box.height)


def forecast(options: PosterOptions, setup: Setup, extent: Extent) -> Forecast:
    paper, copies, media = setup.paper, 1 + (options.solution == "page"), setup.paper.media
    bare = not (paper.margin or options.solved or options.full_bleed or options.title or options.subtitle)
    if options.repeat or (extent.wraps and bare):
        size = edge_to_edge.repeat_cell(options.repeat or RepeatOptions(), paper, extent.columns, extent.rows)
        media = Box(0, 0, extent.columns * size, extent.rows * size)
    return forecast_split(media, copies, options.split) if options.split else Forecast(copies, media)


def _packing_page(options: PosterOptions, setup: Setup, packing: Packing) -> Page:
    if options.full_bleed:
        return edge_to_edge.full_bleed(options, setup, packing)
    paper, box = setup.paper, _picture_box(options, setup.paper)
    items, used = packing_figure.draw(packing, box, setup.look)
    items += caption.below(options, setup, min(box.bottom, used.bottom + figure.arrow_room(box)))
    return Page(paper.width, paper.height, tuple(items), setup.look.palette.paper, paper.bleed)


def _lay_out_packings(options: PosterOptions, setup: Setup, packings: Sequence[Packing]) -> tuple[Document, ...]:
    return _documents(options, [_packing_page(options, setup, packing) for packing in packings])


def _wants_packing(options: PosterOptions) -> Wants:
    if options.solved:
        remedy = "Remove it. For a puzzle with a key, use kind: handout."
        raise ConfigError("a packing has no route to draw", remedy, setting=("product", "solution"))
    if options.repeat:
        remedy = "Use full_bleed, or tiles with `grid: {border: wrap}`."
        raise ConfigError("a packing does not wrap, so it makes no repeat", remedy, setting=("product", "repeat"))
    return Wants()


def defaults(options: PosterOptions) -> Defaults:
    formats = ("pdf",) if options.split else _FORMATS
    if options.repeat:
        # The page only gives the grid its proportions when the repeat has a size of its own.
        return Defaults((300.0, 300.0), formats, margin=0.0, page_is_set=bool(options.repeat.model_fields_set))
    return Defaults("A3", formats, turns_page=True)


PRODUCT = Product(
    "One tiling on one page, with a title",
    PosterOptions,
    lay_out,
    defaults,
    wants=lambda options: Wants(mazes=options.solved),
    room=room,
    forecast=forecast,
    variants={
        "pieces": Product(
            "One packing on one page", PosterOptions, _lay_out_packings, defaults, _wants_packing, room, forecast
        )
    },
)
