"""A drawing cut to its outline, as a tiler cuts the tiles along a wall. Lengths are millimetres.

The cells that lie well within the outline stay in their `TileGrid`, which is quick. Those along it become plain shapes,
and what lies outside is cut from them, so that a pen or a blade sees just what a printer does. Layer by layer, they are
painted first, with a row of their inner neighbours, and the grid goes over that row. So no seam shows between the two.

This imports Shapely, so import it where it is used.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import shapely

from tileart.drawing.areas import TOLERANCE, Area, as_path, fill_area, lines_as_path, painted_area
from tileart.drawing.batches import shapes_and_bitmaps
from tileart.drawing.canvas import RecordingCanvas
from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Bitmap, Paint, Picture, Shape, StrokeOutline, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Bools
from tileart.geometry.paths import Path

_MOST_CELLS_IN_LAYERS = 10_000
_CLEARANCE = 0.2
"""How far a cell must be within the outline to stay whole, in tiles. Its strokes may run on past its sides."""


def cut_to(area: Area, items: Iterable[Item], paper: Colour) -> list[Item]:
    """The parts of the items that lie within the area."""
    return list(_Cutter(area, paper).record(items))


class _Cutter(RecordingCanvas):
    """Keeps what is drawn within an area."""

    def __init__(self, area: Area, paper: Colour) -> None:
        super().__init__()
        shapely.prepare(area)
        self._area = area
        self._paper = paper

    def draw_tiles(self, grid: TileGrid) -> None:
        is_drawn = grid.cells >= 0
        is_whole = is_drawn & self._lies_well_within(grid)
        is_cut = is_drawn & ~is_whole
        lattice = grid.geometry
        borders_a_cut = is_whole & (lattice.outer_sides(is_whole) > 0)
        for layer in self._layers_of(grid):
            self.draw_items(shapes_and_bitmaps(layer.only(is_cut | borders_a_cut), self._paper))
            if is_whole.any():
                self.items.append(layer.only(is_whole))

    def _layers_of(self, grid: TileGrid) -> list[TileGrid]:
        """A grid for the grounds and one for each layer. Where two layers ended together, the lower would show.

        A large grid is left as it is, since its seam is slight and a PNG can copy its squares.
        """
        pictures = grid.pictures
        if grid.cells.size > _MOST_CELLS_IN_LAYERS or any(picture.image is not None for picture in pictures):
            return [grid]
        blanks = [replace(picture, ground=self._paper, layers=(), details=()) for picture in pictures]
        pairs = list(zip(blanks, pictures, strict=True))
        stages = [[replace(blank, ground=picture.ground) for blank, picture in pairs]]
        for depth in range(max(len(picture.layers) for picture in pictures)):
            stages.append([replace(blank, layers=picture.layers[depth : depth + 1]) for blank, picture in pairs])
        stages.append([replace(blank, details=picture.details) for blank, picture in pairs])
        painted = (stage for stage in stages if any(map(self._paints_something, stage)))
        return [replace(grid, pictures=tuple(stage), clear=self._paper) for stage in painted]

    def _paints_something(self, picture: Picture) -> bool:
        return picture.ground != self._paper or len(picture.shapes()) > 1

    def _lies_well_within(self, grid: TileGrid) -> Bools:
        """The cells whose whole drawing is within the area."""
        inner = self._area.buffer(-(grid.cell_radius + grid.overhang + _CLEARANCE) * grid.size)
        shapely.prepare(inner)
        centres = complex(*grid.at) + grid.geometry.centres * grid.size
        return np.asarray(shapely.contains_xy(inner, centres.real, centres.imag))

    def draw_bitmap(self, bitmap: Bitmap) -> None:
        shown = fill_area(bitmap.outline)
        if self._area.covers(shown):
            self.items.append(bitmap)
        elif outline := as_path(shown.intersection(self._area)):
            self.items.append(replace(bitmap, outline=outline, is_cropped=True))

    def draw_shape(self, shape: Shape) -> None:
        """Each subpath is kept, dropped or cut by itself, so that those which are kept stay true curves."""
        parts = list(paths.subpaths(shape.path))
        if not parts:
            return
        boxes = (Shape(part, shape.paint).box for part in parts)
        extents = shapely.box(*np.array([(box.left, box.top, box.right, box.bottom) for box in boxes]).T)
        are_within = shapely.covers(self._area, extents)
        are_crossed = shapely.intersects(self._area, extents) & ~are_within
        kept = [segment for number in np.flatnonzero(are_within) for segment in parts[number]]
        crossed = [parts[number] for number in np.flatnonzero(are_crossed)]
        if not shape.paint.width:
            kept += (segment for ring in crossed for segment in self._cut_ring(ring))
        if kept:
            self.items.append(Shape(tuple(kept), shape.paint))
        if shape.paint.width and crossed:
            self._cut_strokes(crossed, shape.paint)

    def _cut_ring(self, ring: Path) -> Path:
        """The part of a fill's ring within the area. It winds as the ring did, so that a hole stays a hole."""
        enclosed = fill_area(ring)
        if self._area.covers(enclosed):
            return ring
        part = as_path(enclosed.intersection(self._area))
        return part if paths.clockwise(ring) is ring else paths.backwards(part)

    def _cut_strokes(self, lines: list[Path], paint: Paint) -> None:
        """Keep what the strokes paint within the area, with their centre lines for a plotter."""
        outlines: list[paths.Segment] = []
        centres: list[paths.Segment] = []
        for line in lines:
            outlines += as_path(painted_area(Shape(line, paint), TOLERANCE).intersection(self._area))
            points = paths.flatten(line, TOLERANCE)
            if line[-1] == paths.CLOSE:
                points.append(points[0])
            if len(points) > 1:
                centres += lines_as_path(shapely.LineString(points).intersection(self._area))
        if outlines:
            fill = replace(paint, width=0)
            self.items.append(StrokeOutline(tuple(outlines), fill, tuple(centres), paint.width))
