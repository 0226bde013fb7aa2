"""The `wall` setting of plans and sheets."""

import math
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from tileart.drawing.colours import ColourValue
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.geometry.units import Length, Size, show_mm
from tileart.parts.tiles import require_few_tiles
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import Options, shown_as, squash

if TYPE_CHECKING:
    from tileart.geometry.setting_out import SettingOut

USUAL_SIZES = (75.0, 150.0)
WALL_TILE = 100.0
"""The default size of a wall's tiles. A plan and every process share it, so that they set out a wall alike."""


def _two(value: object) -> object:
    """`1560 x 600`, `1.5 × 0.6 m` and `80..120` as pairs."""
    if not isinstance(value, str) or len(parts := re.split(r"\s*(?:[x×]|\.\.)\s*", value.strip())) != 2:
        return value
    unit = re.sub(r"[\d\s.,/]", "", parts[1]) if parts[0][-1:].isdigit() else ""
    return [parts[0] + unit, parts[1]]


TwoSizes = Annotated[
    tuple[Size, Size],
    BeforeValidator(_two),
    shown_as("array", "string", control="pair", parts=["Width", "Height"], unit="mm"),
]


class CutoutOptions(Options):
    at: Annotated[
        tuple[Length, Length], shown_as("array", control="pair", parts=["From the left", "From the top"], unit="mm")
    ] = Field(description="[x, y] of its top left corner, from the wall's.")
    size: TwoSizes = Field(description="[width, height].")


class Wall(Options):
    bare_word = True

    size: TwoSizes = Field(description="[width, height] of what is to be tiled.")
    cutouts: tuple[CutoutOptions, ...] = Field((), max_length=100, description="Sockets, windows and the like.")
    tile_sizes: (
        Annotated[TwoSizes, shown_as("array", "string", control="pair", parts=["Least", "Most"], unit="mm")] | None
    ) = Field(None, description="[least, most]: find the `tile_size` that needs the fewest cuts.")
    grout_colour: ColourValue = Field("#cfcac0", description="For the picture of the finished wall.")

    @model_validator(mode="after")
    def _holds_its_cutouts(self) -> Self:
        for number, hole in enumerate(self.holes):
            if hole.left >= self.size[0] or hole.top >= self.size[1]:
                remedy = f"Measure `at` from the top left of the wall, which is {show_mm(*self.size)}."
                raise ConfigError("this cut-out is off the wall", remedy, setting=("cutouts", number, "at"))
        return self

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    @property
    def holes(self) -> tuple[Box, ...]:
        return tuple(Box(*hole.at, *hole.size) for hole in self.cutouts)

    def set_out(self, lattice: str, size: float, grout: float) -> "SettingOut":
        from tileart.geometry.setting_out import set_out

        low, high = sorted(self.tile_sizes or (size, size))
        across, down = LATTICES[lattice].covering(*(side / (low + grout) for side in self.size))
        require_few_tiles(math.ceil(max(across, 1) * max(down, 1)), ("product", "wall"))
        with about("product", "wall"):
            return set_out(lattice, self.box, self.holes, (low, high), grout)


WALL = "A real wall to fill, which sets the grid: its `size`, and any `cutouts`."


def unused_beside(wall: Wall | None) -> dict[str, str]:
    """The product's settings that this wall overrules, each with the reason."""
    return {"tile_size": "the wall's `tile_sizes` finds the size"} if wall and wall.tile_sizes else {}


def with_found_size(given: object) -> object:
    """`tile_size: auto` asks for the wall's best size among the usual ones."""
    if not isinstance(given, Mapping):
        return given
    keys = {squash(key): key for key in given}
    if "wall" not in keys or squash(given.get(keys.get("tilesize"))) != "auto":
        return given
    wall = own if isinstance(own := given[keys["wall"]], Mapping) else {"size": own}
    usual = {} if "tilesizes" in map(squash, wall) else {"tile_sizes": USUAL_SIZES}
    return {**given, keys["tilesize"]: None, keys["wall"]: {**usual, **wall}}
