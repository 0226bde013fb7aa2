"""What a home printer and a print shop have in common: their settings, and the artwork on a part."""

from typing import ClassVar

from tileart.drawing.colours import WHITE, Colour
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.boxes import Box
from tileart.parts import labels, tuck_box
from tileart.parts.boxes import BoxDesign
from tileart.parts.outlines import Outline, TileOutline
from tileart.parts.part import Cutout, Part
from tileart.processes.backs import BackOptions
from tileart.processes.base import WorkOrder
from tileart.processes.options import BoxOptions, CornerOptions, GapOptions, LabelOptions
from tileart.typeset.paper import Paper

FOLD_LINE = Paint("#707070", 0.2)
_ROUND_BOX = tuck_box.BLEED + 2
"""The room between a flat box and the page's margin."""


class PrintOptions(CornerOptions, LabelOptions, GapOptions, BackOptions, BoxOptions):
    """The options of a process that prints on paper or card."""

    usual_thickness: ClassVar[float] = 0.35

    def make_box(self, design: BoxDesign) -> list[Part]:
        return tuck_box.tuck_box(design)


def draw_part(options: PrintOptions, order: WorkOrder, cutout: Cutout, bleed: float = 0) -> list[Item]:
    """All that is printed on one part: its face, its recesses, its marks and any label."""
    outline, label = cutout.outline, cutout.part.label
    ground = cutout.part.face.picture.ground
    items = cutout.paint_face(bleed, options.corner_radius)
    for recess in outline.recesses:
        items += _draw_board(recess, options.corner_radius, ground, order.palette.strongest_on(ground))
    items += cutout.draw_marks()
    if options.labels != "face" or not label:
        return items
    if isinstance(outline, TileOutline):
        return [*items, *labels.label_on_patch(label, outline, order.font)]
    return [*items, labels.name_in_middle(label, outline, order.font, order.palette.strongest_on(ground))]


def _draw_board(recess: Outline, radius: float, ground: Colour, ink: Colour) -> list[Item]:
    """Paper is flat, so a recess is printed as a white board with a grid to lay the pieces on."""
    edge = recess.path(0, radius)
    shapes = Shape(edge, Paint(WHITE)), Shape(recess.cell_lines(), Paint(ground, 0.3)), Shape(edge, Paint(ink, 0.5))
    return [shape for shape in shapes if shape.path]


def paper_that_holds(part: Part, paper: Paper) -> Paper | None:
    """The paper either way up, if it then holds this flat box."""
    needed = paper_cut_to(part, paper)
    for width, height in ((paper.width, paper.height), (paper.height, paper.width)):
        if width >= needed.width and height >= needed.height:
            return Paper(width, height, 0)
    return None


def paper_cut_to(part: Part, paper: Paper) -> Paper:
    """A page just large enough for this flat box, within the paper's margin."""
    box = part.outline.box.inset(-paper.margin - _ROUND_BOX)
    return Paper(round(box.width, 3), round(box.height, 3), 0)


def centred_on(paper: Paper, part: Part) -> Cutout:
    """The part in the middle of a page."""
    box = part.outline.box
    place = Box(0, 0, paper.width, paper.height).with_size(box.width, box.height)
    return Cutout(part, part.outline.moved_to((place.left, place.top)))
