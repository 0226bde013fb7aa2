"""Solving, counting and picturing a drawing, by way of its config."""

from dataclasses import asdict
from typing import Annotated

import numpy as np
from pydantic import Field

from tileart.config.job import Job
from tileart.drawing.pages import Page
from tileart.formats.svg import page_as_svg
from tileart.generators import puzzles
from tileart.generators.polyomino.options import PolyominoOptions
from tileart.generators.spec import request_for
from tileart.layout_file import packings
from tileart.model.grid import Grid
from tileart.model.packing import Packing
from tileart.solvers.cover.no_packing import NoPacking, Reason
from tileart.studio.tasks.base import STAMP_LENGTH, Json, Workspace
from tileart.studio.tasks.draw.configs import packing_config
from tileart.studio.tasks.draw.drawing import Drawing, Placements, painted_cells
from tileart.studio.tasks.draw.relaxations import allows_an_empty_board, find_relaxations, some_piece_fits
from tileart.studio.tasks.draw.unseen import Solution, first_unseen, mark_of
from tileart.studio.tasks.jobs import Draft, job_of

_CELL_SIZE = 10.0
"""In millimetres."""


class Question(Drawing):
    """A drawing to count or to solve."""

    explain: bool = False
    """Whether a proof that there is no solution comes as the result's `reason`, and not as an error."""


class SolveRequest(Question):
    """A drawing to find another solution of."""

    seen: tuple[Annotated[str, Field(max_length=STAMP_LENGTH)], ...] = Field((), max_length=100_000)
    """The marks of solutions that are not wanted again."""


class SolvedDrawing(Drawing):
    """A drawing with one of its solutions."""

    placements: Placements


def solve(workspace: Workspace, request: SolveRequest) -> Json:
    """Find a solution that has not been seen. It is null once every one has."""
    job, options = _read_drawing(workspace, request)
    grid = _grid_of(job)
    try:
        _require_a_piece_to_fit(grid, options)
        solution = first_unseen(request_for(job.spec, job.seed), options, set(request.seen))
    except NoPacking as proof:
        if not request.explain:
            raise
        return {"reason": _describe_reason(proof.reason, grid, options)}
    return {"solution": _describe_solution(job, solution) if solution else None}


def count(workspace: Workspace, question: Question) -> Json:
    """Count the solutions. Each count is text, because it can pass what JavaScript's numbers hold exactly."""
    job, options = _read_drawing(workspace, question)
    grid = _grid_of(job)
    try:
        _require_a_piece_to_fit(grid, options)
        counts = puzzles.count(job.spec, job.seed)
    except NoPacking as proof:
        if not question.explain:
            raise
        return {"reason": _describe_reason(proof.reason, grid, options)}
    empty_boards = 1 if allows_an_empty_board(grid, options) else 0
    return {name: f"{number - empty_boards:,}" for name, number in asdict(counts).items()}


def picture(workspace: Workspace, drawing: SolvedDrawing) -> Json:
    """Draw a solution again. The browser keeps one without its picture, which would soon fill the storage."""
    job, options = _read_drawing(workspace, drawing)
    kinds = options.kinds(drawing.lattice)
    empty_board = Packing(painted_cells(drawing), (), kinds, options.rules, job.seed, lattice=drawing.lattice)
    # The pieces come from the browser's storage, so they are read as a layout file's would be.
    data = packings.as_data(empty_board)
    data["pieces"] = [placement.model_dump() for placement in drawing.placements]
    return {"picture": _packing_as_svg(job, packings.from_data(data))}


def _read_drawing(workspace: Workspace, drawing: Drawing) -> tuple[Job, PolyominoOptions]:
    """The job of a drawing's config, and its generator's options."""
    job = job_of(workspace, Draft(text=packing_config(drawing)))
    assert isinstance(job.spec.options, PolyominoOptions)
    return job, job.spec.options


def _grid_of(job: Job) -> Grid:
    return request_for(job.spec, job.seed).grid


def _require_a_piece_to_fit(grid: Grid, options: PolyominoOptions) -> None:
    """Raise `NoPacking` if the only solution is the empty board, which the solver would accept."""
    if allows_an_empty_board(grid, options) and not some_piece_fits(grid, options):
        remedy = "Enlarge the region, or add smaller pieces."
        raise NoPacking("no piece fits anywhere in the region", remedy, Reason("nothing_fits"))


def _describe_reason(reason: Reason, grid: Grid, options: PolyominoOptions) -> Json:
    """A reason for the page, with the `relaxations` of the rules that would give a solution."""
    relaxations = find_relaxations(grid, options)
    return {"kind": reason.kind, "cells": reason.cells, "facts": dict(reason.facts), "relaxations": relaxations}


def _describe_solution(job: Job, solution: Solution) -> Json:
    """A solution for the page. `placed` counts its pieces, and `spare` the cells that it leaves empty."""
    packing = solution.packing
    is_spare = packing.inside & (packing.owners < 0)
    return {
        "seed": packing.seed,
        "seeded": solution.is_seeded,
        "mark": mark_of(packing),
        "placements": [asdict(piece) for piece in packing.pieces],
        "placed": len(packing.pieces),
        "spare": int(is_spare.sum()),
        "picture": _packing_as_svg(job, packing),
    }


def _packing_as_svg(job: Job, packing: Packing) -> str:
    """A packing's picture. It is transparent and as large as the whole grid, to lie on the board cell for cell."""
    box = packing.geometry.bounds(np.ones_like(packing.inside))
    shapes = job.look.draw(packing, (0, 0), _CELL_SIZE)
    return page_as_svg(Page(box.width * _CELL_SIZE, box.height * _CELL_SIZE, tuple(shapes), None))
