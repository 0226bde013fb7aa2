"""Which pen draws which colour."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from tileart.drawing.areas import area_of_cell, as_path
from tileart.drawing.colours import WHITE, Colour, contrast, rgb
from tileart.drawing.images import on_ground
from tileart.drawing.pages import Layer, Page, Text
from tileart.drawing.pictures import Knockout, Paint, Picture, Shape, TileGrid
from tileart.formats.base import Plotter
from tileart.runtime.feedback import warn

BARE, LINE = 0, -1
"""An ink is a pen's number, or bare paper, or what a centre line takes up, where nothing else is drawn."""
_THIN = 2.0
_ALIKE = 24
_PALEST = 0.15
"""The faintest tint of an ink that is drawn."""
_IMAGE_PIXELS, _IMAGE_COLOURS = 48, 4


@dataclass(frozen=True, eq=False)
class Pens:
    colours: tuple[Colour, ...]
    """From pen 1, the faintest first, so that strong inks go on top."""
    numbers: Mapping[Colour, int]
    width: float

    def number(self, shape: Shape) -> int:
        return BARE if isinstance(shape, Knockout) else self.numbers[shape.paint.colour]

    def ink(self, shape: Shape, scale: float = 1) -> int:
        pen = self.number(shape)
        # A gap is a line only if the pen would close it by outlining both sides.
        return (
            LINE
            if (pen and shape.paint.is_line) or 0 < shape.paint.width * scale <= (_THIN if pen else 1) * self.width
            else pen
        )


def choose_pens(page: Page, plotter: Plotter) -> Pens:
    """Deals the page's colours out to pens.

    The palette's inks draw their own tints and blends. Colours that are hard to tell apart share a pen, and so do the
    nearest when there are too few pens.
    """
    paper = page.background or WHITE
    if any(picture.image is not None for item in page.items if isinstance(item, TileGrid) for picture in item.pictures):
        warn(f"artwork made of pixels is traced roughly for the plotter, in {_IMAGE_COLOURS} colours; use plain SVG")
    on_page = Counter(_colours(page))
    ink_for = {colour: _ink_for(colour, paper, plotter) for colour in on_page}
    uses = Counter[Colour]()
    for colour, count in on_page.items():
        uses[ink_for[colour]] += count

    inks = [ink for ink in uses if _apart(ink, paper) > _ALIKE]
    gaps = {ink: _apart(ink, paper) for ink in inks}
    chosen: list[Colour] = []
    while len(chosen) < plotter.pens and (left := [ink for ink in inks if gaps[ink] > _ALIKE]):
        chosen.append(max(left, key=lambda ink: gaps[ink] * uses[ink] ** 0.25))
        gaps = {ink: min(gaps[ink], _apart(ink, chosen[-1])) for ink in inks}
    chosen.sort(key=lambda colour: contrast(colour, paper))
    pen_for = {ink: 1 + int(np.argmin([_apart(ink, pen) for pen in chosen])) for ink in inks}
    return Pens(tuple(chosen), {colour: pen_for.get(ink, BARE) for colour, ink in ink_for.items()}, plotter.pen)


def _apart(first: Colour, second: Colour) -> float:
    return math.dist(rgb(first), rgb(second))


def _ink_for(colour: Colour, paper: Colour, plotter: Plotter) -> Colour:
    """The palette's ink that draws a tint or a blend, or the paper if it is very pale. Other colours are their own."""
    inks = [ink for ink in plotter.inks if ink != paper]
    if not inks or colour in (paper, *inks):
        return colour
    # A tint lies on the line from the paper to the colour that it was thinned from.
    sources = [source for source in (*inks, *plotter.blends) if source != paper]
    ways = np.array([rgb(source) for source in sources]) - rgb(paper)
    own = np.subtract(rgb(colour), rgb(paper))
    strengths = (ways @ own / (ways**2).sum(axis=1)).clip(0, 1)
    misses = np.linalg.norm(ways * strengths[:, None] - own, axis=1)
    # Rounding must not make a blend a better source than an ink.
    misses[: len(inks)] -= 1
    best = int(misses.argmin())
    if misses[best] > _ALIKE / 2:
        return colour
    return min(inks, key=lambda ink: _apart(ink, sources[best])) if strengths[best] >= _PALEST else paper


def _colours(page: Page) -> Iterator[Colour]:
    for item in page.items:
        if isinstance(item, TileGrid):
            for place in np.unique(item.cells[item.cells >= 0]).tolist():
                yield from (shape.paint.colour for shape in shapes_of(item.pictures[place]))
        elif isinstance(item, Layer):
            yield from (shape.paint.colour for shape in item.shapes)
        elif not isinstance(item, Knockout):
            yield item.colour if isinstance(item, Text) else item.paint.colour


@lru_cache(maxsize=1024)
def shapes_of(picture: Picture) -> tuple[Shape, ...]:
    """The picture's shapes. An image is traced, in a few flat colours."""
    if picture.image is None:
        return tuple(shape for shape in picture.shapes() if is_plotted(shape))
    from PIL import Image

    side = _IMAGE_PIXELS
    flat = (
        Image.fromarray(on_ground(picture.image, picture.ground))
        .resize((side, side), Image.Resampling.BOX)
        .quantize(_IMAGE_COLOURS)
    )
    places, palette = np.asarray(flat), flat.getpalette() or []
    used, areas = np.unique(places).tolist(), []
    for place in used:
        y, x = np.nonzero(places == place)
        areas.append(shapely.coverage_union_all(shapely.box(x / side, y / side, (x + 1) / side, (y + 1) / side)))
    smooth = shapely.coverage_simplify(shapely.make_valid(areas), 1.2 / side, simplify_boundary=False)
    colours = ("#" + bytes(palette[3 * place : 3 * place + 3]).hex() for place in used)
    frame = picture.frame
    smooth = shapely.intersection(
        shapely.transform(smooth, lambda xy: xy * frame.width + frame.left), area_of_cell(picture.shape)
    )
    return tuple(Shape(as_path(area), Paint(colour)) for area, colour in zip(smooth, colours, strict=True))


def is_plotted(shape: Shape) -> bool:
    return bool(shape.path) and bool(shape.paint.width or not shape.paint.is_line)
