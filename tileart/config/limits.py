"""Refusing a job that is too large from its settings alone, before anything is generated."""

from collections import Counter
from collections.abc import Sequence

from tileart.config.job import Job
from tileart.formats import LAYOUT_FORMATS, limits
from tileart.generators.maze import codes
from tileart.generators.spec import GeneratorSpec
from tileart.geometry.shapes import xy
from tileart.model.levels import Level
from tileart.products.base import Extent
from tileart.products.wants import CodedMazes, GradedMazes
from tileart.runtime.errors import ConfigError, about
from tileart.typeset.paper import require_few_pages

MAX_JOB_CELLS = 50_000_000
MAX_DENSITY_CELLS = 4_000_000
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
        require_few_pages(forecast.pages, forecast.most_pages)
        if {"png", "tiff"} & {*job.formats}:
            limits.require_few_pixels([forecast.media] * forecast.pages, job.settings.dpi)
        if plotter := job.settings.plotter:
            limits.require_few_hatch_lines(forecast.media, plotter)
        if _cells(extents) > _FEW_CELLS and job.subject != "pieces":
            if plotter:
                limits.require_few_plotted_points(4 * largest.cells // forecast.pages)
            if {"svg", "pdf"} & {*job.formats}:
                limits.require_few_points(_points(job))


def _points(job: Job) -> int:
    """About how many the tiles will take in an SVG or a PDF. Each layer or chapter has its own tiles and style."""
    if job.members:
        return sum(copies * _points(member) for member, copies in _alike(job.members))
    if job.subject == "pieces":
        return 0
    points = [limits.points_in(job.setup.look.laid(tile)) for tile in job.setup.tileset.tiles]
    return _cells(_extents(job)) * sum(points) // len(points)


def _alike(members: Sequence[Job]) -> list[tuple[Job, int]]:
    """A contact sheet's many members share a few grids and looks. This gives one of each, and how many there are."""
    keys = [(id(one.spec.plan), id(one.wants), id(one.setup)) for one in members]
    examples = dict(zip(keys, members, strict=True))
    return [(examples[key], copies) for key, copies in Counter(keys).items()]


def _cells(extents: Counter[Extent]) -> int:
    return sum(extent.cells * count for extent, count in extents.items())


def _extents(job: Job) -> Counter[Extent]:
    """How many layouts of each size the job will generate."""
    wants, spec, found = job.wants, job.spec, Counter[Extent]()
    if job.stored or not (wants.count or LAYOUT_FORMATS & {*job.formats}):
        return found
    if job.members:
        for member, copies in _alike(job.members):
            found.update({extent: count * copies for extent, count in _extents(member).items()})
    elif isinstance(wants, CodedMazes):
        for number, code in enumerate(wants.codes):
            with about("product", "codes", number):
                recipe = codes.decode(code)
            found[Extent(recipe.columns, recipe.rows, recipe.columns * recipe.rows)] += 1
    else:
        levels = Counter(wants.levels) if isinstance(wants, GradedMazes) else {None: max(wants.count, 1)}
        for level, count in levels.items():
            found[_extent(spec, level or spec.level)] += count
    if (cells := _cells(found)) > MAX_JOB_CELLS:
        cause = f"{found.total():,} layouts would have {cells:,} cells, past the limit of {MAX_JOB_CELLS:,} for a job"
        key = "codes" if isinstance(wants, CodedMazes) else "count"
        raise ConfigError(cause, "Ask for fewer, or use a smaller grid.", setting=("product", key))
    return +found


def _extent(spec: GeneratorSpec, level: Level | None) -> Extent:
    grid = spec.plan.grid(*spec.plan.size(level))
    if spec.options.density_field and grid.inside.size > MAX_DENSITY_CELLS:
        cause = f"{grid.inside.size:,} cells cannot follow a density, since the limit is {MAX_DENSITY_CELLS:,}"
        raise ConfigError(cause, "Use a smaller grid.", setting=("generator", "density"))
    box = grid.geometry.bounds(grid.inside)
    size = xy(grid.geometry.period) if grid.wraps and not spec.plan.mask else (box.width, box.height)
    return Extent(*size, int(grid.inside.sum()), grid.wraps)
