"""Artwork for a print shop: bleed, trim, crop marks and die lines."""

from collections.abc import Iterable, Sequence

from tileart.colours import BLACK
from tileart.drawing import paths
from tileart.drawing.model import Document, Item, Layer, Page, Paint, Shape, Text
from tileart.errors import ConfigError, about
from tileart.products.base import Setup
from tileart.products.parts import Part
from tileart.products.sheet import imposition
from tileart.products.sheet.options import SheetOptions
from tileart.units import POINT, Box, show_mm

_MARK = 5.0
_CLEAR_OF_BLEED = 1.0
_HAIRLINE = 0.25 * POINT
_DIE_COLOUR = "#ff00ff"


def slug(options: SheetOptions) -> float:
    """The room that bleed and marks take outside the trim."""
    return options.bleed + _CLEAR_OF_BLEED + _MARK + 2


def gap_for_bleed(options: SheetOptions) -> float:
    bleed, gap = options.bleed, options.gap_or(2 * options.bleed)
    if gap < 2 * bleed - 1e-9:
        cause = f"a gap of {show_mm(gap)} has no room for the bleed of the tiles on both sides"
        raise ConfigError(cause, f"Use at least {show_mm(2 * bleed)}, or less bleed.", setting=("product", "gap"))
    return gap


def crop_marks(options: SheetOptions, boxes: Sequence[Box]) -> Shape:
    return Shape(imposition.marks(boxes, options.bleed + _CLEAR_OF_BLEED, _MARK), Paint(BLACK, _HAIRLINE))


def die_lines(options: SheetOptions, outlines: Iterable[paths.Path]) -> list[Layer]:
    shapes = tuple(Shape(outline, Paint(_DIE_COLOUR, _HAIRLINE)) for outline in outlines)
    return [] if options.die_line == "none" else [Layer(options.die_line, "die", shapes)]


def lay_out(options: SheetOptions, setup: Setup, parts: Sequence[Part]) -> tuple[Document, ...]:
    from tileart.drawing.geometry import reframed

    paper, bleed, gap = setup.paper, options.bleed, gap_for_bleed(options)
    imposition.require_radius_fits(options, options.size)
    if options.corner_radius and options.die_line == "none":
        raise ConfigError("rounded corners need a die line", "Remove one of the two.", setting=("product", "die_line"))
    bled = {part.id: reframed(part.picture, bleed, options.size) for part in parts}
    area = Box(0, 0, paper.width, paper.height).inset(max(paper.margin, slug(options)))
    sheets = imposition.impose(imposition.every_copy(parts), options.size, gap, area, paper)
    pages = []
    for number, sheet in enumerate(sheets, start=1):
        boxes = [box for _, box in sheet]
        trim = imposition.around(boxes)
        items: list[Item] = [bled[part.id].at(box.inset(-bleed)) for part, box in sheet]
        items.append(crop_marks(options, boxes))
        if options.labels == "face":
            items += (item for part, box in sheet for item in imposition.label_on_face(part.id, box, options))
        if options.labels != "none":
            items += _slug_lines(options, setup, sheet, f"{number}/{len(sheets)}")
        items += die_lines(options, (paths.rectangle(box, options.corner_radius) for box in boxes))
        pages.append(Page(paper.width, paper.height, tuple(items), trim=(trim, trim.inset(-bleed)), cmyk=options.cmyk))
    return (Document(tuple(pages), options.title or setup.tileset.name),)


def _slug_lines(options: SheetOptions, setup: Setup, sheet: Sequence[tuple[Part, Box]], folio: str) -> list[Text]:
    """The job's name above the artwork, and each column's ids below it, between the crop marks."""
    trim, first = imposition.around([box for _, box in sheet]), sheet[0][1]
    heading = f"{options.title or setup.tileset.name}, {show_mm(options.size)}, {folio}"
    columns: dict[float, list[str]] = {}
    for part, box in sheet:
        columns.setdefault(box.centre[0], []).append(part.id)
    lines = [(heading, (first.centre[0], trim.top - options.bleed - 2.6))]
    lines += [(", ".join(ids), (x, trim.bottom + options.bleed + 4.3)) for x, ids in columns.items()]
    with about("product", "title"):
        return [Text(words, at, 2.3, BLACK, options.face(), "centre").within(first.width * 0.92) for words, at in lines]
