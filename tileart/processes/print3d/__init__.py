"""Solids for a 3D printer, and a checklist that says how many to print of each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tileart.drawing.pages import Document, Page
from tileart.geometry.shapes import CENTRE, xy
from tileart.geometry.units import show_mm
from tileart.parts.cards import Cards
from tileart.parts.imposition import common_polygon
from tileart.parts.outlines import RegularPolygon
from tileart.parts.part import Part, as_table
from tileart.parts.trays import TRAY_PLAY
from tileart.processes.base import Process, ProcessDefaults, WorkOrder, require_rims_left, require_small
from tileart.processes.one_tone import warn_of_lost_tones
from tileart.processes.print3d import fittings, marbles
from tileart.processes.print3d.options import CONDITIONS, NO_BRIDGES, Print3dOptions
from tileart.processes.print3d.solids import plain_solid, tile_solid, tray_solid
from tileart.processes.relief import require_floor
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn_unused
from tileart.typeset.blocks import Space
from tileart.typeset.flow import flow
from tileart.typeset.frames import Block
from tileart.typeset.paragraphs import Heading, Paragraph
from tileart.typeset.template import Template

if TYPE_CHECKING:
    from tileart.drawing.areas import Area

_ALIKE = 2e-4
"""The share of a tile by which two patterns may differ and be one."""


def make(options: Print3dOptions, order: WorkOrder) -> list[Document]:
    """A document of the solids and their checklist, and one for any tray."""
    warn_of_lost_tones(order.parts)
    fitted = fittings.with_room_for_fittings(options)
    if tile := common_polygon(order.parts):
        documents = [_regular_tiles(fitted, order, tile)]
    else:
        documents = [_other_parts(options, order)]
    if order.tray:
        tray = tray_solid(fitted, order.tray, order.outline, play=options.clearance_or(TRAY_PLAY))
        documents.append(Document((), order.title, "-tray", solids=(tray,)))
    return documents


def check(options: Print3dOptions, order: WorkOrder) -> None:
    """Refuse lengths and fittings that are too much for the parts."""
    clearance = options.clearance_or(order.play)
    require_small("corner_radius", options.corner_radius, 0.5, order.narrowest)
    require_small("clearance", clearance, 0.25, order.narrowest)
    require_rims_left(clearance, 1, order.parts)
    if tile := common_polygon(order.parts):
        _check_regular_tiles(fittings.with_room_for_fittings(options), tile)


def _check_regular_tiles(options: Print3dOptions, tile: RegularPolygon) -> None:
    require_small("corner_radius", options.corner_radius, 0.5, tile.grow(-options.clearance / 2))
    if options.connectors == "tabs":
        require_small("clearance", options.clearance, 0.02, tile)
        require_small("corner_radius", options.corner_radius, 0.1, tile)
    if options.marble:
        require_small("marble", options.marble, 0.66 if tile.cell.sides == 4 else 0.5, tile)
    if options.connectors == "magnets":
        fittings.magnet_slots(tile, options)  # which refuses magnets that do not fit
    if options.relief == "sunk":
        require_floor(options.depth, options.thickness)


def _other_parts(options: Print3dOptions, order: WorkOrder) -> Document:
    """A solid for each part."""
    options = options.model_copy(update={"clearance": options.clearance_or(order.play)})
    has_patterns = any(part.face.pattern(part.outline.size) for part in order.parts)
    for key in ("relief", "depth"):
        if key in options.model_fields_set and not has_patterns:
            warn_unused(("product", key), "these tiles are plain, with no pattern")
    outline = order.outline
    details = (
        f"{outline.unit.title()}s of {show_mm(outline.nominal_size)}, pieces {show_mm(options.thickness)} thick, "
        f"with {show_mm(options.clearance)} of play"
    )
    solids = tuple(plain_solid(options, part) for part in order.parts)
    return Document(_checklist(order, order.parts, details), order.title, solids=solids)


def _regular_tiles(options: Print3dOptions, order: WorkOrder, tile: RegularPolygon) -> Document:
    """One solid for all the tiles that are alike in some turn, and then any cups and test pieces."""
    groups = _alike_in_grooves(order.parts, tile) if options.marble else _alike_in_pattern(order.parts, tile)
    cups = _cups(options, order, tile) if options.marble else []
    groups += [[cup] for cup in cups]
    solids = [tile_solid(options, group[0], tile) for group in groups]
    solids += fittings.clearance_tests(tile, options)

    listed = [_as_one(group) for group in groups]
    box = tile.grow(-options.clearance / 2).box
    details = f"{sum(part.total for part in listed)} tiles of {show_mm(box.width, box.height, options.thickness)}"
    if options.marble:
        details += f", grooves for a {show_mm(options.marble)} marble"
    else:
        details += f", the pattern {options.relief} by {show_mm(options.depth)}"
    if cups and order.layouts:
        details += ", and a cup for each open end"
    table = as_table([*order.parts, *cups])
    return Document(_checklist(order, listed, details), order.title, solids=tuple(solids), table=table)


def _as_one(group: Sequence[Part]) -> Part:
    """Parts that are printed from one file, as one entry of the checklist."""
    return replace(
        group[0],
        id=" = ".join(part.id for part in group),
        needed=sum(part.needed for part in group),
        spare=sum(part.spare for part in group),
    )


def _alike_in_grooves(parts: Sequence[Part], tile: RegularPolygon) -> list[list[Part]]:
    groups: dict[marbles.Links, list[Part]] = {}
    for part in parts:
        links = marbles.canonical_links(marbles.links_on(part.face), tile.cell.sides)
        groups.setdefault(links, []).append(part)
    return list(groups.values())


def _alike_in_pattern(parts: Sequence[Part], tile: RegularPolygon) -> list[list[Part]]:
    from tileart.drawing.areas import dark_area

    groups: list[tuple[Area, list[Part]]] = []
    for part in parts:
        area = dark_area(part.face.in_one_tone().picture, tile.size)
        for other_area, group in groups:
            if _are_alike(area, other_area, tile):
                group.append(part)
                break
        else:
            groups.append((area, [part]))
    return [group for _, group in groups]


def _are_alike(pattern: "Area", other: "Area", tile: RegularPolygon) -> bool:
    """Whether some turn of the tile makes one pattern the other."""
    from shapely.affinity import rotate

    tolerance = _ALIKE * tile.size**2
    if abs(other.area - pattern.area) >= tolerance:
        return False
    sides = tile.cell.sides
    views = (rotate(pattern, 360 / sides * turns, xy(CENTRE * tile.size)) for turns in range(sides))
    return any(other.symmetric_difference(view.buffer(0)).area < tolerance for view in views)


def _cups(options: Print3dOptions, order: WorkOrder, tile: RegularPolygon) -> list[Part]:
    """The further tiles that a marble needs to come to rest in."""
    if not order.layouts:
        has_dead_ends = any(len(path) == 1 for part in order.parts for path in marbles.links_on(part.face)[:1])
        return [] if has_dead_ends else [marbles.cup_part(tile, ((0,),), 2)]  # for the start and the end
    if any(layout.weave for layout in order.layouts):  # a program may hand over a layout that another job made
        raise ConfigError(NO_BRIDGES, "Remove `weave` or `marble`.", setting=("product", "marble"))
    if options.tray is True and len(order.layouts) == 1:
        return []  # the tray's rim closes every open end
    counts = marbles.cups_for_open_ends(order.layouts)
    return [marbles.cup_part(tile, links, count) for links, count in counts.items()]


def _checklist(order: WorkOrder, parts: Sequence[Part], details: str) -> tuple[Page, ...]:
    """Pages that say how many to print from each file."""
    header: list[Block] = [Heading(order.title, setting=("product", "title")), Paragraph(details), Space(ems=1)]
    as_printed = [part.in_one_tone() for part in parts]
    return flow(Template(order.paper, order.scale, header=header), [Cards(as_printed)])


PROCESS = Process(
    "Solids for a 3D printer",
    Print3dOptions,
    make,
    CONDITIONS,
    check,
    defaults=lambda options, tile: ProcessDefaults(formats=("stl", "pdf")),
    other_formats=("3mf",),
)
