"""A style that is a program's own function of a tile and a pen."""

import math
from collections.abc import Callable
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
from tileart.runtime.errors import ConfigError
from tileart.styles.base import ANY_EDGES, COLOURINGS, DrawContext, Inking, Style, StyleDefaults, StyleOptions

_Ink = str | int


def _points(given: object, least: int) -> list[Point]:
    try:
        points = np.asarray(given, dtype=float)
    except (TypeError, ValueError):
        points = np.zeros(0)
    if points.shape[1:] != (2,) or len(points) < least or not (np.abs(points) < 100).all():
        raise ConfigError(
            f"the pen cannot draw {str(given)[:60]}", f"Give {least} or more points as (x, y), within the tile."
        )
    return [(x, y) for x, y in points.tolist()]


class Pen:
    """Draws one tile, which is 1 wide with y pointing down. A colour is as in a config, or a place in the palette."""

    def __init__(self, context: DrawContext) -> None:
        shape = context.shape
        self.centre: NDArray[np.float64] = np.array(xy(CENTRE))
        self.corners: NDArray[np.float64] = np.array([*map(xy, shape.mould or shape.corners)])
        self.middles: NDArray[np.float64] = np.array(
            [xy(shape.middle(side)) for side in range(shape.sides) if side in shape.real_sides]
        )
        self.colours: tuple[str, ...] = context.palette.colours
        self._ground, self._shapes = context.palette.paper, list[Shape]()

    def _colour(self, colour: _Ink) -> Colour:
        return parse_colour(colour) if isinstance(colour, str) else self.colours[colour % len(self.colours)]

    def _add(self, path: Path, colour: _Ink, width: float = 0) -> None:
        if not 0 <= width <= 2:
            raise ConfigError(f"the pen cannot draw a line {width} wide", "Give its width as a share of the tile.")
        self._shapes.append(Shape(path, Paint(self._colour(colour), width, "round" if width else "butt")))

    def ground(self, colour: _Ink) -> None:
        """Colour the whole tile, under all else."""
        self._ground = self._colour(colour)

    def fill(self, points: ArrayLike, colour: _Ink = 1) -> None:
        self._add(paths.polygon(*_points(points, 3)), colour)

    def line(self, points: ArrayLike, width: float = 0.1, colour: _Ink = 1) -> None:
        self._add(paths.polyline(*_points(points, 2)), colour, width or math.nan)

    def arc(
        self, centre: ArrayLike, radius: float, start: float, end: float, width: float = 0.1, colour: _Ink = 1
    ) -> None:
        """Angles are in degrees, clockwise from east."""
        middle, (radius, _), turns = _points([centre, (radius, 0), (start / 360, end / 360)], 3)
        self._add(paths.arc(middle, radius, 360 * turns[0], 360 * turns[1]), colour, width or math.nan)

    def disc(self, centre: ArrayLike, radius: float, colour: _Ink = 1) -> None:
        middle, (radius, _) = _points([centre, (radius, 0)], 2)
        self._add(paths.circle(middle, abs(radius)), colour)


class FunctionOptions(StyleOptions):
    function: Callable[..., Any]


def draw(tile: Tile, options: FunctionOptions, context: DrawContext) -> Picture:
    from tileart.drawing.cropping import cut_to_tile

    options.function(tile, pen := Pen(context))
    # Shapes in one paint share a layer, whose strokes then join across tiles without a seam.
    layers = tuple(tuple(run) for _, run in groupby(pen._shapes, lambda shape: shape.paint))
    return cut_to_tile(Picture(pen._ground, layers, shape=context.shape))


STYLE = Style(
    "A function of your own",
    FunctionOptions,
    draw,
    ANY_EDGES,
    StyleDefaults("lagoon", tiles_per_page=300),
    inking=Inking(colourings=COLOURINGS, keeps_to_palette=lambda options: False),
)
