"""A Wang set of the Tiled editor as a tileset. A tile's id is Tiled's own.

`document.py` reads the file. Here one of its Wang sets is chosen, that set's colours become labels, and each tile gets
its image and any mirror images that the file allows.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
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
from tileart.tilesets.tiled.document import TiledTileset, TileEntry, Transformations, WangSet, WangTile, read_document

_SIDES = slice(0, None, 2)
_CORNERS = slice(1, None, 2)
"""Where a Wang id has the colours of a tile's sides, and of its corners."""
_NO_COLOUR = 0
_CropBox = tuple[int, int, int, int]
"""The left, top, right and bottom of some pixels."""


def read_tiled(path: Path, wangset_name: str | None, folder: Folder) -> TileSet:
    """Read the named Wang set of a Tiled file, or its first."""
    document = read_document(path)
    with about("wangset"):
        wangset = _choose_wangset(document, wangset_name, path)
    try:
        tiles = tuple(_tiles(document, wangset, Folder(path.parent, folder.named)))
    except TileartError as error:
        error.place = error.place or str(path)
        raise
    defaults = TilesetDefaults(style="art")
    return TileSet(path.stem, tiles, rotate=document.transformations.rotate, defaults=defaults, tiled_file=path)


def _choose_wangset(document: TiledTileset, wanted: str | None, path: Path) -> WangSet:
    wangsets = [wangset for wangset in (*document.wangsets, _terrains_as_wangset(document)) if wangset.wangtiles]
    if not wangsets:
        remedy = "Mark its tiles under Terrain Sets in Tiled, or name its image to have the labels found."
        raise ConfigError("no tile is marked with a terrain", remedy, place=str(path))
    names = [wangset.name for wangset in wangsets]
    if wanted is not None:
        name = pick(wanted, names, "Wang set")
        return next(wangset for wangset in wangsets if normalise_name(wangset.name) == normalise_name(name))
    if len(wangsets) > 1:
        note(f"{path.name} has several Wang sets, and '{names[0]}' is used; `wangset` picks from: {', '.join(names)}")
    return wangsets[0]


def _terrains_as_wangset(document: TiledTileset) -> WangSet:
    """The terrains with which older versions of Tiled mark corners. They count from 0, and colours from 1."""
    wangtiles = []
    for tile in document.tiles:
        if not tile.terrain:
            continue
        top_left, top_right, bottom_left, bottom_right = (max(terrain + 1, _NO_COLOUR) for terrain in tile.terrain)
        wangid = [_NO_COLOUR] * 8
        wangid[_CORNERS] = top_right, bottom_right, bottom_left, top_left
        wangtiles.append(WangTile(tileid=tile.id, wangid=tuple(wangid)))
    return WangSet(name="terrains", wangtiles=tuple(wangtiles))


def _tiles(document: TiledTileset, wangset: WangSet, folder: Folder) -> Iterator[Tile]:
    if document.grid.orientation != "orthogonal":
        raise ConfigError(f"its tiles are {document.grid.orientation}", "Use a tileset whose tiles are squares.")
    wangids = {wangtile.tileid: wangtile.wangid for wangtile in wangset.wangtiles}
    require_few_tiles(len(wangids))
    labelling = _Labelling(wangset, wangids.values())
    images = _TileImages(document, folder)
    entries = {entry.id: entry for entry in document.tiles}

    for number, wangid in sorted(wangids.items()):
        entry = entries.get(number) or TileEntry(id=number)
        tile = Tile(str(number), labelling.edges(wangid), art=images.art_of(entry))
        variants = _with_flips(tile, document.transformations)
        weight = entry.probability * labelling.probability(wangid) / len(variants)
        for variant in variants:
            yield replace(variant, weight=weight)


class _Labelling:
    """How the colours of a Wang set become labels."""

    def __init__(self, wangset: WangSet, wangids: Iterable[tuple[int, ...]]) -> None:
        self.places = _coloured_places(wangset)
        self.probabilities = {number: colour.probability for number, colour in enumerate(wangset.colors, start=1)}
        # Label 0 is no colour or, where every place has one, the first.
        has_uncoloured_place = any(_NO_COLOUR in self.colours(wangid) for wangid in wangids)
        self.colour_of_label_0 = _NO_COLOUR if has_uncoloured_place else 1

    def colours(self, wangid: tuple[int, ...]) -> list[int]:
        """A tile's colours at the places that count."""
        return [colour for places in self.places for colour in wangid[places]]

    def edges(self, wangid: tuple[int, ...]) -> tuple[Edge, ...]:
        labels = [str(colour - self.colour_of_label_0) for colour in wangid]
        sides = tuple((label,) for label in labels[_SIDES]) if _SIDES in self.places else ()
        if _CORNERS in self.places:
            return with_corners(labels[_CORNERS], sides)
        return sides

    def probability(self, wangid: tuple[int, ...]) -> float:
        """The product of the probabilities of a tile's colours."""
        return math.prod(self.probabilities.get(colour, 1) for colour in self.colours(wangid))


def _coloured_places(wangset: WangSet) -> list[slice]:
    """Whether a Wang set's colours lie on sides, on corners or on both. A mixed set may use only one of the two."""
    declared = {"edge": [_SIDES], "corner": [_CORNERS]}.get(wangset.type, [_SIDES, _CORNERS])
    in_use = [places for places in declared if any(any(tile.wangid[places]) for tile in wangset.wangtiles)]
    return in_use or declared


class _TileImages:
    """The images of a Tiled file's tiles. Each sheet is read once, when it is first needed."""

    def __init__(self, document: TiledTileset, folder: Folder) -> None:
        self.document = document
        self.folder = folder
        self.clear_colour = parse_colour(document.transparentcolor) if document.transparentcolor else None
        self.sheets: dict[str, Image.Image] = {}
        width, height = document.tilewidth, document.tileheight
        if document.image and width != height:
            warn(f"the tiles of {document.image} are {width} × {height}, so they are stretched to squares")

    def art_of(self, entry: TileEntry) -> Art:
        """A tile's artwork: a whole file, a rectangle of one, or its place on the tileset's sheet."""
        if entry.image and not entry.width:
            return read_art(self.folder.find(entry.image), str(entry.id))
        name = entry.image or self.document.image
        if not name:
            raise ConfigError(f"tile {entry.id} has no image", "Give it one in Tiled, as a file of its own.")
        if name not in self.sheets:
            self.sheets[name] = sprites.read_sheet(self.folder.find(name), self.clear_colour)
        sheet = self.sheets[name]

        box = _stated_box(entry, sheet) if entry.image else self.box_on_sheet(entry.id, sheet)
        if box is None:
            cause = f"tile {entry.id} lies outside {name}, which is {sheet.width} × {sheet.height}"
            raise ConfigError(cause, "Check the image, and the tiles' size, margin and spacing.")
        return sprites.as_art(sheet.crop(box), f"tile {entry.id} of {name}")

    def box_on_sheet(self, number: int, sheet: Image.Image) -> _CropBox | None:
        """Where the tile with this number lies, in reading order, or None if the sheet has too few."""
        document = self.document
        width, height = document.tilewidth, document.tileheight
        lefts, tops = sprites.tile_origins(sheet, width, height, document.margin, document.spacing)
        if number >= len(lefts) * len(tops):
            return None
        row, column = divmod(number, len(lefts))
        left = lefts[column]
        top = tops[row]
        return left, top, left + width, top + height


def _stated_box(entry: TileEntry, sheet: Image.Image) -> _CropBox | None:
    """The rectangle that a tile states for itself, or None if it is empty or leaves the sheet."""
    right = entry.x + entry.width
    bottom = entry.y + entry.height
    if not entry.height or right > sheet.width or bottom > sheet.height:
        return None
    return entry.x, entry.y, right, bottom


def _with_flips(tile: Tile, allowed: Transformations) -> list[Tile]:
    """The tile and the mirror images that it may be laid as. With turns allowed, one of them gives all the others."""
    variants = [tile]
    if allowed.vflip and not allowed.rotate and tile.art:
        image = image_of(tile.art, sprites.SIDE).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        upside_down = tile.after_move(Move(mirror=True, turns=2))
        variants.append(replace(upside_down, id=tile.id + UPSIDE_DOWN, art=sprites.as_art(image, tile.art.name)))
    if allowed.hflip or (allowed.vflip and allowed.rotate):
        variants += [variant.mirror_image() for variant in variants]
    return variants
