"""How much each format will draw. These are asked of a job's forecast, and again of its real pages."""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from tileart.drawing.inventory import grids_on
from tileart.drawing.pages import Page
from tileart.drawing.pictures import Picture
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
    """Refuse pages of these sizes if they are too large to rasterise."""

    def refusal(cause: str) -> ConfigError:
        return ConfigError(cause, "Lower the dpi, or use PDF or SVG.", setting=("output", "dpi"))

    sizes = [(round(media.width * dpi / INCH), round(media.height * dpi / INCH)) for media in pages]
    for width, height in sizes:
        too_large = f"the PNG would be {width:,} × {height:,} pixels, past the limit of"
        if width * height > MAX_PIXELS:
            raise refusal(f"{too_large} {MAX_PIXELS:,} in all")
        if max(width, height) > MAX_PIXELS_A_SIDE:
            raise refusal(f"{too_large} {MAX_PIXELS_A_SIDE:,} a side")
    total = sum(width * height for width, height in sizes)
    if total > MAX_JOB_PIXELS:
        raise refusal(
            f"{len(sizes):,} pages of PNG would be {total:,} pixels, past the limit of {MAX_JOB_PIXELS:,} for a job"
        )


def points_in(picture: Picture) -> int:
    """What each cell with this picture adds to an SVG or a PDF."""
    count = sum(len(points) for layer in picture.layers for shape in layer for _, points in shape.path)
    if picture.details:
        count += _POINTS_FOR_A_COPY
    if picture.image is not None:
        count += 2 * _POINTS_FOR_A_COPY  # it is drawn again as an underlay
    return count


def points_on(pages: Sequence[Page]) -> int:
    """What all the tiles on these pages add to an SVG or a PDF."""
    points_of_picture = cache(points_in)
    total = 0
    for grid in grids_on(pages):
        points = np.array([*map(points_of_picture, grid.pictures), 0])  # the last is for empty cells
        total += int(points[grid.cells].sum())
    return total


def require_few_points(points: int) -> None:
    """Refuse tiles that would make too large an SVG or PDF."""
    if points > MAX_VECTOR_POINTS:
        cause = f"as SVG or PDF the tiles would take about {points:,} points, past the limit of {MAX_VECTOR_POINTS:,}"
        remedy = "Use fewer cells or a plainer style, or write only PNG."
        raise ConfigError(cause, remedy, setting=("output", "formats"))
