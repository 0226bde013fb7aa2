"""Refusing a job that is too large from its settings alone, before anything is generated."""

from collections import Counter
from collections.abc import Sequence

from tileart.config.job import Job
from tileart.drawing.plotter import require_few_hatch_lines, require_few_plotted_points
from tileart.formats import FORMATS, limits
from tileart.generators.orders import Extent
from tileart.runtime.errors import ConfigError
from tileart.typeset.paper import require_few_pages

MAX_JOB_CELLS = 50_000_000
_TILES_TO_SAMPLE = 64
"""A set of every path may have thousands, which are too many to draw for an estimate."""
_FEW_CELLS = 20_000
"""So few are generated sooner than their pictures can be weighed, and the formats check them afterwards."""
_LEAST_POINTS_IN_A_CELL = 4


def require_few_cells(job: Job) -> None:
    """Refuse a job that would generate too many cells."""
    with job.source.locate_errors():
        _extents(job)


def require_within_limits(job: Job) -> None:
    """Refuse a job that would have too many cells, pages, pixels or points."""
    with job.source.locate_errors():
        extents = _extents(job)
        if not extents or not job.count:
            return  # nothing is generated for the pages, so their own checks come soon enough
        largest = max(extents, key=lambda extent: extent.cells)
        forecast = job.product.forecast(job.options, job, largest)
        require_few_pages(forecast.pages, forecast.most_pages)
        painted_as = {FORMATS[name].paints for name in job.formats}
        if "pixels" in painted_as:
            limits.require_few_pixels([forecast.media] * forecast.pages, job.settings.dpi)
        if plotter := job.settings.plotter:
            require_few_hatch_lines(forecast.media, plotter)
        if _total_cells(extents) > _FEW_CELLS and job.subject != "pieces":
            if plotter:
                require_few_plotted_points(_LEAST_POINTS_IN_A_CELL * largest.cells // forecast.pages)
            if "paths" in painted_as:
                limits.require_few_points(_estimate_points(job))


def _estimate_points(job: Job) -> int:
    """About how many points the tiles will take in an SVG or a PDF. Each child has its own tiles and style."""
    if job.children:
        return sum(copies * _estimate_points(child) for child, copies in _distinct_children(job.children))
    if not job.spec.tileset:
        return 0
    tiles = job.spec.tileset.tiles
    stride = len(tiles) // _TILES_TO_SAMPLE | 1  # an even stride would never open the first side
    points_by_tile = [limits.points_in(job.look.picture_among_others(tile)) for tile in tiles[::stride]]
    return _total_cells(_extents(job)) * sum(points_by_tile) // len(points_by_tile)


def _distinct_children(children: Sequence[Job]) -> list[tuple[Job, int]]:
    """One child for each grid and look, and how many have those. Thousands of children may share a few."""
    keys = [(id(child.spec.plan), id(child.order), id(child.look)) for child in children]
    child_of_key = dict(zip(keys, children, strict=True))
    return [(child_of_key[key], copies) for key, copies in Counter(keys).items()]


def _total_cells(extents: Counter[Extent]) -> int:
    return sum(extent.cells * count for extent, count in extents.items())


def _extents(job: Job) -> Counter[Extent]:
    """How many layouts of each size the job will generate. Too many cells in all are refused."""
    extents = Counter[Extent]()
    for child, copies in _distinct_children(job.children):
        extents.update({extent: count * copies for extent, count in _extents(child).items()})
    if not job.children and not job.stored:
        extents = job.order_for_files.extents(job.spec)
    cells = _total_cells(extents)
    if cells > MAX_JOB_CELLS:
        cause = f"{extents.total():,} layouts would have {cells:,} cells, past the limit of {MAX_JOB_CELLS:,} for a job"
        key = "codes" if job.order.codes else "count"
        raise ConfigError(cause, "Ask for fewer, or use a smaller grid.", setting=("product", key))
    return extents
