"""The settings of `kind: sheet` that every process shares, and when they apply."""

from collections.abc import Sequence
from typing import Any, ClassVar, cast

from pydantic import Field, model_validator

from tileart.geometry.arrays import Bools
from tileart.geometry.lattices import LATTICES
from tileart.geometry.units import Length, Size
from tileart.model.situation import Situation
from tileart.parts.counts import Copies, CopiesValue, Spares, SparesValue
from tileart.parts.tiles import REAL_TILE_CONDITIONS, TILE_SIZE
from tileart.parts.walls import WALL, WALL_CONDITIONS, WALL_TILE, Wall, with_found_size
from tileart.processes import PROCESSES
from tileart.processes.base import Process
from tileart.processes.options import BoxOptions, TrayOptions
from tileart.products.base import ProductOptions
from tileart.runtime.conditions import Condition, ModelConditions, always, refused, unused
from tileart.runtime.menus import Menu, OptionsWithMenu
from tileart.styles.pieces import PiecesOptions

USUAL_CELL = 20.0
"""The size of a piece's cell, or of an edge on a floor that never repeats, unless the config gives one."""


def _wall_is_idle(options: "SheetOptions") -> bool:
    """With a stated number of tiles, a wall can still give their size, or the shape of their tray."""
    states_copies = "copies" in options.model_fields_set and options.copies is not None
    finds_size = options.wall and options.wall.tile_sizes
    return states_copies and not (finds_size or options.tray is True or options.box)


def _needs_a_process(special_format: str, holds: str, remedy: str) -> Condition[["SheetOptions"]]:
    """The condition that refuses a format with a process that has nothing for it. `holds` says what that would be."""

    def has_nothing(options: "SheetOptions") -> bool:
        usual = options.process.defaults(options.chosen.options, None).formats
        return special_format not in (*usual, *options.process.other_formats)

    return refused(
        "output.formats",
        beside="product.process",
        when=has_nothing,
        because=f"{special_format} holds {holds}, and the process has none",
        remedy=remedy,
        only=lambda formats: special_format in formats,
    )


class SheetOptions(ProductOptions, OptionsWithMenu):
    """The settings of `kind: sheet`. Those of its process stand beside them."""

    menu = Menu("product", "process", PROCESSES, usual="home", description="How the tiles will be made.")

    tile_size: Size | None = Field(
        None,
        description=f"{TILE_SIZE} Default: 40 mm, or 100 for ceramic or a `wall`, and 20 for a floor that never "
        "repeats. For a puzzle's pieces, that of one cell (20).",
    )
    copies: CopiesValue = Field(
        1,
        description="A number of sets; `{id: number}` for some tiles; or `layout` for what the generated layout needs.",
    )
    spares: SparesValue = Field(
        default_factory=Spares, description="Extra tiles of each kind: a number, or a share such as `10%`."
    )
    wall: Wall | None = Field(None, description=f"{WALL} The sheet then has what its plan needs.")
    grout: Length = Field(
        0.0,
        description="The joint between laid tiles. On a lattice of polygons, the tiles are shaped to leave it. "
        "There and for clay, the pattern is drawn to run on across it.",
    )

    _finds_size = model_validator(mode="before")(with_found_size)

    conditions: ClassVar[ModelConditions] = (
        unused("product.wall", when=_wall_is_idle, because="`copies` says how many tiles to make"),
        unused("page.bleed", when=always, because="a sheet's tiles bleed one by one, with process: shop"),
        _needs_a_process("stl", "solid tiles", "Use `process: print3d`, or another format."),
        _needs_a_process("3mf", "solid tiles", "Use `process: print3d`, or another format."),
    )

    @property
    def process(self) -> Process[Any]:
        return cast(Process[Any], self.chosen.entry)

    @property
    def tray(self) -> tuple[int, int] | bool:
        """The `tray` setting, if the process has one."""
        return self.chosen.options.tray if isinstance(self.chosen.options, TrayOptions) else False

    @property
    def box(self) -> bool:
        """The `box` setting, if the process has one."""
        return isinstance(self.chosen.options, BoxOptions) and self.chosen.options.box

    @property
    def sets(self) -> Copies | None:
        """The copies of whole sets to make, or None for what the layout needs. That is the default for a wall."""
        return None if self.wall and "copies" not in self.model_fields_set else self.copies

    def cells_on(self, lattice: str, seed: int) -> Bools | None:
        return self.wall.set_out(lattice, self.tile_size or WALL_TILE, self.grout, seed).inside if self.wall else None

    def size_on(self, lattice: str, seed: int = 0) -> float:
        """The size of a tile of this lattice. A wall may find that for itself."""
        if self.wall:
            return self.wall.set_out(lattice, self.tile_size or WALL_TILE, self.grout, seed).size
        return self.tile_size or (USUAL_CELL if LATTICES[lattice].is_aperiodic else self.process.tile_size)


def _grout_is_idle(options: SheetOptions, situation: Situation) -> bool:
    """Tiles of several shapes fit each other with only one width of joint, so it changes their outlines."""
    return not (options.wall or options.process.allows_for_grout or LATTICES[situation.lattice].is_of_polygons)


_IDLE_GROUT = unused(
    "product.grout", when=_grout_is_idle, because="there is no `wall`, and the process makes no allowance for joints"
)
FOR_TILES: Sequence[Condition[[SheetOptions, Situation]]] = (
    *REAL_TILE_CONDITIONS,
    *WALL_CONDITIONS,
    _IDLE_GROUT,
    unused(
        "product.tray",
        "product.box",
        when=lambda options, situation: LATTICES[situation.lattice].is_of_polygons,
        because="it is made only for squares, hexagons and triangles",
    ),
)
FOR_PIECES: Sequence[Condition[[SheetOptions, Situation]]] = (
    _IDLE_GROUT,
    unused("product.wall", when=always, because="polyominoes have no use for it"),
    unused("product.tray", when=always, because="polyominoes always have one, if the process can make it"),
    unused(
        *(f"style.{key}" for key in PiecesOptions.model_fields if key != "palette"),
        when=always,
        because="`corner_radius` rounds real pieces, and each kind has one colour",
    ),
)
