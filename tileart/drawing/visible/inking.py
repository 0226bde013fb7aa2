"""The colours that a page has, and the ink in which each is drawn."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import shapely

from tileart.drawing.areas import area_of_cell, as_path
from tileart.drawing.canvas import Canvas
from tileart.drawing.colours import Colour
from tileart.drawing.groups import Clipped
from tileart.drawing.images import on_ground
from tileart.drawing.pages import Page, Text
from tileart.drawing.pictures import Knockout, Paint, Picture, Shape, TileGrid
from tileart.geometry.paths import Path
from tileart.runtime.feedback import warn

BARE = 0
"""In place of an ink's number, which counts from 1: bare paper."""
LINE = -1
"""In place of an ink's number: the room that a centre line takes up, where nothing else is drawn."""
UNPAINTED = -2
"""In place of an ink's number: a coat does not reach here, so whatever lies under it shows."""
_WIDEST_CENTRE_LINE = 2.0
"""In widths of the pen."""
_TRACED_PIXELS = 48
_TRACED_COLOURS = 4
_TRACING_TOLERANCE = 1.2
"""In pixels. It is enough to smooth away their steps."""


@dataclass(frozen=True, eq=False)
class InkRules:
    """How a page's paints become inks."""

    inks: Mapping[Colour, int]
    """Each colour's ink. Several colours may share one, and a colour that has none is bare paper."""
    pen: float = 0
    """The width of a plotter's line in millimetres, or 0 to keep every stroke as an area."""

    def ink_of(self, paint: Paint) -> int:
        return self.inks.get(paint.colour, BARE)

    def is_centre_line(self, paint: Paint, scale: float) -> bool:
        """Whether a stroke is drawn as one line along its middle. `scale` turns its width into millimetres."""
        if not self.pen:
            return False
        width = paint.width * scale
        if self.ink_of(paint) == BARE:
            # A gap is a line only if the pen would close it by outlining both sides.
            return width <= self.pen
        return paint.is_line or width <= _WIDEST_CENTRE_LINE * self.pen


def count_colours(page: Page) -> Counter[Colour]:
    """How many shapes have each colour, in the order of first use. A picture counts once in each grid that has it."""
    counter = _ColourCounter()
    counter.draw_items(page.items)
    if counter.has_images:
        warn(f"artwork made of pixels is traced roughly, in {_TRACED_COLOURS} colours to a tile; use plain SVG")
    return counter.uses


class _ColourCounter(Canvas):
    def __init__(self) -> None:
        self.uses = Counter[Colour]()
        self.has_images = False

    def fill(self, path: Path, paint: Paint) -> None:
        self.uses[paint.colour] += 1

    def stroke(self, path: Path, paint: Paint) -> None:
        self.uses[paint.colour] += 1

    def draw_text(self, text: Text) -> None:
        self.uses[text.colour] += 1

    def draw_clipped(self, group: Clipped) -> None:
        self.draw_items(group.items)

    def draw_knockout(self, shape: Knockout) -> None:
        """It leaves the paper bare, whatever its colour."""

    def draw_tiles(self, grid: TileGrid) -> None:
        for index in np.unique(grid.cells[grid.cells >= 0]).tolist():
            picture = grid.pictures[index]
            self.has_images |= picture.image is not None
            self.draw_items(without_pixels(picture).shapes())


@lru_cache(maxsize=1024)
def without_pixels(picture: Picture) -> Picture:
    """The picture with its image, if it has one, traced in a few flat colours."""
    if picture.image is None:
        return picture
    from PIL import Image

    image = Image.fromarray(on_ground(picture.image, picture.ground))
    small = image.resize((_TRACED_PIXELS, _TRACED_PIXELS), Image.Resampling.BOX).quantize(_TRACED_COLOURS)
    pixels = np.asarray(small)
    channels = np.reshape(small.getpalette() or [], (-1, 3))
    colours = []
    regions = []
    for index in np.unique(pixels).tolist():
        y, x = np.nonzero(pixels == index)
        colours.append("#" + bytes(channels[index].tolist()).hex())
        regions.append(shapely.coverage_union_all(shapely.box(x, y, x + 1, y + 1)))
    # Smoothing them as one coverage keeps neighbours' borders together.
    smooth = shapely.coverage_simplify(shapely.make_valid(regions), _TRACING_TOLERANCE, simplify_boundary=False)
    frame = picture.frame
    in_frame = shapely.transform(smooth, lambda xy: xy / _TRACED_PIXELS * frame.width + (frame.left, frame.top))
    in_cell = shapely.intersection(in_frame, area_of_cell(picture.shape))
    shapes = tuple(Shape(as_path(area), Paint(colour)) for area, colour in zip(in_cell, colours, strict=True))
    # The regions fill the cell, so the first can be its ground.
    return replace(picture, ground=colours[0], layers=(shapes[1:],), details=(), image=None, redraw=None)
