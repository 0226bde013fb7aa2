"""A board for a laser cutter: a floor, and as many layers of walls as clear the ball.

Every wall of a maze with no loops is joined to the rim, so a layer is one piece. Bolts through the rim line the layers
up, and hold the lid. Each loop leaves an *island* of wall, whose place is scored on the floor.
"""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from tileart.drawing.pages import Document
from tileart.geometry.paths import Point
from tileart.geometry.units import PAPER_SIZES, Size, show_mm
from tileart.processes.laser.panels import cut_panels
from tileart.products.board.guide import GUIDE_MARGIN, guide_pages
from tileart.products.board.lids import cut_lid
from tileart.products.board.options import BoardOptions
from tileart.products.board.processes import HEADROOM, BoardProcess
from tileart.runtime.options import Options
from tileart.typeset.paper import Paper

if TYPE_CHECKING:
    from tileart.drawing.areas import Area
    from tileart.parts.boards import Board
    from tileart.parts.part import Part

_RIM = 7.0
_BOLT_HOLE = 3.2
"""The diameter that an M3 bolt slides in."""
_FOR_NUT = 3.0
_BOLT_LENGTHS_STEP = 5
_LONGEST_SPAN = 160.0
"""A longer side has a bolt in its middle too."""
_NEAREST_BOLTS = 15.0
_START_HOLE = 0.4
_GOAL_HOLE = 0.64
"""Both are shares of the ball's diameter. A tilt of about 24° frees it from the start, and 40° from the goal."""
_GOAL_RING = 0.9


class LayeredOptions(Options):
    """The settings of a board that is cut by laser."""

    thickness: Annotated[Size, Field(ge=1, le=25)] = Field(3.0, description="That of the stock, as measured.")


def make(options: BoardOptions, stock: LayeredOptions, board: "Board", paper: Paper) -> list[Document]:
    """The sheets of layers, any lid and kerf test, and the guide."""
    from tileart.parts.panels import make_panel

    layers = math.ceil((options.marble + HEADROOM) / stock.thickness)
    bolts = _bolt_places(board)
    holes = _discs(bolts, _BOLT_HOLE)
    walls = board.walls.difference(holes)
    top_walls = make_panel("top walls", walls, engraved=board.drawing.difference(holes))
    lower_walls = replace(make_panel("walls", walls), needed=layers - 1)
    parts = [_floor(options, stock, board, holes), lower_walls, top_walls]

    documents = cut_panels(options, parts, paper, options.heading, options.font)
    if options.lid:
        without_second_test = options.model_copy(update={"kerf_test": False})
        documents += cut_lid(without_second_test, board.deck.difference(holes))
    height = (layers + 1) * stock.thickness + (options.lid or 0)
    steps = _steps(options, stock, board, layers, len(bolts), height)
    pages = guide_pages(options, board, Paper(*PAPER_SIZES["A4"], GUIDE_MARGIN), height, steps)
    return [*documents, Document(pages, options.heading, "-guide", only_as=("pdf",))]


def _discs(centres: list[Point], diameter: float) -> "Area":
    import shapely

    return shapely.MultiPoint(centres).buffer(diameter / 2)


def _bolt_places(board: "Board") -> list[Point]:
    """The places in the rim that are nearest to the corners of its box, and to the middles of any long sides."""
    import shapely

    from tileart.drawing.areas import polygons

    middle_of_rim = shapely.union_all([part.exterior for part in polygons(board.deck.buffer(-_RIM / 2))])
    left, top, right, bottom = board.deck.bounds
    targets = [(left, top), (right, top), (right, bottom), (left, bottom)]
    if right - left > _LONGEST_SPAN:
        targets += [((left + right) / 2, y) for y in (top, bottom)]
    if bottom - top > _LONGEST_SPAN:
        targets += [(x, (top + bottom) / 2) for x in (left, right)]
    places: list[Point] = []
    for target in targets:
        x, y = shapely.shortest_line(middle_of_rim, shapely.Point(target)).coords[0]
        if all(math.dist((x, y), other) > _NEAREST_BOLTS for other in places):
            places.append((x, y))
    return places


def _floor(options: BoardOptions, stock: LayeredOptions, board: "Board", bolt_holes: "Area") -> "Part":
    """The floor, with a hole for each cup. The walls' places are scored on it, and so is a ring round the goal."""
    from tileart.parts.panels import make_panel

    ball = options.marble
    # In a wider hole than this, the ball would reach through the floor.
    widest = 2 * math.sqrt(stock.thickness * (ball - stock.thickness)) if stock.thickness < ball / 2 else ball
    goal_hole = min(_GOAL_HOLE * ball, 0.9 * widest)
    start_hole = goal_hole * _START_HOLE / _GOAL_HOLE
    holes = bolt_holes.union(_discs([board.start], start_hole)).union(_discs([board.goal], goal_hole))
    ring = _discs([board.goal], _GOAL_RING * ball)
    return make_panel("floor", board.outline.difference(holes), scored=board.corridors.boundary.union(ring.boundary))


def _steps(
    options: BoardOptions, stock: LayeredOptions, board: "Board", layers: int, bolts: int, height: float
) -> list[str]:
    from tileart.drawing.areas import polygons

    islands = len(polygons(board.walls)) - 1
    walls = "the layer of walls" if layers == 1 else f"the {layers} layers of walls"
    bolt_length = math.ceil((height + _FOR_NUT) / _BOLT_LENGTHS_STEP) * _BOLT_LENGTHS_STEP
    steps = [
        f"Cut the floor and {walls} from stock that is {show_mm(stock.thickness)} thick. Keep each face up.",
        f"Stand {bolts} M3 bolts, {show_mm(bolt_length)} long, in the floor's holes. They line up the layers.",
        f"Glue {walls} to the floor, on its scored lines.",
    ]
    if islands:
        steps.append(f"The maze's loops leave islands of wall, {islands} to a layer. Glue each on its scored outline.")
    if options.lid:
        steps.append("Cut the lid from clear sheet. Its files end in “-lid”. Put the ball in, and bolt the lid on.")
    return steps


PROCESS = BoardProcess("Layers for a laser cutter", LayeredOptions, make, usual_wall=3.0, rim=_RIM, is_cut=True)
