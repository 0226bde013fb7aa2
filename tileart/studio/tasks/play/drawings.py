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
_TILE_SIZE = 24.0

# These are shares of a cell.
_HANDOUT_WALL = 0.1
_CARD_MARGIN_BY_BORDER = {"open": 0.11, "closed": 0.2, "wrap": 0.28}
"""How far the card under a board reaches past its cells. It holds the frame, or the numbers of wrapped edges."""

_CARD_COLOUR = "#fffdf8"


class DrawnMaze(NamedTuple):
    """A maze's page, with where the maze lies on it and how it was drawn."""

    page: Page
    figure: FittedLayout
    look: Look


class DrawnBoard(NamedTuple):
    """A board's page, with what that covers on the lattice."""

    page: Page
    box: Box


def draw_maze(game: Game, tiling: Tiling) -> DrawnMaze:
    """Draw a maze on a page of its own proportions, with just the room that the marks at its ends need."""
    look = game.job.look
    if isinstance(game.job.options, HandoutOptions):
        look = look.with_medium(is_for_pencil=True, wall_width=_HANDOUT_WALL)
    pictures = _end_pictures(game, tiling)

    extent = figure.extent(tiling)
    scale = _MAZE_SIDE / max(extent.width, extent.height)
    maze_box = Box(0, 0, extent.width * scale, extent.height * scale)
    room_across = room_down = figure.arrow_room(maze_box)
    if pictures:
        share_across, share_down = _mean_way_out(tiling)
        room_across += figure.picture_room(maze_box) * share_across
        room_down += figure.picture_room(maze_box) * share_down
    width = maze_box.width + 2 * (room_across + _MAZE_MARGIN)
    height = maze_box.height + 2 * (room_down + _MAZE_MARGIN)

    fitted = figure.fit(tiling, Box(0, 0, width, height).inset(_MAZE_MARGIN), look, pictures=pictures)
    page = Page(width, height, tuple(figure.draw(fitted, look)), look.palette.paper)
    return DrawnMaze(page, fitted, look.suited_to(tiling))


def _mean_way_out(tiling: Tiling) -> tuple[float, float]:
    """How far, on average, a maze's two ends lead out across and down. Each is from 0 to 1."""
    assert tiling.maze
    across = down = 0.0
    for end in (tiling.maze.start, tiling.maze.finish):
        if end.opening is not None:
            _, way_out = tiling.geometry.door(end.cell, end.opening)
            across += abs(way_out.real)
            down += abs(way_out.imag)
    return across / 2, down / 2


def _end_pictures(game: Game, tiling: Tiling) -> Pair | None:
    """The pictures that the job's product would print at this maze's start and finish."""
    options = game.job.options
    if isinstance(options, HandoutOptions) and options.pairs:
        return options.pairs[game.place % len(options.pairs)]
    if isinstance(options, PosterOptions):
        return options.pair_for(tiling.seed)
    return None


def draw_board(tiling: Tiling, look: Look, with_tiles: bool) -> DrawnBoard:
    """Draw the board of a puzzle's printed kit, on a card of the board's own shape."""
    margin = _CARD_MARGIN_BY_BORDER[tiling.border]
    box = tiling.frame.inset(-margin)
    origin = -box.left * _TILE_SIZE, -box.top * _TILE_SIZE
    outline = placed_outline(tuple(cells_of(tiling.inside)), tiling.lattice, origin, _TILE_SIZE)
    card = Shape(outline, Paint(_CARD_COLOUR, 2 * margin * _TILE_SIZE, "round"))

    cells_box = tiling.frame.place(origin, _TILE_SIZE)
    board = kit_board.board(tiling, look, TypeScale().text(""), cells_box, _TILE_SIZE, with_tiles)
    # The tiles would cover half of the kit's black outline, and the card does its work.
    black_lines = [shape for shape in Inventory(board).shapes if shape.paint.colour == BLACK and shape.paint.width > 0]
    items = [item for item in board if item not in black_lines]
    page = Page(box.width * _TILE_SIZE, box.height * _TILE_SIZE, (card, *items))
    return DrawnBoard(page, box)
