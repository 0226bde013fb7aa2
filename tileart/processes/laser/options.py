"""The settings of `process: laser`."""

from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from tileart.drawing.colours import BLACK, ColourValue
from tileart.drawing.pictures import Paint
from tileart.geometry.units import POINT, Length, Size
from tileart.model.situation import Situation
from tileart.parts.boxes import BoxDesign
from tileart.parts.finger_box import finger_box
from tileart.parts.outlines import Outline, RegularPolygon
from tileart.parts.part import Part
from tileart.processes import joints
from tileart.processes.options import (
    NO_COLOURS,
    NO_LABELS_BESIDE_PIECES,
    BoxOptions,
    ClearanceOptions,
    CornerOptions,
    GapOptions,
    LabelOptions,
    has_regular_tiles,
    not_for_pieces,
    only_for_regular_tiles,
)
from tileart.runtime.conditions import Condition, refused, unused
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Options, shown_as

USUAL_SHEET = (400.0, 300.0)
SHEET_MARGIN = 5.0


class Operation(Options):
    """How the files show one of the things that a laser does."""

    bare_word = True
    colour: ColourValue | None = Field(None, description="The colour that your machine knows this operation by.")
    width: Size = Field(round(0.1 * POINT, 4), description="The width of the line. The default is 0.1 pt.")


class Operations(Options):
    """The `layers` setting. A machine tells the three operations apart by their colours."""

    cut: Operation = Field(default_factory=Operation, description="Red by default.")
    score: Operation = Field(default_factory=Operation, description="Blue by default.")
    engrave: Operation = Field(
        default_factory=Operation, description="Black by default. It is a fill, so it has no width."
    )

    @property
    def cut_paint(self) -> Paint:
        return Paint(self.cut.colour or "#ff0000", self.cut.width)

    @property
    def score_paint(self) -> Paint:
        return Paint(self.score.colour or "#0000ff", self.score.width)

    @property
    def engrave_paint(self) -> Paint:
        return Paint(self.engrave.colour or BLACK)

    @model_validator(mode="after")
    def _colours_differ(self) -> Self:
        if len({self.cut_paint.colour, self.score_paint.colour, self.engrave_paint.colour}) < 3:
            cause = "two operations have one colour, so the machine could not tell them apart"
            raise ConfigError(cause, "Give cut, score and engrave a colour each.")
        return self


_KerfWidth = Annotated[Length, Field(le=5)]


class BeamOptions(Options):
    """The settings that describe the machine, whatever it cuts."""

    kerf: Annotated[
        tuple[_KerfWidth, _KerfWidth],
        BeforeValidator(lambda value: value if isinstance(value, list | tuple) else (value, value)),
        shown_as("number", "string", "array", format="length", default=0.15),
    ] = Field((0.15, 0.15), description="The width that the beam burns away, or [across, down] if those differ.")
    kerf_test: bool = Field(False, description="Also write a piece with which to measure the kerf.")
    layers: Operations = Field(default_factory=Operations, description="The colour and width for each operation.")


class LaserOptions(BeamOptions, ClearanceOptions, CornerOptions, LabelOptions, GapOptions, BoxOptions):
    """The settings of `process: laser`."""

    jigsaw: bool = Field(False, description="Shape each edge by its label, so that only matching tiles fit together.")
    pattern: Literal["engrave", "score"] = Field("engrave", description="Fill the pattern, or only draw round it.")

    usual_thickness: ClassVar[float] = 3.0

    def make_box(self, design: BoxDesign) -> list[Part]:
        return finger_box(design)

    def tab_reach(self, outline: Outline) -> float:
        return joints.tab_reach(outline) if self.jigsaw and isinstance(outline, RegularPolygon) else 0

    def reach_past_border(self, outline: Outline, is_blank: bool) -> float:
        return 0 if is_blank else self.tab_reach(outline)


def _no_shared_cuts(
    beside: str, when: Callable[[LaserOptions, Situation], object], what: str
) -> Condition[[LaserOptions, Situation]]:
    """Declare that `gap: 0` is refused for such parts."""
    return refused(
        "product.gap",
        beside=beside,
        when=when,
        because=f"{what} cannot share cuts",
        remedy="Give them a gap, such as 2mm.",
        only=lambda gap: gap == 0,
    )


CONDITIONS: Sequence[Condition[[LaserOptions, Situation]]] = (
    NO_COLOURS,
    NO_LABELS_BESIDE_PIECES,
    only_for_regular_tiles("product.jigsaw"),
    not_for_pieces("product.pattern"),
    unused(
        "product.title",
        "product.clearance",
        when=lambda options, situation: situation.subject != "pieces" and not (options.tray or options.box),
        because="there is no `tray` or `box`",
    ),
    _no_shared_cuts("generator.method", lambda options, situation: situation.subject == "pieces", "polyominoes"),
    _no_shared_cuts(
        "grid.lattice", lambda options, situation: not has_regular_tiles(situation), "tiles that do not lie in rows"
    ),
    _no_shared_cuts("product.jigsaw", lambda options, situation: options.jigsaw, "jigsaw edges"),
    _no_shared_cuts(
        "product.corner_radius", lambda options, situation: options.corner_radius, "tiles with rounded corners"
    ),
)
