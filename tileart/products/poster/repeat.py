"""Seamless repeats: a page that is exactly one period of a wrapped grid.

A repeat may have a *drop*. In a half-drop every other column of copies is shifted by half, and in a brick every other
row. The grid then holds two copies, which together repeat with no shift.
"""

import math
from dataclasses import replace
from itertools import product

import numpy as np

from tileart.drawing.canvas import RecordingCanvas
from tileart.drawing.groups import Shading
from tileart.drawing.pages import Item, Page, cull
from tileart.drawing.pictures import Bitmap, Shape, TileGrid
from tileart.geometry.arrays import Ints
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import plane_of
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.shapes import xy
from tileart.geometry.units import MAX_LENGTH, show_mm
from tileart.model.tiling import Tiling
from tileart.products.poster.options import RepeatOptions
from tileart.runtime.conditions import clash
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import note
from tileart.styles.look import Look
from tileart.typeset.flow import single_page
from tileart.typeset.paper import Paper
from tileart.typeset.template import Template

_WALL_CAP = 0.25
"""How far past its cell the end of a wall may reach, in tiles."""


def tile_size(options: RepeatOptions, paper: Paper, across: float, down: float) -> float:
    """The size of a tile in a repeat that is so many tiles across and down."""
    if options.tile_size:
        return options.tile_size
    if options.width:
        return options.width / across
    if options.height:
        return options.height / down
    return min(paper.width / across, paper.height / down)


def _repeat_in_tiles(options: RepeatOptions, lattice: Lattice) -> complex:
    """The width and height of the repeat, in tiles. With a drop, the grid holds two copies of it."""
    across, down = xy(lattice.period)
    if options.drop == "half":
        return complex(across / 2, down)
    if options.drop == "brick":
        return complex(across, down / 2)
    return lattice.period


def require_printable(options: RepeatOptions, paper: Paper, lattice: Lattice) -> None:
    """Refuse a repeat of this grid that would be too small or too large, or narrower than its bleed."""
    in_tiles = _repeat_in_tiles(options, lattice)
    size = tile_size(options, paper, *xy(in_tiles))
    if min(xy(in_tiles * size)) < 1 or max(xy(lattice.period * size)) > MAX_LENGTH:
        because = f"the repeat would be {show_mm(*xy(in_tiles * size))}"
        remedy = f"Keep each side from 1 to {show_mm(MAX_LENGTH)}."
        raise clash("product.repeat", beside="grid", because=because, remedy=remedy)
    if paper.bleed > size * min(xy(lattice.period)):
        because = "the bleed is wider than the repeat"
        raise clash("page.bleed", beside="product.repeat", because=because, remedy="Use a smaller one.")


def repeat_pages(options: RepeatOptions, paper: Paper, look: Look, tiling: Tiling) -> list[Page]:
    """A page that is exactly one repeat, with the start of the next in any bleed.

    A repeat with a drop has a second page, with both copies.
    """
    _require_repeating(options, tiling)
    require_printable(options, paper, tiling.geometry)
    in_tiles = _repeat_in_tiles(options, tiling.geometry)
    size = tile_size(options, paper, *xy(in_tiles))
    period = tiling.geometry.period * size
    width, height = xy(in_tiles * size)
    if not options.has_size and not math.isclose(width * height, paper.width * paper.height):
        note(f"the page is cut down to one repeat, {show_mm(width, height)}")

    items = _Repeater(period, paper.bleed, bool(options.drop)).record(look.draw(tiling, (0, 0), size))

    def template(width: float, height: float) -> Template:
        return Template(Paper(width, height, margin=0, bleed=paper.bleed), background=look.palette.paper)

    if not options.drop:
        return [single_page(template(width, height), items)]
    templates = template(width, height), template(*xy(period))
    return [single_page(each, cull(items, each.paper.media.inset(-size / 2))) for each in templates]


class _Repeater(RecordingCanvas):
    """Carries one period of a drawing on into the bleed."""

    def __init__(self, period: complex, bleed: float, has_drop: bool) -> None:
        super().__init__()
        self._period = period
        self._bleed = bleed
        self._has_drop = has_drop

    def draw_tiles(self, grid: TileGrid) -> None:
        self.items.append(_extend_grid(_match_halves(grid) if self._has_drop else grid, self._bleed))

    def draw_shape(self, shape: Shape) -> None:
        self.items += _with_neighbours(shape, self._period, self._bleed)

    def draw_bitmap(self, bitmap: Bitmap) -> None:
        self.items += _with_neighbours(bitmap, self._period, self._bleed)

    def draw_shading(self, shading: Shading) -> None:
        repeated = shading.map_items(self.record_apart)
        self.items.append(repeated)


def _require_repeating(options: RepeatOptions, tiling: Tiling) -> None:
    """Refuse a layout that does not repeat, as one that a program made or edited may not."""
    if tiling.border != "wrap":
        cause = f"a repeat needs opposite sides that match, and this layout's border is {tiling.border}"
        raise ConfigError(cause, "Set `grid: {border: wrap}`.", setting=("product", "repeat"))
    if options.drop and not all(np.array_equal(cells, _other_half(cells)) for cells in (tiling.tiles, tiling.turns)):
        raise ConfigError("this layout was not made for a drop", "Remove it.", setting=("product", "repeat", "drop"))


def _other_half(cells: Ints) -> Ints:
    """For each cell of a grid with a drop, what the matching cell of its other copy holds."""
    rows, columns = cells.shape
    return np.roll(cells, shift=(rows // 2, columns // 2), axis=(0, 1))


def _match_halves(grid: TileGrid) -> TileGrid:
    """Give both copies the same drawings, where a style has several for a tile."""
    # `minimum` only picks the same one of the two for both halves.
    return replace(grid, cells=np.minimum(grid.cells, _other_half(grid.cells)))


def _extend_grid(grid: TileGrid, bleed: float) -> TileGrid:
    """The grid, with as many cells of its neighbouring copies as reach the page."""
    plane = grid.geometry if grid.laying.repeat else plane_of(grid.lattice)
    block_rows, block_columns = plane.wrap_step or (1, 1)
    block_width = plane.period.real * block_columns / plane.columns
    block_height = plane.period.imag * block_rows / plane.rows
    # Cells that are not rectangles reach over the repeat's edges, and leave gaps for those of the next copy.
    covered = plane.bounds(plane.present)
    reach = bleed / grid.size + grid.overhang + _WALL_CAP
    across = reach + covered.width - plane.period.real
    down = reach + covered.height - plane.period.imag
    # Only a shift by whole blocks leaves each picture in a cell of its own shape.
    rows = block_rows * math.ceil(down / block_height)
    columns = block_columns * math.ceil(across / block_width)
    padded_origin, old_origin = plane.centres_of(np.array([0, rows]), np.array([0, columns])).tolist()
    cells = np.pad(grid.cells, ((rows, rows), (columns, columns)), mode="wrap")
    return replace(grid, cells=cells, at=xy((padded_origin - old_origin) * grid.size))


def _with_neighbours(item: Item, period: complex, bleed: float) -> list[Item]:
    """The item and its copies in the eight repeats round it, as far as they reach the page."""
    width, height = xy(period)
    copies = (item.place((across * width, down * height)) for across, down in product((-1, 0, 1), repeat=2))
    return cull(copies, Box(0, 0, width, height).inset(-bleed))
