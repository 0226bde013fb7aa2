"""Fitting a layout into a box, with its outer walls and the marks at its ends."""

from dataclasses import replace

import numpy as np

from tileart.artwork.end_pictures import Pair
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.shapes import xy
from tileart.model.tiling import End, Layout, Tiling
from tileart.products.edges import edge_of
from tileart.products.edges.whole import WholeEdge
from tileart.products.figure.end_marks import arrow_reach, place_pictures
from tileart.products.figure.fitted import ARROW_AND_GAP, FittedLayout, arrow_room, openings_of, picture_room
from tileart.products.figure.free_space import all_of
from tileart.styles.look import Look

_SHORTEST_ARROW, _LONGEST_ARROW = 0.45, 0.78
_ARROW_TO_A_PICTURE = 0.85
_SHORTEST_ROUNDED_ARROW, _LONGEST_ROUNDED_ARROW = 0.7, 1.6
"""These five are shares of `arrow_room`."""
_BISECTIONS = 12
_CORNER_PROBES = 12
_SMALLEST_TILE = 0.01


def fit(
    layout: Layout, box: Box, look: Look, room_for_arrows: bool = True, pictures: Pair | None = None
) -> FittedLayout:
    """The layout as large as the box holds it, with its outer walls, its arrows and any pictures at its ends."""
    ends: tuple[End, ...] = ()
    if isinstance(layout, Tiling) and layout.maze:
        ends = layout.maze.start, layout.maze.finish
    in_tiles = FittedLayout(edge_of(layout, look), (0, 0), 1)
    drawn_bounds = _drawn_bounds(in_tiles.edge, look)
    room = arrow_room(box)
    if ends and pictures:
        fitted = replace(_fit_clear_of_corners(in_tiles, drawn_bounds, box), arrow=_ARROW_TO_A_PICTURE * room)
        return replace(fitted, pictures=pictures, picture_boxes=place_pictures(fitted, ends, box))

    fitted = _fit_within(in_tiles, drawn_bounds, box, room if room_for_arrows else 0)
    # An arrow is a little longer than a tile, within what its room allows.
    return replace(fitted, arrow=min(max(1.1 * fitted.size, _SHORTEST_ARROW * room), _LONGEST_ARROW * room))


def _drawn_bounds(edge: WholeEdge, look: Look) -> Box:
    """What is drawn of a layout, but for the marks at its ends, measured in tiles."""
    under, over = edge.adornments(look)
    return enclosing([edge.box.inset(-edge.reach(look)), *(shape.box for shape in (*under, *over))])


def fit_with_room_all_round(layout: Layout, box: Box, look: Look) -> FittedLayout:
    """The layout as `fit` places it, but with room for arrows on every side, wherever its ends are."""
    room = min(arrow_room(box), min(box.width, box.height) / 4)
    return fit(layout, box.inset(room), look, room_for_arrows=False)


def with_rounded_arrows(fitted: FittedLayout, box: Box, look: Look) -> FittedLayout:
    """A maze of rounded paths, fitted again so that arrows to match them lie within the box. Others are left alone."""
    if not openings_of(fitted.layout) or not (fitted.edge.has_lead_outs or look.swells):
        return fitted
    if fitted.pictures:  # which have made room for the arrows already
        return replace(fitted, has_rounded_arrows=True)
    room = arrow_room(box)
    arrow = min(max(fitted.size, _SHORTEST_ROUNDED_ARROW * room), _LONGEST_ROUNDED_ARROW * room)
    rounded = replace(fitted, arrow=arrow, has_rounded_arrows=True)
    return _fit_within(rounded, _drawn_bounds(fitted.edge, look), box, arrow_reach(rounded))


def _fit_within(fitted: FittedLayout, drawn_bounds: Box, box: Box, room: float) -> FittedLayout:
    """The layout in the middle of the box, as large as leaves this room beyond its openings and opposite them."""
    ways_out = [fitted.edge.door(*opening)[1] for opening in openings_of(fitted.layout)]
    width = box.width - 2 * room * max((abs(way.real) for way in ways_out), default=0)
    height = box.height - 2 * room * max((abs(way.imag) for way in ways_out), default=0)
    size = min(max(width, 1) / drawn_bounds.width, max(height, 1) / drawn_bounds.height)
    at = complex(*box.centre) - complex(*drawn_bounds.centre) * size
    return replace(fitted, at=xy(at), size=size)


def _fit_clear_of_corners(in_tiles: FittedLayout, drawn_bounds: Box, box: Box) -> FittedLayout:
    """The largest maze that leaves room for arrows all round, and for a picture in each corner of the box.

    So its size does not depend on where its ends are. It is found by bisection.
    """
    within = box.inset(ARROW_AND_GAP * arrow_room(box))
    # The search for free space rounds to its own steps, and would push a picture that only just fits off its arrow.
    steps = np.linspace(0, picture_room(box) + 2 * all_of(box).step, _CORNER_PROBES)
    across = np.concatenate([box.left + steps, box.right - steps])
    down = np.concatenate([box.top + steps, box.bottom - steps])
    corners = np.add.outer(across, 1j * down)

    def at_size(size: float) -> FittedLayout:
        return replace(in_tiles, at=xy(complex(*box.centre) - complex(*drawn_bounds.centre) * size), size=size)

    largest = max(min(within.width / drawn_bounds.width, within.height / drawn_bounds.height), _SMALLEST_TILE)
    largest_fitting = _SMALLEST_TILE
    too_large = largest
    size = largest
    for _ in range(_BISECTIONS):
        if at_size(size).covers(corners).any():
            too_large = size
        else:
            largest_fitting = size
        size = (largest_fitting + too_large) / 2
    return at_size(largest_fitting)
