"""A poster: the tiling as large as the margins allow, over its title."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from tileart.drawing.colours import Colour
from tileart.drawing.inventory import rewrite
from tileart.drawing.pages import Document, Item, Page
from tileart.generators.orders import Extent, OneLayout
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.geometry.room import Room
from tileart.geometry.shapes import CellShape
from tileart.model.situation import Situation
from tileart.model.tiling import Layout, Tiling
from tileart.products.base import Defaults, Forecast, Product, Setup
from tileart.products.poster import art, caption, repeat
from tileart.products.poster.collisions import PlacedArt, warn_of_collisions
from tileart.products.poster.layers import Layers, layers
from tileart.products.poster.options import PackingPosterOptions, PosterOptions, RepeatOptions, SplitOptions
from tileart.products.poster.placing import box_at
from tileart.runtime.conditions import Condition, refused, unused
from tileart.runtime.errors import about
from tileart.runtime.feedback import note
from tileart.styles.conditions import use_a_maze_style
from tileart.tilesets.wang import MEETING_PATHS, use_paths
from tileart.typeset.flow import flow, single_page
from tileart.typeset.paper import Paper
from tileart.typeset.scale import TypeScale
from tileart.typeset.template import Template

_FORMATS = ("svg", "png", "pdf")
_REPEAT_PAGE = (300.0, 300.0)


def lay_out(options: PosterOptions, setup: Setup, layouts: Sequence[Layout]) -> tuple[Document, ...]:
    """A poster for each layout or, with layers, one for them all."""
    stage = options.stage_on(setup.paper)
    if stage and round(stage.scale, 2) != 1:
        note(f"places and sizes are scaled to {stage.scale:.0%} of those on the page that they were designed for")
    options = options.scaled_to(setup.paper)
    if not options.drop:  # the two copies of a drop share their tiles' pictures, and so need flat colours
        setup = _with_smooth_colour(setup)
    if setup.children:
        pages = _poster_pages(options, setup, layouts)
    else:
        pages = [page for layout in layouts for page in _pages_of_layout(options, setup, layout)]
    # A repeat with a drop has two pages: one copy, and then the two copies that repeat with none.
    files = {"": pages[::2], "-whole": pages[1::2]} if options.drop else {"": pages}
    title = options.title or ""
    return tuple(Document(_as_printed(options, posters), title, suffix) for suffix, posters in files.items())


def _with_smooth_colour(setup: Setup) -> Setup:
    layers = tuple(map(_with_smooth_colour, setup.children))
    return replace(setup, look=replace(setup.look, is_smooth=True), children=layers)


def _as_printed(options: PosterOptions, posters: Sequence[Page]) -> tuple[Page, ...]:
    """The posters themselves, or the sheets that they are split into."""
    if not options.split:
        return tuple(posters)
    from tileart.products.poster.split import split_pages

    template = _sheet_template(options, options.split)
    story = split_pages(posters, template, options.split.overlap)
    with about("product", "font"):
        return flow(template, story)


def _sheet_template(options: PosterOptions, sheets: SplitOptions) -> Template:
    return Template(sheets.paper, TypeScale(font=options.font))


def _runs_on(options: PosterOptions, setup: Setup, wraps: bool) -> bool:
    """Whether the grid is meant to run on past the page, as a wrapped one with no margin is."""
    return wraps and not (setup.paper.margin or setup.children or options.shows_route or options.full_bleed)


def _repeat_of(options: PosterOptions, setup: Setup, wraps: bool) -> RepeatOptions | None:
    """The repeat that the poster is. A grid that runs on is one without being asked, unless it has a caption."""
    if not options.repeat and _runs_on(options, setup, wraps) and not options.has_caption:
        return RepeatOptions()
    return options.repeat


def _pages_of_layout(options: PosterOptions, setup: Setup, layout: Layout) -> list[Page]:
    """The pages of a poster that has no layers."""
    if isinstance(layout, Tiling):
        wraps = layout.border == "wrap"
        if repeat_options := _repeat_of(options, setup, wraps):
            return repeat.repeat_pages(repeat_options, setup.paper, setup.look, layout)
        if _runs_on(options, setup, wraps):
            options = options.model_copy(update={"full_bleed": True})  # behind its caption
    return _poster_pages(options, setup, [layout])


def _poster_pages(options: PosterOptions, setup: Setup, layouts: Sequence[Layout]) -> list[Page]:
    """One poster, and any second page with its solution. It has a layout for each of its layers."""
    paper, palette = setup.paper, setup.look.palette
    options = caption.with_type_for(setup.look, options)
    pages: list[Page] = []
    for solution in options.solution_by_page:
        if setup.children:
            items, arts = _draw_layers(options, setup, layouts, solution)
        else:
            items, picture = art.draw_art(options, setup, layouts[0], solution)
            arts = [PlacedArt("the art", options, picture)]
        if setup.children or options.is_placed:  # the caption keeps its usual place, wherever the art goes
            picture = paper.media if options.full_bleed else caption.room_left_by_words(options, paper)
        words = caption.draw_caption(options, paper, palette, picture, layouts[0].seed)
        if not pages:
            warn_of_collisions(options, paper, arts, words)
        items += words
        pages.append(single_page(Template(paper, background=palette.paper), items))
    return pages


def _draw_layers(
    options: PosterOptions, setup: Setup, layouts: Sequence[Layout], solution: bool
) -> tuple[list[Item], list[PlacedArt]]:
    """Draw each layer's art, from the bottom up, and say where it lies. Above the first, the tiles' ground is clear."""
    layer_of_each = [layer for layer in setup.children for _ in range(layer.count)]
    items: list[Item] = []
    arts = []
    for layer, layout in zip(layer_of_each, layouts, strict=True):
        # Each layer must leave room for the very same caption, whatever type its own style would like.
        layer_options = layer.options.model_copy(update={"font": options.font, "title_weight": options.title_weight})
        layer_options = cast(PosterOptions, layer_options)
        drawn, box = art.draw_art(layer_options, layer, layout, solution)
        arts.append(PlacedArt(layer.label, layer_options, box))
        if items:
            drawn = rewrite(drawn, tiles=partial(replace, clear=layer.look.palette.paper))
        if layer_options.overprint:
            drawn = [_overprint(setup, items, drawn, layer.look.palette.paper)]
        items += drawn
    return items, arts


def _overprint(setup: Setup, beneath: list[Item], items: list[Item], bare: Colour) -> Item:
    from tileart.drawing.overprinting import overprint  # which imports Shapely

    paper = setup.paper
    page = Page(paper.width, paper.height, tuple(beneath), setup.look.palette.paper, paper.bleed)
    return overprint(page, items, bare)


def room(options: PosterOptions, paper: Paper) -> Room:
    """The room that a default grid fills. It depends on whether there is a title or a subtitle, not on their words."""
    options = options.scaled_to(paper)
    if options.full_bleed:
        box = paper.media
    else:
        box = box_at(options.at, options.size, paper, caption.room_left_by_band(options, paper))
    return Room(box.width, box.height)


def check(options: PosterOptions, setup: Setup) -> None:
    """Refuse a caption, a repeat or a split that does not fit its paper."""
    paper, spec = setup.paper, setup.spec
    if options.has_caption and not options.full_bleed and not _runs_on(options, setup, setup.situation.wraps):
        art.box_for_art(options, setup)
    if options.repeat and not setup.stored:
        columns, rows = spec.plan.size(spec.level)
        repeat.require_printable(options.repeat, paper, spec.plan.grid(columns, rows).geometry)
    if options.split:
        from tileart.products.poster.split import require_room

        require_room(paper.media, _sheet_template(options, options.split), options.split.overlap)


def forecast(options: PosterOptions, setup: Setup, extent: Extent) -> Forecast:
    """Count the pages, and find their size, which for a repeat or a split is not the config's page."""
    posters = len(options.solution_by_page)
    media = setup.paper.media
    if repeat_options := _repeat_of(options, setup, extent.wraps):
        size = repeat.tile_size(repeat_options, setup.paper, extent.width, extent.height)
        media = Box(0, 0, extent.width * size, extent.height * size)
    if not options.split:
        return Forecast(posters, media)
    from tileart.products.poster.split import spread_over

    spread = spread_over(media, options.split.paper, options.split.overlap)
    return Forecast(posters * (spread.sheets + 1), spread.paper.media)  # each has a map as well


def defaults(options: PosterOptions, shape: CellShape) -> Defaults:
    """The page and the formats for a config that names none."""
    formats = ("pdf",) if options.split else _FORMATS
    if options.repeat:
        # The page only gives the grid its proportions when the repeat has a size of its own.
        page_set_by = "product.repeat" if options.repeat.has_size else None
        return Defaults(_REPEAT_PAGE, formats, margin=0.0, page_set_by=page_set_by)
    return Defaults("A3", formats, turns_page=True)


def _may_be_one_maze(poster: PosterOptions, situation: Situation) -> bool:
    """Whether it shows one tiling, and has not said `solution: false` with no pictures."""
    is_declined = poster.solution == "false" and not poster.pictures
    return bool(situation.tileset) and not situation.has_children and not is_declined


_CONDITIONS: Sequence[Condition[[PosterOptions, Situation]]] = (
    unused(
        "product.arrows",
        when=lambda poster, situation: not situation.has_ends,
        because="there is no maze",
        remedy="Remove it, or use method: maze.",
    ),
    unused(
        "product.overprint",
        when=lambda poster, situation: not situation.has_children,
        because="there are no layers",
    ),
    unused(
        "product.designed_for",
        when=lambda poster, situation: not (situation.has_children or poster.has_measures),
        because="nothing has a place or a size of its own",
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
        "product.repeat",
        beside="grid.lattice",
        when=lambda poster, situation: not LATTICES[situation.lattice].can_wrap,
        because="the lattice has no opposite sides to match",
        remedy="Remove this, or use a lattice that repeats, such as square, hex or 4.8.8.",
    ),
    refused(
        "product.repeat.drop",
        beside="grid.lattice",
        when=lambda poster, situation: situation.has_drop and LATTICES[situation.lattice].is_seeded,
        because="the lattice repeats only as a whole",
    ),
    refused(
        "product.solution",
        "product.pictures",
        beside="style.name",
        when=lambda poster, situation: (
            _may_be_one_maze(poster, situation) and situation.style_picks_tiles and not situation.tiles.has_some_path
        ),
        because="the style's own tiles have no paths for a maze",
        remedy=lambda poster, situation: use_a_maze_style(situation),
    ),
    refused(
        "product.solution",
        "product.pictures",
        beside="tileset.name",
        when=lambda poster, situation: _may_be_one_maze(poster, situation) and not situation.tiles.has_meeting_paths,
        because=f"a maze needs {MEETING_PATHS}",
        remedy=lambda poster, situation: use_paths(situation.lattice),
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
    refused(
        "product.repeat",
        beside="grid.border",
        when=lambda poster, situation: not situation.wraps,
        because="a repeat needs opposite sides that match",
        remedy="Set `grid: {border: wrap}`.",
    ),
)
_OF_ANY_LAYOUT = Product(
    "One tiling on one page, with a title",
    PosterOptions,
    lay_out,
    defaults,
    order=lambda options: OneLayout(mazes=options.shows_route or bool(options.pictures)),
    room=room,
    forecast=forecast,
    children=layers,
    conditions=_CONDITIONS,
    check=check,
    shows_scales=True,
    layers=Layers,
)
PRODUCT = replace(_OF_ANY_LAYOUT, variants={"pieces": replace(_OF_ANY_LAYOUT, options=PackingPosterOptions)})
