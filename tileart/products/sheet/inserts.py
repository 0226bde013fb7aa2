"""The rules and the solution that go in a puzzle's box. They are printed on paper, whatever the pieces are made of."""

from dataclasses import replace
from functools import partial

from tileart.drawing.pages import Document, Item
from tileart.drawing.pictures import Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.model.packing import Packing
from tileart.model.tiling import Layout, Tiling
from tileart.parts.boxes import Dimensions
from tileart.parts.cut_lines import HAIRLINE
from tileart.processes.base import WorkOrder
from tileart.products import figure
from tileart.products.handout import kit_board
from tileart.products.handout.packings import instructions_for
from tileart.products.handout.words import Words
from tileart.styles.look import Look
from tileart.typeset.arrangements import ShrinkToFit
from tileart.typeset.blocks import Figure, Space
from tileart.typeset.flow import flow
from tileart.typeset.frames import Block, Frame
from tileart.typeset.paper import Paper
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import HEADING, TypeScale
from tileart.typeset.template import Template

_SMALLEST = 42.0
"""A smaller card would not hold the rules in type that can be read. It must then be folded."""
_USUAL_RULES = 60.0
_LARGEST_RULES = 100.0
_LARGEST_SOLUTION = 180.0
"""A home printer can print so much."""
_PLAY = 2.0
# These two are shares of the card's side.
_MARGIN = 0.09
_BODY_SIZE = 0.052


def inserts_for(order: WorkOrder, space: Dimensions, layout: Layout, look: Look) -> list[Document]:
    """Two square cards, or nothing if the layout is no puzzle. `space` is the room in the box."""
    if isinstance(layout, Packing):
        rules = instructions_for(Words(), layout.rules).replace(". ", ".\n")
    elif layout.puzzle:
        rules = "\n".join(_edge_matching_rules(layout))
    else:
        return []
    part = order.outline.box
    room = max(min(space.width, space.length) - _PLAY, _SMALLEST)
    side = min(max(part.width, part.height, _USUAL_RULES), _LARGEST_RULES, room)
    words: list[Block] = [Heading(order.title, setting=("product", "title")), Space(ems=0.6), Paragraph(rules)]
    rules_card = flow(_card(side, replace(order.scale, body=_BODY_SIZE * side)), [ShrinkToFit(words)])

    side = min(room, _LARGEST_SOLUTION)
    story: list[Block] = [Heading("A solution", HEADING, "centre"), Space(ems=1), Figure(partial(_draw, layout, look))]
    solution = flow(_card(side, order.scale), story)
    return [
        Document(rules_card, order.title, "-rules", only_as=("pdf",)),
        Document(solution, order.title, "-solution", only_as=("pdf",)),
    ]


def _card(side: float, scale: TypeScale) -> Template:
    """A square page with a line to cut along."""
    edge = Shape(paths.rectangle(Box(0, 0, side, side).inset(0.5), 2), HAIRLINE)
    return Template(Paper(side, side, _MARGIN * side), scale, footer=[Figure(lambda frame: [edge], height=0)])


def _draw(layout: Layout, look: Look, frame: Frame) -> list[Item]:
    """Draw the solved puzzle, with a line round each tile."""
    if isinstance(layout, Packing):
        return list(figure.draw(figure.fit(layout, frame.box, look), look))
    numbers = frame.scale.text("")
    size = kit_board.largest_size(layout, frame.box, numbers)
    return kit_board.board(layout, look, numbers, frame.box, size, solved=True)


def _edge_matching_rules(tiling: Tiling) -> list[str]:
    """Real tiles have no printed board to lie on, so the rules say what shape they make."""
    rows, columns = tiling.inside.shape
    shape = f"in {rows} rows of {columns}" if tiling.inside.all() else "to fill the tray"
    rules = [f"Lay {int(tiling.inside.sum())} tiles {shape}, so that all touching edges match."]
    if tiling.tileset.turning.all():
        rules.append("You may turn the tiles.")
    if tiling.border == "closed":
        rules.append("Only plain edges may face outwards.")
    if tiling.border == "wrap":
        rules.append("Opposite outer edges must match too, as if they touched.")
    return rules
