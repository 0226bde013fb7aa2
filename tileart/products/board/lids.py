"""A board's clear lid, which is cut from a sheet of its own."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tileart.drawing.pages import Document
from tileart.processes.laser.options import SHEET_MARGIN
from tileart.processes.laser.panels import cut_panels, sheet_for
from tileart.products.board.options import BoardOptions
from tileart.typeset.paper import Paper

if TYPE_CHECKING:
    from tileart.drawing.areas import Area


def cut_lid(options: BoardOptions, area: "Area") -> list[Document]:
    """The cutting file for a lid that covers this area, and then that of any kerf test."""
    from tileart.parts.panels import make_panel

    lid = make_panel("lid", area)
    box = lid.outline.box
    sheet = Paper(*sheet_for(options, box.width, box.height), SHEET_MARGIN)
    cutting_file, *kerf_test = cut_panels(options, [lid], sheet, options.heading, options.font)
    return [replace(cutting_file, suffix="-lid"), *kerf_test]
