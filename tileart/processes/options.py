"""Settings that several processes have. A process builds its options model from those that it heeds."""

import re
from abc import abstractmethod
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field

from tileart.geometry.lattices import LATTICES
from tileart.geometry.units import Length, Size
from tileart.model.situation import Situation
from tileart.parts.boxes import BoxDesign
from tileart.parts.outlines import Outline
from tileart.parts.part import Part
from tileart.runtime.conditions import Condition, ModelConditions, always, unused
from tileart.runtime.options import Options, pick, shown_as, switch

THICKNESS = "A solid's height without its pattern; for a box, that of the stock (3 mm, or 0.35 for card)."


class GapOptions(Options):
    """The options of a process that sets parts side by side on sheets."""

    gap: Length | None = Field(None, description="The space between tiles on the sheet. With 0 they share cut lines.")

    def gap_or(self, usual: float) -> float:
        return usual if self.gap is None else self.gap


class LabelOptions(Options):
    """The options of a process that can write each part's id."""

    labels: Annotated[
        str,
        AfterValidator(lambda word: pick(word, ("beside", "face", "none"), "place for labels")),
        switch("beside", "none"),
        shown_as("string", "boolean", examples=["beside", "face", "none"], control="menu"),
    ] = Field("beside", description="Each tile's id: `beside` it on the waste, on its `face`, or `none`.")


class CornerOptions(Options):
    """The options of a process that can round corners."""

    corner_radius: Length = Field(0.0, description="Rounds the tiles' corners.")


class ClearanceOptions(Options):
    """The options of a process whose parts must fit into one another."""

    clearance: Length = Field(
        0.0,
        description="The play between neighbours. Each tile is this much under `tile_size`. "
        "Polyominoes have 0.3 mm by default, also between them and their tray.",
    )

    def clearance_or(self, usual: float) -> float:
        return self.clearance if "clearance" in self.model_fields_set else usual


def _read_columns_and_rows(value: object) -> object:
    """Let `4 x 3` stand for [4, 3]."""
    match = re.fullmatch(r"(\d{1,4})\s*[x×]\s*(\d{1,4})", str(value).strip())
    return match.groups() if match else value


_Count = Annotated[int, Field(ge=1, le=200)]
_TraySize = Annotated[
    tuple[_Count, _Count] | bool,
    BeforeValidator(_read_columns_and_rows),
    shown_as("boolean", "array", "string", between=" × ", placeholder="or 4 × 3"),
]


class TrayOptions(Options):
    """The options of a process that can make a tray."""

    tray: _TraySize = Field(
        False, description="Add a tray for the tiles: `true`, or its [columns, rows]. Polyominoes always have one."
    )

    @property
    def has_stated_tray(self) -> bool:
        """Whether the tray's size is known without a layout."""
        return isinstance(self.tray, tuple)

    def tab_reach(self, outline: Outline) -> float:
        """How far any tabs stand out from this outline. A box must leave room for them."""
        return 0

    def reach_past_border(self, outline: Outline, is_blank: bool) -> float:
        """The same for the border of a layout, whose edges may all be blank. A tray must leave room for them."""
        return self.tab_reach(outline)


class BoxOptions(TrayOptions):
    """The options of a process that can make a box."""

    box: bool = Field(False, description="Add a box: finger-jointed with a lid on a laser, and a tuck box on paper.")
    thickness: Size | None = Field(None, description=THICKNESS)

    usual_thickness: ClassVar[float]
    conditions: ClassVar[ModelConditions] = (
        unused("product.thickness", when=lambda options: not options.box, because="there is no `box`"),
    )

    @abstractmethod
    def make_box(self, design: BoxDesign) -> list[Part]:
        """The parts of the kind of box that suits the material."""


def has_regular_tiles(situation: Situation) -> bool:
    """Whether the job's parts will be regular polygons, all of one shape, and not polyominoes or moulds."""
    return situation.subject != "pieces" and not LATTICES[situation.lattice].is_of_polygons


def only_for_regular_tiles(*settings: str) -> Condition[[object, Situation]]:
    """Declare that these settings have no effect on any other parts."""
    return unused(
        *settings,
        when=lambda options, situation: not has_regular_tiles(situation),
        because="it is only for sets of squares, hexagons or triangles",
    )


def not_for_pieces(*settings: str) -> Condition[[object, Situation]]:
    """Declare that these settings, which are about a tile's pattern, have no effect on polyominoes."""
    return unused(
        *settings, when=lambda options, situation: situation.subject == "pieces", because="polyominoes have no pattern"
    )


ROUNDS_ONLY_PIECES: Condition[[object, Situation]] = unused(
    "product.corner_radius",
    when=lambda options, situation: situation.subject != "pieces",
    because="the process rounds only polyominoes",
)
NO_LABELS_BESIDE_PIECES: Condition[[object, Situation]] = unused(
    "product.labels",
    when=lambda options, situation: situation.subject == "pieces",
    because="nested pieces leave no room for labels beside them",
    only=lambda labels: labels == "beside",
)
NO_COLOURS: Condition[[object, Situation]] = unused("style.palette", when=always, because="the process has no colours")
