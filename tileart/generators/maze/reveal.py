"""Mazes whose route draws a picture. The route is laid first, and the rest of the maze is spanned round it."""

from typing import NamedTuple

import numpy as np

from tileart.generators.base import Request
from tileart.generators.maze.ends import AUTOMATIC
from tileart.generators.maze.options import MazeOptions
from tileart.geometry.arrays import Bools, Ints, bounding_slices, number_of
from tileart.geometry.masks import Mask
from tileart.model.grid import Grid
from tileart.model.tiling import End
from tileart.runtime.conditions import clash
from tileart.runtime.feedback import warn
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import DEGREE, dilate, pieces, with_mates
from tileart.solvers.picture_route import route_through

_MARGIN = 2.5
"""The cells to keep between the picture and the border, so that the maze goes all round it."""
_FEWEST_CELLS = 8
_LEAST_COVER = 0.7


class HiddenPicture(NamedTuple):
    """A picture on a grid."""

    cells: Bools
    """Those that the route should take."""
    marks: Bools
    """Those that are shaded for the solver, such as the dot of an i. A route through one would join it to its stem."""


def picture_on(grid: Grid, hidden: Mask, avoids_marks: bool) -> HiddenPicture:
    """The picture, as large as the grid holds it within a margin."""
    is_cell_for_cell = hidden.drawn and hidden.figure.shape == grid.inside.shape
    mask = hidden if is_cell_for_cell else _with_margin(hidden.figure, grid)
    picture = mask.fit_to(grid.geometry).inside & grid.inside
    if picture.sum() < _FEWEST_CELLS:
        because = f"next to nothing is left of the picture at {grid.columns} × {grid.rows} cells"
        remedy = "Use more columns, or a bolder picture."
        raise clash("generator.reveal", beside="grid.columns", because=because, remedy=remedy)
    marks = _marks_in(picture, grid) if avoids_marks and not hidden.drawn else np.zeros_like(picture)
    return HiddenPicture(picture & ~marks, marks)


def _marks_in(picture: Bools, grid: Grid) -> Bools:
    import shapely

    from tileart.geometry.outlines import area_of_cells
    from tileart.geometry.silhouettes import marks_in

    centres = grid.geometry.centres
    return picture & shapely.contains_xy(marks_in(area_of_cells(grid.geometry, picture)), centres.real, centres.imag)


def _with_margin(figure: Bools, grid: Grid) -> Mask:
    """The figure with enough blank pixels round it to keep it off the grid's border."""
    box = grid.geometry.mask_box
    height, width = figure.shape
    pixels_to_a_cell = max(width / max(box.width - 2 * _MARGIN, 2), height / max(box.height - 2 * _MARGIN, 2))
    rows, columns = bounding_slices(figure)
    already_blank = min(rows.start, columns.start, height - rows.stop, width - columns.stop)
    return Mask(np.pad(figure, max(round(_MARGIN * pixels_to_a_cell) - already_blank, 0)))


def with_near_ends(options: MazeOptions, grid: Grid, picture: Bools) -> MazeOptions:
    """The options with automatic ends close to the picture's two extremes, so that the lines to it are short."""
    centres = grid.geometry.centres
    points = centres[picture]
    # The extremes are measured across the picture and a little down it, each in proportion to its size that way.
    across = points.real / max(np.ptp(points.real), 1) ** 0.5
    down = points.imag / max(np.ptp(points.imag), 1) ** 0.5
    slant = (across + 0.5 * down).round(6)

    rim = grid.rim()
    for pin in grid.pins:
        rim[pin.cell] = False
    if not rim.any():
        return options
    nearest = {}
    for key, extreme in (("start", slant.argmin()), ("finish", slant.argmax())):
        place = np.abs(centres[rim] - points[extreme]).round(6).argmin()
        nearest[key] = tuple(np.argwhere(rim)[place].tolist())
    if nearest["start"] == nearest["finish"]:
        return options
    automatic = {key: cell for key, cell in nearest.items() if getattr(options, key) in AUTOMATIC}
    return options.model_copy(update=automatic)


def draw_route(request: Request, hidden: HiddenPicture, passable: Ints, ends: tuple[End, End], rng: Rng) -> Ints:
    """The paths of a route that draws the picture, and crosses only the `passable` sides."""
    grid = request.grid
    picture = hidden.cells
    if hidden.marks.any():
        passable = _round_the_marks(passable, hidden, grid, ends)
    first, last = (number_of(end.cell, grid.columns) for end in ends)
    route = np.array(route_through(grid, passable, picture, first, last, rng, request.deadline))
    # A route cannot take in every small cell among large ones, and need not, so cells count by their sides.
    worth = picture * DEGREE[grid.geometry.real_sides()].astype(int)
    if worth.ravel()[route].sum() < _LEAST_COVER * worth.sum():
        warn("parts of the picture are too thin for the route to fill; use more columns, or a bolder picture")
    onward = np.zeros_like(passable)
    onward.flat[route[:-1]] = 1 << grid.geometry.sides_along(route)
    return with_mates(onward, grid.geometry)


def _round_the_marks(passable: Ints, hidden: HiddenPicture, grid: Grid, ends: tuple[End, End]) -> Ints:
    """The passable sides, less those in the marks and in the gaps round them, if that leaves a way between the ends."""
    near_marks = dilate(hidden.marks, 1, grid.geometry) & ~hidden.cells
    further_off = passable & grid.geometry.exits(grid.inside & ~near_marks)
    piece_of = pieces(further_off, grid)
    start, finish = ends
    return further_off if piece_of[start.cell] == piece_of[finish.cell] else passable
