"""A whole maze as one object, for a ball to roll in.

`parts/boards` finds its shape, and one of `processes.py` makes the files for that.
"""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tileart.drawing.pages import Document
from tileart.generators.orders import OneLayout
from tileart.geometry.room import Room
from tileart.geometry.shapes import CellShape
from tileart.geometry.units import show_mm
from tileart.model.grid import Grid
from tileart.model.tiling import Tiling
from tileart.processes.laser.options import SHEET_MARGIN, USUAL_SHEET
from tileart.processes.laser.panels import require_fit, sheet_for
from tileart.products.base import Defaults, Product, Setup
from tileart.products.board.guide import GUIDE_MARGIN
from tileart.products.board.options import CONDITIONS, NO_BRIDGES, BoardOptions
from tileart.runtime.conditions import clash
from tileart.runtime.errors import ConfigError
from tileart.typeset.paper import Paper

if TYPE_CHECKING:
    from tileart.parts.boards import BoardMeasures

MOST_CELLS = 5000
_USUAL_CELLS = 144
_MOST_CELLS_CHOSEN = 3000
"""For a board that has a size. The limit is well above this, since a mask's cells are only estimated."""
_FIRST_GUESS = 0.45
"""A share of the pitch, as the least cell with which planning starts. It gives too many cells on every lattice.
`config/planning.py` then makes the grid coarser until its `overflow` is at most 1."""
_WALL_TO_BALL = 1 / 8
"""A large ball has tall walls, which must be thicker."""
_ROUNDING = 1e-9


def _measures(options: BoardOptions) -> "BoardMeasures":
    from tileart.parts.boards import BoardMeasures

    wall = options.wall_width or max(options.process.usual_wall, _WALL_TO_BALL * options.marble)
    return BoardMeasures(options.marble + options.clearance, wall, max(options.process.rim, wall), options.size)


def lay_out(options: BoardOptions, setup: Setup, layouts: Sequence[Tiling]) -> tuple[Document, ...]:
    """The files and the guide for the board of one maze."""
    from tileart.parts.boards import make_board

    tiling = _only_maze(layouts)
    _require_buildable(options, tiling, setup.paper)
    board = make_board(tiling, _measures(options))
    return tuple(options.process.make(options, options.chosen.options, board, setup.paper))


def _only_maze(layouts: Sequence[Tiling]) -> Tiling:
    """The one layout. A file or a program may bring what a config's conditions would have refused."""
    if len(layouts) > 1:
        because = f"a board is one maze, and there are {len(layouts)}"
        raise clash("product.kind", beside="generator", because=because, remedy="Give it one layout.")
    if layouts[0].weave:
        raise ConfigError(NO_BRIDGES, "Remove `weave`.", setting=("product", "kind"))
    return layouts[0]


def check(options: BoardOptions, setup: Setup) -> None:
    """Refuse a grid that is too fine for the board's size, and a board that is too large for its sheet."""
    stored = [layout for layout in setup.stored if isinstance(layout, Tiling)]
    _require_buildable(options, _only_maze(stored) if stored else setup.spec.grid(), setup.paper)


def _require_buildable(options: BoardOptions, grid: Grid | Tiling, paper: Paper) -> None:
    from tileart.parts.boards import size_of

    cells = int(grid.inside.sum())
    if cells > MOST_CELLS:
        because = f"a board has at most {MOST_CELLS:,} cells, and this has {cells:,}"
        raise clash("product.kind", beside="grid", because=because, remedy="Use fewer columns or rows.")
    if cells < 2:
        raise clash("product.kind", beside="grid", because="a maze takes two cells", remedy="Use a larger grid.")
    measures = _measures(options)
    if overflow(options, grid) > 1:
        least = (math.ceil(length - _ROUNDING) for length in size_of(grid, measures._replace(size=None)))
        because = f"with a ball of {show_mm(options.marble)}, this grid takes {show_mm(*least)}"
        remedy = "Use a larger size or a smaller ball, or state a smaller `grid.columns`."
        raise clash("product.size", beside="product.marble", because=because, remedy=remedy)
    if options.process.is_cut:
        remedy = "Use a smaller `size`, or give the size of a larger sheet as the `page`."
        require_fit(options, *size_of(grid, measures), paper, remedy)


def overflow(options: BoardOptions, grid: Grid | Tiling) -> float:
    """How many times too large for its `size` the board on a grid would be."""
    from tileart.parts.boards import overflow_of

    return overflow_of(grid, _measures(options)) - _ROUNDING


def room(options: BoardOptions, paper: Paper) -> Room:
    """The room for cells within the rim. A board with no size is as large as its grid needs."""
    if not options.size:
        return Room(1, 1)
    measures = _measures(options)
    width, height = (length - 2 * measures.margin + measures.pitch for length in options.size)
    if min(width, height) < 2 * measures.pitch:
        least = 2 * measures.margin + measures.pitch
        because = f"two corridors and a rim for a ball of {show_mm(options.marble)} take {show_mm(least)}"
        raise clash("product.size", beside="product.marble", because=because, remedy="Use a larger size.")
    return Room(width, height, least_cell=_FIRST_GUESS * measures.pitch)


def _defaults(options: BoardOptions, shape: CellShape) -> Defaults:
    cells = _MOST_CELLS_CHOSEN if options.size else _USUAL_CELLS
    if not options.process.is_cut:
        return Defaults("A4", ("stl", "3mf", "pdf"), GUIDE_MARGIN, style="walls", tiles=cells)
    sheet = sheet_for(options, *options.size) if options.size else USUAL_SHEET
    larger = max(sheet[0], USUAL_SHEET[0]), max(sheet[1], USUAL_SHEET[1])
    return Defaults(larger, ("svg", "dxf"), SHEET_MARGIN, style="walls", tiles=cells)


PRODUCT = Product(
    "A whole maze as one object for a ball, to 3D print or cut by laser",
    BoardOptions,
    lay_out,
    _defaults,
    order=lambda options: OneLayout(mazes=True),
    room=room,
    overflow=overflow,
    conditions=CONDITIONS,
    check=check,
)
