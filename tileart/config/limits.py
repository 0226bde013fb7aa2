"""Refusing a job that is too large from its settings alone, before anything is generated."""

from collections import Counter

from tileart.config.job import Job
from tileart.formats import LAYOUT_FORMATS, limits
from tileart.generators.maze import codes
from tileart.generators.spec import GeneratorSpec
from tileart.geometry.shapes import xy
from tileart.model.levels import Level
from tileart.products.base import Extent, require_few_pages
from tileart.products.wants import CodedMazes, GradedMazes
from tileart.runtime.errors import ConfigError, about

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
        if {"png", "tiff"} & {*job.formats}:
            limits.require_few_pixels([forecast.media] * forecast.pages, job.settings.dpi)
        if plotter := job.settings.plotter:
            limits.require_few_hatch_lines(forecast.media, plotter)
        cells = sum(e.cells * count for e, count in extents.items())
        if cells > _FEW_CELLS and job.subject != "pieces":
            if plotter:
                limits.require_few_plotted_points(4 * largest.cells // forecast.pages)
            if {"svg", "pdf"} & {*job.formats}:
                points = [limits.points_in(job.setup.look.laid(tile)) for tile in job.setup.tileset.tiles]
                limits.require_few_points(cells * sum(points) // len(points))


def _extents(job: Job) -> Counter[Extent]:
    """How many layouts of each size the job will generate."""
    wants, spec, found = job.wants, job.spec, Counter[Extent]()
    if job.stored or not (wants.count or LAYOUT_FORMATS & {*job.formats}):
        return found
    if job.members:
        # A contact sheet's many members share a few grids, and each of those is measured once.
        for alike in {(id(one.spec.plan), id(one.wants)): one for one in job.members}.values():
            copies = sum(one.spec.plan is alike.spec.plan and one.wants is alike.wants for one in job.members)
            found.update({extent: count * copies for extent, count in _extents(alike).items()})
    elif isinstance(wants, CodedMazes):
        for number, code in enumerate(wants.codes):
            with about("product", "codes", number):
                recipe = codes.decode(code)
            found[Extent(recipe.columns, recipe.rows, recipe.columns * recipe.rows)] += 1
    else:
        levels = Counter(wants.levels) if isinstance(wants, GradedMazes) else {None: max(wants.count, 1)}
        for level, count in levels.items():
            found[_extent(spec, level or spec.level)] += count
    if (cells := sum(extent.cells * count for extent, count in found.items())) > MAX_JOB_CELLS:
        cause = f"{found.total():,} layouts would have {cells:,} cells, past the limit of {MAX_JOB_CELLS:,} for a job"
        key = "codes" if isinstance(wants, CodedMazes) else "count"
        raise ConfigError(cause, "Ask for fewer, or use a smaller grid.", setting=("product", key))
    return +found


def _extent(spec: GeneratorSpec, level: Level | None) -> Extent:
    grid = spec.plan.grid(*spec.plan.size(level))
    box = grid.geometry.bounds(grid.inside)
    size = xy(grid.geometry.period) if grid.wraps and not spec.plan.mask else (box.width, box.height)
    return Extent(*size, int(grid.inside.sum()), grid.wraps)
