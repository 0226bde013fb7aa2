"""Pages with no margin: full-bleed posters and seamless repeats."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from tileart.drawing.culling import cull, place_item
from tileart.drawing.pages import Item, Page
from tileart.drawing.pictures import TileGrid
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.geometry.shapes import xy
from tileart.geometry.units import MAX_LENGTH, show_mm
from tileart.model.tiling import Layout, Tiling
from tileart.products import figure
from tileart.products.base import Setup
from tileart.products.poster.options import RepeatOptions
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import note, warn
from tileart.typeset.paper import Paper


def covering(setup: Setup, layout: Layout) -> figure.Figure:
    """The layout just large enough to cover the page and its bleed."""
    sheet, own, lattice = setup.paper.media, figure.extent(layout), layout.geometry
    size = max(sheet.width / own.width, sheet.height / own.height)
    # A ragged or round outline has to reach further, until the page's whole edge lies on cells.
    edge = np.linspace(-0.4999, 0.4999, 200)
    rim = np.concatenate(
        [x * sheet.width + 1j * y * sheet.height for far in edge[[0, -1]] for x, y in ((edge, far), (far, edge))]
    )
    while (lattice.numbers_at(complex(*own.centre) + rim / size) < 0).any() and size < 9 * max(
        sheet.width, sheet.height
    ):
        size *= 1.01
    return figure.centred(layout, sheet, size)


def full_bleed(setup: Setup, placed: figure.Figure) -> list[Item]:
    """What the page shows of a figure that covers it."""
    layout = placed.layout
    if isinstance(layout, Tiling) and layout.maze:
        warn("full_bleed cuts off this maze's edges and leaves out its ends; for a pattern, use generator: random")
    return [*cull(setup.look.draw(layout, placed.at, placed.size), setup.paper.media)]


def repeat_cell(options: RepeatOptions, paper: Paper, across: float, down: float) -> float:
    """The size of a tile in a repeat that is so many tiles across and down."""
    asked = options.tile_size or (options.width or 0) / across or (options.height or 0) / down
    return asked or min(paper.width / across, paper.height / down)


def repeats(options: RepeatOptions, setup: Setup, tiling: Tiling) -> list[Page]:
    """A page that is exactly one repeat, with the start of the next in any bleed.

    A repeat with a drop has a second page, of the two copies that repeat with none.
    """
    _require_wrapped(tiling)
    paper, period = setup.paper, tiling.geometry.period
    unit = complex(period.real / (1 + (options.drop == "half")), period.imag / (1 + (options.drop == "brick")))
    size = repeat_cell(options, paper, *xy(unit))
    width, height = xy(unit * size)
    if not 1 <= min(width, height) <= max(xy(period * size)) <= MAX_LENGTH:
        cause = f"the repeat would be {show_mm(width, height)}"
        raise ConfigError(cause, f"Keep each side from 1 to {show_mm(MAX_LENGTH)}.", setting=("product", "repeat"))
    if not (
        options.tile_size or options.width or options.height or math.isclose(width * height, paper.width * paper.height)
    ):
        note(f"the page is cut down to one repeat, {show_mm(width, height)}")
    if paper.bleed / size > max(tiling.columns, tiling.rows):
        raise ConfigError("the bleed is wider than the repeat", "Use a smaller one.", setting=("page", "bleed"))
    drawn = setup.look.draw(tiling, (0, 0), size)
    if options.drop:
        drawn = [_with_equal_halves(item, tiling) for item in drawn]
    items = tuple(copy for item in drawn for copy in _run_on(item, period * size, paper.bleed))
    pages = [
        Page(*xy(own * size), items, setup.look.palette.paper, paper.bleed) for own in dict.fromkeys((unit, period))
    ]
    if not options.drop:
        return pages
    return [replace(page, items=tuple(cull(items, page.media.inset(-size / 2)))) for page in pages]


def _require_wrapped(tiling: Tiling) -> None:
    setting = ("product", "repeat")
    if not tiling.geometry.wrap_step:
        able = ", ".join(name for name, kind in LATTICES.items() if kind.wrap_step)
        cause = f"a {tiling.lattice} grid has no opposite sides to match, so it cannot repeat"
        raise ConfigError(cause, f"Remove this, or use one of these lattices: {able}.", setting=setting)
    if tiling.border != "wrap":
        cause = f"a repeat needs opposite sides that match, and this grid's border is {tiling.border}"
        raise ConfigError(cause, "Set `grid: {border: wrap}`.", setting=setting)


def _with_equal_halves(item: Item, tiling: Tiling) -> Item:
    """The second copy takes the first one's drawings, where a style has several for a tile."""
    shifted = partial(np.roll, shift=(tiling.rows // 2, tiling.columns // 2), axis=(0, 1))
    if any((shifted(own) != own).any() for own in (tiling.tiles, tiling.turns)):
        raise ConfigError("this layout was not made for a drop", "Remove it.", setting=("product", "repeat", "drop"))
    return replace(item, cells=np.minimum(item.cells, shifted(item.cells))) if isinstance(item, TileGrid) else item


def _run_on(item: Item, period: complex, bleed: float) -> Iterator[Item]:
    """The item, with as much of its neighbouring copies as reaches the page."""
    if not isinstance(item, TileGrid):
        copies = (place_item(item, (x * period.real, y * period.imag)) for x in (-1, 0, 1) for y in (-1, 0, 1))
        yield from cull(copies, Box(0, 0, *xy(period)).inset(-bleed))
        return
    # There is always one more cell, whose wall may end in a cap that reaches the page.
    more = max(math.ceil(bleed / item.size + item.overhang), 1)
    if not item.geometry.is_rectangular:
        # Cells reach over the repeat's edges, and only an even shift keeps the lattice.
        more = 2 * more + 2
    first, last = item.geometry.centres_of(np.array([0, more]), np.array([0, more])).tolist()
    yield replace(item, cells=np.pad(item.cells, more, mode="wrap"), at=xy((first - last) * item.size))
