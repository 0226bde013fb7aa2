"""A star pattern as a pierced screen in one piece, for a laser cutter."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from tileart.drawing.pages import Document
from tileart.geometry.boxes import Box
from tileart.geometry.room import Room
from tileart.geometry.shapes import CellShape
from tileart.geometry.units import Length, show_mm
from tileart.model.tiling import Tiling
from tileart.parts.walls import TwoSizes
from tileart.processes.laser.options import SHEET_MARGIN, USUAL_SHEET, BeamOptions
from tileart.processes.laser.panels import cut_panels, require_fit, room_on, sheet_for
from tileart.products.base import Defaults, Product, ProductOptions, Setup
from tileart.runtime.conditions import ModelConditions, always, clash, refused, unused
from tileart.typeset.paper import Paper

_LEAST_CELL = 36.0
"""A smaller screen has fewer tiles, so that its struts stay strong."""


class ScreenOptions(BeamOptions, ProductOptions):
    """The settings of `kind: screen`."""

    size: TwoSizes | None = Field(
        None, description="The screen's [width, height]. Default: what fits the `page`, which is the sheet of material."
    )
    rim: Annotated[Length, Field(ge=2)] = Field(10.0, description="The width of the solid border.")

    conditions: ClassVar[ModelConditions] = (
        unused("product.font", when=lambda screen: not screen.kerf_test, because="a screen has no words"),
        unused("page.bleed", when=always, because="a screen is cut, not printed"),
        unused(
            *("style.palette", "style.fill", "style.colouring", "style.vary.colour"),
            when=always,
            because="a screen has no colours",
        ),
        unused("style.edge", when=always, because="a screen has a rim"),
        refused(
            "generator.density",
            beside="product.kind",
            when=always,
            because="it leaves tiles out, and a screen must be one piece",
            remedy="Remove it. To change the pattern across the screen, use `style.vary.angle`.",
        ),
    )

    def size_on(self, paper: Paper) -> tuple[float, float]:
        """Its width and height, or those of the largest screen that this sheet holds."""
        room = room_on(self, paper)
        return self.size or (int(room.width), int(room.height))


def lay_out(options: ScreenOptions, setup: Setup, layouts: Sequence[Tiling]) -> tuple[Document, ...]:
    """A sheet for each layout's screen, and any kerf test."""
    from tileart.parts.screens import make_screen
    from tileart.products.edges.outline import outline_to_cut

    width, height = options.size_on(setup.paper)
    parts = (make_screen(tiling, setup.look, outline_to_cut(tiling), width, height, options.rim) for tiling in layouts)
    return tuple(cut_panels(options, [*parts], setup.paper, options.title or "Screen", options.font))


def room(options: ScreenOptions, paper: Paper) -> Room:
    """The room within the rim."""
    width, height = options.size_on(paper)
    if 3 * options.rim > min(width, height):
        because = f"a rim of {show_mm(options.rim)} leaves too little of a screen of {show_mm(width, height)}"
        raise clash("product.rim", beside="product.size", because=because, remedy="Use a narrower rim.")
    window = Box(0, 0, width, height).inset(options.rim)
    return Room(window.width, window.height, least_cell=_LEAST_CELL)


def check(options: ScreenOptions, setup: Setup) -> None:
    """Refuse a style that cannot be pierced, and a screen that is too large for its sheet."""
    if not setup.look.style.abilities.piercing:
        because = "the style's lines would not hold together"
        raise clash("style.name", beside="product.kind", because=because, remedy="Use stars.")
    remedy = "Use a smaller size, or leave `page` out to have a sheet that fits."
    require_fit(options, *options.size_on(setup.paper), setup.paper, remedy)


def _defaults(options: ScreenOptions, shape: CellShape) -> Defaults:
    sheet = sheet_for(options, *options.size) if options.size else USUAL_SHEET
    return Defaults(sheet, ("svg", "dxf"), SHEET_MARGIN)


PRODUCT = Product(
    "A star pattern as a pierced screen, for a laser cutter",
    ScreenOptions,
    lay_out,
    _defaults,
    room=room,
    check=check,
    style="stars",
)
