"""The settings of `process: shop`, and the room that its bleed and crop marks take."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from tileart.geometry.units import Length, show_mm
from tileart.model.situation import Situation
from tileart.processes.options import NO_LABELS_BESIDE_PIECES, only_for_regular_tiles
from tileart.processes.printing import PrintOptions
from tileart.runtime.conditions import Condition, always, refused, unused
from tileart.runtime.errors import ConfigError
from tileart.runtime.feedback import warn
from tileart.runtime.options import shown_as, switch

USUAL_DIE = "CutContour"
MARK_LENGTH = 5.0
MARK_OFFSET = 1.0
"""From the bleed to a crop mark."""
SLUG = MARK_OFFSET + MARK_LENGTH + 2
"""The width of the *slug*: the strip outside the bleed that holds the crop marks and the labels."""


def _spot_colour_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9 _-]{0,30}", name):
        remedy = "Use up to 31 plain letters, digits, spaces or dashes."
        raise ConfigError(f"'{name}' cannot name a spot colour", remedy)
    if name.lower() == "all":
        warn(f"product.die_line: 'All' would mark every plate, so {USUAL_DIE} is used. Choose another name.")
        return USUAL_DIE
    return name


class ShopOptions(PrintOptions):
    """The settings of `process: shop`."""

    marks: bool = Field(
        True,
        description="With `false`, each tile is one image of just its trim and bleed, named by its id. "
        "Any die lines go in a PDF of their own.",
    )
    bleed: Length = Field(3.0, description="How far each tile's artwork runs on past its edge.")
    cmyk: bool = Field(False, description="Write the PDF's colours as CMYK.")
    die_line: Annotated[
        str, AfterValidator(_spot_colour_name), switch(USUAL_DIE, "none"), shown_as("string", "boolean")
    ] = Field(USUAL_DIE, description="The spot colour's name for the die lines, or `none`.")

    @property
    def slug(self) -> float:
        return SLUG if self.marks else 0

    @property
    def has_die_lines(self) -> bool:
        """With no marks, the printer is taken to have a die of its own, unless the config asks for another."""
        asks_for_die = "die_line" in self.model_fields_set or self.corner_radius > 0
        return self.die_line != "none" and (self.marks or asks_for_die)


def _margin_is_too_narrow(options: ShopOptions, situation: Situation) -> bool:
    return situation.margin is not None and situation.margin < options.bleed + options.slug


CONDITIONS: Sequence[Condition[[ShopOptions, Situation]]] = (
    only_for_regular_tiles("product.backs", "product.marks"),
    NO_LABELS_BESIDE_PIECES,
    unused(
        "product.die_line",
        when=lambda options, situation: situation.subject == "pieces",
        because="polyominoes need a die line to cut them out",
        only=lambda name: name == "none",
    ),
    refused(
        "product.die_line",
        beside="product.corner_radius",
        when=lambda options, situation: options.corner_radius,
        because="rounded corners need a die line",
        only=lambda name: name == "none",
    ),
    # In these two a larger value would do, so `only` keeps the studio from greying the control.
    refused(
        "product.gap",
        beside="product.bleed",
        when=lambda options, situation: options.gap is not None and options.gap < 2 * options.bleed - 1e-9,
        because="the gap has no room for the bleed of the tiles on both sides",
        remedy=lambda options, situation: f"Use at least {show_mm(2 * options.bleed)}, or less bleed.",
        only=always,
    ),
    unused(
        "page.margin",
        when=_margin_is_too_narrow,
        because="the bleed and the crop marks take more room",
        only=always,
    ),
)
