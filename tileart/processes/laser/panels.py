"""Cutting parts that need nothing of a laser but its beam, as a screen and a board do."""

from collections.abc import Sequence

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pages import Document
from tileart.geometry.boxes import Box
from tileart.geometry.units import show_mm
from tileart.parts.part import Part
from tileart.processes import laser
from tileart.processes.base import WorkOrder
from tileart.processes.laser.options import SHEET_MARGIN, BeamOptions, LaserOptions
from tileart.runtime.conditions import clash
from tileart.styles.palettes import Palette
from tileart.text.options import FontList
from tileart.typeset.paper import Paper
from tileart.typeset.scale import TypeScale

_SPARE = 1.0
"""The room that is left round a panel for the beam, and so that it is sure to fit."""


def cut_panels(
    beam: BeamOptions, parts: Sequence[Part], sheet: Paper, title: str, font: FontList | None
) -> list[Document]:
    """A document of the parts, with no labels, and one for any kerf test. Only that has a use for the font."""
    order = WorkOrder(
        title=title,
        set_name=title,
        parts=tuple(parts),
        paper=sheet,
        scale=TypeScale(font=font if beam.kerf_test else None),
        palette=Palette((WHITE, BLACK)),
    )
    settings = {key: getattr(beam, key) for key in BeamOptions.model_fields}
    return laser.make(LaserOptions().model_copy(update=settings | {"labels": "none"}), order)


def sheet_for(beam: BeamOptions, width: float, height: float) -> tuple[float, float]:
    """The size of the least sheet that holds such a panel within the usual margin."""
    all_round = 2 * (SHEET_MARGIN + _SPARE) + max(beam.kerf)
    return width + all_round, height + all_round


def room_on(beam: BeamOptions, sheet: Paper) -> Box:
    """The largest panel that is sure to fit a sheet."""
    return sheet.area.inset(_SPARE + max(beam.kerf) / 2)


def require_fit(beam: BeamOptions, width: float, height: float, sheet: Paper, remedy: str) -> None:
    """Refuse a panel of this size if the sheet has no room for it."""
    room = sheet.area.inset(max(beam.kerf) / 2)
    if width > room.width or height > room.height:
        because = f"it takes {show_mm(width, height)}, and the sheet has room for {show_mm(room.width, room.height)}"
        raise clash("product.size", beside="page.size", because=because, remedy=remedy)
