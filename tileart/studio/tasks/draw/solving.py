"""Solving and counting a drawing, by way of its config."""

import hashlib
from dataclasses import asdict
from typing import Annotated, cast

from pydantic import Field

from tileart import pipeline
from tileart.config.job import Job
from tileart.drawing.pages import Page
from tileart.formats.svg import page_as_svg
from tileart.generators import puzzles
from tileart.model.packing import Packing
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.draw.configs import Drawing, packing_config
from tileart.studio.tasks.jobs import Draft, job_of

_SEEDS_TRIED = 30
_CELL = 10.0


class Search(Drawing):
    seen: tuple[Annotated[str, Field(max_length=16)], ...] = Field((), max_length=1000)
    """The marks of solutions that are not wanted again."""


def _job(workspace: Workspace, drawing: Drawing, seed: int) -> Job:
    return job_of(workspace, Draft(text=packing_config(drawing, seed)))


def _mark(packing: Packing) -> str:
    placed = sorted((piece.name, sorted(piece.cells)) for piece in packing.pieces)
    return hashlib.sha256(repr(placed).encode()).hexdigest()[:16]


def _picture(job: Job, packing: Packing) -> str:
    """The size of the whole grid, and transparent, so that it lies on the board cell for cell."""
    shapes = job.setup.look.draw(packing, (0, 0), _CELL)
    return page_as_svg(Page(packing.columns * _CELL, packing.rows * _CELL, tuple(shapes), None))


def solve(workspace: Workspace, search: Search) -> Json:
    """Another solution comes from another seed, so that the config always gives what the board shows."""
    for seed in range(search.seed, search.seed + _SEEDS_TRIED):
        job = _job(workspace, search, seed)
        packing = cast(Packing, pipeline.generate(job))
        if (mark := _mark(packing)) not in search.seen:
            spare = int((packing.inside & (packing.owners < 0)).sum())
            found = {"seed": seed, "mark": mark, "placed": len(packing.pieces), "spare": spare}
            return {"solution": found | {"picture": _picture(job, packing)}}
    return {"solution": None}


def count(workspace: Workspace, drawing: Drawing) -> Json:
    job = _job(workspace, drawing, drawing.seed)
    # As text, because a count can pass what JavaScript's numbers hold exactly.
    return {name: f"{number:,}" for name, number in asdict(puzzles.count(job.spec, job.seed)).items()}
