"""The settings of the stitch style, and what follows from them."""

from typing import Annotated

from pydantic import Field

from tileart.drawing.colours import WHITE
from tileart.geometry.shapes import CellShape
from tileart.runtime.options import Share
from tileart.styles.base import (
    StyleOptions,
)
from tileart.styles.palettes import Palette

_USUAL_WIDTHS = 0.17, 0.125, 0.075, 0.06
"""The thread's width for each number of stitches."""
_RUNNING_STITCHES = 2
_THICKEST = 0.32
"""The most that the thread's width may be, as a share of the step from one stitch to the next."""


class StitchOptions(StyleOptions):
    """The settings for stitches."""

    stitches: int | None = Field(
        None,
        ge=1,
        le=4,
        description="Stitches from one square's centre to the next, from 1 to 4. Other cells match it. Default: 1 on "
        "squares, hexagons and triangles, and otherwise 2.",
    )
    width: Annotated[Share, Field(ge=0.03, le=0.2)] | None = Field(
        None, description="The thread's width as a share of the tile, from 0.03 to 0.2. It thins to fit short stitches."
    )
    ornaments: bool = Field(False, description="Add a cross where there is no path, and a knot where one ends.")
    cloth: bool | None = Field(
        None, description="Show the cloth's weave and the thread's twist. On unless the background is white."
    )


def stitch_count(options: StitchOptions, shape: CellShape) -> int:
    """Hitomezashi has one stitch from hole to hole, and other patterns a running stitch."""
    return options.stitches or (1 if shape.is_regular else _RUNNING_STITCHES)


def thread_scale(shape: CellShape) -> float:
    """How thick the thread is on the shape's lattice, where that on squares is 1. Tight cells thin it only a little."""
    return float(shape.passage**0.3)


def thread_width(options: StitchOptions, shape: CellShape) -> float:
    """The thread's width in such a cell, in tiles."""
    stitches = stitch_count(options, shape)
    on_squares = min(options.width or _USUAL_WIDTHS[stitches - 1], _THICKEST / stitches)
    return on_squares * thread_scale(shape)


def shows_cloth(options: StitchOptions, palette: Palette) -> bool:
    """Whether the weave and the thread's twist are drawn."""
    return palette.paper != WHITE if options.cloth is None else options.cloth
