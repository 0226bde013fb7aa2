"""A maze or a puzzle's board alone on a page, in its config's own style."""

from typing import NamedTuple

from tileart.artwork.end_pictures import Pair
from tileart.drawing.colours import BLACK
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Page
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.arrays import cells_of
from tileart.geometry.boxes import Box
from tileart.geometry.polyforms import placed_outline
from tileart.model.tiling import Tiling
from tileart.products import figure
from tileart.products.figure import FittedLayout
from tileart.products.handout import kit_board
from tileart.products.handout.options import HandoutOptions
from tileart.products.poster.options import PosterOptions
from tileart.studio.tasks.play.games import Game
from tileart.styles.look import Look
from tileart.typeset.scale import TypeScale

# These are in millimetres.
_MAZE_SIDE = 180.0
_MAZE_MARGIN = 4.0
_TILE = 24.0

# These are shares of a cell.
_HANDOUT_WALL = 0.1
_MOUNT = {"open": 0.11, "closed": 0.2, "wrap": 0.28}
"""How far the card under a board reaches past its cells. It holds the frame, or the numbers of wrapped edges."""

_CARD = "#fffdf8"


class DrawnMaze(NamedTuple):
    page: Page
    figure: FittedLayout
    look: Look


def drawn_maze(game: Game, tiling: Tiling) -> DrawnMaze:
    look, pair, own = game.job.look, _end_pictures(game, tiling), figure.extent(tiling)
    if isinstance(game.job.options, HandoutOptions):
        look = look.with_medium(is_for_pencil=True, wall_width=_HANDOUT_WALL)
    scale = _MAZE_SIDE / max(own.width, own.height)
    box = Box(0, 0, own.width * scale, own.height * scale)
    room = figure.arrow_room(box) * (1 + 1j) + (figure.picture_room(box) * _ways_out(tiling) if pair else 0)
    width, height = box.width + 2 * (room.real + _MAZE_MARGIN), box.height + 2 * (room.imag + _MAZE_MARGIN)
    placed = figure.fit(tiling, Box(0, 0, width, height).inset(_MAZE_MARGIN), look, pictures=pair)
    page = Page(width, height, tuple(figure.draw(placed, look)), look.palette.paper)
    return DrawnMaze(page, placed, look.suited_to(tiling))


def _ways_out(tiling: Tiling) -> complex:
    """How far, on average, the maze's two ends lead out across and down."""
    ends = (tiling.maze.start, tiling.maze.finish) if tiling.maze else ()
    ways = [tiling.geometry.door(end.cell, end.opening)[1] for end in ends if end.opening is not None]
    return sum(complex(abs(way.real), abs(way.imag)) for way in ways) / 2


def _end_pictures(game: Game, tiling: Tiling) -> Pair | None:
    options = game.job.options
    if isinstance(options, HandoutOptions) and options.pairs:
        return options.pairs[game.place % len(options.pairs)]
    return options.pair_for(tiling.seed) if isinstance(options, PosterOptions) else None


def drawn_board(tiling: Tiling, look: Look, solved: bool) -> tuple[Page, Box]:
    """The kit's board on a card of its own shape, and what the page covers on the lattice."""
    mount = _MOUNT[tiling.border]
    whole = tiling.frame.inset(-mount)
    at = -whole.left * _TILE, -whole.top * _TILE
    outline = placed_outline(tuple(cells_of(tiling.inside)), tiling.lattice, at, _TILE)
    card = Shape(outline, Paint(_CARD, 2 * mount * _TILE, "round"))
    board = kit_board.board(tiling, look, TypeScale().text(""), tiling.frame.placed(at, _TILE), _TILE, solved)
    outlines = list(filter(_is_outline, Inventory(board).shapes))
    items = [item for item in board if item not in outlines]
    return Page(whole.width * _TILE, whole.height * _TILE, (card, *items)), whole


def _is_outline(shape: Shape) -> bool:
    """The tiles would cover half of the kit's black outline, and the card does its work."""
    return shape.paint.colour == BLACK and shape.paint.width > 0
