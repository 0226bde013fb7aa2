"""The settings of `style: knot`, and the form of curve that they give."""

from typing import Annotated, Literal

from pydantic import Field

from tileart.runtime.options import Share
from tileart.styles.base import StyleOptions
from tileart.styles.knot.cords import Form

_CORD = Form(scale=1, width=0.28, clearance=0.235, half_spacing=0.265, straight=0.15, is_pointed=True)
_KOLAM = Form(scale=1, width=0.085, clearance=0.16, half_spacing=0.34, straight=0.33, is_pointed=False)
"""Its line runs straight until it meets a circle round the dot."""


class KnotOptions(StyleOptions):
    finish: Literal["outlined", "painted", "solid", "kolam"] | None = Field(
        None,
        description="Outlined cords, outlined with coloured eyes, cords of plain ink, or a thin line round dots.",
    )
    width: Annotated[Share, Field(ge=0.03, le=0.36)] | None = Field(
        None,
        description=f"A cord's width as a share of a square tile, from 0.03 to 0.36. Other cells scale it. Without it, "
        f"{_CORD.width}, or {_KOLAM.width} for a kolam.",
    )
    corners: Literal["pointed", "round"] | None = Field(
        None, description="How a cord turns in a corner. Without it, only a kolam's are round."
    )
    vein: bool = Field(False, description="Draw a fine line down the middle of each cord.")

    @property
    def is_pointed(self) -> bool:
        """Whether cords come to a point in corners."""
        return self.corners == "pointed" if self.corners else self.finish != "kolam"


def form_of(options: KnotOptions, scale: float) -> Form:
    """The form of the curves in a knot of this scale."""
    usual = _KOLAM if options.finish == "kolam" else _CORD
    return Form(
        scale=scale,
        width=scale * (options.width or usual.width),
        clearance=scale * usual.clearance,
        half_spacing=scale * usual.half_spacing,
        straight=scale * usual.straight,
        is_pointed=options.is_pointed,
    )
