"""Mazes whose route draws a picture."""

import numpy as np

from tileart.generators.base import Request
from tileart.generators.maze.options import MazeOptions
from tileart.geometry.arrays import Bools, Ints, number_of, occupied
from tileart.geometry.masks import Mask
from tileart.model.grid import Grid
from tileart.model.tiling import End
from tileart.runtime.conditions import clash
from tileart.runtime.feedback import warn
from tileart.runtime.randomness import Rng
from tileart.solvers.picture_route import route_through

_CLEAR = 2.5
"""The cells to keep between the picture and the border, so that the maze goes all round it."""
_LEAST_COVER = 0.7


def picture_on(grid: Grid, hidden: Mask) -> Bools:
    """The cells that the route should take."""
    box, shape = grid.geometry.bounds(grid.geometry.present), hidden.figure
    if not (hidden.drawn and shape.shape == grid.inside.shape):
        pixel = max(shape.shape[1] / max(box.width - 2 * _CLEAR, 2), len(shape) / max(box.height - 2 * _CLEAR, 2))
        rows, columns = occupied(shape)
        blank = min(rows.start, columns.start, len(shape) - rows.stop, shape.shape[1] - columns.stop)
        hidden = Mask(np.pad(shape, max(round(_CLEAR * pixel) - blank, 0)))
    if (picture := hidden.fit_to(grid.geometry)[0] & grid.inside).sum() < 8:
        because = f"next to nothing is left of the picture at {grid.columns} × {grid.rows} cells"
        remedy = "Use more columns, or a bolder picture."
        raise clash("generator.reveal", beside="grid.columns", because=because, remedy=remedy)
    return picture


def with_near_ends(options: MazeOptions, grid: Grid, picture: Bools) -> MazeOptions:
    """The options with automatic ends close to the picture's two extremes, so that the lines to it are short."""
    places = grid.geometry.centres
    border = np.argwhere(grid.rim())
    within, outer = places[picture], places[tuple(border.T)]
    across = within.real / max(np.ptp(within.real), 1) ** 0.5 + 0.5 * within.imag / max(np.ptp(within.imag), 1) ** 0.5
    near = [np.abs(outer - within[extreme(across.round(6))]).round(6).argmin() for extreme in (np.argmin, np.argmax)]
    ends = {key: tuple(border[place].tolist()) for key, place in zip(("start", "finish"), near, strict=True)}
    free = {key: cell for key, cell in ends.items() if getattr(options, key) in ("auto", "anywhere")}
    return options.model_copy(update=free if near[0] != near[1] else {})


def drawing_edges(request: Request, hidden: Mask, ends: tuple[End, End], rng: Rng) -> Ints:
    """The edges of a route that draws the picture, as `respan` takes them."""
    grid, picture = request.grid, picture_on(request.grid, hidden)
    first, last = (number_of(end.cell, grid.columns) for end in ends)
    route = np.array(route_through(grid, picture, first, last, rng, request.deadline))
    if picture.ravel()[route].sum() < _LEAST_COVER * picture.sum():
        warn("parts of the picture are too thin for the route to fill; use more columns, or a bolder picture")
    return np.asarray(16 * route[:-1] + grid.geometry.sides_along(route), dtype=np.int32)
