"""The steps from a job to its files: generate, lay out, save."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tileart.config.job import Job
from tileart.config.limits import require_few_cells, require_within_limits
from tileart.drawing.model import Page
from tileart.errors import ConfigError
from tileart.feedback import progress
from tileart.files import Writer, write_all
from tileart.formats import FORMATS
from tileart.formats.base import Artwork
from tileart.formats.leftovers import clear_leftovers
from tileart.generators.maze.found import as_maze
from tileart.generators.order import make, make_maze
from tileart.generators.puzzles import first_solutions, puzzle_series
from tileart.generators.series import from_codes, graded_series
from tileart.styles.look import Look
from tileart.tiling import Layout
from tileart.units import Box

_PREVIEW = 140.0


def generate(job: Job) -> Layout:
    """The job's tiling, checked. For a job that makes several, the first."""
    return (generate_all(job) or (_shown(job, _make_one(job)),))[0]


def generate_all(job: Job) -> tuple[Layout, ...]:
    """Every tiling that the job's product shows: one for a poster, `count` for a handout, none for a plain sheet."""
    require_few_cells(job)
    return _generated(job)


def _generated(job: Job) -> tuple[Layout, ...]:
    if job.compared:
        return tuple(_compared(job))
    wants = job.wants
    with job.source.locating():
        if job.stored:
            layouts = tuple(map(as_maze, job.stored)) if wants.mazes else job.stored
        elif wants.codes:
            layouts = from_codes(job.order, wants.codes)
        elif wants.solutions:
            layouts = first_solutions(job.order, job.seed, wants.count)
        elif wants.hints is not None:
            layouts = puzzle_series(job.order, job.seed, wants.count, wants.hints)
        elif wants.graded:
            layouts = graded_series(job.order, job.seed, wants.count, wants.levels)
        else:
            layouts = (_make_one(job),) if wants.count or "json" in job.formats else ()
    return tuple(_shown(job, tiling) for tiling in layouts)


def lay_out(job: Job, layouts: Layout | Sequence[Layout] | None = None) -> Artwork:
    """The job's pages, for these layouts or else for its own."""
    if layouts is None:
        require_within_limits(job)
        layouts = _generated(job)
    layouts = tuple(layouts) if isinstance(layouts, Sequence) else (layouts,)
    with job.source.locating():
        if job.wants.count and not layouts:
            raise ConfigError("there is nothing to lay out", "Give at least one tiling.")
        layouts = tuple(map(as_maze, layouts)) if job.wants.mazes else layouts
        return Artwork(job.product.lay_out(job.product_options, job.setup, layouts), layouts)


def save(job: Job, artwork: Artwork, folder: str | os.PathLike[str] = "outputs") -> list[Path]:
    """Write every format, all or nothing, and give the paths."""
    with job.source.locating():
        planned = [(Path(folder) / f"{job.name}{ending}", write) for ending, write in plan_files(job, artwork)]
        written = write_all(planned, keep=job.inputs)
    clear_leftovers(job.name, written, keep=job.inputs)
    return written


def render(job: Job, folder: str | os.PathLike[str] = "outputs") -> list[Path]:
    """Generate, lay out and save."""
    return save(job, lay_out(job), folder)


def plan_files(job: Job, artwork: Artwork) -> list[tuple[str, Writer]]:
    """What follows the job's name in each file's own, and its writer. Nothing is drawn yet."""
    if job.settings.transparent:
        cleared = (replace(d, pages=tuple(replace(p, transparent=True) for p in d.pages)) for d in artwork.documents)
        artwork = replace(artwork, documents=tuple(cleared))
    with job.source.locating():
        return [file for name in job.formats for file in FORMATS[name](artwork, job.settings)]


def _compared(job: Job) -> Iterator[Layout]:
    for done, poster in enumerate(job.compared):
        progress("making thumbnails", done / len(job.compared))
        yield _generated(poster)[0]


def _make_one(job: Job) -> Layout:
    with job.source.locating():
        return (make_maze if job.wants.mazes else make)(job.order, job.seed)


def _shown(job: Job, layout: Layout) -> Layout:
    return replace(layout, preview=partial(_preview, job.setup.look))


def _preview(look: Look, layout: Layout) -> str:
    from tileart.formats.svg import page_as_svg
    from tileart.products.contact import picture

    longest = max(layout.columns, layout.rows)
    width, height = (_PREVIEW * max(cells / longest, 0.25) for cells in (layout.columns, layout.rows))
    items = picture(layout, Box(0, 0, width, height).inset(3), look)
    return page_as_svg(Page(width, height, tuple(items), look.palette.paper)).split("\n", 1)[1]
