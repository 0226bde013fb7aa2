"""A style that is a program's own function of a tile and a pen."""

from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tileart.drawing.colours import Colour, parse_colour
from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path, Point
from tileart.geometry.shapes import CENTRE, xy
from tileart.model.tiles import Tile
from tileart.model.usual_layouts import random_fill
from tileart.runtime.errors import ConfigError
from tileart.styles.base import ANY_EDGES, COLOURINGS, DrawContext, Inking, Style, StyleDefaults, StyleOptions

_Ink = str | int
"""A colour as a config writes it, or a place in the palette."""
_FURTHEST = 100
"""In tiles. A point beyond this is a mistake, such as one measured in pixels."""
_WIDEST_LINE = 2


def _read_points(given: object, least: int) -> list[Point]:
    """What a program gave as points, once it is known to be at least so many pairs of sensible numbers."""
    try:
        points = np.asarray(given, dtype=float)
    except (TypeError, ValueError):
        points = np.zeros(0)
    if points.shape[1:] != (2,) or len(points) < least or not (np.abs(points) < _FURTHEST).all():
        raise ConfigError(
            f"the pen cannot draw {str(given)[:60]}", f"Give {least} or more points as (x, y), within the tile."
        )
    return [(x, y) for x, y in points.tolist()]


class Pen:
    """Draws one tile, which is 1 wide with y pointing down. A colour is as in a config, or a place in the palette."""

    def __init__(self, context: DrawContext) -> None:
        shape = context.shape
        self.centre: NDArray[np.float64] = np.array(xy(CENTRE))
        self.corners: NDArray[np.float64] = np.array([xy(corner) for corner in shape.mould or shape.corners])
        self.middles: NDArray[np.float64] = np.array([xy(shape.middle(side)) for side in shape.real_sides])
        self.colours: tuple[str, ...] = context.palette.colours
        self._ground = context.palette.paper
        self._shapes: list[Shape] = []

    def _colour(self, colour: _Ink) -> Colour:
        return parse_colour(colour) if isinstance(colour, str) else self.colours[colour % len(self.colours)]

    def _stroke(self, path: Path, width: float, colour: _Ink) -> None:
        if not 0 < width <= _WIDEST_LINE:
            raise ConfigError(f"the pen cannot draw a line {width} wide", "Give its width as a share of the tile.")
        self._shapes.append(Shape(path, Paint(self._colour(colour), width, "round")))

    def ground(self, colour: _Ink) -> None:
        """Colour the whole tile, under all else."""
        self._ground = self._colour(colour)

    def fill(self, points: ArrayLike, colour: _Ink = 1) -> None:
        """Fill the polygon that has these corners."""
        self._shapes.append(Shape(paths.polygon(*_read_points(points, 3)), Paint(self._colour(colour))))

    def line(self, points: ArrayLike, width: float = 0.1, colour: _Ink = 1) -> None:
        """Draw a line through these points, with round ends."""
        self._stroke(paths.polyline(*_read_points(points, 2)), width, colour)

    def arc(
        self, centre: ArrayLike, radius: float, start: float, end: float, width: float = 0.1, colour: _Ink = 1
    ) -> None:
        """Draw part of a circle. Angles are in degrees, clockwise from east."""
        # The other numbers are passed as points, so that they get the same checks.
        middle, (radius, _), (start_turns, end_turns) = _read_points([centre, (radius, 0), (start / 360, end / 360)], 3)
        self._stroke(paths.arc(middle, radius, 360 * start_turns, 360 * end_turns), width, colour)

    def disc(self, centre: ArrayLike, radius: float, colour: _Ink = 1) -> None:
        """Fill a circle."""
        middle, (radius, _) = _read_points([centre, (radius, 0)], 2)
        self._shapes.append(Shape(paths.circle(middle, abs(radius)), Paint(self._colour(colour))))


class FunctionOptions(StyleOptions):
    """The settings for a program's own style."""

    function: Callable[..., Any]


def draw(tile: Tile, options: FunctionOptions, context: DrawContext) -> Picture:
    """What the function draws for one tile, cut to the tile's edge."""
    from tileart.drawing.cropping import cut_to_tile

    pen = Pen(context)
    # The function sees only the sides that the cell has, so that its edges line up with the pen's middles.
    edges = tuple(tile.edges[side] for side in context.shape.real_sides)
    options.function(replace(tile, edges=edges), pen)
    # Shapes in one paint share a layer, whose strokes then join across tiles without a seam.
    layers = tuple(tuple(run) for _, run in groupby(pen._shapes, lambda shape: shape.paint))
    return cut_to_tile(Picture(pen._ground, layers, shape=context.shape))


STYLE = Style(
    "A function of your own",
    FunctionOptions,
    draw,
    ANY_EDGES,
    StyleDefaults("lagoon", tiles_per_page=300, layouts=random_fill),
    inking=Inking(COLOURINGS, keeps_to_palette=lambda options: False),
)
