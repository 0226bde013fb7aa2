"""A Wang set of the Tiled editor as a tileset. A tile's id is Tiled's own."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import Image

from tileart.artwork import image_of, read_art, sprites
from tileart.drawing.colours import parse_colour
from tileart.geometry.shapes import Move
from tileart.model.tiles import UPSIDE_DOWN, Art, Edge, Tile, TileSet, TilesetDefaults, with_corners
from tileart.runtime.errors import ConfigError, TileartError, about
from tileart.runtime.feedback import note, warn
from tileart.runtime.options import Folder, normalise_name, pick
from tileart.tilesets.options import require_few_tiles
from tileart.tilesets.tiled.document import Document, TileEntry, Transformations, WangSet, WangTile, read_document


def read_tiled(path: Path, wanted: str | None, folder: Folder) -> TileSet:
    document = read_document(path)
    with about("wangset"):
        wangset = _chosen(document, wanted, path)
    try:
        tiles = tuple(_tiles(document, wangset, Folder(path.parent, folder.named)))
    except TileartError as error:
        error.place = error.place or str(path)
        raise
    defaults = TilesetDefaults(style="art")
    return TileSet(path.stem, tiles, document.transformations.rotate, defaults=defaults, tiled_file=path)


def _chosen(document: Document, wanted: str | None, path: Path) -> WangSet:
    older = (
        WangTile(
            tileid=tile.id, wangid=tuple(max(n, 0) for place in (1, 3, 2, 0) for n in (0, tile.terrain[place] + 1))
        )
        for tile in document.tiles
        if tile.terrain
    )
    sets = [one for one in (*document.wangsets, WangSet(name="terrains", wangtiles=tuple(older))) if one.wangtiles]
    if not sets:
        remedy = "Mark its tiles under Terrain Sets in Tiled, or name its image to have the labels found."
        raise ConfigError("no tile is marked with a terrain", remedy, place=str(path))
    names = [one.name for one in sets]
    if wanted is not None:
        return sets[[*map(normalise_name, names)].index(normalise_name(pick(wanted, names, "Wang set")))]
    if sets[1:]:
        note(f"{path.name} has several Wang sets, and '{names[0]}' is used; `wangset` picks from: {', '.join(names)}")
    return sets[0]


def _labelled(wangset: WangSet) -> dict[int, tuple[tuple[Edge, ...], float]]:
    """For each tile, its edges and the product of its colours' probabilities."""
    kinds: tuple[int, ...] = {"edge": (0,), "corner": (1,)}.get(wangset.type, (0, 1))
    kinds = tuple(kind for kind in kinds if any(any(tile.wangid[kind::2]) for tile in wangset.wangtiles)) or kinds
    colours = {tile.tileid: [tile.wangid[kind::2] for kind in kinds] for tile in wangset.wangtiles}
    # Label 0 is no colour or, where every place has one, the first.
    lowest = min(min(own) for both in colours.values() for own in both) > 0
    chances = {number: colour.probability for number, colour in enumerate(wangset.colors, start=1)}
    found = {}
    for number, both in sorted(colours.items()):
        labels = {kind: [str(colour - lowest) for colour in own] for kind, own in zip(kinds, both, strict=True)}
        sides = tuple((label,) for label in labels.get(0, ()))
        chance = math.prod(chances.get(colour, 1) for own in both for colour in own)
        found[number] = with_corners(labels[1], sides) if 1 in labels else sides, chance
    return found


def _tiles(document: Document, wangset: WangSet, folder: Folder) -> Iterator[Tile]:
    if document.grid.orientation != "orthogonal":
        raise ConfigError(f"its tiles are {document.grid.orientation}", "Use a tileset whose tiles are squares.")
    labelled, entries = _labelled(wangset), {tile.id: tile for tile in document.tiles}
    require_few_tiles(len(labelled))
    art_of = _artist(document, folder)
    for number, (edges, chance) in labelled.items():
        entry = entries.get(number) or TileEntry(id=number)
        tile = Tile(str(number), edges, art=art_of(entry))
        ways = _with_flips(tile, document.transformations)
        yield from (replace(way, weight=entry.probability * chance / len(ways)) for way in ways)


def _artist(document: Document, folder: Folder) -> Callable[[TileEntry], Art]:
    """What gives each tile its image, from the sheet or from a file of its own."""
    width, height = document.tilewidth, document.tileheight
    clear = parse_colour(document.transparentcolor) if document.transparentcolor else None
    sheet_of = cache(lambda name: sprites.read_sheet(folder.find(name), clear))
    if document.image and width != height:
        warn(f"the tiles of {document.image} are {width} × {height}, so they are stretched to squares")

    def art_of(entry: TileEntry) -> Art:
        if entry.image and not entry.width:
            return read_art(folder.find(entry.image), str(entry.id))
        if not (name := entry.image or document.image):
            raise ConfigError(f"tile {entry.id} has no image", "Give it one in Tiled, as a file of its own.")
        sheet, left, top, size = sheet_of(name), entry.x, entry.y, (entry.width, entry.height)
        if not entry.image:
            lefts, tops = sprites.tile_origins(sheet, *(size := (width, height)), document.margin, document.spacing)
            row, column = divmod(entry.id, max(len(lefts), 1))
            left, top = (lefts[column], tops[row]) if lefts and row < len(tops) else sheet.size
        if left + size[0] > sheet.width or top + size[1] > sheet.height or not all(size):
            cause = f"tile {entry.id} lies outside {name}, which is {sheet.width} × {sheet.height}"
            raise ConfigError(cause, "Check the image, and the tiles' size, margin and spacing.")
        return sprites.as_art(sheet.crop((left, top, left + size[0], top + size[1])), f"tile {entry.id} of {name}")

    return art_of


def _with_flips(tile: Tile, allowed: Transformations) -> list[Tile]:
    """With turns allowed, one mirror image gives all the others."""
    ways = [tile]
    if allowed.vflip and not allowed.rotate and tile.art:
        art = sprites.as_art(image_of(tile.art, sprites.SIDE).transpose(Image.Transpose.FLIP_TOP_BOTTOM), tile.art.name)
        ways.append(replace(tile.moved(Move(True, 2)), id=tile.id + UPSIDE_DOWN, art=art))
    if allowed.hflip or (allowed.vflip and allowed.rotate):
        ways += [way.flipped() for way in ways]
    return ways
