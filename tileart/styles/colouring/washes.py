"""A *wash* is a small image of smoothly changing colour, which shows through a drawing's outlines.

The drawing is first made in one colour that stands in for the wash, and whatever tints the style derives from that.
Each shape in such a colour is then replaced by the wash, cropped to the shape. So the outlines stay vector, and the
colour has no steps at any size.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

import numpy as np
import shapely
from PIL import Image, ImageFilter

from tileart.drawing.areas import Area, area_of_box, area_of_cell, as_path, painted_area
from tileart.drawing.batches import batches
from tileart.drawing.canvas import RecordingCanvas
from tileart.drawing.colours import Colour, rgb
from tileart.drawing.groups import Clipped
from tileart.drawing.outlines import path_of
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Bitmap, Paint, Picture, Pixels, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.shapes import SQUARE, CellShape, xy
from tileart.styles.colouring import STAND_IN

OTHER_TINT = "#e1c722"
"""A colour unlike `STAND_IN`. What is painted alike in both does not follow the tint."""
_TABLE_STEPS = 5
"""How many tints are tried along each of red, green and blue, to learn what a style makes of any other."""
TOLERANCE = 0.008
"""How far a stroke's outline may stray, in millimetres."""
_LONGEST_EDGE = 0.6
"""Of a stroke's outline, in tiles."""
_ROUND_A_SHAPE = 0.5
"""How much of a zone is kept round a shape, in millimetres."""
_SPARE_PIXELS = 2
"""A wash is cropped so far outside a shape, since viewers blend each pixel with its neighbours."""

TintedDrawing = Callable[[Colour], Picture]
"""Draws one tile in any tint."""
Recolouring = Callable[[Pixels], Pixels]
"""Turns an image of tints into the colours that one part of a drawing has in them."""


def learn_recolourings(drawings: Iterable[TintedDrawing]) -> dict[Colour, Recolouring | None]:
    """For each colour that the drawings have in `STAND_IN`, how it follows the tint, or None if it does not."""
    recolourings: dict[Colour, Recolouring | None] = {STAND_IN: lambda tints: tints}
    for draw in drawings:
        pairs = zip(_colours_of(draw(STAND_IN)), _colours_of(draw(OTHER_TINT)), strict=False)
        for place, (colour, in_other_tint) in enumerate(pairs):
            if colour not in recolourings:
                recolourings[colour] = None if colour == in_other_tint else _tabulate(draw, place)
    return recolourings


def _colours_of(picture: Picture) -> list[Colour]:
    return [shape.paint.colour for shape in picture.shapes()]


def _tabulate(draw: TintedDrawing, place: int) -> Recolouring:
    """How the shape at this place in a drawing follows the tint: a table of some tints, blended between them."""
    levels = np.linspace(0, 255, _TABLE_STEPS).round().astype(int).tolist()
    table = []
    for blue, green, red in product(levels, repeat=3):  # in Pillow's order
        colours = _colours_of(draw("#" + bytes((red, green, blue)).hex()))
        table += [channel / 255 for channel in rgb(colours[min(place, len(colours) - 1)])]
    lookup = ImageFilter.Color3DLUT(_TABLE_STEPS, table)
    return lambda tints: np.asarray(Image.fromarray(tints).filter(lookup))


def outline_in_tile(shape: Shape, cell: CellShape | None, size: float) -> Shape:
    """A picture's shape as a fill, for a tile of `size` millimetres. With a `cell`, a stroke is cut to that."""
    if not shape.paint.width:
        return shape
    stroke = Shape(shape.path, replace(shape.paint, colour=STAND_IN))  # so that all colours share one outline
    return Shape(_outline_of_stroke(stroke, cell, size), Paint(shape.paint.colour))


@lru_cache(maxsize=8192)
def _outline_of_stroke(stroke: Shape, cell: CellShape | None, size: float) -> Path:
    area = painted_area(stroke, TOLERANCE / size, cell)
    if cell:
        area = area.intersection(area_of_cell(cell))
    # Some viewers move the sides of a plain rectangle to whole pixels. With more corners, it keeps in line.
    return as_path(shapely.segmentize(shapely.simplify(area, TOLERANCE / size / 4), _LONGEST_EDGE))


def cell_to_cut_to(picture: Picture) -> CellShape | None:
    """The strokes of a plain square stop at its edge. Those of any other cell run on under their neighbours'."""
    return SQUARE if picture.shape == SQUARE and not picture.overhang else None


@dataclass(frozen=True, eq=False)
class Wash:
    """An image that covers a frame, and whose edge runs on past that."""

    pixels: Pixels
    frame: Box
    zone: Area | None = None
    """Where it shows, if it is for one side of a word's outline."""

    def through(self, outline: Path, is_detail: bool) -> Item:
        """What shows of it through an outline. A detail is small, so it takes the one colour at its middle."""
        pixels, frame = self._crop(paths.bounds(outline))
        middle = pixels[pixels.shape[0] // 2, pixels.shape[1] // 2]
        if is_detail or (pixels == middle).all():
            return Shape(outline, Paint("#" + middle.tobytes().hex()))
        return Bitmap(pixels, frame, outline, is_cropped=True, is_wash=True)

    def _crop(self, box: Box) -> tuple[Pixels, Box]:
        """The pixels that cover a box, and what they cover."""
        rows, columns = self.pixels.shape[:2]
        width = self.frame.width / columns
        height = self.frame.height / rows
        left = math.floor((box.left - self.frame.left) / width) - _SPARE_PIXELS
        top = math.floor((box.top - self.frame.top) / height) - _SPARE_PIXELS
        right = math.ceil((box.right - self.frame.left) / width) + _SPARE_PIXELS
        bottom = math.ceil((box.bottom - self.frame.top) / height) + _SPARE_PIXELS
        pixels = self.pixels.take(range(top, bottom), axis=0, mode="clip")
        pixels = pixels.take(range(left, right), axis=1, mode="clip")
        corner = self.frame.left + left * width, self.frame.top + top * height
        return pixels, Box(*corner, (right - left) * width, (bottom - top) * height)


class WashCanvas(RecordingCanvas):
    """Keeps a drawing with washes in place of each colour that has some. They are painted in order."""

    def __init__(self, washes: Mapping[Colour, Sequence[Wash]], paper: Colour) -> None:
        super().__init__()
        self._washes = washes
        self.background = paper

    def draw_shape(self, shape: Shape) -> None:
        if shape.paint.colour not in self._washes:
            self.items.append(shape)
        elif outline := _outline_of(shape):
            self._wash(outline, self._washes[shape.paint.colour], is_detail=False)

    def _wash(self, outline: Path, washes: Sequence[Wash], is_detail: bool) -> None:
        near = area_of_box(paths.bounds(outline).inset(-_ROUND_A_SHAPE))
        for wash in washes:
            if wash.zone is None or wash.zone.covers(near):
                self.items.append(wash.through(outline, is_detail))
            elif zone := as_path(wash.zone.intersection(near)):
                self.items.append(Clipped(zone, (wash.through(outline, is_detail),)))

    def draw_tiles(self, grid: TileGrid) -> None:
        pictures = tuple(self._with_outlines(picture, grid.size) for picture in grid.pictures)
        for batch in batches(replace(grid, pictures=pictures), self.background):
            scale = grid.size / batch.units
            paint = replace(batch.paint, width=batch.paint.width * scale)
            self.draw_shape(Shape(path_of(batch, grid.at, scale), paint))
        self._draw_details(grid)

    def _with_outlines(self, picture: Picture, size: float) -> Picture:
        """The picture with each stroke that is to be washed as a fill, since only a fill can crop an image."""

        def outline(shape: Shape) -> Shape:
            is_washed = shape.paint.colour in self._washes
            return outline_in_tile(shape, cell_to_cut_to(picture), size) if is_washed else shape

        return replace(picture, details=()).map_shapes(outline)

    def _draw_details(self, grid: TileGrid) -> None:
        for picture, cells in grid.cells_by_picture():
            origins, turns = grid.placements(cells)
            on_page = complex(*grid.at) + origins * grid.size
            for origin, degrees in zip(on_page.tolist(), np.angle(turns, deg=True).tolist(), strict=True):
                for detail in picture.details:
                    self._draw_detail(detail, xy(origin), grid.size, degrees)

    def _draw_detail(self, detail: Shape, at: paths.Point, size: float, degrees: float) -> None:
        if detail.paint.colour not in self._washes:
            self.items.append(detail.place(at, size, degrees))
        elif outline := outline_in_tile(detail, None, size).path:
            self._wash(paths.place(outline, at, size, degrees), self._washes[detail.paint.colour], is_detail=True)


def _outline_of(shape: Shape) -> Path:
    return as_path(painted_area(shape, TOLERANCE)) if shape.paint.width else shape.path
