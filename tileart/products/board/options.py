"""The settings of `kind: board`, and when they apply."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, cast

from pydantic import BeforeValidator, Field

from tileart.geometry.units import Size
from tileart.model.situation import Situation
from tileart.parts.walls import TwoSizes
from tileart.processes.laser.options import BeamOptions
from tileart.products.base import ProductOptions
from tileart.products.board.processes import BOARD_PROCESSES, BoardProcess
from tileart.runtime.conditions import Condition, ModelConditions, always, refused, unused
from tileart.runtime.menus import Menu, OptionsWithMenu
from tileart.runtime.options import shown_as, switch
from tileart.tilesets.wang import MEETING_PATHS, use_paths

NO_BRIDGES = "a board has one level, so the ball would take a bridge for a crossroads"
_USUAL_LID = 2.0
_THINNEST_WALL = 0.8
"""Two widths of the usual nozzle."""


def _square_if_one(value: object) -> object:
    """Let `120mm` stand for `120 x 120 mm`."""
    is_pair = isinstance(value, list | tuple) or any(sign in str(value) for sign in "xX×")
    return value if is_pair or value is None else [value, value]


class BoardOptions(BeamOptions, ProductOptions, OptionsWithMenu):
    """The settings of `kind: board`. Those of its process stand beside them."""

    menu = Menu("product", "process", BOARD_PROCESSES, usual="print3d", description="How the board will be made.")

    marble: Annotated[Size, Field(ge=2, le=50)] = Field(6.0, description="The ball's diameter.")
    size: Annotated[
        TwoSizes | None,
        BeforeValidator(_square_if_one),
        shown_as("array", "string", "number", control="pair", parts=["Width", "Height"], unit="mm", lone=True),
    ] = Field(
        None,
        description="The board's [width, height], or one length for both. The grid is then as fine as the ball "
        "allows. Default: the least that the grid needs.",
    )
    lid: Annotated[
        Annotated[Size, Field(ge=0.5, le=10)] | None,
        switch(_USUAL_LID, None),
        BeforeValidator(lambda value: None if str(value) == "0" else value),
        shown_as("number", "string", "boolean", format="length"),
    ] = Field(_USUAL_LID, description="The thickness of the clear sheet that keeps the ball in, or `false` for none.")
    clearance: Annotated[Size, Field(ge=0.2, le=10)] = Field(
        1.0, description="How much wider than the ball a corridor is."
    )
    wall_width: Annotated[Size, Field(ge=_THINNEST_WALL, le=20)] | None = Field(
        None,
        description="The least between two corridors. Default: 1.6 mm printed and 3 cut by laser, or an eighth of a "
        "large ball.",
    )

    conditions: ClassVar[ModelConditions] = (
        unused("page.bleed", when=always, because="a board has no background"),
        unused("style", when=always, because="a board's walls follow from its ball"),
        unused(
            "product.kerf",
            "product.kerf_test",
            "product.layers",
            when=lambda board: not (board.lid or board.process.is_cut),
            because="there is no `lid` to cut",
        ),
        refused(
            "output.formats",
            beside="product.process",
            when=lambda board: board.process.is_cut,
            because="stl and 3mf hold solids, and the process has none",
            remedy="Use `process: print3d`, or another format.",
            only=lambda formats: {"stl", "3mf"} & set(formats),
        ),
    )

    @property
    def process(self) -> BoardProcess[Any]:
        return cast(BoardProcess[Any], self.chosen.entry)

    @property
    def heading(self) -> str:
        return self.title or "Ball maze"


CONDITIONS: Sequence[Condition[[BoardOptions, Situation]]] = (
    refused(
        "product.kind",
        beside="tileset.name",
        when=lambda board, situation: situation.tileset and not situation.tileset.has_meeting_paths,
        because=f"a ball needs {MEETING_PATHS}",
        remedy=lambda board, situation: use_paths(situation.lattice),
    ),
    refused(
        "product.kind",
        beside="generator.weave",
        when=lambda board, situation: situation.weaves,
        because=NO_BRIDGES,
        remedy="Remove `weave`.",
    ),
    refused(
        "product.kind",
        beside="grid.border",
        when=lambda board, situation: situation.wraps,
        because="a ball cannot roll off one side and come back on the other",
        remedy="Use border: open or closed.",
    ),
)
