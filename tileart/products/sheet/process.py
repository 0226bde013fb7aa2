"""What a process is: a function from the parts to make to the pages and solids that make them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from tileart.drawing.pages import Document
from tileart.geometry.lattices import LATTICES, plane_of
from tileart.geometry.shapes import CellShape
from tileart.geometry.units import show_mm
from tileart.model.tiles import TileSet
from tileart.model.tiling import Tiling
from tileart.parts.part import Part
from tileart.products.base import Defaults
from tileart.products.sheet.options import CommonOptions
from tileart.runtime.errors import ConfigError
from tileart.styles.palettes import Palette
from tileart.typeset.paper import Paper

TRAY_CLEARANCE = 0.3
"""The usual play in a tray. With none at all, the last piece would not go in."""


@dataclass(frozen=True)
class PartSet:
    """All that one job makes."""

    name: str
    parts: tuple[Part, ...]
    size: float
    """That of a tile, or of one cell of a piece, in millimetres."""
    palette: Palette
    in_one_tone: tuple[Part, ...] = ()
    """The same tiles in black and white, for a process that marks a place or leaves it."""
    tileset: TileSet | None = None
    layouts: tuple[Tiling, ...] = ()
    """The layouts that the tiles were counted from, unless they are whole sets."""

    @property
    def are_tiles(self) -> bool:
        return not self.parts[0].colour

    @property
    def shape(self) -> CellShape:
        return plane_of(self.parts[0].lattice).shapes[0]

    @property
    def unit(self) -> str:
        """What `nominal` measures, on anything but a regular tile."""
        return "side" if self.parts[0].face else "cell"

    @property
    def nominal(self) -> float:
        """The size as the config gives it."""
        return self.size * LATTICES[self.parts[0].lattice].side

    def require_under(self, share: float, **lengths: float) -> None:
        """Refuse settings that would move an outline by more than this share of a cell's width."""
        for key, length in lengths.items():
            if length > (most := share * self.size * self.shape.width) + 1e-9:
                what = "tiles" if self.are_tiles else "cells"
                cause = f"{show_mm(length)} is too much for {what} of {show_mm(self.size)}"
                raise ConfigError(
                    cause, f"Use at most {show_mm(most)}, or a larger tile_size.", setting=("product", key)
                )


_Options = TypeVar("_Options", bound=CommonOptions)


@dataclass(frozen=True)
class Process(Generic[_Options]):
    options: type[_Options]
    """It has no use for any setting that this model lacks."""
    lay_out: Callable[[_Options, Paper, PartSet], tuple[Document, ...]]
    defaults: Defaults
    only_for_tiles: tuple[str, ...] = ()
    only_for_pieces: tuple[str, ...] = ()
    box: Callable[[_Options, Paper, PartSet, Part | None], Document] | None = None
    """Given the tray, if there is one."""
    tray: Callable[[_Options, PartSet, Part], Document] | None = None
    """Makes the tray for tiles. With none, that takes the same route as the tray for a puzzle's pieces."""
    reach: Callable[[_Options, PartSet], float] = lambda options, made: 0
    """How far a tile's tabs stand out."""
    finish: Callable[[_Options, tuple[Document, ...]], tuple[Document, ...]] = lambda options, documents: documents
    """A last step for all of a job's documents, with those of its tray and box."""
    has_colours: bool = True
    needs_one_tone: bool = False
