"""The words between a print shop's crop marks: the job's name above the artwork, and the tiles' ids below it."""

from dataclasses import replace

from tileart.drawing.pages import Text
from tileart.geometry.boxes import Box, enclosing
from tileart.parts.imposition import Rows, Sheet
from tileart.parts.labels import ids_in_words
from tileart.parts.part import Cutout
from tileart.processes.base import WorkOrder
from tileart.processes.shop.options import SLUG
from tileart.runtime.errors import about
from tileart.runtime.feedback import warn
from tileart.typeset.lines import cut_short, shrink_or_wrap
from tileart.typeset.scale import NOTE

_DEPTH = SLUG - 0.3
"""How far outside the bleed words may reach, which is just short of a single tile's page."""
_USUAL_CLEARANCE = 2.4
_LEAST_CLEARANCE = 0.2
"""Both between the words and the bleed."""
_NARROWEST_LABEL = 7.0
_NO_ROOM = (
    "some labels do not fit between the crop marks in type of 6 pt, so they are left out; "
    "use a larger tile_size, or set `labels: none`"
)


def slug_lines(order: WorkOrder, details: str, sheet: Sheet, bleed_box: Box) -> list[Text]:
    """The lines that fit. If any does not, there is a warning."""
    between_marks = sheet.boxes[0] if sheet.is_in_columns else enclosing(sheet.boxes)
    width = 0.92 * between_marks.width
    if width < _NARROWEST_LABEL:
        warn(_NO_ROOM)
        return []

    def text(words: str, x: float) -> Text:
        return replace(order.scale.text(words, NOTE), at=(x, 0), align="centre")

    with about("product", "title"):
        title = text(" ".join(order.title.split()), between_marks.centre[0])
        # The slug is trimmed off, and the start of a long title is enough to tell the job by.
        short_title = cut_short(title, width - title.size).text
        labels = [_outside(bleed_box, replace(title, text=f"{short_title}, {details}"), width, is_above=True)]
    for x, tiles in _columns(sheet).items():
        labels.append(_outside(bleed_box, text(ids_in_words(tiles), x), width, is_above=False))
    if not all(labels):
        warn(_NO_ROOM)
    return [line for label in labels for line in label]


def _columns(sheet: Sheet) -> dict[float, list[Cutout]]:
    """The tiles between each pair of crop marks, by the x of their middle. Only rows have an order to list them in."""
    if not isinstance(sheet, Rows):
        return {}
    if not sheet.is_in_columns:
        return {enclosing(sheet.boxes).centre[0]: list(sheet.cutouts)}
    columns: dict[float, list[Cutout]] = {}
    for tile in sheet.cutouts:
        columns.setdefault(round(tile.outline.box.centre[0], 6), []).append(tile)
    return columns


def _outside(bleed_box: Box, text: Text, width: float, is_above: bool) -> list[Text]:
    """The text's lines above or below the box, or nothing if the slug is too shallow for them."""
    lines = shrink_or_wrap(text, width)
    ink = enclosing([line.ink for line in lines])
    clearance = min(_USUAL_CLEARANCE, _DEPTH - ink.height)
    if clearance < _LEAST_CLEARANCE:
        return []
    top = bleed_box.top - clearance - ink.height if is_above else bleed_box.bottom + clearance
    return [line.translate(down=top - ink.top) for line in lines]
