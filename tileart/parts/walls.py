"""The `wall` setting of plans and sheets."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tileart.drawing.colours import ColourValue
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES
from tileart.geometry.spacing import pitch_of, require_room_for_grout
from tileart.geometry.surfaces import Opening, Surface
from tileart.geometry.units import Length, Size, show_mm
from tileart.model.situation import Situation
from tileart.model.tiling import Layout, Tiling
from tileart.parts.tiles import require_few_tiles
from tileart.runtime.conditions import Condition, unused
from tileart.runtime.errors import ConfigError, about
from tileart.runtime.options import Options, normalise_name, pick, shown_as

if TYPE_CHECKING:
    from tileart.geometry.setting_out import SettingOut

_STARTS = ("foot", "centre")
USUAL_SIZES = (75.0, 150.0)
WALL_TILE = 100.0
"""The default size of a wall's tiles. A plan and every process share it, so that they set out a wall alike."""


def _as_pair(value: object) -> object:
    """Read `1560 x 600`, `1.5 × 0.6 m` or `80..120` as two lengths. A unit at the end is that of both."""
    lengths = re.split(r"\s*(?:[xX×]|\.\.)\s*", value.strip()) if isinstance(value, str) else []
    if len(lengths) != 2:
        return value
    first, second = lengths
    if first[-1:].isdigit():
        first += re.sub(r"[\d\s.,/]", "", second)
    return [first, second]


TwoSizes = Annotated[
    tuple[Size, Size],
    BeforeValidator(_as_pair),
    shown_as("array", "string", control="pair", parts=["Width", "Height"], unit="mm"),
]


def _read_start(word: str) -> str:
    synonyms = {"bottom": "foot", "worktop": "foot", "middle": "centre"}
    return pick(synonyms.get(normalise_name(word), word), _STARTS, "start")


class OpeningOptions(Options):
    """A part of a wall that is left bare."""

    at: Annotated[
        tuple[Length, Length], shown_as("array", control="pair", parts=["From the left", "From the top"], unit="mm")
    ] = Field(description="[x, y] of its top left corner, from the wall's. For a round hole, that of its centre.")
    size: TwoSizes | None = Field(None, description="[width, height].", json_schema_extra={"replaces": ["diameter"]})
    diameter: Size | None = Field(
        None, description="Makes it a round hole, as for a pipe.", json_schema_extra={"replaces": ["size"]}
    )

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if bool(self.size) == bool(self.diameter):
            raise ConfigError("a cut-out takes either a `size` or a `diameter`", "Give one of the two.")
        return self

    @property
    def opening(self) -> Opening:
        if self.size:
            return Opening(Box(*self.at, *self.size))
        assert self.diameter
        return Opening(Box(*self.at, 0, 0).inset(-self.diameter / 2), is_round=True)


class Wall(Options):
    """A real wall or floor to be tiled."""

    bare_word = True

    size: TwoSizes = Field(description="[width, height] of what is to be tiled.")
    cutouts: tuple[OpeningOptions, ...] = Field(
        (), max_length=100, description="Sockets, pipes, cupboards and the like."
    )
    gap: Length = Field(3.0, description="What is left at each edge, and round any cut-out that reaches one.")
    start: Annotated[str, AfterValidator(_read_start), shown_as("string", examples=[*_STARTS], control="menu")] = Field(
        "foot", description="Where the rows start: with whole tiles at the `foot`, or from the `centre` as on a floor."
    )
    tile_sizes: (
        Annotated[TwoSizes, shown_as("array", "string", control="pair", parts=["Least", "Most"], unit="mm")] | None
    ) = Field(None, description="[least, most]: find the `tile_size` that needs the fewest cuts.")
    grout_colour: ColourValue = Field("#cfcac0", description="For the picture of the finished wall.")

    @model_validator(mode="after")
    def _holds_its_cutouts(self) -> Self:
        if 2 * self.gap >= min(self.size):
            cause = f"a gap of {show_mm(self.gap)} at each edge leaves nothing of {show_mm(*self.size)}"
            raise ConfigError(cause, "Check the size and its unit, or use a smaller `gap`.", setting=("size",))
        for number, opening in enumerate(self.surface.openings):
            if opening.box.left >= self.size[0] or opening.box.top >= self.size[1]:
                remedy = f"Measure `at` from the top left of the wall, which is {show_mm(*self.size)}."
                raise ConfigError("this cut-out is off the wall", remedy, setting=("cutouts", number, "at"))
        return self

    @property
    def box(self) -> Box:
        return Box(0, 0, *self.size)

    @property
    def surface(self) -> Surface:
        return Surface(self.box, tuple(cutout.opening for cutout in self.cutouts), self.gap, self.start == "foot")

    def set_out_for(self, layout: Layout, size: float, grout: float) -> tuple[Self, "SettingOut"]:
        """The wall as a layout was made for it, and its setting out.

        A layout file may be from a release that centred its rows, with no gap.
        """
        earlier = {key: value for key, value in (("gap", 0.0), ("start", "centre")) if key not in self.model_fields_set}
        for wall in (self, self.model_copy(update=earlier)):
            setting_out = wall.set_out(layout.lattice, size, grout, layout.seed)
            if np.array_equal(setting_out.inside, layout.inside):
                return wall, setting_out
        return self, self.set_out(layout.lattice, size, grout, layout.seed)

    def set_out(self, lattice: str, size: float, grout: float, seed: int = 0) -> "SettingOut":
        """Where tiles of this size go on the wall, and which are cut. Its own `tile_sizes` overrule `size`."""
        from tileart.geometry.setting_out import set_out

        smallest, largest = sorted(self.tile_sizes or (size, size))
        width, height = self.size
        kind = LATTICES[lattice]
        require_room_for_grout(kind, smallest, grout)
        pitch = pitch_of(kind, smallest, grout)
        across, down = kind.covering(width / pitch, height / pitch)
        require_few_tiles(math.ceil(max(across, 1) * max(down, 1)), ("product", "wall"))
        with about("product", "wall"):
            return set_out(lattice, self.surface, (smallest, largest), grout, seed)


def covers(layout: Layout, setting_out: "SettingOut") -> bool:
    """Whether a layout has a tile for each of a wall's cells. A maze has more if a door parts the wall, to join it."""
    return layout.inside.shape == setting_out.inside.shape and bool(layout.inside[setting_out.inside].all())


def on_the_wall(tiling: Tiling, setting_out: "SettingOut") -> Tiling:
    """A tiling that covers a wall, less any tiles that are not laid."""
    return replace(tiling, tiles=np.where(setting_out.inside, tiling.tiles, -1).astype(tiling.tiles.dtype), maze=None)


WALL = "A real wall or floor to fill, which sets the grid: its `size`, and any `cutouts`."
WALL_CONDITIONS: Sequence[Condition[[Any, Situation]]] = (
    unused(
        "grid.columns",
        "grid.rows",
        "grid.mask",
        when=lambda options, situation: options.wall and not situation.is_stored,
        because="the wall sets the grid",
    ),
    unused(
        "product.tile_size",
        when=lambda options, situation: options.wall and options.wall.tile_sizes,
        because="the wall's `tile_sizes` finds the size",
    ),
)
"""For any product whose options have a `wall`."""


def with_found_size(given: object) -> object:
    """A product's keys, with `tile_size: auto` read as a request for the wall's best size among the usual ones."""
    if not isinstance(given, Mapping):
        return given
    spellings = {normalise_name(key): key for key in given}
    size_key = spellings.get("tilesize")
    wall_key = spellings.get("wall")
    if wall_key is None or normalise_name(given.get(size_key)) != "auto":
        return given
    wall = given[wall_key]
    wall = dict(wall) if isinstance(wall, Mapping) else {"size": wall}
    if "tilesizes" not in map(normalise_name, wall):
        wall["tile_sizes"] = USUAL_SIZES
    return {**given, size_key: None, wall_key: wall}
