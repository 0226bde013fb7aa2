"""A poster's colouring without steps.

Drawn tile by tile, each cell has one flat colour. That is what pens and plates need, but in print the steps show. So
the tiling is painted with washes, and a `Shading` holds both versions.

    A field or a gradient  one wash for the whole picture (`colouring/washes.py`)
    A word or a shape      one wash outside its outline and another inside
    A distance             a wash for each strand (`colouring/along_paths.py`)

A grid of very many cells stays as it is. Its cells are too small for their steps to show, and it must stay quick.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.areas import Area, area_of_box, as_path, fill_area
from tileart.drawing.colours import rgb
from tileart.drawing.groups import Clipped, Shading
from tileart.drawing.inventory import colours_on, grids_on, rewrite, segments_on
from tileart.drawing.pages import Item, Page
from tileart.drawing.pictures import Picture, Pixels, TileGrid
from tileart.geometry.arrays import Points
from tileart.geometry.boxes import Box
from tileart.geometry.fields import Field, SharpEdge
from tileart.geometry.paths import Point
from tileart.model.tiling import Tiling
from tileart.styles.colouring import STAND_IN, Tints, gradient_at, runs_backwards, strands
from tileart.styles.colouring.along_paths import StrandWash, strand_wash, wash_of_whole, wash_strands
from tileart.styles.colouring.ramps import ramp
from tileart.styles.colouring.washes import OTHER_TINT, TOLERANCE, Wash, WashCanvas, learn_recolourings
from tileart.styles.look import Look
from tileart.styles.palettes import Palette

_MOST_SEGMENTS = 150_000
"""In tiles that are washed. The outlines of their strokes have several times as many."""
_MOST_CELLS_ALONG_PATHS = 3000
"""Each may have a wash of its own."""
_MOST_CELLS = 20_000
_FEW_CELLS = 500
"""With more, one wash for all the paths is quicker than one for each strand."""
_RAMP_STEPS = 768
"""With so many, neighbours seldom differ by more than 1 in 255."""
_ROUNDING = 0.07
"""The share of a ramp, on either side of a stop, over which it turns."""
_WASH_PIXELS = 400
_PHOTOGRAPH_PIXELS = 1000
"""Both are along the picture's longer side."""
_UNDERLAP = 0.08
"""How far, in millimetres, what is outside a word runs on under it, so that no seam shows."""


@dataclass(frozen=True)
class Smoother:
    """A tiling in its place on the page, with the function that draws it in a look's flat colours."""

    tiling: Tiling
    at: Point
    size: float
    draw_flat: Callable[[Look], list[Item]]
    bend: Callable[[Points], Points] | None = None
    """Where that takes each point of the lattice, if it moves the cells."""

    def draw(self, look: Look) -> list[Item]:
        """The tiling in the look's colouring, as smoothly as can be."""
        if self.tiling.tiles.size > _MOST_CELLS and not look.draws_line_of(self.tiling):
            return self.draw_flat(look)
        field = look.options.vary.colour if look.options.vary else None
        if field:
            washes = [*self._washes_of_field(field, look.palette, None)]
            return self._draw_washed(look, washes, partial(self._draw_in_steps, look, field))
        if look.options.colouring == "gradient":
            shares = gradient_at(self._pixel_centres(_WASH_PIXELS), self.tiling)
            wash = Wash(_tints_at(shares, look.palette), self._frame_on_page)
            return self._draw_washed(look, [wash], partial(self.draw_flat, look))
        if look.options.colouring == "distance":
            return self._draw_along_paths(look)
        return self.draw_flat(look)

    @property
    def _frame_on_page(self) -> Box:
        return self.tiling.frame.place(self.at, self.size)

    def _sides_of(self, edge: SharpEdge) -> Iterator[tuple[Area, Field]]:
        """The areas of the page outside an edge and then inside it, each with its field."""
        frame = self._frame_on_page
        everywhere = area_of_box(frame.inset(-max(frame.width, frame.height)))
        inside = fill_area(edge.outline_in(frame), TOLERANCE)
        yield everywhere.difference(inside), edge.outside
        if not inside.is_empty:
            yield inside, edge.inside

    def _draw_in_steps(self, look: Look, field: Field) -> list[Item]:
        """The tiling in flat colours, which still change exactly at a sharp edge."""
        if not field.edge:
            return self.draw_flat(look.coloured_by(field))
        sides = self._sides_of(field.edge)
        return [Clipped(as_path(area), tuple(self._draw_in_steps(look, side))) for area, side in sides]

    def _washes_of_field(self, field: Field, palette: Palette, zone: Area | None) -> Iterator[Wash]:
        """The field's tints within a zone: one wash, or one for each side of a sharp edge."""
        if not field.edge:
            yield Wash(self._field_as_tints(field, palette), self._frame_on_page, zone)
            return
        for area, side in self._sides_of(field.edge):
            if side is field.edge.outside:
                area = area.buffer(_UNDERLAP, join_style="mitre")
            yield from self._washes_of_field(side, palette, area if zone is None else area.intersection(zone))

    def _pixel_centres(self, longer_side: int) -> Points:
        """The rows of points, in tiles, at which an image that covers the tiling has its pixels."""
        frame = self.tiling.frame
        pixel = max(frame.width, frame.height) / longer_side
        columns, rows = (max(round(side / pixel), 1) for side in (frame.width, frame.height))
        x = frame.left + (np.arange(columns) + 0.5) / columns * frame.width
        y = frame.top + (np.arange(rows) + 0.5) / rows * frame.height
        return np.asarray(np.add.outer(1j * y, x))

    def _field_as_tints(self, field: Field, palette: Palette) -> Pixels:
        """An image of a photograph's own colours, or else of the palette's in the field's order."""
        frame = self.tiling.frame
        points = self._pixel_centres(_PHOTOGRAPH_PIXELS if field.is_photograph else _WASH_PIXELS)
        grain = max(frame.width, frame.height) / _PHOTOGRAPH_PIXELS
        channels = field.colours_at(points, frame, grain)
        if channels is not None:
            return np.rint(channels * 255).astype(np.uint8)
        values = field.at(points, frame, self.tiling.seed, grain)
        return _tints_at(1 - values if runs_backwards(field, palette) else values, palette)

    def _draw_washed(self, look: Look, tints: list[Wash], draw_steps: Callable[[], list[Item]]) -> list[Item]:
        drawing = Page(0, 0, tuple(self.draw_flat(look.in_tint(STAND_IN))))
        grids = grids_on([drawing])
        has_pixels = any(picture.image is not None for grid in grids for picture in grid.pictures)
        if has_pixels or segments_on(Page(0, 0, tuple(grids))) > _MOST_SEGMENTS:
            return draw_steps()
        recolourings = learn_recolourings(look.tinted_drawings(self.tiling))
        # A style that draws the tiling as a whole may derive colours that none of its tiles has.
        if {*colours_on(drawing)} - {*recolourings, *look.palette.colours}:
            return draw_steps()
        washes = {
            colour: [replace(wash, pixels=recolour(wash.pixels)) for wash in tints]
            for colour, recolour in recolourings.items()
            if recolour
        }
        return [Shading(WashCanvas(washes, look.palette.paper).record(drawing.items), draw_steps)]

    def _draw_along_paths(self, look: Look) -> list[Item]:
        cells = np.count_nonzero(self.tiling.inside)
        if cells > _MOST_CELLS_ALONG_PATHS or not self.tiling.path_sides.any():
            return self.draw_flat(look)
        shares = strands.shares_at_sides(self.tiling)
        has_crossings = len(shares) > 1  # where one image would need two colours
        is_drawn_by_cell = not (look.swells or self.bend)
        if has_crossings and not is_drawn_by_cell:
            return self.draw_flat(look)
        has_straight_sides = not self.tiling.geometry.kind.is_radial
        if not is_drawn_by_cell or (cells > _FEW_CELLS and has_straight_sides and not has_crossings):
            wash = self._wash_of_distances(shares[0], look.palette)
            return self._draw_washed(look, [wash], partial(self.draw_flat, look))
        washes = [*self._strand_washes(look, shares)]
        recolourings = learn_recolourings(look.tinted_drawings(self.tiling))

        def wash_grid(grid: TileGrid) -> Item:
            return Shading(tuple(wash_strands(grid, washes, recolourings, look.palette.paper)), lambda: [grid])

        return rewrite(self.draw_flat(look), tiles=wash_grid)

    def _wash_of_distances(self, shares: NDArray[np.float64], palette: Palette) -> Wash:
        with_paths = np.flatnonzero(~np.isnan(shares).all(axis=1))
        corners = self.tiling.geometry.corners_of(*np.divmod(with_paths, self.tiling.columns))
        if self.bend:
            corners = self.bend(corners)
        exits = self.tiling.path_sides & self.tiling.geometry.outer_sides(self.tiling.inside)
        is_exit = exits.ravel()[with_paths, None] >> np.arange(shares.shape[1]) & 1 == 1
        tints, frame = wash_of_whole(corners, shares[with_paths], is_exit, _ramp_as_pixels(palette))
        return Wash(tints, frame.place(self.at, self.size))

    def _strand_washes(self, look: Look, shares: NDArray[np.float64]) -> Iterator[StrandWash]:
        tiling = self.tiling
        slots = np.arange(len(shares))

        def pictures_with_mark(marked_slot: int | None) -> list[Picture]:
            """Each cell's picture, with the strand in this slot alone in the stand-in colour."""
            places = np.multiply.outer(slots == marked_slot, np.ones(tiling.tiles.shape, dtype=np.int32))
            grid = look.grid_in_tints(tiling, Tints((OTHER_TINT, STAND_IN), places))
            return [grid.pictures[index] for index in grid.cells.ravel().tolist()]

        unmarked = pictures_with_mark(None)
        for slot, shares_by_cell in enumerate(shares):
            marked = pictures_with_mark(slot)
            for cell in np.flatnonzero(~np.isnan(shares_by_cell).all(axis=1)).tolist():
                tints = strand_wash(marked[cell].shape, shares_by_cell[cell], _ramp_as_pixels(look.palette))
                yield StrandWash(cell, unmarked[cell], marked[cell], tints)


@lru_cache(maxsize=16)
def _ramp_as_pixels(palette: Palette) -> Pixels:
    """The palette's ramp, with its corners rounded. Where a ramp turns sharply at a stop, the eye sees a ring."""
    channels = np.array([rgb(colour) for colour in ramp(palette, _RAMP_STEPS)], dtype=float)
    reach = round(_ROUNDING * _RAMP_STEPS)
    weights = np.hanning(2 * reach + 1)
    # Carrying each end straight on keeps the end colours as they are.
    padded = np.pad(channels, ((reach, reach), (0, 0)), mode="reflect", reflect_type="odd")
    rounded = [np.convolve(channel, weights / weights.sum(), mode="valid") for channel in padded.T]
    return np.asarray(np.rint(np.transpose(rounded)).clip(0, 255), dtype=np.uint8)


def _tints_at(shares: NDArray[Any], palette: Palette) -> Pixels:
    """The image that has the palette's colour at each of these shares of the way through it."""
    return np.asarray(_ramp_as_pixels(palette)[np.rint(shares * (_RAMP_STEPS - 1)).astype(int)])
