"""A plan's first pages: what is to be made, how it will look, and the parts list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from tileart.drawing.colours import BLACK, WHITE, contrast
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import bounding_slices
from tileart.geometry.boxes import Box
from tileart.geometry.paths import Path
from tileart.geometry.spacing import inset_corners
from tileart.geometry.units import INCH, show_mm
from tileart.model.tiling import Tiling
from tileart.parts.cards import Cards
from tileart.parts.outlines import Mould
from tileart.parts.part import Part
from tileart.parts.tiles import TileMeasures
from tileart.products import figure
from tileart.products.plan.laying import Laying
from tileart.products.plan.maps import AssemblyMap
from tileart.products.plan.mould_map import is_regular_mould
from tileart.products.plan.sections import Section
from tileart.runtime.conditions import clash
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
_PALE = 1.25
"""A white joint would not show beside a tile with less contrast than this."""
_MOST_EDGES_NAMED = 2


def summarise(
    tiling: Tiling, parts: Sequence[Part], finished_size: tuple[float, float], measures: TileMeasures
) -> list[str]:
    """Lines that say how large the work is and what it is made of, and then the sizes of any moulds."""
    width, height = finished_size
    size = f"Finished size: {show_mm(width, height)} ({width / INCH:.1f} × {height / INCH:.1f} in)"

    count = int(tiling.inside.sum())
    if tiling.geometry.kind.is_of_polygons:
        tiles = f"{count:,} tiles of {tiling.tileset.name}"
    else:
        rows, columns = tiling.inside[bounding_slices(tiling.inside)].shape
        tiles = f"{columns} columns × {rows} rows of {tiling.tileset.name}: {count:,} tiles of {show_mm(measures.size)}"
    if measures.grout:
        tiles += f", with {show_mm(measures.grout)} joints"
    if spare := sum(part.spare for part in parts):
        tiles += f", and {spare:,} spare"
    moulds = {part.outline.shape.name: part.outline for part in parts if isinstance(part.outline, Mould)}
    return [size, tiles, *map(_describe_mould, moulds.values())]


def _describe_mould(mould: Mould) -> str:
    """A finished tile's size, as somebody would measure it."""
    shape = mould.shape
    corners = inset_corners(replace(shape, waviness=0), mould.inset) * mould.size
    name = shape.name.capitalize()
    edges = sorted({round(length, 1) for length in np.abs(corners - np.roll(corners, 1)).tolist()}, reverse=True)
    if is_regular_mould(shape):
        edge = f"edges of {show_mm(edges[0])}"
        has_flats = len(corners) % 2 == 0 and len(corners) > 4
        return (
            f"{name}: {show_mm(round(mould.cell_width, 1))} across the flats, {edge}"
            if has_flats
            else f"{name}: {edge}"
        )
    overall = f"{name}: {show_mm(round(mould.box.width, 1), round(mould.box.height, 1))} as the parts list shows it"
    if len(edges) > _MOST_EDGES_NAMED or shape.waviness:
        return overall
    return f"{overall}, edges of {' and '.join(map(show_mm, edges))}"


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


def draw_panel(assembly_map: AssemblyMap, sections: Sequence[Section], frame: Frame) -> list[Item]:
    """Draw the tiles as they will look and, when the map takes several pages, which page shows which part."""
    laying = assembly_map.laying
    tiling = laying.tiling
    placed = figure.fit(replace(tiling, maze=None), frame.box, laying.look)
    items: list[Item] = [laying.pictures.place(placed.at, placed.size)]
    if tiling.geometry.kind.is_of_polygons:
        # Tiles from one mould have one colour, so only their joints tell them apart.
        items.append(Shape(laying.outlines(tiling.inside), _joint_on(laying)).place(placed.at, placed.size))
    if len(sections) > 1:
        for number, section in enumerate(sections, start=1):
            box = assembly_map.bounds(section).place(placed.at, placed.size)
            outline = paths.place(assembly_map.outline(section), placed.at, placed.size)
            items += _mark_section(number, box, outline, frame)
    return items


def _joint_on(laying: Laying) -> Paint:
    """A line that shows between these tiles. Its width is in units of the lattice."""
    has_pale_tiles = any(contrast(picture.ground, WHITE) < _PALE for picture in laying.pictures.pictures)
    return Paint("#a0a0a0", 0.012) if has_pale_tiles else Paint(WHITE, 0.03)


def _mark_section(number: int, box: Box, outline: Path, frame: Frame) -> list[Item]:
    """Outline a map's part of the picture, and put its number on a disc in the middle of its box."""
    label = replace(frame.scale.text(str(number), LABEL), at=box.centre, colour=WHITE, align="centre")
    smallest = label.at_size(label.least)
    radius = min(_LARGEST_DISC, box.width / 2.5, box.height / 2.5)
    radius = max(radius, smallest.size / 1.2, smallest.span / 1.6)
    label = label.at_size(1.2 * radius).within(1.7 * radius)
    return [
        # Black within white shows on any picture.
        Shape(outline, Paint(WHITE, radius / 4, "round")),
        Shape(outline, Paint(BLACK, radius / 10, "round")),
        Shape(paths.circle(box.centre, radius), Paint(BLACK)),
        label.translate(down=CAPITAL / 2 * label.size),
    ]
