"""Trying a choice before it is made: a small picture of the design as it would be, or the reason why it cannot be."""

import math
from dataclasses import replace

from pydantic import Field, JsonValue

from tileart import pipeline
from tileart.config.job import Job
from tileart.drawing.pages import Page
from tileart.generators.spec import make, make_maze
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import plane_of
from tileart.geometry.room import Room
from tileart.model.tiling import Layout
from tileart.products import figure
from tileart.products.children import MAX_SEED
from tileart.runtime.errors import Setting, TileartError
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.design.aside import ShortText
from tileart.studio.tasks.design.changes import Change, job_or_fault, outcome_of
from tileart.studio.tasks.design.rendering import front_page, png_url
from tileart.studio.tasks.design.switching import Outcome, child_path_of
from tileart.studio.tasks.editing.settings import settings_in, value_at
from tileart.studio.tasks.jobs import Draft, job_with_spare_seed

# These are in millimetres.
_SWATCH = Box(0, 0, 60, 60)
_SWATCH_MARGIN = 4

_PIXELS = 300
_SIDES_SHOWN = 220
"""How many sides a swatch's cells have between them. Cells with more sides have more detail, so fewer are shown."""
_LEAST_REPEATS_SHOWN = 11
"""A pattern of several shapes shows what it is only when each of them comes about this often."""
_CELLS_SHOWN_WITH_SCALES = 4
"""Each of these is divided into many smaller tiles."""
_MOST_CELLS_TRIED = 4000
_SEARCH_SECONDS = 3.0


class Trial(Change):
    """A change to picture, without making it."""

    seed: int = Field(1, ge=0, le=MAX_SEED)
    """For a config that has none."""


class MenuTrial(Change):
    """A setting, and what its control offers."""

    offers: dict[ShortText, JsonValue] = Field(max_length=100)
    """The value that each offer would give the setting, by its name."""


def find_refusals(workspace: Workspace, trial: MenuTrial) -> Json:
    """Why each offer that would be an error is one. While the config has an error already, none is blamed for it."""
    if not isinstance(job_or_fault(workspace, trial.path, trial.text), Job):
        return {"refusals": {}}
    refusals = {}
    for name, value in trial.offers.items():
        outcome = outcome_of(workspace, trial.model_copy(update={"value": value}))
        result = outcome.fault or job_or_fault(workspace, trial.path, outcome.text)
        if isinstance(result, TileartError) and not _blames_an_unfinished_item(result, trial.setting):
            refusals[name] = result.cause
    return {"refusals": refusals}


def _blames_an_unfinished_item(fault: TileartError, setting: Setting) -> bool:
    """Whether a fault is that of the whole item that holds a setting, which its other keys may yet mend."""
    return len(setting) > 2 and fault.setting == setting[:-1]


def try_choice(workspace: Workspace, trial: Trial) -> Json:
    """The picture of a choice. One that does not suit the design ends in the error that it would give."""
    outcome = outcome_of(workspace, trial)
    if _awaits_a_setting(outcome, trial.setting):
        return {"picture": None}
    job = job_with_spare_seed(workspace, Draft(text=outcome.text, path=trial.path), trial.seed)
    child_path = child_path_of(trial.setting)
    if trial.setting[0] == "product" and not child_path:
        page = front_page(pipeline.lay_out(job))
    else:
        if job.children:
            job = job.children[int(child_path[-1]) if child_path else 0]
        page = _draw_swatch(job)
    return {"picture": png_url(job, page, _PIXELS)}


def _awaits_a_setting(outcome: Outcome, setting: Setting) -> bool:
    """Whether all that is wrong with a method is that a setting of its own, such as its file, is not yet given."""
    fault = outcome.fault
    if not fault:
        return False
    both_are_the_generators = fault.setting[:-1] == setting[-2:-1] == ("generator",)
    if not both_are_the_generators:
        return False
    return value_at(settings_in(outcome.text), *child_path_of(setting), *fault.setting) is None


def _draw_swatch(job: Job) -> Page:
    """A small page of the job's tiles, in its style."""
    look = job.look
    fitted = figure.fit(_sample_layout(job), _SWATCH.inset(_SWATCH_MARGIN), look, room_for_arrows=False)
    items = figure.draw(fitted, look, marks=False)
    return Page(_SWATCH.width, _SWATCH.height, tuple(items), look.palette.paper)


def _sample_layout(job: Job) -> Layout:
    """A layout of a few of the job's tiles, or else the job's whole layout."""
    if job.stored:
        return job.stored[0]
    generate = make_maze if job.order.mazes else make
    options = job.spec.options.model_copy(update={"time_limit": _SEARCH_SECONDS})
    spec = replace(job.spec, options=options, guide=None)
    if spec.generator.puzzles:  # its pieces set its size
        return generate(spec, job.seed)

    # The job's own grid is filled too, since that may prove impossible where a few cells do not.
    plan = spec.plan
    whole_layout = None
    if job.order.count and math.prod(plan.size(spec.level)) <= _MOST_CELLS_TRIED:
        whole_layout = generate(spec, job.seed)

    cell_count = _CELLS_SHOWN_WITH_SCALES if plan.scales else _cells_to_show(plan.lattice)
    square_room = Room(1, 1, cells=cell_count)
    small_plan = replace(plan, columns=None, rows=None, mask=None, pins=(), hidden=None, room=square_room)
    try:
        return generate(replace(spec, plan=small_plan), job.seed)
    except TileartError:
        return whole_layout or generate(spec, job.seed)


def _cells_to_show(lattice_name: str) -> int:
    """About how many cells a swatch has on this lattice."""
    lattice = plane_of(lattice_name)
    cells_in_a_repeat = int(lattice.classes.max()) + 1
    return max(_SIDES_SHOWN // lattice.sides, _LEAST_REPEATS_SHOWN * cells_in_a_repeat)
