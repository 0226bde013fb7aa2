"""The settings of `process: ceramic`."""

import re
from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from tileart.geometry.units import Length
from tileart.model.situation import Situation
from tileart.processes.options import ROUNDS_ONLY_PIECES, CornerOptions, GapOptions, not_for_pieces
from tileart.processes.relief import ReliefOptions
from tileart.runtime.conditions import Condition, ModelConditions, unused
from tileart.runtime.errors import ConfigError
from tileart.runtime.options import Share, as_list, pick, shown_as, switch

TOOLS = ("template", "stencil", "stamp")
_USUAL_TIE = 1.5


def _as_percentage(value: object) -> object:
    """Read a bare number over 1 as per cent: potters speak so, and no clay shrinks by more than its whole size."""
    text = str(value).strip().replace(",", ".")
    return f"{text}%" if re.fullmatch(r"\d+(\.\d+)?", text) and float(text) > 1 else value


def _read_tools(value: object) -> tuple[str, ...]:
    names = as_list(value)
    if not isinstance(names, list | tuple) or not names:
        raise ConfigError("no part is named", f"List some of: {', '.join(TOOLS)}.")
    tools = [pick(str(name).removesuffix("s"), TOOLS, "part") for name in names]
    return tuple(dict.fromkeys(tools))


class CeramicOptions(ReliefOptions, CornerOptions, GapOptions):
    """The settings of `process: ceramic`."""

    shrinkage: Annotated[Share, Field(le=0.5), BeforeValidator(_as_percentage)] = Field(
        0.0, description="How much the clay shrinks from wet to fired, such as `12%`."
    )
    parts: Annotated[tuple[str, ...], BeforeValidator(_read_tools), shown_as("array", "string")] = Field(
        TOOLS, description="Any of template, stencil and stamp."
    )
    ties: Annotated[Length, switch(_USUAL_TIE, 0.0)] = Field(
        _USUAL_TIE, description="The width of the ties that hold a stencil's islands in place, or 0 for none."
    )

    conditions: ClassVar[ModelConditions] = (
        unused("product.ties", when=lambda options: "stencil" not in options.parts, because="`parts` has no stencil"),
        unused(
            "product.thickness",
            "product.relief",
            "product.depth",
            when=lambda options: "stamp" not in options.parts,
            because="`parts` has no stamp",
        ),
    )

    @property
    def stamp_heading(self) -> str:
        """The words that say how to read a printed stamp."""
        effect = "is cut away" if self.relief == "sunk" else "presses in"
        return f"Stamp, mirrored: black {effect}"

    def wet(self, fired: float) -> float:
        """The length in wet clay that shrinks to this one."""
        return fired / (1 - self.shrinkage)


CONDITIONS: Sequence[Condition[[CeramicOptions, Situation]]] = (
    not_for_pieces("product.parts", "product.ties", "product.thickness", "product.relief", "product.depth"),
    ROUNDS_ONLY_PIECES,
    unused(
        "product.thickness",
        "product.depth",
        when=lambda options, situation: not {"stl", "3mf"} & set(situation.formats),
        because="it changes only a stamp's block",
        remedy="Add stl to the formats.",
    ),
)
