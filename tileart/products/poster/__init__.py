"""A poster: the tiling as large as the margins allow, over its title."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from tileart.drawing.culling import cull
from tileart.drawing.pages import Document, Item, Page
from tileart.drawing.pictures import Paint, Shape, TileGrid
from tileart.generators.orders import Extent, OneLayout
from tileart.geometry.arrays import as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.room import Room
from tileart.geometry.shapes import CellShape
from tileart.model.packing import Packing as Packing
from tileart.model.situation import Situation
from tileart.model.tiling import Layout, Tiling
from tileart.products import figure
from tileart.products.base import Defaults, Forecast, Product, Setup
from tileart.products.poster import caption, edge_to_edge
from tileart.products.poster.layers import Layers, layers
from tileart.products.poster.options import PackingPosterOptions, PosterOptions, RepeatOptions
from tileart.products.poster.placing import box_at
from tileart.products.poster.split import forecast_split, split
from tileart.runtime.conditions import Condition, refused, unused
from tileart.styles.look import Look
from tileart.typeset.paper import Paper

_FORMATS = ("svg", "png", "pdf")


def _picture_box(options: PosterOptions, paper: Paper, nominal: bool = False) -> Box:
    if options.full_bleed:
        return paper.media
    return box_at(options.at, options.size, paper, caption.picture_room(options, paper, nominal))


def _covers_the_page(options: PosterOptions, setup: Setup, layout: Layout) -> bool:
    return options.full_bleed and not (setup.backing and not layout.inside.all())


def _box_for_art(options: PosterOptions, paper: Paper) -> Box:
    return paper.area if options.full_bleed else _picture_box(options, paper)


def figure_of(options: PosterOptions, setup: Setup, layout: Layout) -> figure.Figure:
    """Where one layout lies on the poster."""
    if _covers_the_page(options, setup, layout):
        return edge_to_edge.covering(setup, layout)
    box = _box_for_art(options, setup.paper)
    # Arrows may stand in a margin that is wide enough, which keeps the picture's own margins even.
    needs_room = options.arrows and setup.paper.margin < 1.7 * figure.arrow_room(box)
    return figure.fit(layout, box, setup.look, needs_room, options.pair_for(layout.seed))


def _art(options: PosterOptions, setup: Setup, layout: Layout, solution: bool) -> tuple[list[Item], Box]:
    """One layout in its place, and what it takes up."""
    paper, look, placed = setup.paper, setup.look, figure_of(options, setup, layout)
    if _covers_the_page(options, setup, layout):
        return edge_to_edge.full_bleed(setup, placed), paper.area
    box = _box_for_art(options, paper)
    used = placed.box.inset(-figure.rim_width(placed, look))
    foot = box.bottom if options.pictures else min(box.bottom, used.bottom + figure.arrow_room(box))
    items = [
        *(_backing(placed, look) if setup.backing else ()),
        *figure.draw(placed, look, solution, marks=options.arrows),
    ]
    return [*cull(items, paper.media)] if options.at or options.size else items, replace(used, height=foot - used.top)


def _backing(placed: figure.Figure, look: Look) -> Iterator[Item]:
    """The layer's own paper, with a small margin."""
    import shapely

    from tileart.drawing.areas import as_path

    layout = placed.layout
    corners = layout.geometry.corners_of(*np.nonzero(layout.inside))
    if isinstance(layout, Tiling) and layout.spans is not None:
        corners = corners[:, :1] + (corners - corners[:, :1]) * layout.spans[layout.inside][:, None]
    cells = shapely.buffer(shapely.polygons(as_rows(corners)), 0.05, join_style="mitre")
    area = shapely.union_all(cells).buffer(look.reach(layout) + 1.2).buffer(-0.8)
    yield Shape(as_path(area), Paint(look.palette.paper)).placed(placed.at, placed.size)


def _pages(options: PosterOptions, setup: Setup, layouts: Sequence[Layout]) -> list[Page]:
    """The pages of one poster, which has a layout for each of its layers."""
    paper, first = setup.paper, layouts[0]
    # With no margin, a wrapped grid is meant to run on: as a repeat, or behind its title if it has one.
    if isinstance(first, Tiling) and not setup.children:
        endless = first.border == "wrap" and not paper.margin and not options.solved and not options.full_bleed
        if endless and (options.title or options.subtitle):
            options = options.model_copy(update={"full_bleed": True})
        elif options.repeat or endless:
            return edge_to_edge.repeats(options.repeat or RepeatOptions(), setup, first)
    owners = [(cast(PosterOptions, child.options), child) for child in setup.children for _ in range(child.count)]
    pages = []
    for solution in {"true": [True], "page": [False, True]}.get(str(options.solution), [False]):
        items: list[Item] = []
        for (own, inner), layout in zip(owners or [(options, setup)], layouts, strict=True):
            drawn, used = _art(own, inner, layout, solution)
            # Above the first layer, the tiles' ground is clear.
            clear = inner.look.palette.paper if items else None
            items += (replace(item, clear=clear) if clear and isinstance(item, TileGrid) else item for item in drawn)
        is_placed = options.at or options.size or setup.children
        picture = _picture_box(options.model_copy(update={"at": None, "size": None}), paper) if is_placed else used
        items += caption.on_panel(options, setup) if options.full_bleed else caption.beside(options, setup, picture)
        items += caption.edition(options, setup, first.seed)
        pages.append(Page(paper.width, paper.height, tuple(items), setup.look.palette.paper, paper.bleed))
    return pages


def lay_out(options: PosterOptions, setup: Setup, layouts: Sequence[Layout]) -> tuple[Document, ...]:
    each = [layouts] if setup.children else [[layout] for layout in layouts]
    posters = [page for own in each for page in _pages(options, setup, own)]
    documents = {"": posters[::2], "-whole": posters[1::2]} if options.drop else {"": posters}
    return tuple(
        Document(
            tuple(split(pages, options.split, options.face()) if options.split else pages), options.title or "", suffix
        )
        for suffix, pages in documents.items()
    )


def room(options: PosterOptions, paper: Paper) -> Room:
    box = _picture_box(options, paper, nominal=True)
    return Room(box.width, box.height)


def forecast(options: PosterOptions, setup: Setup, extent: Extent) -> Forecast:
    paper, copies, media = setup.paper, 1 + (options.solution == "page"), setup.paper.media
    bare = not (paper.margin or options.solved or options.full_bleed or options.title or options.subtitle)
    if options.repeat or (extent.wraps and bare):
        size = edge_to_edge.repeat_cell(options.repeat or RepeatOptions(), paper, extent.width, extent.height)
        media = Box(0, 0, extent.width * size, extent.height * size)
    return forecast_split(media, copies, options.split) if options.split else Forecast(copies, media)


def defaults(options: PosterOptions, shape: CellShape) -> Defaults:
    formats = ("pdf",) if options.split else _FORMATS
    if options.repeat:
        # The page only gives the grid its proportions when the repeat has a size of its own.
        return Defaults(
            (300.0, 300.0), formats, margin=0.0, page_is_set=bool(options.repeat.model_fields_set - {"drop"})
        )
    return Defaults("A3", formats, turns_page=True)


_CONDITIONS: Sequence[Condition[[PosterOptions, Situation]]] = (
    unused(
        "product.arrows",
        when=lambda poster, situation: not situation.has_ends,
        because="there is no maze",
        remedy="Remove it, or use method: maze.",
    ),
    # On a poster of one layout, either of these makes it a maze.
    unused(
        "product.pictures",
        "product.solution",
        when=lambda poster, situation: situation.has_children and not situation.has_ends,
        because="no layer is a maze",
        remedy="Remove it, or use method: maze.",
    ),
    unused(
        "product.pictures",
        "product.solution",
        when=lambda poster, situation: not situation.has_ends,
        because="there is no maze",
        remedy="Remove it, or use method: maze.",
        only=lambda value: value in ("false", ()),
    ),
    unused(
        "product.arrows",
        when=lambda poster, situation: poster.full_bleed and not situation.has_children,
        because="the maze's ends are off the page",
    ),
    refused(
        "product.repeat.drop",
        beside="generator.method",
        when=lambda poster, situation: not situation.picks_freely or situation.has_scales,
        because="a half-drop or brick repeat needs a plain random fill",
        remedy="Set `generator: random` and `grid: {border: wrap}`.",
    ),
    refused(
        "product.repeat.drop",
        beside="grid.border",
        when=lambda poster, situation: not situation.wraps,
        because="a half-drop or brick repeat needs border: wrap",
        remedy="Set `generator: random` and `grid: {border: wrap}`.",
    ),
)
_OF_ANY_LAYOUT = Product(
    "One tiling on one page, with a title",
    PosterOptions,
    lay_out,
    defaults,
    order=lambda options: OneLayout(mazes=options.solved or bool(options.pictures)),
    room=room,
    forecast=forecast,
    children=layers,
    conditions=_CONDITIONS,
    shows_scales=True,
    layers=Layers,
)
PRODUCT = replace(_OF_ANY_LAYOUT, variants={"pieces": replace(_OF_ANY_LAYOUT, options=PackingPosterOptions)})
