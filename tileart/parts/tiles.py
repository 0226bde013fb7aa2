"""The tiles of a tileset or of a layout, as parts."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from tileart.geometry.arrays import cells_of
from tileart.geometry.lattices import LATTICES, REGULAR_LATTICES
from tileart.geometry.room import Room
from tileart.geometry.shapes import CellShape
from tileart.model.situation import Situation
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.parts import aperiodic
from tileart.parts.counts import MOST_TILES, Copies, Spares, counts_by_id, whole_sets
from tileart.parts.faces import IrregularFace, TileFace
from tileart.parts.outlines import FreeOutline, Outline, RegularPolygon
from tileart.parts.part import Part
from tileart.runtime.conditions import Condition, always, refused, unused
from tileart.runtime.errors import ConfigError, Setting, about
from tileart.runtime.options import pick
from tileart.styles.base import COLOURINGS
from tileart.styles.look import Look

PANEL = Room(1, 1)
"""The room for a layout of real tiles. It does not depend on the page, so that a sheet and its plan agree."""


def lattices_of_one_shape(options: Any, situation: Situation) -> str:
    """The remedy for a lattice whose cells differ too much."""
    able = REGULAR_LATTICES
    return f"Draw it on a poster or a maze handout, or use one of: {', '.join(able)}."


_ALL_ALIKE = "real tiles of one kind are all alike"
REAL_TILE_CONDITIONS: Sequence[Condition[[Any, Situation]]] = (
    refused(
        "grid.lattice",
        beside="product.kind",
        when=lambda options, situation: LATTICES[situation.lattice].is_radial,
        because="its cells differ from ring to ring, so it has no tiles to make",
        remedy=lattices_of_one_shape,
    ),
    unused("style.vary", when=always, because=_ALL_ALIKE),
    unused("style.colouring", when=always, because=_ALL_ALIKE, only=lambda colouring: colouring in COLOURINGS),
)
"""For any product whose tiles are made one by one."""


def parts_of_set(tileset: TileSet, look: Look, size: float, copies: Copies, spares: Spares) -> list[Part]:
    """So many copies of a whole tileset. `size` is as `tile_size` states it."""
    if LATTICES[tileset.lattice].is_aperiodic:
        kinds = aperiodic.kinds_in(tileset)
        counts = dict.fromkeys(kinds, whole_sets(copies))
        for name, count in counts_by_id(copies).items():
            with about("product", "copies", name):
                counts[pick(name, kinds, "tile")] = count
        parts = [_irregular_tile(tileset, kinds[name], look, size, count, spares) for name, count in counts.items()]
    else:
        tile_counts = [tile.count * whole_sets(copies) for tile in tileset.tiles]
        for name, count in counts_by_id(copies).items():
            with about("product", "copies", name):
                number, _turns = tileset.find(name)
            tile_counts[number] = count
        parts = _regular_tiles(tileset, look, size, tile_counts, spares)
    return _those_needed(parts, asked_by=("product", "copies"))


def parts_of_layouts(tilings: Sequence[Tiling], look: Look, size: float, spares: Spares) -> list[Part]:
    """The tiles that it takes to lay all of these layouts. `size` is as `tile_size` states it."""
    first = tilings[0]
    tileset = first.tileset
    if any(tiling.tileset != tileset or tiling.weave != first.weave for tiling in tilings):
        cause = "the file's layouts use different tiles"
        raise ConfigError(cause, "Pick one with `layout`.", setting=("generator",))
    if first.geometry.kind.is_aperiodic:
        laid = [aperiodic.laid_at(tiling, cell) for tiling in tilings for cell in cells_of(tiling.inside)]
        names = [aperiodic.name_of(tileset, *kind) for kind in laid]
        kinds = dict(zip(names, laid, strict=True))
        counts = Counter(names)
        parts = [_irregular_tile(tileset, kinds[name], look, size, counts[name], spares) for name in sorted(counts)]
    else:
        numbers = np.concatenate([tiling.tiles[tiling.inside] for tiling in tilings])
        tile_counts = np.bincount(numbers, minlength=len(tileset.tiles)).tolist()
        parts = _regular_tiles(tileset, look.suited_to(first), size, tile_counts, spares)
    return _those_needed(parts, asked_by=("generator",))


def tile_outline(lattice: str, shape: CellShape, size: float) -> Outline:
    """The outline of a tile that has this shape. `size` is as `tile_size` states it."""
    if shape.is_regular:
        return RegularPolygon(lattice=lattice, size=size)
    return FreeOutline(lattice=lattice, size=size / LATTICES[lattice].gauge, edge=shape.outline)


def require_few_tiles(count: int, setting: Setting = ("grid",)) -> None:
    """Refuse a layout that takes more real tiles than anyone could lay."""
    if count > MOST_TILES:
        cause = f"the layout would take {count:,} tiles, and the limit for real tiles is {MOST_TILES:,}"
        raise ConfigError(cause, "Use fewer columns or rows, or larger tiles.", setting=setting)


def _regular_tiles(tileset: TileSet, look: Look, size: float, counts: Sequence[int], spares: Spares) -> list[Part]:
    outline = RegularPolygon(lattice=tileset.lattice, size=size)
    return [
        Part(tile.id, outline, TileFace(tileset, tile, look), count, spares.of(count), label=tile.id)
        for tile, count in zip(tileset.tiles, counts, strict=True)
    ]


def _irregular_tile(
    tileset: TileSet, kind: tuple[Tile, CellShape], look: Look, size: float, count: int, spares: Spares
) -> Part:
    tile, shape = kind
    name = aperiodic.name_of(tileset, tile, shape)
    outline = tile_outline(tileset.lattice, shape, size)
    face = IrregularFace(tileset, tile, look, shape=shape)
    return Part(name, outline, face, count, spares.of(count), label=name)


def _those_needed(parts: list[Part], asked_by: Setting) -> list[Part]:
    """The parts of which at least one is needed. If that is none or too many, the setting `asked_by` is blamed."""
    parts = [part for part in parts if part.needed]
    needed = sum(part.needed for part in parts)
    total = sum(part.total for part in parts)
    if not total:
        raise ConfigError("this comes to 0 tiles", "Ask for at least one.", setting=asked_by)
    if total > MOST_TILES:
        cause = f"this comes to {total:,} tiles, and the limit is {MOST_TILES:,}"
        raise ConfigError(cause, "Ask for fewer.", setting=asked_by if needed > MOST_TILES else ("product", "spares"))
    return parts
