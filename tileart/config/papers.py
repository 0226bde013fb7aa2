"""Choosing a job's paper: its size, which way round it lies, and its margin."""

from tileart.config.sections import GridOptions, PageOptions
from tileart.geometry import polyforms
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES, lattice_of
from tileart.geometry.masks import Mask
from tileart.geometry.units import PAPER_SIZES
from tileart.model.tiling import Layout
from tileart.products.base import Defaults
from tileart.runtime.conditions import clash
from tileart.typeset.paper import Paper

_MARGIN_SHARE = 0.07
"""Of the page's shorter side."""
_CLEARLY_WIDE = 1.15
"""The ratio of width to height past which art gets a landscape page."""


def choose_paper(page: PageOptions, defaults: Defaults, wide: bool) -> Paper:
    """The config's page, filled in with the product's defaults. `wide` says that the art would suit a landscape one."""
    if defaults.page_set_by and page.size and page.size != defaults.page:
        because = "the product sets the page's size already"
        raise clash("page.size", beside=defaults.page_set_by, because=because, remedy="Remove one of the two.")
    size = page.size or defaults.page
    width, height = PAPER_SIZES[size] if isinstance(size, str) else size
    orientation = page.orientation
    if not orientation and wide and defaults.turns_page and isinstance(size, str):
        orientation = "landscape"
    if orientation:
        width, height = sorted((width, height), reverse=orientation == "landscape")
    margin = defaults.margin if page.margin is None else page.margin
    if margin is None:
        margin = min(width, height) * _MARGIN_SHARE
    return Paper(width, height, margin, page.bleed)


def is_clearly_wide(width: float, height: float) -> bool:
    """Whether art of these proportions suits a landscape page."""
    return width > _CLEARLY_WIDE * height


def is_wide(grid: GridOptions, lattice: str, mask: Mask | None, stored: tuple[Layout, ...]) -> bool:
    """Whether what the config says of the grid makes it clearly wider than it is tall."""
    if LATTICES[lattice].is_radial or (mask and (mask.name or mask.in_turn)):
        return False
    box = _box_round_cells(grid, lattice, mask, stored)
    return box is not None and is_clearly_wide(box.width, box.height)


def _box_round_cells(grid: GridOptions, lattice: str, mask: Mask | None, stored: tuple[Layout, ...]) -> Box | None:
    """The box round the grid's cells, or None if the config leaves its proportions to the page."""
    has_one_shape = LATTICES[lattice].tile_shape
    if mask:
        # A drawing is made of the lattice's own cells, and any other mask of square pixels.
        made_of = lattice if mask.drawn and has_one_shape else "square"
        return lattice_of(made_of, mask.shape.shape).bounds(mask.shape)
    if stored:
        return stored[0].geometry.bounds(stored[0].inside)
    if not (grid.columns and grid.rows):
        return None
    if has_one_shape:
        return polyforms.bounds(((0, 0), (grid.rows - 1, grid.columns - 1)), lattice)
    return Box(0, 0, grid.columns, grid.rows)
