"""The page that says how to make a board, with a picture that shows the way through."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from tileart.drawing.pages import Item, Page
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.units import show_mm
from tileart.products.board.options import BoardOptions
from tileart.typeset.blocks import Figure, Space
from tileart.typeset.flow import flow
from tileart.typeset.frames import Block, Frame
from tileart.typeset.paper import Paper
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import SMALL, TypeScale
from tileart.typeset.template import Template

if TYPE_CHECKING:
    from tileart.parts.boards import Board

GUIDE_MARGIN = 18.0
_LEAST_PICTURE = 30.0
_MOST_ENLARGED = 1.5
_WALLS = "#2b6777"
_ENGRAVED = "#86b3bd"
_FLOOR = "#f6efe0"
_ROUTE = "#e0a030"
_START = "#3c9a4b"
_GOAL = "#c8372d"
_ROUTE_WIDTH = 0.18
"""As a share of the ball's diameter."""
_KEY = "The ball starts in the small hollow (green) and ends in the deep one (red). Keep it from small children."


def guide_pages(
    options: BoardOptions, board: "Board", paper: Paper, height: float, steps: Sequence[str]
) -> tuple[Page, ...]:
    """The title, the board's size, the steps in order, and the picture."""
    size = show_mm(*(round(length, 1) for length in (board.box.width, board.box.height, height)))
    story: list[Block] = [
        Heading(options.heading, setting=("product", "title")),
        Paragraph(f"{size}, for a ball of {show_mm(options.marble)}"),
        Space(ems=1),
    ]
    for number, step in enumerate(steps, start=1):
        story += [Paragraph(f"{number}. {step}"), Space(ems=0.4)]
    story += [Space(ems=0.6), Paragraph(_KEY, SMALL), Space(ems=1.5)]
    story.append(Figure(partial(_draw_board, board, options.marble), least=_LEAST_PICTURE))
    return flow(Template(paper, TypeScale(font=options.font)), story)


def _draw_board(board: "Board", ball: float, frame: Frame) -> list[Item]:
    """Draw the board from above, with its route and its two cups."""
    from tileart.drawing.areas import as_path, lines_as_path

    shapes = [
        Shape(as_path(board.outline), Paint(_WALLS)),
        Shape(as_path(board.corridors), Paint(_FLOOR)),
        Shape(as_path(board.drawing), Paint(_ENGRAVED)),
        Shape(lines_as_path(board.route), Paint(_ROUTE, _ROUTE_WIDTH * ball, "round")),
        Shape(paths.circle(board.start, ball / 2), Paint(_START)),
        Shape(paths.circle(board.goal, ball / 2), Paint(_GOAL)),
    ]
    box = board.box
    scale = min(frame.width / box.width, frame.height / box.height, _MOST_ENLARGED)
    place = frame.box.with_size(box.width * scale, box.height * scale)
    return [shape.place((place.left, place.top), scale) for shape in shapes if shape.path]
