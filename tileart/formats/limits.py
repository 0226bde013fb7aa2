"""How much each format will draw. These are asked of a job's forecast, and again of its real pages."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from tileart.drawing.pages import Page
from tileart.drawing.pictures import Picture, TileGrid
from tileart.geometry.boxes import Box
from tileart.geometry.units import INCH
from tileart.runtime.errors import ConfigError

MAX_PIXELS = 4_000_000_000
MAX_PIXELS_A_SIDE = 250_000
MAX_JOB_PIXELS = 40_000_000_000
MAX_VECTOR_POINTS = 200_000_000
_POINTS_FOR_A_COPY = 50
"""Placing a picture's stored details takes about as much memory as so many points."""


def require_few_pixels(pages: Iterable[Box], dpi: float) -> None:
    sizes = [(round(media.width * dpi / INCH), round(media.height * dpi / INCH)) for media in pages]
    remedy, setting = "Lower the dpi, or use PDF or SVG.", ("output", "dpi")
    for width, height in sizes:
        cause = f"the PNG would be {width:,} × {height:,} pixels, past the limit of"
        if width * height > MAX_PIXELS:
            raise ConfigError(f"{cause} {MAX_PIXELS:,} in all", remedy, setting=setting)
        if max(width, height) > MAX_PIXELS_A_SIDE:
            raise ConfigError(f"{cause} {MAX_PIXELS_A_SIDE:,} a side", remedy, setting=setting)
    if (total := sum(width * height for width, height in sizes)) > MAX_JOB_PIXELS:
        cause = f"{len(sizes):,} pages of PNG would be {total:,} pixels, past the limit of {MAX_JOB_PIXELS:,} for a job"
        raise ConfigError(cause, remedy, setting=setting)


def points_in(picture: Picture) -> int:
    """What each cell with this picture adds to an SVG or a PDF."""
    drawn = sum(len(points) for layer in picture.layers for shape in layer for _, points in shape.path)
    return drawn + _POINTS_FOR_A_COPY * (bool(picture.details) + 2 * (picture.image is not None))


def points_on(pages: Sequence[Page]) -> int:
    each = cache(points_in)
    grids = (item for page in pages for item in page.items if isinstance(item, TileGrid))
    return sum(int(np.array([*map(each, grid.pictures), 0])[grid.cells].sum()) for grid in grids)


def require_few_points(points: int) -> None:
    if points > MAX_VECTOR_POINTS:
        cause = f"as SVG or PDF the tiles would take about {points:,} points, past the limit of {MAX_VECTOR_POINTS:,}"
        remedy = "Use fewer cells or a plainer style, or write only PNG."
        raise ConfigError(cause, remedy, setting=("output", "formats"))
