"""Planning a draft's page and grid, each of which takes from the other what the config leaves out."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from tileart.artwork.masks import read_mask
from tileart.config.choices import LayoutChoice
from tileart.config.draft import JobDraft
from tileart.config.fields import proportions_of
from tileart.config.grids import plan_grid
from tileart.config.papers import choose_paper, is_clearly_wide, is_wide
from tileart.config.tones import guide_for
from tileart.generators.planning import GridPlan
from tileart.generators.spec import GeneratorSpec
from tileart.geometry.lattices import LATTICES
from tileart.geometry.masks import Mask, named_mask
from tileart.geometry.named_shapes import is_exact
from tileart.model.grid import Grid
from tileart.model.levels import Level
from tileart.runtime.errors import about
from tileart.runtime.pupils import Pupil
from tileart.styles.look import Look
from tileart.typeset.paper import Paper

_LEAST_COARSENING = 1.02
_MOST_COARSENINGS = 80


def plan_page_and_grid(draft: JobDraft, look: Look) -> tuple[Paper, GeneratorSpec]:
    """The paper, and all that the generator needs."""
    product = draft.product
    layout = draft.layout
    grid = layout.grid
    options = layout.options.for_real_tiles() if draft.situation.is_real else layout.options
    # Where a mask holds a pupil's name, the page is chosen for the longest.
    pupil = max(product.order.pupils, key=lambda pupil: len(pupil.name), default=None)
    mask = _mask(draft, pupil)
    hidden_picture = options.hidden_picture
    with about("generator", "reveal"):
        hidden = read_mask(hidden_picture, pupil, draft.sections.seed) if hidden_picture else None
    if _has_promised_seed(draft, mask, hidden):
        options = options.for_promised_seed()
    with about("generator", "picture"):
        guide = guide_for(options.picture_file, draft.situation.tiles, look) if options.picture_file else None
    proportions = guide.picture.shape[::-1] if guide else proportions_of(grid, options, look)

    has_own_size = grid.columns and grid.rows
    if proportions and not mask and not has_own_size:
        wide = is_clearly_wide(*proportions)
    else:
        outline = mask or (None if has_own_size else hidden)
        wide = is_wide(grid, layout.lattice, outline, product.stored)
    paper = choose_paper(draft.sections.page, draft.defaults, wide)

    room = product.entry.room(product.options, paper)
    plan = replace(plan_grid(draft, look, mask, room, proportions), hidden=hidden, lessons=product.order.lessons)
    if product.entry.overflow and room.least_cell and not (product.stored or grid.columns or grid.rows):
        plan = _coarsen_to_fit(plan, options.level, partial(product.entry.overflow, product.options))
    return paper, GeneratorSpec(layout.method, options, layout.tileset, plan, guide, look.palette.has_light_ink)


def _coarsen_to_fit(plan: GridPlan, level: Level | None, overflow: Callable[[Grid], float]) -> GridPlan:
    """The plan with its least cell raised until its grid fits. If none does, the product's `check` will say so."""
    overflow_at = cache(lambda size: overflow(plan.grid(*size)))
    coarser = plan
    for _ in range(_MOST_COARSENINGS):
        excess = overflow_at(coarser.size(level))
        if excess <= 1:
            break
        # Going only half of the way keeps it from passing the finest grid that fits.
        least_cell = coarser.room.least_cell * max(math.sqrt(excess), _LEAST_COARSENING)
        coarser = replace(plan, room=replace(plan.room, least_cell=least_cell))
    return coarser


def _has_promised_seed(draft: JobDraft, *masks: Mask | None) -> bool:
    """Whether the config states its method, columns and rows, and traces no picture, text or shape."""
    sections, grid = draft.sections, draft.layout.grid
    has_size = grid.rows and (grid.columns or LATTICES[draft.layout.lattice].is_radial)
    return bool(sections.generator.name and has_size) and all(mask is None or mask.drawn for mask in masks)


def _mask(draft: JobDraft, pupil: Pupil | None) -> Mask | None:
    """The cells that the product settles, or else the config's mask, or else the shape that suits the generator."""
    layout = draft.layout
    cells = None if draft.product.stored else draft.product.options.cells_on(layout.lattice, draft.sections.seed)
    if cells is not None:
        return Mask(cells, drawn=True)
    if not layout.grid.mask:
        return _usual_mask(layout)
    with about("grid", "mask"):
        return read_mask(layout.grid.mask, pupil, draft.sections.seed)


def _usual_mask(layout: LayoutChoice) -> Mask | None:
    """A block of hexagons or triangles has few symmetries, so a symmetric layout fills a hexagon, unless it wraps."""
    if layout.usual and layout.usual.mask:
        return named_mask(layout.usual.mask)
    if layout.outline_symmetry and layout.grid.border != "wrap" and is_exact("hexagon", layout.lattice):
        return named_mask("hexagon")
    return None
