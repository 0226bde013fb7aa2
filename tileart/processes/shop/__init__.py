"""Artwork for a print shop: bleed, trim, crop marks and die lines.

By default each tile has a page of its own, which is what a shop's own imposition wants. On a larger page they are
*ganged*.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tileart.drawing.colours import BLACK
from tileart.drawing.inventory import Inventory
from tileart.drawing.pages import Document, Item, Layer, Page
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.shapes import SQUARE
from tileart.geometry.units import POINT, show_mm
from tileart.parts import tuck_box
from tileart.parts.cut_lines import crop_marks
from tileart.parts.imposition import Rows, Sheet, common_polygon, impose, require_room, tile_places
from tileart.parts.labels import require_room_on_faces
from tileart.parts.outlines import RegularPolygon
from tileart.parts.part import Cutout, Part
from tileart.processes import printing
from tileart.processes.backs import BackPlace, behind, draw_back, outline_at
from tileart.processes.base import Process, ProcessDefaults, WorkOrder, require_small
from tileart.processes.shop.options import CONDITIONS, MARK_LENGTH, MARK_OFFSET, USUAL_DIE, ShopOptions
from tileart.processes.shop.slug import slug_lines
from tileart.runtime.feedback import warn, warn_unused
from tileart.typeset.blocks import Figure
from tileart.typeset.flow import NewPage, flow
from tileart.typeset.frames import Block, Frame
from tileart.typeset.paper import Paper
from tileart.typeset.template import Template

_MARK = Paint(BLACK, 0.25 * POINT)
_DIE = Paint("#ff00ff", 0.25 * POINT)


def make(options: ShopOptions, order: WorkOrder) -> list[Document]:
    """A document of the parts, and one each for any tray and box."""
    documents = [_sheets_of_parts(options, order)]
    if order.tray:
        documents.append(_tray(options, order, order.tray))
    if order.box:
        documents.append(_box(options, order))
    return documents if options.marks else _with_dies_apart(documents)


def check(options: ShopOptions, order: WorkOrder) -> None:
    """Refuse what does not fit the parts or the page, and warn of settings that the page leaves idle."""
    outline = order.outline
    tile = common_polygon(order.parts)
    require_small("corner_radius", options.corner_radius, 0.5, order.narrowest)
    if not tile:
        # More would close up the hollows of the outline.
        require_small("bleed", options.bleed, 0.45, outline)
    require_room(order.parts, _gap(options), _room_for_parts(options, order), order.paper)
    if options.labels == "face":
        require_room_on_faces(order.parts, order.font)

    if options.die_line == "none" and outline.cell != SQUARE:
        warn(f"crop marks cannot show where to cut a {outline.cell.name}; keep the die line, unless the shop has a die")
    if not _is_ganged(options, order):
        why, remedy = "each tile has a page of its own", "Remove it, or give a larger `page`."
        # A gap that keeps the tiles from sharing a page has its effect.
        if options.gap is not None and not _is_ganged(options.model_copy(update={"gap": None}), order):
            warn_unused(("product", "gap"), why, remedy)
        if "duplex" in options.model_fields_set:
            warn_unused(("product", "duplex"), why, remedy)


def defaults(options: ShopOptions, tile: RegularPolygon | None) -> ProcessDefaults:
    """For regular tiles, a page that holds just one."""
    if not tile:
        return ProcessDefaults("A3")
    surround = options.slug + tile.corner_reach(options.bleed)
    page = tile.size * tile.cell.box.width + 2 * surround, tile.size * tile.cell.box.height + 2 * surround
    return ProcessDefaults(page, margin=0, formats=("pdf",) if options.marks else ("png", "pdf"))


def _gap(options: ShopOptions) -> float:
    return options.gap_or(2 * options.bleed)


def _room_for_parts(options: ShopOptions, order: WorkOrder) -> Box:
    paper = order.paper
    surround = options.slug + order.outline.corner_reach(options.bleed)
    return Box(0, 0, paper.width, paper.height).inset(max(paper.margin, surround))


def _is_ganged(options: ShopOptions, order: WorkOrder) -> bool:
    """Whether several parts may share a page."""
    tile = common_polygon(order.parts)
    return not tile or len(tile_places(tile.lattice, tile.size, _gap(options), _room_for_parts(options, order))) > 1


def _sheets_of_parts(options: ShopOptions, order: WorkOrder) -> Document:
    """Each sheet, followed by its back. Tiles that are not ganged share one back, which comes last."""
    sheets = impose(order.parts, _gap(options), _room_for_parts(options, order), order.paper)
    is_ganged = _is_ganged(options, order)
    # An online printer takes one image for each card, and knows it by its file's name.
    names_pages = not options.marks and not is_ganged
    back_name = "the back" if any(part.id == "back" for part in order.parts) else "back"

    story: list[Block | NewPage] = []
    for number, sheet in enumerate(sheets, start=1):
        front = _template(options, order, sheet.boxes, sheet.cutouts[0].part.id if names_pages else None)
        story += [NewPage(front), Figure(partial(_draw_front, options, order, sheet, f"{number}/{len(sheets)}"))]
        if isinstance(sheet, Rows) and options.backs and (is_ganged or number == len(sheets)):
            tiles = [cutout.outline for cutout in sheet.cutouts]
            if is_ganged:
                places = [behind(tile, options.duplex, order.paper) for tile in tiles]
            else:
                places = [BackPlace(tiles[0].middle, 0.0)]
            boxes = [outline_at(place, tiles[0]).box for place in places]
            back = _template(options, order, boxes, back_name if names_pages else None)
            story += [NewPage(back), Figure(partial(_draw_backs, options, order, sheet, places))]
    return Document(flow(Template(order.paper), story), order.title)


def _template(options: ShopOptions, order: WorkOrder, boxes: Sequence[Box], name: str | None) -> Template:
    """The template for a page that is trimmed to these boxes."""
    trim = enclosing(boxes)
    return Template(order.paper, trim=(trim, _bleed_box(options, order, trim)), cmyk=options.cmyk, name=name)


def _bleed_box(options: ShopOptions, order: WorkOrder, trim: Box) -> Box:
    return trim.inset(-order.outline.corner_reach(options.bleed))


def _draw_front(options: ShopOptions, order: WorkOrder, sheet: Sheet, folio: str, frame: Frame) -> list[Item]:
    items = [item for cutout in sheet.cutouts for item in printing.draw_part(options, order, cutout, options.bleed)]
    items += _crop_marks(options, order, sheet, sheet.boxes)

    size = show_mm(order.outline.nominal_size)
    bleed_box = _bleed_box(options, order, enclosing(sheet.boxes))
    if not isinstance(sheet, Rows):
        items += slug_lines(order, f"{order.outline.unit}s of {size}, {folio}", sheet, bleed_box)
    elif options.marks and options.labels != "none":
        items += slug_lines(order, f"{size}, {folio}", sheet, bleed_box)

    if options.has_die_lines:
        dies = (Shape(cutout.outline.path(0, options.corner_radius), _DIE) for cutout in sheet.cutouts)
        items.append(Layer(options.die_line, "die", tuple(dies)))
    return items


def _draw_backs(
    options: ShopOptions, order: WorkOrder, sheet: Rows, places: Sequence[BackPlace], frame: Frame
) -> list[Item]:
    tile = sheet.cutouts[0].outline
    backs = [draw_back(options.backs, tile, order.palette, options.bleed, place) for place in places]
    boxes = [outline_at(place, tile).box for place in places]
    return [*backs, *_crop_marks(options, order, sheet, boxes)]


def _crop_marks(options: ShopOptions, order: WorkOrder, sheet: Sheet, boxes: Sequence[Box]) -> list[Shape]:
    """Marks for each cut that a guillotine can make: round every box if they are in columns, or else round them all."""
    if not options.marks:
        return []
    trims = boxes if sheet.is_in_columns else [enclosing(boxes)]
    offset = order.outline.corner_reach(options.bleed) + MARK_OFFSET
    return [Shape(crop_marks(trims, offset, MARK_LENGTH), _MARK)]


def _tray(options: ShopOptions, order: WorkOrder, tray: Part) -> Document:
    """The tray on a page that is cut to it. It has crop marks and a die line, whatever the tiles have."""
    # The bleed's corners reach further than the bleed, and nesting rounds sizes up.
    spare = 3 * options.bleed + 6
    page = tray.outline.box.inset(-(options.bleed + options.slug + spare))
    tray_order = replace(order.only(tray), paper=Paper(page.width, page.height, 0))
    plain = options.model_copy(update={"gap": None, "marks": True, "die_line": USUAL_DIE})
    return replace(_sheets_of_parts(plain, tray_order), suffix="-tray")


def _box(options: ShopOptions, order: WorkOrder) -> Document:
    """Each flat box in the middle of a page of its own."""
    story: list[Block | NewPage] = []
    for part in order.box:
        paper = printing.paper_that_holds(part, order.paper) or printing.paper_cut_to(part, order.paper)
        box = printing.centred_on(paper, part)
        story += [NewPage(Template(paper, cmyk=options.cmyk)), Figure(partial(_draw_box, box))]
    return Document(flow(Template(order.paper), story), order.title, "-box")


def _draw_box(box: Cutout, frame: Frame) -> list[Item]:
    """A die's maker tells folds from cuts by the names of their spot colours."""
    creases = Layer("Crease", "die", (Shape(box.folds, printing.FOLD_LINE),))
    cuts = Layer(USUAL_DIE, "die", (Shape(box.outline.path(), replace(_DIE, width=0.2)),))
    return [*box.paint_face(tuck_box.BLEED), *box.draw_marks(), creases, cuts]


def _with_dies_apart(documents: Sequence[Document]) -> list[Document]:
    """With no marks, all that is on a page gets printed, so each document's die lines move to a PDF of their own."""
    artworks = []
    dies = []
    for document in documents:
        clean_pages = []
        die_pages: dict[object, Page] = {}
        for page in document.pages:
            layers = tuple(layer for layer in Inventory(page.items).layers if layer.role == "die")
            clean_pages.append(replace(page, items=tuple(item for item in page.items if item not in layers)))
            # Pages that one die cuts share its page.
            if outlines := tuple(shape.path for layer in layers for shape in layer.shapes):
                die_pages[outlines] = replace(page, items=layers, background=None, name=None)
        artworks.append(replace(document, pages=tuple(clean_pages)))
        if die_pages:
            dies.append(Document(tuple(die_pages.values()), document.title, f"{document.suffix}-die", only_as=("pdf",)))
    return artworks + dies


PROCESS = Process(
    "Artwork for a print shop, with bleed and die lines",
    ShopOptions,
    make,
    CONDITIONS,
    check,
    defaults,
)
