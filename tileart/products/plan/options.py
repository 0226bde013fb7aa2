"""A plan's settings."""

from typing import ClassVar

from pydantic import Field, model_validator

from tileart.geometry.arrays import Bools
from tileart.geometry.units import Length, Size
from tileart.parts.counts import Spares, SparesValue
from tileart.parts.tiles import TILE_SIZE
from tileart.parts.walls import WALL, WALL_TILE, Wall, with_found_size
from tileart.products.base import ProductOptions
from tileart.runtime.conditions import ModelConditions, always, unused


class PlanOptions(ProductOptions):
    """The settings of `kind: plan`."""

    tile_size: Size = Field(40.0, description=f"{TILE_SIZE} On a `wall`, 100 by default.")
    grout: Length = Field(0.0, description="The joint between laid tiles.")
    spares: SparesValue = Field(
        default_factory=Spares, description="Extra tiles of each kind: a number, or a share such as `10%`."
    )
    wall: Wall | None = Field(None, description=WALL)

    conditions: ClassVar[ModelConditions] = (
        unused("page.bleed", when=always, because="a plan has no background to run past the edges"),
    )

    _finds_size = model_validator(mode="before")(with_found_size)

    @property
    def heading(self) -> str:
        return self.title or "Assembly plan"

    @property
    def size(self) -> float:
        """The size of a tile, unless a wall finds its own."""
        return WALL_TILE if self.wall and "tile_size" not in self.model_fields_set else self.tile_size

    def cells_on(self, lattice: str, seed: int) -> Bools | None:
        return self.wall.set_out(lattice, self.size, self.grout, seed).inside if self.wall else None
