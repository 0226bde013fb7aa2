"""Polyomino sets on paper: for a home printer, for a print shop, and as templates for clay."""

from collections.abc import Sequence
from dataclasses import replace

from tileart.colours import BLACK, WHITE, mix
from tileart.drawing import paths
from tileart.drawing.model import Document, Item, Layer, Page, Paint, Shape, Text
from tileart.drawing.polyominoes import cell_lines
from tileart.errors import about
from tileart.products.base import Setup
from tileart.products.pieces.figure import label
from tileart.products.sheet import ceramic, footer, imposition, shop
from tileart.products.sheet.options import SheetOptions
from tileart.products.sheet.polyominoes.sets import Cutout, Kind, on_sheets, require_under
from tileart.styles.palettes import Palette
from tileart.units import Box, show_mm

_CUT_LINE = Paint(BLACK, 0.2)
_NAME = "Polyominoes"


def title_on_rim(tray: Cutout, options: SheetOptions, colour: str = BLACK) -> Text:
    box, rim = tray.box, tray.kind.rim
    with about("product", "title"):
        title = Text(options.title or "", (0, 0), 0.42 * rim, colour, options.face(), "centre", 0.08)
        title = title.within(box.width - 2 * rim)
    return replace(title, at=(box.centre[0], box.bottom - rim / 2 + 0.36 * title.size))


def name_on_face(piece: Cutout, options: SheetOptions, colour: str = BLACK) -> Text:
    name = Text(piece.kind.name, (0, 0), min(0.3 * piece.size, 6), colour, options.face())
    return label(name, piece.cells, piece.at, piece.size)


def _artwork(cutout: Cutout, options: SheetOptions, palette: Palette, bleed: float) -> list[Item]:
    """A printed tray is flat: a board with the region's grid, to lay the pieces on."""
    colour, radius = cutout.kind.colour, options.corner_radius
    lines, ink = paths.placed(cell_lines(cutout.cells), cutout.at, cutout.size), palette.strongest_on(colour)
    items: list[Item] = [Shape(cutout.edge(-bleed, radius), Paint(colour))]
    if cutout.kind.rim:
        opening = cutout.outline(0, radius)
        items += [Shape(opening, Paint(WHITE)), Shape(lines, Paint(colour, 0.3)), Shape(opening, Paint(ink, 0.5))]
        items += [title_on_rim(cutout, options, ink)] if options.title else []
    else:
        items.append(Shape(lines, Paint(mix(colour, ink, 0.25), 0.25)))
        items += [name_on_face(cutout, options, ink)] if options.labels == "face" else []
    return [item for item in items if not isinstance(item, Shape) or item.path]


def for_home(options: SheetOptions, setup: Setup, kinds: Sequence[Kind]) -> tuple[Document, ...]:
    paper, title = setup.paper, options.title or _NAME
    sheets = on_sheets(kinds, options.size, options.gap_or(4.0), paper.area.less(bottom=footer.HEIGHT + 2), paper)
    pages = []
    for number, sheet in enumerate(sheets, start=1):
        artwork = (item for cutout in sheet for item in _artwork(cutout, options, setup.look.palette, 0))
        cuts = Layer("CUT", "cut", tuple(Shape(cutout.edge(0, options.corner_radius), _CUT_LINE) for cutout in sheet))
        details = f"Cells of {show_mm(options.size)}, sheet {number} of {len(sheets)}"
        pages.append(
            Page(paper.width, paper.height, (*artwork, cuts, *footer.footer(paper.area, title, details, options)))
        )
    return (Document(tuple(pages), title),)


def for_shop(options: SheetOptions, setup: Setup, kinds: Sequence[Kind]) -> tuple[Document, ...]:
    paper, bleed, title = setup.paper, options.bleed, options.title or _NAME
    require_under(0.45, options.size, bleed=bleed)
    area = Box(0, 0, paper.width, paper.height).inset(max(paper.margin, shop.slug(options)))
    sheets, pages = on_sheets(kinds, options.size, shop.gap_for_bleed(options), area, paper), []
    for number, sheet in enumerate(sheets, start=1):
        trim = imposition.around([cutout.box for cutout in sheet])
        items = [item for cutout in sheet for item in _artwork(cutout, options, setup.look.palette, bleed)]
        heading = f"{title}, cells of {show_mm(options.size)}, {number}/{len(sheets)}"
        with about("product", "title"):
            slug = Text(heading, (trim.centre[0], trim.top - bleed - 2.6), 2.3, BLACK, options.face(), "centre")
            items += [shop.crop_marks(options, [trim]), slug.within(0.92 * trim.width)]
        items += shop.die_lines(options, (cutout.edge(0, options.corner_radius) for cutout in sheet))
        pages.append(Page(paper.width, paper.height, tuple(items), trim=(trim, trim.inset(-bleed)), cmyk=options.cmyk))
    return (Document(tuple(pages), title),)


def for_clay(options: SheetOptions, setup: Setup, kinds: Sequence[Kind]) -> tuple[Document, ...]:
    """One template for each kind. The pitch includes the grout, which comes off the piece's outline."""
    require_under(0.25, options.size, grout=options.grout)
    ceramic.note_if_not_enlarged(options)
    paper, title, wet = setup.paper, options.title or _NAME, 1 / (1 - options.shrinkage)
    pitch, counts = (options.size + options.grout) * wet, {kind.name: kind.total for kind in kinds}
    details = f"A cell is {show_mm(options.size * wet)} wet, {show_mm(options.size)} fired"
    details += f", pitch {show_mm(options.size + options.grout)}" * bool(options.grout)
    foot = footer.footer(paper.area, f"{title} · Templates", details, options)
    once, pages = [replace(kind, needed=1, spare=0) for kind in kinds], []
    for sheet in on_sheets(once, pitch, options.gap_or(4.0), paper.area.less(bottom=footer.HEIGHT + 2), paper):
        outlines = [piece.outline(options.grout * wet / 2, options.corner_radius * wet) for piece in sheet]
        items: list[Item] = []
        for piece, outline in zip(sheet, outlines, strict=True):
            words = Text(f"{piece.kind.name} · make {counts[piece.kind.name]}", (0, 0), 3.5, BLACK, options.face())
            items.append(Shape(outline, Paint(mix(piece.kind.colour, WHITE, 0.7))))
            items.append(label(words, piece.cells, piece.at, pitch))
        cuts = Layer("CUT", "cut", tuple(Shape(outline, _CUT_LINE) for outline in outlines))
        pages.append(Page(paper.width, paper.height, (*items, cuts, *foot)))
    return (Document(tuple(pages), title),)
