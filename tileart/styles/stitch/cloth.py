"""The weave of the cloth. Each cell is a patch whose grain turns with it."""

import math
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.drawing.colours import BLACK, WHITE, Colour, contrast, mix, rgb
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CellShape, xy
from tileart.runtime.randomness import Rng
from tileart.styles.bridges import distances_to
from tileart.styles.cell_outlines import cell_polygon, depth_in
from tileart.styles.palettes import Palette
from tileart.styles.stitch.options import thread_scale
from tileart.styles.stitch.spokes import plain_spoke
from tileart.styles.stitch.thread import random_between

_YARNS = 8
"""The cloth's threads in a length of 1."""
_SLUB_WIDTH = 0.03
"""A *slub* is a thick place in one of those."""
_SLUB_LENGTHS = (0.06, 0.19)
_SLUB_CLEARANCE = 0.13
"""From any line that may be sewn."""
_SLUBS = 4
"""In an area of 1."""


@lru_cache(maxsize=256)
def _yarn_colour(palette: Palette, share: float) -> Colour:
    """A tone of the cloth. It owes nothing to the thread, whose colour may change from tile to tile."""
    farthest = max(BLACK, WHITE, key=lambda colour: contrast(colour, palette.paper))
    return mix(palette.paper, farthest, share)


def _yarn_shade(palette: Palette) -> float:
    """How far towards black the edges of the yarns are, to take away as much light as their middles add."""
    brightness = sum(rgb(palette.paper)) / sum(rgb(WHITE))
    return min(0.02 + 0.03 * (1 - brightness) / max(brightness, 0.01), 0.5)


def _yarn_places(low: float, high: float) -> NDArray[np.float64]:
    """Where the yarns lie between two coordinates."""
    return (np.arange(math.floor(low * _YARNS), math.ceil(high * _YARNS)) + 0.5) / _YARNS


@lru_cache(maxsize=256)
def _yarns(shape: CellShape) -> Path:
    """The warp and the weft, cut to the cell."""
    cell = cell_polygon(shape)
    left, top, right, bottom = cell.bounds
    warp = [shapely.LineString([(x, top), (x, bottom)]) for x in _yarn_places(left, right)]
    weft = [shapely.LineString([(left, y), (right, y)]) for y in _yarn_places(top, bottom)]
    lines: Path = ()
    for piece in shapely.get_parts(shapely.intersection([*warp, *weft], cell)):
        if piece.length > _SLUB_WIDTH:
            lines += paths.polyline(*piece.coords)
    return lines


@lru_cache(maxsize=256)
def _slub_starts(shape: CellShape) -> list[complex]:
    """The places on the weft at which a slub of any length stays clear of the outline and of every spoke."""
    left, top, right, bottom = cell_polygon(shape).bounds
    starts = np.add.outer(np.arange(left, right, 0.07), 1j * _yarn_places(top, bottom)).ravel()
    slubs = starts[:, None] + np.linspace(0, max(_SLUB_LENGTHS), 3)
    spokes = tuple(segment for side in shape.real_sides for segment in plain_spoke(shape, side).path)
    is_within = depth_in(shape, slubs) > _SLUB_WIDTH
    is_clear = distances_to(slubs, spokes, 0.005) > _SLUB_CLEARANCE * thread_scale(shape)
    return list(starts[(is_within & is_clear).all(axis=1)].tolist())


def slubs_in(shape: CellShape, palette: Palette, rng: Rng) -> list[Shape]:
    """Thick places in the cloth's yarn that took less dye."""
    starts = _slub_starts(shape)
    slubs = []
    for _ in range(min(round(_SLUBS * cell_polygon(shape).area), len(starts))):
        start = rng.choice(starts)
        line = paths.polyline(xy(start), xy(start + random_between(rng, *_SLUB_LENGTHS)))
        colour = _yarn_colour(palette, rng.choice((0.07, 0.09, 0.13)))
        slubs.append(Shape(line, Paint(colour, _SLUB_WIDTH, "round")))
    return slubs


def weave_of(shape: CellShape, palette: Palette) -> tuple[Shape, Shape]:
    """The yarns' edges and their middles.

    Pale yarns have dark edges, so that from afar the cloth has the ground's own tone and shows no outline.
    """
    edges = Shape(_yarns(shape), Paint(mix(palette.paper, BLACK, _yarn_shade(palette)), 0.68 / _YARNS))
    middles = Shape(_yarns(shape), Paint(mix(palette.paper, WHITE, 0.03), 0.36 / _YARNS))
    return edges, middles
