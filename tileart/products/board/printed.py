"""A board for a 3D printer: one body, with every hollow open above, so that it needs no supports.

The walls' tops are the *seat* on which the lid lies, and a *lip* stands round that, level with the lid's top.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from tileart.drawing.pages import Document
from tileart.drawing.solids import Cup, Hollow, Pocket, Solid
from tileart.geometry.units import show_mm
from tileart.products.board.guide import guide_pages
from tileart.products.board.lids import cut_lid
from tileart.products.board.options import BoardOptions
from tileart.products.board.processes import HEADROOM, BoardProcess
from tileart.runtime.options import Options
from tileart.typeset.paper import Paper

if TYPE_CHECKING:
    from tileart.parts.boards import Board

_LIP = 1.6
_SEAT = 2.0
"""The least of the rim that the lid lies on."""
_LID_PLAY = 0.2
"""All round the lid."""
_THINNEST_FLOOR = 2.0
_UNDER_CUP = 1.0
_CUP_RADIUS = 0.5
_START_DEPTH = 0.1
_GOAL_DEPTH = 0.18
"""These three are shares of the ball's diameter. A tilt of about 23° frees it from the start, and 40° from the goal."""
_ENGRAVING_DEPTH = 0.6
_CLEAR_OF_LIP = 0.3
_LAYER = 0.2
"""The floor is a whole number of the usual layers, so that the colour can change just there."""


class PrintedOptions(Options):
    """A printed board has no settings of its own."""


def make(options: BoardOptions, _: PrintedOptions, board: "Board", paper: Paper) -> list[Document]:
    """The body with its guide, and any lid."""
    body = _body(options, board)
    pages = guide_pages(options, board, paper, body.height, _steps(options))
    documents = [Document(pages, options.heading, solids=(body,))]
    if options.lid:
        for_laser = cut_lid(options, board.deck.buffer(-_LIP - _LID_PLAY))
        documents += [replace(document, only_as=("svg", "dxf")) for document in for_laser]
    return documents


def _floor_of(options: BoardOptions) -> float:
    least = max(_GOAL_DEPTH * options.marble + _UNDER_CUP, _THINNEST_FLOOR)
    return round(least / _LAYER) * _LAYER


def _body(options: BoardOptions, board: "Board") -> Solid:
    from tileart.drawing.areas import as_path

    ball = options.marble
    floor = _floor_of(options)
    seat = floor + ball + HEADROOM
    top = seat + (options.lid or 0)
    hollows: list[Hollow] = [
        Pocket(as_path(board.corridors), floor),
        Cup(board.start, _CUP_RADIUS * ball, _START_DEPTH * ball, floor),
        Cup(board.goal, _CUP_RADIUS * ball, _GOAL_DEPTH * ball, floor),
        Pocket(as_path(board.drawing), top - _ENGRAVING_DEPTH),
    ]
    if options.lid:
        recess = board.deck.buffer(-_LIP)
        under_lid = board.drawing.intersection(recess.buffer(-_CLEAR_OF_LIP))
        hollows += [Pocket(as_path(recess), seat), Pocket(as_path(under_lid), seat - _ENGRAVING_DEPTH)]
    return Solid("", as_path(board.outline), top, tuple(hollows), second_colour_above=floor)


def _steps(options: BoardOptions) -> list[str]:
    steps = [
        "Print the body flat, as it lies in its file. It needs no supports.",
        f"For walls in a second colour, print the 3MF file, or change the filament at {show_mm(_floor_of(options))}.",
    ]
    if not options.lid:
        return steps
    return [
        *steps,
        f"Cut the lid from clear sheet, {show_mm(options.lid)} thick. Its files end in “-lid”.",
        "Put the ball in, and try the maze. Then fix the lid in its seat with a few spots of glue round the edge.",
    ]


PROCESS = BoardProcess(
    "One body for a 3D printer", PrintedOptions, make, usual_wall=1.6, rim=_LIP + _LID_PLAY + _SEAT, is_cut=False
)
