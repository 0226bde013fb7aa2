"""Artwork for a print shop: bleed, trim, crop marks and die lines."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tileart.drawing.colours import BLACK
from tileart.drawing.pages import Document, Item, Layer, Page, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.shapes import SQUARE, CellShape
from tileart.geometry.units import POINT, show_mm
from tileart.parts import imposition
from tileart.parts.cutouts import Cutout
from tileart.products.base import Defaults
from tileart.products.sheet.backs import back_of, behind, bled_back
from tileart.products.sheet.options import ShopOptions
from tileart.products.sheet.pieces import printed
from tileart.products.sheet.process import PartSet, Process
from tileart.products.sheet.tuck_box import tuck_box
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.feedback import warn, warn_unused
from tileart.typeset.lines import cut_short, face, shrink_or_wrap
from tileart.typeset.paper import Paper

_MARK = 5.0
_CLEAR_OF_BLEED = 1.0
_SLUG_DEPTH = _CLEAR_OF_BLEED + _MARK + 1.7
"""How far outside the bleed words may reach, which is just short of a single tile's page."""
_CLEAR_OF_ARTWORK = 2.4
_NARROWEST_LABEL = 7.0
_NO_ROOM_FOR_LABELS = (
    "some labels do not fit between the crop marks in type of 6 pt, so they are left out; "
    "use a larger tile_size, or set `labels: none`"
)
_HAIRLINE = 0.25 * POINT
_DIE_COLOUR = "#ff00ff"


def slug(options: ShopOptions) -> float:
    """The room that bleed and marks take outside the trim."""
    return options.bleed + (_CLEAR_OF_BLEED + _MARK + 2 if options.marks else 0)


def unused_page(options: ShopOptions, margin: float | None) -> dict[str, str]:
    """The keys of `page` that no sheet, or no sheet with crop marks, has a use for."""
    reasons = {"bleed": "a sheet's tiles bleed one by one, with process: shop"}
    if options.process == "shop" and margin is not None and margin < slug(options):
        reasons["margin"] = f"the bleed and the crop marks take {show_mm(slug(options))}"
    return reasons


def gap_for_bleed(options: ShopOptions) -> float:
    bleed, gap = options.bleed, options.gap_or(2 * options.bleed)
    if gap < 2 * bleed - 1e-9:
        cause = f"a gap of {show_mm(gap)} has no room for the bleed of the tiles on both sides"
        raise ConfigError(cause, f"Use at least {show_mm(2 * bleed)}, or less bleed.", setting=("product", "gap"))
    return gap


def die_lines(options: ShopOptions, outlines: Iterable[paths.Path]) -> list[Layer]:
    shapes = tuple(Shape(outline, Paint(_DIE_COLOUR, _HAIRLINE)) for outline in outlines)
    # With no marks, the printer has a die of its own unless one is asked for.
    is_wanted = options.die_line != "none" and (
        options.marks or "die_line" in options.model_fields_set or options.corner_radius
    )
    return [Layer(options.die_line, "die", shapes)] if is_wanted else []


def _with_dies_apart(options: ShopOptions, documents: tuple[Document, ...]) -> tuple[Document, ...]:
    """With no marks, all that is on a page gets printed, so each document's die lines move to a PDF of their own."""
    if options.marks:
        return documents
    artworks, dies = [], []
    for document in documents:
        clean_pages, die_pages = [], {}
        for page in document.pages:
            layers = tuple(item for item in page.items if isinstance(item, Layer) and item.role == "die")
            clean_pages.append(replace(page, items=tuple(item for item in page.items if item not in layers)))
            # Pages that one die cuts share its page.
            if outlines := tuple(shape.path for layer in layers for shape in layer.shapes):
                die_pages[outlines] = replace(page, items=layers, background=None, name=None)
        artworks.append(replace(document, pages=tuple(clean_pages)))
        if die_pages:
            dies.append(Document(tuple(die_pages.values()), document.title, f"{document.suffix}-die", only_as="pdf"))
    return *artworks, *dies


def lay_out(options: ShopOptions, paper: Paper, made: PartSet) -> tuple[Document, ...]:
    from tileart.drawing.areas import reframed

    bleed, gap, title, parts = options.bleed, gap_for_bleed(options), options.title or made.name, made.parts
    if options.corner_radius and options.die_line == "none":
        raise ConfigError("rounded corners need a die line", "Remove one of the two.", setting=("product", "die_line"))
    if made.are_tiles:
        parts = tuple(replace(part, picture=reframed(part.picture, bleed, made.size)) for part in parts)
    else:
        made.require_under(0.45, bleed=bleed)
    if options.die_line == "none" and made.shape != SQUARE:
        warn(f"crop marks cannot show where to cut a {made.shape.name}; keep the die line, unless the shop has a die")
    reach = _reach(options, made.shape)
    area = Box(0, 0, paper.width, paper.height).inset(max(paper.margin, slug(options) - bleed + reach))
    sheets, pages = imposition.impose(parts, made.size, gap, area, paper), list[Page]()
    is_ganged = len(imposition.tile_places(parts[0].lattice, made.size, gap, area)) > 1 or not made.are_tiles
    if not is_ganged:
        _warn_of_ganging_settings(options, len(imposition.tile_places(parts[0].lattice, made.size, 2 * bleed, area)))

    def page(sheet: Sequence[Cutout], boxes: list[Box], items: list[Item], heading: str, name: str) -> Page:
        trim = enclosing(boxes)
        if options.marks:
            marks = imposition.marks(
                boxes if imposition.is_in_columns(sheet) else [trim], reach + _CLEAR_OF_BLEED, _MARK
            )
            items.append(Shape(marks, Paint(BLACK, _HAIRLINE)))
        if options.marks and heading and (options.labels != "none" or not made.are_tiles):
            items += _slug_lines(options, made, heading, sheet, trim.inset(-reach))
        items += die_lines(options, (cutout.edge(0, options.corner_radius) for cutout in sheet)) if heading else []
        own = None if options.marks or is_ganged else name
        return Page(
            paper.width, paper.height, tuple(items), trim=(trim, trim.inset(-reach)), cmyk=options.cmyk, name=own
        )

    for number, sheet in enumerate(sheets, start=1):
        size = show_mm(made.size) if made.are_tiles else f"{made.unit}s of {show_mm(made.nominal)}"
        items = [item for cutout in sheet for item in printed(cutout, options, made.palette, bleed)]
        pages.append(
            page(
                sheet,
                [cutout.box for cutout in sheet],
                items,
                f"{size}, {number}/{len(sheets)}",
                sheet[0].part.id,
            )
        )
        # Single tiles share one back, which comes last.
        if options.backs and (is_ganged or number == len(sheets)):
            back = bled_back(options.backs, made.shape, made.palette, bleed, made.size)
            places = [behind(tile, options.duplex, paper) if is_ganged else (tile.middle, 0.0) for tile in sheet]
            grids = [back_of(tile, back, bleed, place) for tile, place in zip(sheet, places, strict=True)]
            boxes = [
                grid.geometry.bounds(grid.cells >= 0)
                .placed(grid.at, grid.size)
                .centred(tile.box.width, tile.box.height)
                for grid, tile in zip(grids, sheet, strict=True)
            ]
            pages.append(
                page(sheet, boxes, [*grids], "", "the back" if any(part.id == "back" for part in parts) else "back")
            )
    return (Document(tuple(pages), title),)


def _warn_of_ganging_settings(options: ShopOptions, most_to_a_page: int) -> None:
    """Name the settings that matter only where tiles share a page. A `gap` that keeps them from that has its effect."""
    why, remedy = "each tile has a page of its own", "Remove it, or give a larger `page`."
    if options.gap is not None and most_to_a_page == 1:
        warn_unused(("product", "gap"), why, remedy)
    if "duplex" in options.model_fields_set:
        warn_unused(("product", "duplex"), why, remedy)


def _slug_lines(options: ShopOptions, made: PartSet, heading: str, sheet: Sequence[Cutout], artwork: Box) -> list[Text]:
    """The job's name above the artwork, and the tiles' ids below it, between the crop marks."""
    in_columns = imposition.is_in_columns(sheet)
    span = sheet[0].box if in_columns else enclosing([cutout.box for cutout in sheet])
    columns: dict[float, list[Cutout]] = {}
    for tile in (cutout for cutout in sheet if not cutout.part.colour):
        columns.setdefault(round((tile.box if in_columns else span).centre[0], 6), []).append(tile)
    style = face(2.3, options.face(), centred=True)
    width = 0.92 * span.width

    if width < _NARROWEST_LABEL:
        warn(_NO_ROOM_FOR_LABELS)
        return []
    title = replace(style, text=" ".join((options.title or made.name).split()))
    with about("product", "title"):
        # The slug is trimmed off, and the start of a long title is enough to tell the job by.
        words = f"{cut_short(title, width - style.size).text}, {heading}"
        labels = [_in_slug(replace(style, text=words, at=(span.centre[0], artwork.top)), width, is_above=True)]
    for x, tiles in columns.items():
        ids = replace(style, text=imposition.ids_in_words(tiles), at=(x, artwork.bottom))
        labels.append(_in_slug(ids, width, is_above=False))
    if not all(labels):
        warn(_NO_ROOM_FOR_LABELS)
    return [line for label in labels for line in label]


def _in_slug(text: Text, width: float, is_above: bool) -> list[Text]:
    """The text wrapped above or below the artwork's edge, which `at` is on; or nothing if the slug is too shallow."""
    lines = shrink_or_wrap(text, width)
    ink = enclosing([line.ink for line in lines])
    clearance = min(_CLEAR_OF_ARTWORK, _SLUG_DEPTH - ink.height)
    if clearance < 0.2:
        return []
    edge = text.at[1]
    top = edge - clearance - ink.height if is_above else edge + clearance
    return [line.moved(down=top - ink.top) for line in lines]


def _reach(options: ShopOptions, shape: CellShape) -> float:
    """How far the bleed reaches outside the trim's box, which is further where a corner points out."""
    return options.bleed * shape.frame.width / shape.width


def one_to_a_page(options: ShopOptions, usual: Defaults, shape: CellShape, size: float) -> Defaults:
    """A page for one tile, which is what a shop's own imposition wants. On a larger page they are ganged."""
    rim = 2 * (slug(options) - options.bleed + _reach(options, shape))
    usual = usual if options.marks else replace(usual, formats=("png", "pdf"))
    return replace(usual, page=(size * shape.box.width + rim, size * shape.box.height + rim), margin=0)


PROCESS = Process(
    ShopOptions,
    lay_out,
    Defaults("A3", ("pdf",), 10),
    only_for_tiles=("backs", "duplex", "marks"),
    box=tuck_box,
    finish=_with_dies_apart,
)
