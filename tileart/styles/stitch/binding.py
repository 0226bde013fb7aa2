"""The edge of the cloth: a tape, and the running stitch that holds it down."""

import cmath
import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from tileart.drawing.colours import BLACK, mix
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Ints
from tileart.geometry.dashes import running_stitch
from tileart.geometry.paths import Path
from tileart.geometry.shapes import SQUARE, xy
from tileart.model.tiling import Tiling, fills_a_rectangle
from tileart.styles.base import (
    Band,
    DrawContext,
)
from tileart.styles.palettes import Palette
from tileart.styles.stitch.options import StitchOptions, shows_cloth, stitch_count, thread_width
from tileart.styles.stitch.thread import (
    Stitch,
    outline_of,
    paint_between_plies,
    twist_of,
)

_BINDING_STEP = 5.8
"""From one stitch of the binding to the next, in widths of its thread."""


def sides_left_unsewn(tiling: Tiling, options: StitchOptions) -> Ints | None:
    """For each cell, the sides across which its only stitch would be cut in half by the binding, as bits."""
    is_hitomezashi = tiling.geometry.is_rectangular and stitch_count(options, SQUARE) == 1
    runs_on = tiling.maze or tiling.border == "wrap" or options.edge == "whole"
    if not is_hitomezashi or runs_on or not fills_a_rectangle(tiling):
        return None
    return np.asarray(tiling.geometry.outer_sides(tiling.inside) & tiling.path_sides)


def _sew_along(rings: Path, width: float, shows_twist: bool, palette: Palette) -> list[Shape]:
    """A running stitch round closed lines, in the same thread as the pattern."""
    threads: list[paths.Segment] = []
    twists: list[paths.Segment] = []
    for start, end in running_stitch(rings, _BINDING_STEP * width).tolist():
        length = abs(end - start)
        stitch = Stitch((0, 0), (length, 0))
        degrees = math.degrees(cmath.phase(end - start))
        threads += paths.place(outline_of(stitch, length, width), xy(start), 1, degrees)
        twists += paths.place(twist_of(stitch, length, width), xy(start), 1, degrees)
    shapes = [Shape(tuple(threads), Paint(palette.ink))]
    if shows_twist:
        shapes.append(Shape(tuple(twists), paint_between_plies(palette.ink, width, palette)))
    return [shape for shape in shapes if shape.path]


def binding_of(options: StitchOptions, context: DrawContext, weight: float) -> Sequence[Band]:
    """A tape of another cloth round the edge, which a running stitch holds down."""
    palette = context.palette
    thread = min(thread_width(options, context.shape), 0.55 * weight)
    # It laps over any stitches that run along the cut.
    inner = -0.75 * thread_width(options, context.shape)
    outer = max(inner + max(2.8 * weight, 4 * thread), thread)
    middle = (inner + outer) / 2
    shows_twist = shows_cloth(options, palette)
    sew = partial(_sew_along, width=thread, shows_twist=shows_twist, palette=palette)
    seam = Band(palette.ink, middle - thread / 2, middle + thread / 2, draw=sew)
    if palette.has_one_ink:
        return Band(palette.paper, inner, 0), Band(palette.ink, inner - thread / 2, inner), seam
    shadow = Band(mix(palette.paper, BLACK, 0.35), inner - thread / 3, middle)
    return shadow, Band(mix(palette.paper, palette.second, 0.42), inner, outer), seam
