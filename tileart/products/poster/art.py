"""A poster's art: one layout, placed within the margins or run off every edge."""

from dataclasses import replace

import numpy as np

from tileart.drawing.pages import Item, cull
from tileart.geometry.arrays import Points
from tileart.geometry.boxes import Box
from tileart.model.tiling import Layout, Tiling, fills_a_rectangle
from tileart.products import figure
from tileart.products.base import Setup
from tileart.products.poster import caption
from tileart.products.poster.options import PosterOptions
from tileart.products.poster.placing import box_at
from tileart.runtime.feedback import warn
from tileart.styles.look import Look

_MARGIN_FOR_ARROWS = 1.7
"""A margin of so many times the room that arrows need may hold them."""
_EDGE_PROBES = 200
_GROWTH = 1.01
_LARGEST_CELL = 9
"""In pages. A layout that has not covered the page by then never will."""


def figure_of(options: PosterOptions, setup: Setup, layout: Layout) -> figure.FittedLayout:
    """Where one layout lies on the poster."""
    if _covers_the_page(options, setup, layout):
        return _cover(setup.paper.media, layout)
    box = box_for_art(options, setup)
    # Arrows that stand in the margin keep the picture's own margins even.
    needs_room = options.arrows and setup.paper.margin < _MARGIN_FOR_ARROWS * figure.arrow_room(box)
    look = _look_for_edge(options, setup, layout)
    fitted = figure.fit(layout, box, look, needs_room, options.pair_for(layout.seed))
    return figure.with_rounded_arrows(fitted, box, look) if options.arrows else fitted


def _look_for_edge(options: PosterOptions, setup: Setup, layout: Layout) -> Look:
    """The look that settles the edge. With no margin, a rectangle of squares is meant to fill the page exactly."""
    look = setup.look
    reaches_the_trim = not setup.paper.margin and not options.is_placed
    is_a_block = layout.geometry.is_rectangular and fills_a_rectangle(layout)
    return look.with_whole_tiles() if reaches_the_trim and is_a_block and not look.options.states_edge else look


def draw_art(options: PosterOptions, setup: Setup, layout: Layout, solution: bool) -> tuple[list[Item], Box]:
    """Draw one layout in its place. Return the items, and the box that the caption goes under."""
    paper, look = setup.paper, setup.look
    placed = figure_of(options, setup, layout)
    if _covers_the_page(options, setup, layout):
        if isinstance(layout, Tiling) and layout.maze:
            warn("full_bleed cuts off this maze's edges and leaves out its ends; for a pattern, use generator: random")
        return cull(look.draw(layout, placed.at, placed.size), paper.media), paper.area

    items: list[Item] = []
    if setup.backing and setup.has_layers_beneath:
        from tileart.products.edges.backing import draw_backing

        backing = draw_backing(placed.edge, look, figure.spots_at_openings(placed, options.arrows))
        items += (shape.place(placed.at, placed.size) for shape in backing)
    items += figure.draw(placed, look, solution, marks=options.arrows)
    if options.is_placed:
        items = cull(items, paper.media)

    box = box_for_art(options, setup)
    drawn = placed.box.inset(-figure.rim_width(placed, look))
    below = max(figure.arrow_room(box), figure.arrow_reach(placed))
    foot = box.bottom if options.pictures else min(box.bottom, drawn.bottom + below)
    return items, replace(drawn, height=foot - drawn.top)


def box_for_art(options: PosterOptions, setup: Setup) -> Box:
    """The box that a layout is fitted into, unless it covers the page."""
    paper = setup.paper
    if options.full_bleed:
        return paper.area
    options = caption.with_type_for(setup.look, options.scaled_to(paper))
    return box_at(options.at, options.size, paper, caption.room_left_by_words(options, paper))


def _covers_the_page(options: PosterOptions, setup: Setup, layout: Layout) -> bool:
    """Whether the layout runs off the edges. A shaped layer with a backing stays whole, even with `full_bleed`."""
    is_cut_out = setup.backing and not fills_a_rectangle(layout)
    return options.full_bleed and not is_cut_out


def _cover(media: Box, layout: Layout) -> figure.FittedLayout:
    """Place the layout just large enough to cover the page and its bleed."""
    extent = figure.extent(layout)
    size = max(media.width / extent.width, media.height / extent.height)
    # A ragged or round outline has to reach further, until the page's whole edge lies on cells.
    edge = _edge_about_centre(media)
    largest = _LARGEST_CELL * max(media.width, media.height)
    lattice = layout.geometry
    # A mask's own gaps do not count. The extra entry is for points that are off the lattice, whose number is -1.
    is_covered = np.append(layout.inside | lattice.panel, False)
    while size < largest and not is_covered[lattice.numbers_at(complex(*extent.centre) + edge / size)].all():
        size *= _GROWTH
    return figure.centre_in(layout, media, size)


def _edge_about_centre(box: Box) -> Points:
    """Points just inside all four sides of a box, measured from its centre."""
    along = np.linspace(-0.4999, 0.4999, _EDGE_PROBES)
    xs = along * box.width
    ys = along * box.height
    return np.concatenate([xs + 1j * ys[0], xs + 1j * ys[-1], xs[0] + 1j * ys, xs[-1] + 1j * ys])
