"""The parts to make, how many of each, and the list that says so."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from tileart.geometry.arrays import cells_of
from tileart.geometry.lattices import LATTICES, plane_of
from tileart.geometry.room import Room
from tileart.geometry.shapes import CellShape
from tileart.model.tiles import Tile, TileSet
from tileart.model.tiling import Tiling
from tileart.parts import aperiodic
from tileart.parts.counts import MAX_PIECES, Spares
from tileart.parts.part import Part
from tileart.runtime.errors import ConfigError, Setting, about
from tileart.runtime.options import pick
from tileart.styles.look import Look

PANEL = Room(1, 1)
"""A layout of real tiles does not depend on the page, so that a sheet and its plan agree."""


def parts_of_set(tileset: TileSet, look: Look, copies: int | Mapping[str, int], spares: Spares) -> list[Part]:
    counts = [tile.count * (copies if isinstance(copies, int) else 1) for tile in tileset.tiles]
    if LATTICES[tileset.lattice].is_aperiodic:
        shapes = plane_of(tileset.lattice).shapes
        named = {
            aperiodic.name_of(tileset, tile, shape): (tile, shape)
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
        laid = [aperiodic.laid_at(tiling, cell) for tiling in tilings for cell in cells_of(tiling.inside)]
        names = [aperiodic.name_of(first.tileset, *one) for one in laid]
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
    face, name = aperiodic.face_of(look, tile, shape), aperiodic.name_of(tileset, tile, shape)
    return Part(
        name, aperiodic.thumbnail_of(face), count, spares.of(count), tileset.lattice, colour=face.ground, face=face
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


def require_few_tiles(count: int, setting: Setting = ("grid",)) -> None:
    if count > MAX_PIECES:
        cause = f"the layout would take {count:,} tiles, and the limit for real tiles is {MAX_PIECES:,}"
        raise ConfigError(cause, "Use fewer columns or rows, or larger tiles.", setting=setting)
