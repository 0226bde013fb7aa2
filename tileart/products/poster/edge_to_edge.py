"""Pages with no margin: full-bleed posters and seamless repeats."""

import math
from dataclasses import replace

import numpy as np

from tileart.drawing.model import Item, Page
from tileart.errors import ConfigError
from tileart.feedback import note, warn
from tileart.grid import occupied
from tileart.options import MAX_LENGTH
from tileart.packing import Packing
from tileart.products.base import Paper, Setup
from tileart.products.pieces import figure as packing_figure
from tileart.products.poster import caption
from tileart.products.poster.culling import seen_in
from tileart.products.poster.options import PosterOptions, RepeatOptions
from tileart.tiling import Layout, Tiling
from tileart.units import show_mm


def full_bleed(options: PosterOptions, setup: Setup, layout: Layout) -> Page:
    """The layout just large enough to cover the page and its bleed."""
    paper, sheet, (rows, columns) = setup.paper, setup.paper.media, occupied(layout.inside)
    down, across = rows.stop - rows.start, columns.stop - columns.start
    size = max(sheet.width / across, sheet.height / down)
    box = sheet.centred(across * size, down * size)
    items: list[Item]
    if isinstance(layout, Packing):
        items = packing_figure.draw(layout, box, setup.look)[0]
    else:
        if layout.maze:
            warn("full_bleed cuts off this maze's edges and leaves out its ends; for a pattern, use generator: random")
        at = box.left - columns.start * size, box.top - rows.start * size
        items = [setup.look.suited_to(layout).grid(layout, at, size)]
    shown = (*seen_in(items, sheet), *caption.on_panel(options, setup))
    return Page(paper.width, paper.height, shown, setup.look.palette.paper, paper.bleed)


def repeat_cell(options: RepeatOptions, paper: Paper, columns: int, rows: int) -> float:
    asked = options.tile_size or (options.width or 0) / columns or (options.height or 0) / rows
    return asked or min(paper.width / columns, paper.height / rows)


def repeat(options: RepeatOptions, setup: Setup, tiling: Tiling) -> Page:
    """A page that is exactly the grid. Any bleed holds the start of the next repeat."""
    paper = setup.paper
    if tiling.border != "wrap":
        cause = f"a repeat needs opposite sides that match, and this grid's border is {tiling.border}"
        raise ConfigError(cause, "Set `grid: {border: wrap}`.", setting=("product", "repeat"))
    if paper.margin:
        raise ConfigError("a margin would show between repeats", "Remove it.", setting=("page", "margin"))
    asked = options.tile_size or options.width or options.height
    size = repeat_cell(options, paper, tiling.columns, tiling.rows)
    width, height = tiling.columns * size, tiling.rows * size
    if not 1 <= min(width, height) <= max(width, height) <= MAX_LENGTH:
        cause = f"the repeat would be {show_mm(width, height)}"
        raise ConfigError(cause, f"Keep each side from 1 to {show_mm(MAX_LENGTH)}.", setting=("product", "repeat"))
    if not asked and not math.isclose(width * height, paper.width * paper.height):
        note(f"the page is cut down to one repeat, {show_mm(width, height)}")
    grid, more = setup.look.suited_to(tiling).grid(tiling, (0, 0), size), math.ceil(paper.bleed / size)
    if more > max(tiling.columns, tiling.rows):
        raise ConfigError("the bleed is wider than the repeat", "Use a smaller one.", setting=("page", "bleed"))
    grid = replace(grid, cells=np.pad(grid.cells, more, mode="wrap"), at=(-more * size, -more * size))
    return Page(width, height, (grid,), setup.look.palette.paper, paper.bleed)
