"""The settings of `process: print3d`."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from tileart.geometry.units import Size
from tileart.model.situation import Situation
from tileart.parts.outlines import Outline, RegularPolygon
from tileart.parts.walls import TwoSizes
from tileart.processes import joints
from tileart.processes.options import (
    NO_COLOURS,
    ClearanceOptions,
    CornerOptions,
    TrayOptions,
    not_for_pieces,
    only_for_regular_tiles,
)
from tileart.processes.relief import ReliefOptions
from tileart.runtime.conditions import Condition, ModelConditions, refused, unused
from tileart.runtime.options import normalise_name, pick, shown_as, switch

NO_BRIDGES = "a groove has no bridges, so a marble would take those of a weave for crossroads"


def _read_connectors(value: object) -> str | None:
    if normalise_name(value) in ("false", "no", "none"):
        return None
    synonyms = {"true": "tabs", "yes": "tabs", "tab": "tabs", "magnet": "magnets"}
    return pick(synonyms.get(normalise_name(value), value), ("tabs", "magnets"), "connector")


class Print3dOptions(ReliefOptions, ClearanceOptions, CornerOptions, TrayOptions):
    """The settings of `process: print3d`."""

    connectors: Annotated[
        Literal["tabs", "magnets"] | None,
        BeforeValidator(_read_connectors),
        shown_as("string", "boolean", examples=["tabs", "magnets"], control="menu", blank="None"),
    ] = Field(
        None,
        description="Hold tiles together in any turn, by `tabs` or by pockets for `magnets`. It adds a test piece.",
    )
    magnet: TwoSizes = Field((5.0, 2.0), description="A disc magnet's [diameter, thickness].")
    marble: Annotated[Size | None, switch(16.0, None)] = Field(
        None, description="Cut the paths as round grooves for a marble of this diameter."
    )

    conditions: ClassVar[ModelConditions] = (
        unused(
            "product.magnet",
            when=lambda options: options.connectors != "magnets",
            because="there is no `connectors: magnets`",
        ),
        unused(
            "product.relief",
            "product.depth",
            when=lambda options: options.marble,
            because="the marble sets the grooves",
        ),
    )

    def tab_reach(self, outline: Outline) -> float:
        has_tabs = self.connectors == "tabs" and isinstance(outline, RegularPolygon)
        return joints.tab_reach(outline) if has_tabs else 0


CONDITIONS: Sequence[Condition[[Print3dOptions, Situation]]] = (
    NO_COLOURS,
    only_for_regular_tiles("product.connectors", "product.marble"),
    not_for_pieces("product.relief", "product.depth"),
    refused(
        "product.marble",
        beside="tileset.name",
        when=lambda options, situation: situation.tileset and not situation.tileset.has_paths,
        because="a marble needs tiles with paths",
        remedy="Use a set such as labyrinth6.",
    ),
    refused(
        "product.marble",
        beside="generator.weave",
        when=lambda options, situation: situation.weaves and situation.shows_layout,
        because=NO_BRIDGES,
    ),
)
