"""Where a home sheet shows its tiles' ids: below the tiles, beside their rows, in a list, or on their backs."""

from dataclasses import replace

from tileart.drawing.colours import BLACK
from tileart.drawing.fonts import Font
from tileart.drawing.pages import LEAST_TYPE, Item, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.shapes import turn, xy
from tileart.parts.imposition import Rows, Sheet
from tileart.parts.labels import LEAST_GAP_FOR_LABELS, fits_below, ids_in_words, label_below, label_below_box
from tileart.parts.part import Cutout
from tileart.processes.backs import BackPlace
from tileart.runtime.errors import about
from tileart.typeset.frames import Frame
from tileart.typeset.lines import shrink_or_wrap
from tileart.typeset.paragraphs import Paragraph
from tileart.typeset.scale import NOTE, SMALL

_MISALIGNMENT = 4.5
"""How far apart a printer may put the two sides of a page, and a little more."""
_LARGEST_ON_BACK = 50.0
_LEAST_FOR_SET_NAME = 12.0
_ARROWHEAD = paths.polygon((0, -0.48), (0.11, -0.3), (-0.11, -0.3))


def below_tiles(sheet: Rows, gap: float, below_last_row: float, font: Font) -> list[Text]:
    """Each tile's id on the waste below it, or nothing if there is no room for one of them."""
    tiles = sheet.cutouts
    if gap < LEAST_GAP_FOR_LABELS or not all(fits_below(tile.part.label, tile.outline, font) for tile in tiles):
        return []
    return [label_below(tile.part.label, tile.outline, min(gap, below_last_row), font) for tile in tiles]


def below_moulds(sheet: Sheet, gap: float, font: Font) -> list[Text]:
    """Each tile's id on the waste below it. Where that is too long, its number is enough beside its shape."""
    labels = (label_below_box((tile.part.id, tile.part.label), tile.outline.box, gap, font) for tile in sheet.cutouts)
    return [label for label in labels if label]


def beside_rows(sheet: Rows, within_margins: Frame) -> list[Text]:
    """Each row's ids, running up the page to the left of it; or nothing if that would cross the margin."""
    key: list[Text] = []
    baseline = min(box.left for box in sheet.boxes) - 1
    for row in _rows_of(sheet):
        first_tile = row[0].outline.box
        length = 0.9 * min(first_tile.height, first_tile.width)
        text = within_margins.scale.text(ids_in_words(row), NOTE)
        text = replace(text, at=(0, first_tile.centre[1]), align="centre", degrees=-90)
        if not all(replace(text, text=word).fits(length) for word in text.text.split()):
            return []
        lines = shrink_or_wrap(text, length)
        key += (line.translate(right=baseline - lines[-1].at[0]) for line in lines)
    return key if all(line.ink.left >= within_margins.box.left for line in key) else []


def listed_by_row(sheet: Rows, sheet_number: int) -> list[Paragraph]:
    """The ids of each row, for a page of their own."""
    rows = enumerate(_rows_of(sheet), start=1)
    return [Paragraph(f"Sheet {sheet_number}, row {number}: {ids_in_words(row)}", SMALL) for number, row in rows]


def _rows_of(sheet: Rows) -> list[list[Cutout]]:
    rows: list[list[Cutout]] = []
    for tile in sheet.cutouts:
        if not rows or tile.outline.box.top > rows[-1][-1].outline.box.centre[1]:
            rows.append([])
        rows[-1].append(tile)
    return rows


def on_back(tile: Cutout, place: BackPlace, set_name: str, font: Font) -> list[Item]:
    """An arrow to the tile's top, its id and the set's name. They keep clear of its edges, which may not line up."""
    width = tile.outline.cell_width
    safe_width = min(max(width - 2 * _MISALIGNMENT, width / 2), _LARGEST_ON_BACK)

    def text(words: str, down: float, size: float) -> Text:
        at = complex(*place.centre) + 1j * down * turn(place.degrees)
        return Text(words, xy(at), size, BLACK, font, "centre", degrees=place.degrees)

    arrow = Shape(paths.place(_ARROWHEAD, place.centre, safe_width, place.degrees), Paint(BLACK))

    size = max(0.3 * safe_width, LEAST_TYPE)
    clear_of_arrow = 0.9 * size - 0.3 * safe_width
    tile_id = text(tile.part.label, max(0.12 * safe_width, clear_of_arrow), size)
    # An id that needs more than the safe part of a small tile is better at risk than missing.
    room = safe_width if tile_id.fits(safe_width) else 0.9 * width
    with about("product", "backs"):
        tile_id = tile_id.within(room, "Use a larger tile_size or shorter ids, or `backs: pattern`.")

    # The set's name is only a reminder, so a small tile does without it.
    name = text(set_name, 0.38 * safe_width, 0.11 * safe_width)
    if safe_width >= _LEAST_FOR_SET_NAME and name.fits(safe_width):
        return [arrow, tile_id, name.within(safe_width)]
    return [arrow, tile_id]
