"""Refusing a job that is too large from its settings alone, before anything is generated."""

from collections import Counter

from tileart.config.job import Job
from tileart.errors import ConfigError, about
from tileart.formats import limits
from tileart.generators.maze import codes
from tileart.generators.order import Order
from tileart.grid import occupied
from tileart.products.base import Extent, require_few_pages
from tileart.tiling import Level

MAX_JOB_CELLS = 50_000_000
_FEW_CELLS = 20_000
"""So few are generated sooner than their pictures can be weighed, and the formats check them afterwards."""


def require_few_cells(job: Job) -> None:
    """The limits on generating."""
    with job.source.locating():
        _extents(job)


def require_within_limits(job: Job) -> None:
    """The limits on generating, on laying out and on writing."""
    with job.source.locating():
        extents = _extents(job)
        if not extents or not job.wants.count:
            return  # nothing is generated for the pages, so their own checks come soon enough
        largest = max(extents, key=lambda extent: extent.cells)
        forecast = job.product.forecast(job.product_options, job.setup, largest)
        require_few_pages(forecast.pages)
        if "png" in job.formats:
            limits.require_few_pixels([forecast.media] * forecast.pages, job.settings.dpi)
        if plotter := job.settings.plotter:
            limits.require_few_hatch_lines(forecast.media, plotter)
        puzzles, cells = job.order.generator.puzzles, sum(e.cells * count for e, count in extents.items())
        if cells > _FEW_CELLS and not (puzzles and puzzles.subject == "pieces"):
            if plotter:
                limits.require_few_plotted_points(4 * largest.cells // forecast.pages)
            if {"svg", "pdf"} & {*job.formats}:
                points = [limits.points_in(job.setup.look.picture(tile)) for tile in job.setup.tileset.tiles]
                limits.require_few_points(cells * sum(points) // len(points))


def _extents(job: Job) -> Counter[Extent]:
    """How many layouts of each size the job will generate."""
    wants, order, found = job.wants, job.order, Counter[Extent]()
    if job.stored or not (wants.count or "json" in job.formats):
        return found
    if job.compared:
        found[_extent(job.compared[0].order, order.level)] = len(job.compared)
    elif wants.codes:
        for number, code in enumerate(wants.codes):
            with about("product", "codes", number):
                recipe = codes.decode(code)
            found[Extent(recipe.columns, recipe.rows, recipe.columns * recipe.rows)] += 1
    else:
        levels = wants.levels or (order.level,)
        for number, level in enumerate(levels):
            found[_extent(order, level)] += len(range(number, max(wants.count, 1), len(levels)))
    if (cells := sum(extent.cells * count for extent, count in found.items())) > MAX_JOB_CELLS:
        cause = f"{found.total():,} layouts would have {cells:,} cells, past the limit of {MAX_JOB_CELLS:,} for a job"
        raise ConfigError(cause, "Ask for fewer, or use a smaller grid.", setting=("product", "count"))
    return +found


def _extent(order: Order, level: Level | None) -> Extent:
    grid = order.plan.grid(*order.plan.size(level))
    rows, columns = grid.inside[occupied(grid.inside)].shape
    return Extent(columns, rows, int(grid.inside.sum()), grid.border == "wrap")
