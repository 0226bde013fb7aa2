"""A plan's first pages: what is to be made, how it will look, and the parts list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import cells_of, occupied
from tileart.geometry.polyforms import placed_outline
from tileart.geometry.units import INCH, show_mm
from tileart.model.tiling import Tiling
from tileart.parts.cards import Cards
from tileart.parts.part import Part
from tileart.products import figure
from tileart.products.plan.maps import Section
from tileart.runtime.conditions import clash
from tileart.styles.look import Look
from tileart.typeset.arrangements import AtFoot, AtHead
from tileart.typeset.blocks import Figure, Space, Together, room_below
from tileart.typeset.flow import NewPage
from tileart.typeset.frames import Block, Drawing, Frame, NoRoom
from tileart.typeset.lines import CAPITAL
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.scale import BODY, HEADING, LABEL
from tileart.typeset.template import Template

_SUMMARY = replace(BODY, shrinks_to=0.75)
_LEAST_PICTURE = 40.0
_LARGEST_DISC = 4.0
"""The radius of the disc that holds a map's number."""
_JOINT = Paint(WHITE, 0.03)
"""Its width is in tiles."""


def summarise(
    tiling: Tiling, parts: Sequence[Part], finished_size: tuple[float, float], tile_size: float, grout: float
) -> list[str]:
    """Two lines that say how large the work is, and what it is made of."""
    width, height = finished_size
    size = f"Finished size: {show_mm(width, height)} ({width / INCH:.1f} × {height / INCH:.1f} in)"

    rows, columns = tiling.inside[occupied(tiling.inside)].shape
    tiles = f"{columns} columns × {rows} rows of {tiling.tileset.name}: "
    tiles += f"{int(tiling.inside.sum()):,} tiles of {show_mm(tile_size)}"
    if grout:
        tiles += f", with {show_mm(grout)} joints"
    if spare := sum(part.spare for part in parts):
        tiles += f", and {spare:,} spare"
    return [size, tiles]


def overview_pages(
    template: Template, title: str, summary: Sequence[str], draw_picture: Drawing, parts: Sequence[Part]
) -> Iterator[Block | NewPage]:
    """The title over the picture. The parts list shares their page if it takes at most half of the room."""
    head = _head(title, summary)
    list_heading: list[Block] = [Heading("Parts list", HEADING), Space(3)]
    shared_list = Together([Space(6), *list_heading, Cards(parts)])
    room = room_under(template, title, summary)

    yield NewPage(template)
    if _fits(shared_list, room.less(top=room.height / 2)):
        yield AtHead(head, below=AtFoot([shared_list], above=Figure(draw_picture)))
    else:
        yield AtHead(head, below=Figure(draw_picture))
        yield NewPage(replace(template, header=list_heading))
        yield Cards(parts)


def _head(title: str, summary: Sequence[str]) -> list[Block]:
    return [Heading(title, setting=("product", "title")), *(Paragraph(line, _SUMMARY) for line in summary), Space(4)]


def room_under(template: Template, title: str, summary: Sequence[str]) -> Frame:
    """The room that the title and the summary leave on the first page. Too little for a picture is refused."""
    room = room_below(template.frame(), _head(title, summary))
    if min(room.width, room.height) < _LEAST_PICTURE:
        because = "the margins and the title leave no room for the plan's picture"
        raise clash("page.margin", beside="page.size", because=because, remedy="Use a smaller margin or a larger page.")
    return room


def _fits(block: Block, frame: Frame) -> bool:
    try:
        block.fit(frame)
    except NoRoom:
        return False
    return True


def draw_panel(tiling: Tiling, look: Look, sections: Sequence[Section], frame: Frame) -> list[Item]:
    """Draw the tiles as they will look and, when the map takes several pages, which page shows which part."""
    placed = figure.fit(replace(tiling, maze=None), frame.box, look)
    items: list[Item] = [look.as_made().suited_to(tiling).grid(tiling, placed.at, placed.size)]
    lattice = tiling.geometry
    if lattice.kind.is_aperiodic:
        # Tiles from one mould have one colour, so only their joints tell them apart.
        for cell in cells_of(tiling.inside):
            joint = lattice.path_at(cell, lattice.shape_at(cell).outline)
            items.append(Shape(joint, _JOINT).placed(placed.at, placed.size))
    if len(sections) > 1:
        for number, section in enumerate(sections, start=1):
            items += _mark_section(number, section, tiling, placed, frame)
    return items


def _mark_section(
    number: int, section: Section, tiling: Tiling, placed: figure.FittedLayout, frame: Frame
) -> list[Item]:
    """Outline a map's part of the picture, and put its number on a disc in the middle."""
    cells = section.cells(tiling)
    box = tiling.geometry.bounds(cells).placed(placed.at, placed.size)
    if tiling.geometry.kind.is_aperiodic:
        outline = paths.rectangle(box.inset(placed.size / 2))
    else:
        outline = placed_outline(tuple(cells_of(cells)), tiling.lattice, placed.at, placed.size)

    label = replace(frame.scale.text(str(number), LABEL), at=box.centre, colour=WHITE, align="centre")
    smallest = label.at_size(label.least)
    radius = min(_LARGEST_DISC, box.width / 2.5, box.height / 2.5)
    radius = max(radius, smallest.size / 1.2, smallest.span / 1.6)
    label = label.at_size(1.2 * radius).within(1.7 * radius)
    return [
        # Black within white shows on any picture.
        Shape(outline, Paint(WHITE, radius / 4)),
        Shape(outline, Paint(BLACK, radius / 10)),
        Shape(paths.circle(box.centre, radius), Paint(BLACK)),
        label.moved(down=CAPITAL / 2 * label.size),
    ]
