"""Trying a choice before it is made: a small picture of the design as it would be, or the reason why it cannot be."""

import math
from contextlib import suppress
from dataclasses import replace

from pydantic import Field

from tileart import pipeline
from tileart.config.job import Job
from tileart.drawing.pages import Page
from tileart.generators.spec import make, make_maze
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.geometry.room import Room
from tileart.model.tiling import Layout
from tileart.products import figure
from tileart.products.children import MAX_SEED
from tileart.runtime.errors import TileartError
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.design.changes import Change, outcome_of
from tileart.studio.tasks.design.rendering import most_telling, png_address
from tileart.studio.tasks.design.switching import member_of
from tileart.studio.tasks.editing.settings import setting, settings_in
from tileart.studio.tasks.jobs import Draft, job_with_spare_seed

_SWATCH = Box(0, 0, 60, 60)
_PIXELS = 300
_SIDES_SHOWN = 220
"""Cells with more sides have more detail, so fewer of them are shown."""
_MOST_CELLS_TRIED = 4000
_SECONDS = 3.0


class Trial(Change):
    seed: int = Field(1, ge=0, le=MAX_SEED)


def _sample(job: Job) -> Layout:
    """A few of the job's tiles. Its own grid is filled too, since that may prove impossible where a few do not."""
    if job.stored:
        return job.stored[0]
    lay = make_maze if job.order.mazes else make
    spec = replace(job.spec, options=job.spec.options.model_copy(update={"time_limit": _SECONDS}), guide=None)
    if spec.generator.puzzles:
        return lay(spec, job.seed)
    plan = spec.plan
    is_tried = job.order.count and math.prod(plan.size(spec.level)) <= _MOST_CELLS_TRIED
    own = lay(spec, job.seed) if is_tried else None
    cells = 4 if plan.scales else _SIDES_SHOWN // LATTICES[plan.lattice].sides
    small = replace(plan, columns=None, rows=None, mask=None, pins=(), hidden=None, room=Room(1, 1, cells=cells))
    with suppress(TileartError):
        return lay(replace(spec, plan=small), job.seed)
    return own or lay(spec, job.seed)


def _swatch(job: Job) -> str:
    """The address of a small picture of the job's tiles, in its style."""
    layout, look = _sample(job), job.look
    items = figure.draw(figure.fit(layout, _SWATCH.inset(4), look, room_for_arrows=False), look, marks=False)
    return png_address(job, Page(_SWATCH.width, _SWATCH.height, tuple(items), look.palette.paper), _PIXELS)


def tried(workspace: Workspace, asked: Trial) -> Json:
    """The picture of a choice. One that does not suit the design ends in the error that it would give."""
    (text, _, _, fault), member = outcome_of(workspace, asked), member_of(asked.setting)
    data = settings_in(text)
    is_beside = fault and fault.setting[:-1] == asked.setting[-2:-1] == ("generator",)
    if fault and is_beside and setting(data, *member, *fault.setting) is None:
        return {"picture": None}  # it only awaits a setting of its own, such as a file
    job = job_with_spare_seed(workspace, Draft(text=text, path=asked.path), asked.seed)
    if asked.setting[0] == "product" and not member:
        return {"picture": png_address(job, most_telling(pipeline.lay_out(job)), _PIXELS)}
    return {"picture": _swatch(job.children[int(member[-1]) if member else 0] if job.children else job)}
