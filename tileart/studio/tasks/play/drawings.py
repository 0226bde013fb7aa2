"""A maze or a puzzle's board alone on a page, in its config's own style."""

from dataclasses import replace
from typing import NamedTuple

from tileart.artwork.end_pictures import Pair
from tileart.drawing.colours import BLACK
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Item, Page
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.arrays import cells_of
from tileart.geometry.boxes import Box
from tileart.geometry.polyforms import placed_outline
from tileart.model.lessons import Lesson
from tileart.model.tiling import Tiling
from tileart.products import figure
from tileart.products.figure import FittedLayout
from tileart.products.figure.signs import usual_sign_type
from tileart.products.handout import kit_board, lesson_blocks
from tileart.products.handout.mazes import maze_on_page
from tileart.products.handout.options import HandoutOptions
from tileart.products.handout.timetable import pupil_at
from tileart.products.handout.words import Words
from tileart.products.poster.options import PosterOptions
from tileart.studio.tasks.play.games import Game
from tileart.styles.look import Look
from tileart.text.options import childrens_font
from tileart.typeset.blocks import draw_in
from tileart.typeset.frames import Frame
from tileart.typeset.scale import TypeScale

# These are in millimetres.
_MAZE_SIDE = 180.0
_MAZE_MARGIN = 7.0  # with the room for an arrow, this holds the flag that the page puts at the way out
_TILE_SIZE = 24.0
_LESSON_TYPE = 6.5

_PICTURE_BAND = 1.2
"""Pictures grow with the page that holds them, so they need so much more room than beside the maze alone."""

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
    look, pictures, words = _how_it_is_printed(game, tiling)
    extent = figure.extent(tiling)
    scale = _MAZE_SIDE / max(extent.width, extent.height)
    maze_box = Box(0, 0, extent.width * scale, extent.height * scale)
    room_across = room_down = figure.arrow_room(maze_box)
    if pictures and _opens_upwards_or_downwards(tiling):
        room_down = _PICTURE_BAND * figure.picture_room(maze_box)
    elif pictures:
        room_across = _PICTURE_BAND * figure.picture_room(maze_box)
    box = Box(_MAZE_MARGIN, _MAZE_MARGIN, maze_box.width + 2 * room_across, maze_box.height + 2 * room_down)

    lesson_items: list[Item] = []
    if tiling.maze and tiling.maze.lesson:
        frame = Frame(box, TypeScale(_LESSON_TYPE, childrens_font(), look.palette.text))
        lesson = tiling.maze.lesson
        lesson_items, below = draw_in(frame, lesson_blocks.on_a_screen(lesson, words, frame, _clue_to(lesson, game)))
        box = replace(box, top=below.box.top)
    fitted = figure.fit(tiling, box, look, pictures=pictures)
    items = *lesson_items, *figure.draw(fitted, look, sign_type=replace(usual_sign_type(), letters=words.letters))
    page = Page(box.right + _MAZE_MARGIN, box.bottom + _MAZE_MARGIN, items, look.palette.paper)
    return DrawnMaze(page, fitted, look.suited_to(tiling))


def _opens_upwards_or_downwards(tiling: Tiling) -> bool:
    """Whether a maze's openings, taken together, face more up and down than sideways."""
    ways_out = [tiling.geometry.door(*opening)[1] for opening in figure.openings_of(tiling)]
    return sum(abs(way.imag) - abs(way.real) for way in ways_out) >= 0


def _clue_to(lesson: Lesson, game: Game) -> str:
    options = game.job.options
    if not isinstance(options, HandoutOptions):
        return ""
    return options.clue_to(lesson, pupil_at(options, game.place))


def _how_it_is_printed(game: Game, tiling: Tiling) -> tuple[Look, Pair | None, Words]:
    """The look, the pictures at its ends and the words that the job's product would give this maze."""
    options = game.job.options
    if isinstance(options, HandoutOptions):
        printed = maze_on_page(options, game.job, tiling, game.place)
        return printed.look.with_medium(wall_width=_HANDOUT_WALL), printed.pair, options.words
    return game.job.look, options.pair_for(tiling.seed) if isinstance(options, PosterOptions) else None, Words()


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
