"""The parts to make, how many of each, and the list that says so."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import PlainValidator

from tileart.drawing.colours import BLACK, Colour
from tileart.drawing.pictures import Paint, Picture, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Cells, cells_of
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import LATTICES, plane_of
from tileart.geometry.paths import Path
from tileart.geometry.room import Room
from tileart.geometry.shapes import CellShape
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.products import moulds
from tileart.products.base import Extent
from tileart.runtime.errors import ConfigError, Setting, about
from tileart.runtime.options import describe, pick, shown_as, squash
from tileart.styles.look import Look

MAX_PIECES = 100_000
OUTLINE = Paint("#808080", 0.1)
CUT_LINE = Paint(BLACK, 0.2)
PANEL = Room(1, 1)
"""A layout of real tiles does not depend on the page, so that a sheet and its plan agree."""


@dataclass(frozen=True)
class Spares:
    amount: float = 0
    percent: bool = False

    def of(self, needed: int) -> int:
        return math.ceil(round(needed * self.amount / 100, 9)) if self.percent else int(self.amount)


def _whole(value: object) -> int:
    if not re.fullmatch(r"\d{1,6}", str(value).strip()):
        raise ConfigError(f"found {describe(value)}", f"Write a whole number up to {MAX_PIECES:,}.")
    return int(str(value))


def _spares(value: object) -> Spares:
    percent = re.fullmatch(r"(\d{1,4}(?:[.,]\d+)?)\s*%", str(value).strip())
    return Spares(float(percent[1].replace(",", ".")), True) if percent else Spares(_whole(value))


def _copies(value: object) -> int | dict[str, int] | None:
    if isinstance(value, Mapping):
        counts = {}
        for name, count in value.items():
            with about(str(name)):
                counts[str(name)] = _whole(count)
        return counts
    if squash(value) != "layout" and not str(value).strip().isdecimal():
        raise ConfigError(f"found {describe(value)}", "Write a number of sets, {id: number} for each tile, or layout.")
    return None if squash(value) == "layout" else _whole(value)


SparesValue = Annotated[Spares, PlainValidator(_spares), shown_as("integer", "string")]
Copies = Annotated[int | dict[str, int] | None, PlainValidator(_copies), shown_as("integer", "string", "object")]
"""None stands for what the layout needs."""


@dataclass(frozen=True)
class Part:
    """One kind of thing to make, however it is turned: a tile, a puzzle's piece, or the tray for such pieces."""

    id: str
    picture: Picture
    """A tile's face. For anything else, its thumbnail in a list."""
    needed: int
    spare: int = 0
    lattice: str = "square"
    cells: Cells = ((0, 0),)
    """These give its outline or, for a tray, its opening."""
    colour: Colour | None = None
    """The plain colour of anything but a tile."""
    turns: bool = True
    """Whether it may be turned to fit a sheet."""
    rim: float = 0
    """The width of a tray's rim."""
    face: Picture | None = None
    """For an irregular tile, its drawing. Its shape then gives the outline."""
    label: str = ""
    """What is written on its face, if not its id."""

    @property
    def total(self) -> int:
        return self.needed + self.spare


def parts_of_set(tileset: TileSet, look: Look, copies: int | Mapping[str, int], spares: Spares) -> list[Part]:
    counts = [tile.count * (copies if isinstance(copies, int) else 1) for tile in tileset.tiles]
    if LATTICES[tileset.lattice].is_aperiodic:
        shapes = plane_of(tileset.lattice).shapes
        named = {
            moulds.name_of(tileset, tile, shape): (tile, shape)
            for tile in tileset.tiles
            for shape in shapes
            if not tile.path_sides() >> len(shape.real_sides)
        }
        wanted = dict.fromkeys(named, copies if isinstance(copies, int) else 1)
        for name, count in () if isinstance(copies, int) else copies.items():
            with about("product", "copies", name):
                wanted[pick(name, named, "tile")] = count
        return _checked(
            [_moulded(tileset, look, *named[name], count, spares) for name, count in wanted.items() if count],
            ("product", "copies"),
        )
    for name, count in () if isinstance(copies, int) else copies.items():
        with about("product", "copies", name):
            counts[tileset.find(name)[0]] = count
    return _checked(_parts(tileset, look, counts, spares), ("product", "copies"))


def parts_of_layouts(tilings: Sequence[Tiling], look: Look, spares: Spares) -> list[Part]:
    first = tilings[0]
    if any(tiling.tileset != first.tileset or tiling.weave != first.weave for tiling in tilings):
        cause = "the file's layouts use different tiles"
        raise ConfigError(cause, "Pick one with `layout`.", setting=("generator",))
    if first.geometry.is_aperiodic:
        laid = [moulds.laid_at(tiling, cell) for tiling in tilings for cell in cells_of(tiling.inside)]
        names = [moulds.name_of(first.tileset, *one) for one in laid]
        kinds, uses = dict(zip(names, laid, strict=True)), sorted(Counter(names).items())
        return _checked(
            [_moulded(first.tileset, look, *kinds[name], count, spares) for name, count in uses], ("generator",)
        )
    counts = sum(np.bincount(tiling.tiles[tiling.inside], minlength=len(first.tileset.tiles)) for tiling in tilings)
    return _checked(_parts(first.tileset, look.suited_to(first), np.asarray(counts).tolist(), spares), ("generator",))


def _parts(tileset: TileSet, look: Look, counts: Sequence[int], spares: Spares) -> list[Part]:
    pairs = zip(tileset.tiles, counts, strict=True)
    return [
        Part(tile.id, look.picture(tile), count, spares.of(count), tileset.lattice) for tile, count in pairs if count
    ]


def _moulded(tileset: TileSet, look: Look, tile: Tile, shape: CellShape, count: int, spares: Spares) -> Part:
    face, name = moulds.face_of(look, tile, shape), moulds.name_of(tileset, tile, shape)
    return Part(
        name, moulds.thumbnail_of(face), count, spares.of(count), tileset.lattice, colour=face.ground, face=face
    )


def _checked(parts: list[Part], asked_by: Setting) -> list[Part]:
    needed, total = sum(part.needed for part in parts), sum(part.total for part in parts)
    if not total:
        raise ConfigError("this comes to 0 tiles", "Ask for at least one.", setting=asked_by)
    if total > MAX_PIECES:
        cause = f"this comes to {total:,} tiles, and the limit is {MAX_PIECES:,}"
        raise ConfigError(cause, "Ask for fewer.", setting=asked_by if needed > MAX_PIECES else ("product", "spares"))
    return parts


def unused_by_real_tiles(look: Look) -> dict[str, str]:
    """The style's keys that would make tiles of one kind differ."""
    return dict.fromkeys(
        ("colouring", "vary") if look.is_coloured else ("vary",), "real tiles of one kind are all alike"
    )


def require_few_tiles(extent: Extent, setting: Setting = ("grid",)) -> None:
    if extent.cells > MAX_PIECES:
        cause = f"the layout would take {extent.cells:,} tiles, and the limit for real tiles is {MAX_PIECES:,}"
        raise ConfigError(cause, "Use fewer columns or rows, or larger tiles.", setting=setting)


def as_table(parts: Sequence[Part]) -> tuple[tuple[str | int, ...], ...]:
    return ("id", "count", "spares", "total"), *((part.id, part.needed, part.spare, part.total) for part in parts)


def thumbnail(picture: Picture, box: Box) -> tuple[TileGrid, Path]:
    """A tile's picture as large as a square box allows, and its outline there."""
    size = box.width / max(picture.shape.box.width, picture.shape.box.height)
    grid = picture.at(box.centred(size, size))
    return grid, paths.placed(grid.geometry.path_at((0, 0), picture.shape.outline), grid.at, size)
