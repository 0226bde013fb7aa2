"""The tiles of a tileset or of a layout, as parts."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tileart.geometry.lattices import LATTICES
from tileart.geometry.room import Room
from tileart.geometry.spacing import require_room_for_grout
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import Tiling
from tileart.parts.counts import MOST_TILES, Copies, Spares, counts_by_id, whole_sets
from tileart.parts.faces import MouldFace, TileFace
from tileart.parts.kinds import Kind, Kinds
from tileart.parts.outlines import Mould, RegularPolygon
from tileart.parts.part import Part
from tileart.runtime.conditions import Condition, always, refused, unused
from tileart.runtime.errors import ConfigError, Setting, about
from tileart.runtime.options import pick
from tileart.styles.base import EVERY_COLOURING
from tileart.styles.look import Look

PANEL = Room(1, 1)
"""The room for a layout of real tiles. It does not depend on the page, so that a sheet and its plan agree."""


TILE_SIZE = (
    "The side of a finished square or triangle, the width of a Cairo pentagon, or any other tile's width across the "
    "flats. On a lattice of several shapes it is that of the largest, and on a floor that never repeats, one edge."
)
_ALL_ALIKE = "real tiles of one kind are all alike"
REAL_TILE_CONDITIONS: Sequence[Condition[[Any, Situation]]] = (
    refused(
        "grid.lattice",
        beside="product.kind",
        when=lambda options, situation: LATTICES[situation.lattice].is_radial,
        because="its cells differ from ring to ring, so it has no tiles to make",
        remedy="Draw it on a poster or a maze handout, or use another lattice, such as square or hex.",
    ),
    unused("style.vary", when=always, because=_ALL_ALIKE),
    unused("style.colouring", when=always, because=_ALL_ALIKE, only=lambda colouring: colouring in EVERY_COLOURING),
)
"""For any product whose tiles are made one by one."""


class TileMeasures(NamedTuple):
    """The settings that fix the size of every tile."""

    size: float
    """As `tile_size` states it."""
    grout: float


def parts_of_set(tileset: TileSet, look: Look, measures: TileMeasures, copies: Copies, spares: Spares) -> list[Part]:
    """So many copies of a whole tileset."""
    if LATTICES[tileset.lattice].is_of_polygons:
        kinds = {kind.id: kind for kind in Kinds(tileset, look).of_whole_set()}
        counts = {name: kind.tile.count * whole_sets(copies) for name, kind in kinds.items()}
        for name, count in counts_by_id(copies).items():
            with about("product", "copies", name):
                counts[name if name in kinds else pick(name, kinds, "tile")] = count
        parts = _moulded_tiles(tileset, look, measures, [(kinds[name], counts[name]) for name in kinds], spares)
    else:
        tile_counts = [tile.count * whole_sets(copies) for tile in tileset.tiles]
        for name, count in counts_by_id(copies).items():
            with about("product", "copies", name):
                number, _turns = tileset.find(name)
            tile_counts[number] = count
        parts = _regular_tiles(tileset, look, measures.size, tile_counts, spares)
    return _require_some(parts, asked_by=("product", "copies"))


def parts_of_layouts(tilings: Sequence[Tiling], look: Look, measures: TileMeasures, spares: Spares) -> list[Part]:
    """The tiles that it takes to lay all of these layouts."""
    first = tilings[0]
    tileset = first.tileset
    if any(tiling.tileset != tileset or tiling.weave != first.weave for tiling in tilings):
        cause = "the file's layouts use different tiles"
        raise ConfigError(cause, "Pick one with `layout`.", setting=("generator",))
    look = look.suited_to(first)
    if first.geometry.kind.is_of_polygons:
        parts = _moulded_tiles(tileset, look, measures, _count_kinds(tilings, look), spares)
    else:
        numbers = np.concatenate([tiling.tiles[tiling.inside] for tiling in tilings])
        tile_counts = np.bincount(numbers, minlength=len(tileset.tiles)).tolist()
        parts = _regular_tiles(tileset, look, measures.size, tile_counts, spares)
    return _require_some(parts, asked_by=("generator",))


def sample_parts(tileset: TileSet, look: Look, measures: TileMeasures) -> list[Part]:
    """Parts that stand in for those of a layout that is not yet made. They have each of its outlines."""
    if not LATTICES[tileset.lattice].is_of_polygons:
        return parts_of_set(tileset, look, measures, 1, Spares())
    one_of_each = [(kind, 1) for kind in Kinds(tileset, look).one_of_each_shape()]
    return _moulded_tiles(tileset, look, measures, one_of_each, Spares())


def require_few_tiles(count: int, setting: Setting = ("grid",)) -> None:
    """Refuse a layout that takes more real tiles than anyone could lay."""
    if count > MOST_TILES:
        cause = f"the layout would take {count:,} tiles, and the limit for real tiles is {MOST_TILES:,}"
        raise ConfigError(cause, "Use fewer columns or rows, or larger tiles.", setting=setting)


def _regular_tiles(tileset: TileSet, look: Look, size: float, counts: Sequence[int], spares: Spares) -> list[Part]:
    """A part for each tile of the set whose count is not 0."""
    outline = RegularPolygon(lattice=tileset.lattice, size=size)
    return [
        Part(tile.id, outline, TileFace(tileset, tile, look), count, spares.of(count), label=tile.id)
        for tile, count in zip(tileset.tiles, counts, strict=True)
        if count
    ]


def _count_kinds(tilings: Sequence[Tiling], look: Look) -> list[tuple[Kind, int]]:
    """Each kind that these layouts lay, and how often. They come shape by shape, and then by their numbers."""
    kinds = Kinds(tilings[0].tileset, look)
    by_id: dict[str, Kind] = {}
    counts = Counter[str]()
    for tiling in tilings:
        laid, cells = kinds.laid_in(tiling)
        for (kind, _degrees), count in zip(laid, np.bincount(cells[tiling.inside]).tolist(), strict=True):
            by_id.setdefault(kind.id, kind)
            counts[kind.id] += count
    in_order = sorted(by_id.values(), key=lambda kind: (kind.shape.mould_number, len(kind.tile.id), kind.number))
    return [(kind, counts[kind.id]) for kind in in_order]


def _moulded_tiles(
    tileset: TileSet, look: Look, measures: TileMeasures, counts: Sequence[tuple[Kind, int]], spares: Spares
) -> list[Part]:
    """A part for each kind whose count is not 0."""
    require_room_for_grout(LATTICES[tileset.lattice], *measures)
    moulds = {shape: Mould.for_cell(tileset.lattice, shape, *measures) for shape in {kind.shape for kind, _ in counts}}
    parts = []
    for kind, count in counts:
        if count:
            mould = moulds[kind.shape]
            face = MouldFace(tileset, kind.tile, look, shape=kind.shape, edge=mould.edge)
            parts.append(Part(kind.id, mould, face, count, spares.of(count), label=kind.number or kind.id))
    return parts


def _require_some(parts: list[Part], asked_by: Setting) -> list[Part]:
    """The parts, unless they come to none or to too many. The setting `asked_by` is then blamed."""
    needed = sum(part.needed for part in parts)
    total = sum(part.total for part in parts)
    if not total:
        raise ConfigError("this comes to 0 tiles", "Ask for at least one.", setting=asked_by)
    if total > MOST_TILES:
        cause = f"this comes to {total:,} tiles, and the limit is {MOST_TILES:,}"
        raise ConfigError(cause, "Ask for fewer.", setting=asked_by if needed > MOST_TILES else ("product", "spares"))
    return parts
