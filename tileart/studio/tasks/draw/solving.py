"""Solving, counting and picturing a drawing, by way of its config."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, TypeVar, cast

import numpy as np
from pydantic import Field

from tileart.config.job import Job
from tileart.drawing.pages import Page
from tileart.formats.svg import page_as_svg
from tileart.generators import puzzles
from tileart.generators.polyomino.options import PolyominoOptions
from tileart.generators.spec import request_for
from tileart.layout_file import packings
from tileart.model.packing import Packing
from tileart.solvers.cover.no_packing import NoPacking, Reason, Rule
from tileart.solvers.cover.problem import packing_problem
from tileart.studio.tasks.base import Json, Workspace
from tileart.studio.tasks.draw.configs import packing_config
from tileart.studio.tasks.draw.drawing import Drawing, Placements, inside_of
from tileart.studio.tasks.draw.unseen import first_unseen, mark_of
from tileart.studio.tasks.jobs import Draft, job_of

_CELL = 10.0
_FREEDOMS: tuple[Rule, ...] = ("reflect", "rotate")


class Question(Drawing):
    explain: bool = False
    """Whether a proof that there is no solution comes as the result's `reason`, and not as an error."""


class Search(Question):
    seen: tuple[Annotated[str, Field(max_length=16)], ...] = Field((), max_length=100_000)
    """The marks of solutions that are not wanted again."""


class Solved(Drawing):
    placements: Placements


_Asked = TypeVar("_Asked", bound=Question)


def _explaining(task: Callable[[Workspace, _Asked], Json]) -> Callable[[Workspace, _Asked], Json]:
    def run(workspace: Workspace, question: _Asked) -> Json:
        try:
            return task(workspace, question)
        except NoPacking as proof:
            if not question.explain:
                raise
            return {"reason": asdict(proof.reason)}

    return run


def _job(workspace: Workspace, drawing: Drawing) -> tuple[Job, PolyominoOptions]:
    job = job_of(workspace, Draft(text=packing_config(drawing)))
    return job, cast(PolyominoOptions, job.spec.options)


def _allows_an_empty_board(drawing: Drawing) -> bool:
    return not drawing.exact and all(piece.count is None for piece in drawing.pieces)


def _some_piece_fits(job: Job, options: PolyominoOptions) -> bool:
    grid = request_for(job.spec, job.seed).grid
    rules = options.model_copy(update={"exact": True}).rules
    return bool(packing_problem(grid, options.kinds(grid.lattice), rules).fits.any())


def _refuse_if_nothing_fits(drawing: Drawing, job: Job, options: PolyominoOptions) -> None:
    """The solver would call the empty board a solution."""
    if not _allows_an_empty_board(drawing) or _some_piece_fits(job, options):
        return
    helpful = (rule for rule in _FREEDOMS if _some_piece_fits(job, options.model_copy(update={rule: True})))
    reason = Reason("nothing_fits", helps=next(helpful, None))
    raise NoPacking("no piece fits anywhere in the region", "Enlarge the region, or add smaller pieces.", reason)


def _picture(job: Job, packing: Packing) -> str:
    """The size of the whole grid, and transparent, so that it lies on the board cell for cell."""
    box = packing.geometry.bounds(np.ones_like(packing.inside))
    shapes = job.look.draw(packing, (0, 0), _CELL)
    return page_as_svg(Page(box.width * _CELL, box.height * _CELL, tuple(shapes), None))


@_explaining
def solve(workspace: Workspace, search: Search) -> Json:
    """The solution is null once every one has been seen."""
    job, options = _job(workspace, search)
    _refuse_if_nothing_fits(search, job, options)
    if not (found := first_unseen(request_for(job.spec, job.seed), options, set(search.seen))):
        return {"solution": None}
    packing = found.packing
    return {
        "solution": {
            "seed": packing.seed,
            "seeded": found.is_seeded,
            "mark": mark_of(packing),
            "placements": [asdict(piece) for piece in packing.pieces],
            "placed": len(packing.pieces),
            "spare": int((packing.inside & (packing.owners < 0)).sum()),
            "picture": _picture(job, packing),
        }
    }


@_explaining
def count(workspace: Workspace, question: Question) -> Json:
    job, options = _job(workspace, question)
    _refuse_if_nothing_fits(question, job, options)
    counts, empty_boards = puzzles.count(job.spec, job.seed), int(_allows_an_empty_board(question))
    # As text, because a count can pass what JavaScript's numbers hold exactly.
    return {name: f"{number - empty_boards:,}" for name, number in asdict(counts).items()}


def picture(workspace: Workspace, solved: Solved) -> Json:
    """The browser keeps a solution without its picture, which would soon fill the storage."""
    job, options = _job(workspace, solved)
    empty = Packing(
        inside_of(solved), (), options.kinds(solved.lattice), options.rules, job.seed, lattice=solved.lattice
    )
    pieces = [placement.model_dump() for placement in solved.placements]
    return {"picture": _picture(job, packings.from_data(packings.as_data(empty) | {"pieces": pieces}))}
