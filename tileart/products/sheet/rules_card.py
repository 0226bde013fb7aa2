"""The card that goes in a puzzle's box. It is printed on paper, whatever the pieces are made of."""

from dataclasses import replace

from tileart.drawing.pages import Document
from tileart.drawing.pictures import Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.model.packing import Packing
from tileart.model.tiling import Layout, Tiling
from tileart.parts.cut_lines import HAIRLINE
from tileart.processes.base import WorkOrder
from tileart.products.handout.packings import instructions_for
from tileart.products.handout.words import Words
from tileart.typeset.arrangements import ShrinkToFit
from tileart.typeset.blocks import Figure, Space
from tileart.typeset.flow import flow
from tileart.typeset.frames import Block
from tileart.typeset.paper import Paper
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.template import Template

_SMALLEST = 60.0
_LARGEST = 100.0
# These two are shares of the card's side.
_MARGIN = 0.09
_BODY_SIZE = 0.052


def rules_cards(order: WorkOrder, layout: Layout) -> list[Document]:
    """A square card about as large as a part, or nothing if the layout is no puzzle."""
    if isinstance(layout, Packing):
        rules = instructions_for(Words(), layout.rules).replace(". ", ".\n")
    elif layout.puzzle:
        rules = "\n".join(_edge_matching_rules(layout))
    else:
        return []
    part = order.outline.box
    side = min(max(part.width, part.height, _SMALLEST), _LARGEST)
    edge = Shape(paths.rectangle(Box(0, 0, side, side).inset(0.5), 2), HAIRLINE)
    template = Template(
        Paper(side, side, _MARGIN * side),
        replace(order.scale, body=_BODY_SIZE * side),
        footer=[Figure(lambda frame: [edge], height=0)],
    )
    words: list[Block] = [Heading(order.title, setting=("product", "title")), Space(ems=0.6), Paragraph(rules)]
    return [Document(flow(template, [ShrinkToFit(words)]), order.title, "-rules", only_as=("pdf",))]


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
