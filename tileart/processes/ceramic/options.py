"""The settings of `process: ceramic`."""

import math
import re
from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from tileart.geometry.units import Length, Size
from tileart.model.situation import Situation
from tileart.processes.options import ROUNDS_ONLY_PIECES, CornerOptions, GapOptions, not_for_pieces
from tileart.processes.relief import ReliefOptions
from tileart.runtime.conditions import Condition, ModelConditions, refused, unused
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Share, as_list, pick, shown_as, switch

DRAFT = 4.0
"""The degrees by which a mould's sides lean out, so that the clay comes free."""
_USUAL_TOOLS = ("template", "stencil", "stamp")
_FORMS = ("mould", "cutter")
TOOLS = (*_USUAL_TOOLS, *_FORMS)
_USUAL_THICKNESS = 8.0
_USUAL_TIE = 1.5


def lean_over(height: float) -> float:
    """How far a mould's side leans out as it rises by so much."""
    return height * math.tan(math.radians(DRAFT))


def _as_percentage(value: object) -> object:
    """Read a bare number over 1 as per cent: potters speak so, and no clay shrinks by more than its whole size."""
    text = str(value).strip().replace(",", ".")
    return f"{text}%" if re.fullmatch(r"\d+(\.\d+)?", text) and float(text) > 1 else value


def _read_tools(value: object) -> tuple[str, ...]:
    names = as_list(value)
    if not isinstance(names, list | tuple) or not names:
        raise ConfigError("no part is named", f"List some of: {', '.join(TOOLS)}.")
    tools = [pick(str(name).lower().removesuffix("s").replace("mold", "mould"), TOOLS, "part") for name in names]
    return tuple(dict.fromkeys(tools))


class CeramicOptions(ReliefOptions, CornerOptions, GapOptions):
    """The settings of `process: ceramic`."""

    shrinkage: Annotated[Share, Field(le=0.5), BeforeValidator(_as_percentage)] = Field(
        0.0, description="How much the clay shrinks from wet to fired, such as `12%`."
    )
    parts: Annotated[
        tuple[str, ...], BeforeValidator(_read_tools), shown_as("array", "string", items={"enum": [*TOOLS]})
    ] = Field(_USUAL_TOOLS, description="Any of template, stencil, stamp, mould and cutter.")
    thickness: Size = Field(
        4.0, description="That of a stamp's block without its pattern. For a mould or a cutter, the fired tile's (8)."
    )
    ties: Annotated[Length, switch(_USUAL_TIE, 0.0)] = Field(
        _USUAL_TIE, description="The width of the ties that hold a stencil's islands in place, or 0 for none."
    )

    conditions: ClassVar[ModelConditions] = (
        unused("product.ties", when=lambda options: "stencil" not in options.parts, because="`parts` has no stencil"),
        unused(
            "product.relief",
            "product.depth",
            when=lambda options: not {"stamp", "mould"} & set(options.parts),
            because="`parts` has no stamp or mould",
        ),
        unused(
            "product.thickness",
            when=lambda options: not ("stamp" in options.parts or options.has_forms),
            because="`parts` has no stamp, mould or cutter",
        ),
    )

    @property
    def has_forms(self) -> bool:
        """Whether it asks for a mould or a cutter."""
        return any(name in self.parts for name in _FORMS)

    @property
    def asks_for_pattern(self) -> bool:
        """Whether it asks for a stencil or a stamp."""
        return "stencil" in self.parts or "stamp" in self.parts

    @property
    def tile_thickness(self) -> float:
        """That of a fired tile from a mould, without any raised pattern."""
        return self.thickness if "thickness" in self.model_fields_set else _USUAL_THICKNESS

    @property
    def wet_thickness(self) -> float:
        return self.wet(self.tile_thickness)

    @property
    def stamp_heading(self) -> str:
        """The words that say how to read a printed stamp."""
        effect = "is cut away" if self.relief == "sunk" else "presses in"
        return f"Stamp, mirrored: black {effect}"

    def wet(self, fired: float) -> float:
        """The length in wet clay that shrinks to this one."""
        return fired / (1 - self.shrinkage)


CONDITIONS: Sequence[Condition[[CeramicOptions, Situation]]] = (
    not_for_pieces("product.ties", "product.relief", "product.depth"),
    unused(
        "product.parts",
        "product.thickness",
        when=lambda options, situation: situation.subject == "pieces" and not options.has_forms,
        because="polyominoes have no pattern",
        remedy="Remove it, or ask for a mould or a cutter.",
    ),
    refused(
        "product.parts",
        beside="output.formats",
        when=lambda options, situation: not {"stl", "3mf"} & set(situation.formats),
        because="a mould or a cutter is 3D printed",
        remedy="Add stl to the formats.",
        only=lambda parts: any(name in parts for name in _FORMS),
    ),
    ROUNDS_ONLY_PIECES,
    unused(
        "product.thickness",
        "product.depth",
        when=lambda options, situation: not {"stl", "3mf"} & set(situation.formats),
        because="it changes only a stamp's block",
        remedy="Add stl to the formats.",
    ),
)
